"""`make demo`: the examples and a preflight, against a loopback registry or the one named."""

import json
import sys
from typing import Dict, Sequence

from . import openshift_4
from .images import reports
from .playbooks import ROOT, ansible_playbook, messages
from .registry import Registry

EXAMPLES = ROOT / "playbooks" / "examples"


def show(title: str, *arguments: object, env: Dict[str, str]) -> bool:
    """Prints what a playbook said. False if it stopped before it had said anything."""
    output = ansible_playbook(*arguments, env=env).stdout
    said, stops = messages(output), messages(output, "failed")  # how a loop's items fail
    if not said:
        print(f"{title}: stopped", *(messages(output, "fatal") or [output]), sep="\n  ", end="\n\n")
        return False
    heading = [f"{title}: 3.7 to 3.9, for playbooks/examples/cluster.ini"] if title == "preflight" else []
    ending = [f"  stopped:  {stop}" for stop in stops]
    print(*heading, *(line for lines in said for line in lines), *ending, "", sep="\n", flush=True)
    return True


def show_openshift_3(host: str, env: Dict[str, str]) -> bool:
    runs: Dict[str, Sequence[object]] = {
        name: [EXAMPLES / f"{name}.yml"] for name in ("hop", "crio", "scaleup", "mismatch", "rhel_worker")
    }
    preflight = [ROOT / "playbooks/preflight.yml", "-i", EXAMPLES / "cluster.ini", "-e", "ocp_upgrade_to=3.9"]
    registry = ("--extra-vars", json.dumps({"registry": host}))
    shown = [show(name, *arguments, *registry, env=env) for name, arguments in {**runs, "preflight": preflight}.items()]
    return all(shown)


def main() -> bool:
    if sys.argv[1:]:
        return show_openshift_3(sys.argv[1], {})
    with Registry() as server:
        server.push("openshift3/ose", reports())
        env = {"no_proxy": "127.0.0.1", "OCP_UPDATES_GRAPH": openshift_4.stock(server)}
        is_complete = show_openshift_3(server.host, env)
        return show("eus", EXAMPLES / "eus.yml", "-e", f"registry={server.host}", env=env) and is_complete


if __name__ == "__main__":
    sys.exit(not main())
