"""`make demo`: the examples and a preflight, against a loopback registry or the one named."""

import json
import sys
from typing import Dict

from .images import reports
from .playbooks import ROOT, ansible_playbook, messages
from .registry import Registry

EXAMPLES = ROOT / "playbooks" / "examples"


def show(host: str, env: Dict[str, str]) -> bool:
    """True if every example came to its end and the preflight showed its table."""
    registry = ("--extra-vars", json.dumps({"registry": host}))
    runs = {name: (EXAMPLES / f"{name}.yml",) for name in ("hop", "crio", "scaleup", "mismatch", "rhel_worker")}
    preflight = (ROOT / "playbooks" / "preflight.yml", "-i", EXAMPLES / "cluster.ini", "-e", "ocp_upgrade_to=3.9")
    complete = True
    for name, arguments in {**runs, "preflight": preflight}.items():
        output = ansible_playbook(*arguments, *registry, env=env).stdout
        said = messages(output)
        if not said:
            complete = False
            print(f"{name}: stopped", *(messages(output, "fatal") or [output]), sep="\n  ", end="\n\n")
        for lines in said:
            print(
                *(["preflight: 3.7 to 3.9, for playbooks/examples/cluster.ini"] if name == "preflight" else []),
                *lines,
                "",
                sep="\n",
                flush=True,
            )
    return complete


def main() -> bool:
    if sys.argv[1:]:
        return show(sys.argv[1], {})
    with Registry() as registry:
        registry.push("openshift3/ose", reports())
        return show(registry.host, {"no_proxy": "127.0.0.1"})


if __name__ == "__main__":
    sys.exit(not main())
