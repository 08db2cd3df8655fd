"""The ocp_registry lookup in a process of its own, under `ulimit -v 524288`."""

import json
import subprocess
from typing import Any, Sequence

from .playbooks import ROOT

_PROGRAM = """
import json, sys
sys.path[0] = sys.argv[1]
from ocp_versions.entrance import enter
print(json.dumps(enter(json.loads(sys.argv[2]), None, lambda line: None)))
"""


def look_up_in_little_space(python: object, terms: Sequence[str], seconds: float, **keywords: object) -> Any:
    """The lookup's results. It fails if the lookup refuses, or if the process takes longer than `seconds`."""
    request = json.dumps({"lookup": "ocp_registry", "arguments": terms, "keywords": keywords})
    program = (str(python), "-c", _PROGRAM, str(ROOT / "plugin_utils"), request)
    limited = ["sh", "-c", 'ulimit -v 524288 && exec "$@"', "sh", *program]
    reply = json.loads(subprocess.check_output(limited, timeout=seconds))
    assert "result" in reply, reply
    return reply["result"]
