"""`make demo`: the examples and a preflight, against a loopback registry or the one named."""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Dict, Sequence

from . import clusters, openshift_4
from .images import reports
from .playbooks import ROOT, ansible_playbook, messages
from .registry import Registry

EXAMPLES = ROOT / "playbooks" / "examples"
RUNBOOKS = Path("build", "runbooks")  # below ROOT

_ABOUT = {"preflight": "3.7 to 3.9, for playbooks/examples/cluster.ini", "preflight4": "four made-up clusters, to 4.18"}


def show(title: str, *arguments: object, env: Dict[str, str]) -> bool:
    """Prints what a playbook said. False if it stopped before it had said anything."""
    output = ansible_playbook(*arguments, env=env).stdout
    said, stops = messages(output), messages(output, "failed")  # how a loop's items fail
    if not said:
        print(f"{title}: stopped", *(messages(output, "fatal") or [output]), sep="\n  ", end="\n\n")
        return False
    heading = [f"{title}: {_ABOUT[title]}"] if title in _ABOUT else []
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


def show_openshift_4(host: str, env: Dict[str, str]) -> bool:
    """Four clusters, whose objects are read from files."""
    storage = clusters.operator("openshift-storage/odf-operator.v4.16.9", "4.17")
    signed = clusters.signatures(*(openshift_4.release(version).digest for version in ("4.17.55", "4.18.50")))
    fleet = {
        "east": clusters.healthy("4.16.20", storage),
        "west": clusters.healthy("4.16.20", storage),
        "vault": clusters.healthy("4.16.20", openshift_4.mirror_rules(host), signed),
        "north": clusters.healthy("4.17.55"),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, objects in fleet.items():
            Path(folder, name).write_text(json.dumps(clusters.as_listed(objects)))
        variables = {
            "ocp_upgrade_to": "4.18",
            "ocp_cluster_file": folder + "/{{ inventory_hostname }}",
            "ocp_context": "{{ inventory_hostname }}",
            "ocp_runbook": str(ROOT / RUNBOOKS),
        }
        playbook = ROOT / "playbooks/preflight4.yml"
        if not show("preflight4", playbook, "-i", ",".join(fleet), "-e", json.dumps(variables), env=env):
            return False
    show_runbook(RUNBOOKS / "east.md")
    return True


def show_runbook(path: Path) -> None:
    """Only its commands, and the first sentence of each step, since the whole text would fill several screens."""
    print(f"runbook: the steps and commands of {path}, which has the whole text")
    for line in (ROOT / path).read_text().splitlines():
        if re.match(r"\*\*[0-9]", line):
            print("  " + line.replace("**", "").partition(". ")[0].rstrip("."))
        elif re.match(r"## ([0-9]|If)", line):
            print(line[3:])
        elif line.startswith("oc "):
            print("      " + re.sub(r" '?--for=.*", " ...", line))
        elif line.startswith("ansible-playbook "):
            print("      ansible-playbook ...")


def main() -> bool:
    if sys.argv[1:]:
        return show_openshift_3(sys.argv[1], {})
    with Registry() as server:
        server.push("openshift3/ose", reports())
        env = {"no_proxy": "127.0.0.1", "OCP_UPDATES_GRAPH": openshift_4.stock(server)}
        is_complete = show_openshift_3(server.host, env)
        is_complete = show("eus", EXAMPLES / "eus.yml", "-e", f"registry={server.host}", env=env) and is_complete
        return show_openshift_4(server.host, env) and is_complete


if __name__ == "__main__":
    sys.exit(not main())
