"""Running ansible-playbook, and reading what it printed."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any, List, Mapping

ROOT = Path(__file__).resolve().parent.parent
# As variables, because Ansible 2.2 takes a path in ansible.cfg from the current folder.
PLUGIN_FOLDERS = {f"ANSIBLE_{kind.upper()}_PLUGINS": f"{ROOT}/{kind}_plugins" for kind in ("filter", "lookup")}


def ansible_playbook(
    *arguments: object, env: Mapping[str, str], program: str = "ansible-playbook"
) -> "subprocess.CompletedProcess[str]":
    """With the project's own ansible.cfg, whatever the user's says."""
    return subprocess.run(
        [program, *map(str, arguments)],
        env={
            **os.environ,
            "ANSIBLE_CONFIG": str(ROOT / "ansible.cfg"),
            "ANSIBLE_STDOUT_CALLBACK": "default",
            "ANSIBLE_FORCE_COLOR": "0",
            **PLUGIN_FOLDERS,
            **env,
        },
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        universal_newlines=True,
    )


def messages(output: str, status: str = "ok") -> List[Any]:
    """The `msg` of each result with this status, in the default callback's output."""
    starts = re.finditer(rf"^{status}: \[.*?\]:? (?:\w+! |\(item=.*\) )?=> (?=\{{)", output, re.MULTILINE)
    results = (json.JSONDecoder().raw_decode(output, start.end())[0] for start in starts)
    return [result["msg"] for result in results if "msg" in result]
