"""One world, inside namespaces of its own. It reads its order as JSON, and prints the outcome as JSON.

Ansible's output goes to standard error.
"""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any, Dict

from ..playbooks import PLUGIN_FOLDERS, ROOT
from ..registry import Registry
from .machines import call, check_out, copy_machine, dress_as_rhel_7, write
from .world import ADDRESS, REGISTRY_PORT, World

_PLUGINS = Path(__file__).with_name("ansible")
_NETWORK = (
    "link set lo up",
    "link add eth0 type veth peer name dead-end",
    f"address add {ADDRESS}/24 dev eth0",
    "link set eth0 up",
    "link set dead-end up",
    "route add default dev eth0",
)
# Enough for Ansible to enter a host and own files there, and too little to mount or to change the kernel.
_CAPABILITIES = "--bounding-set=-all,+chown,+dac_override,+fowner,+kill,+setgid,+setuid,+sys_chroot"
_ENVIRONMENT = {
    "PATH": "/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/lab",
    "LANG": "C.UTF-8",
    "PYTHONWARNINGS": "ignore",
    "ANSIBLE_CACHE_PLUGIN": "memory",
    "ANSIBLE_CALLBACK_WHITELIST": "",
    "ANSIBLE_DEPRECATION_WARNINGS": "0",
    "ANSIBLE_GATHERING": "smart",
    "ANSIBLE_RETRY_FILES_ENABLED": "0",
}
# What the outcome keeps of each host's log.
_NOTED = {"installs": "^installs (.*)", "docker": "^docker ((?:pull|run) .*)", "skopeo": "^skopeo .*docker://(.*)"}


class Experiment:
    def __init__(self, world: World, upstream: str, scratch: Path) -> None:
        self._world = world
        call("mount", "-t", "tmpfs", "lab", scratch)
        call("hostname", "host.example.test")
        for step in _NETWORK:
            call("ip", *step.split())
        self._root = copy_machine(scratch / "root", scratch / "controller")
        self._lab = self._root / "lab"
        write(self._root / "etc/resolv.conf", "nameserver 127.0.0.1\n")  # so that a public name fails at once
        for host in world.hosts:
            dress_as_rhel_7(copy_machine(self._lab / "hosts" / host.name, scratch / "of" / host.name), host, world)
            write(self._lab / "host_vars" / host.name, f"ansible_host: /lab/hosts/{host.name}\n")
        write(
            self._lab / "hosts.ini",
            world.inventory(ansible_connection="chroot", ansible_python_interpreter="/usr/bin/python"),
        )
        check_out(upstream, world.description["tree"], self._lab / "tree")

    def adopt(self) -> int:
        return self._playbook(
            f"{ROOT}/playbooks/adopt.yml", "-i", "localhost,", "-e", "openshift_ansible_dir=/lab/tree"
        )

    def install(self, adopted: bool) -> Dict[str, Any]:
        description = self._world.description

        def run(playbook: str, until: str) -> int:
            write(self._lab / "site.yml", f"- include: tree/{playbook}\n")
            path = "/lab/site.yml" if description.get("wrapped") else "/lab/tree/" + playbook
            return self._playbook(
                *(path, "-i", "/lab/hosts.ini", *description.get("args", ())),
                **(PLUGIN_FOLDERS if adopted else {}),
                ANSIBLE_LIBRARY=str(_PLUGINS / "library"),
                ANSIBLE_CALLBACK_PLUGINS=str(_PLUGINS / "callback_plugins"),
                LAB_UNTIL=until,
            )

        if "first" not in description or run(description["first"], until="its own end") == 0:
            run(description["playbook"], description.get("until", ""))
        seen = self._read("seen.json") or {"reached": False, "failures": {}, "facts": {}, "versions": {}}
        logs = {host.name: (self._lab / "hosts" / host.name / "var/log/lab").read_text() for host in self._world.hosts}
        for key, pattern in _NOTED.items():
            seen[key] = {name: sorted(set(re.findall(pattern, log, re.MULTILINE))) for name, log in logs.items()}
        return dict(seen)

    def _playbook(self, *arguments: str, **variables: str) -> int:
        """From inside the tree, so that its own ansible.cfg applies."""
        program = ROOT / f".venvs/ansible-{self._world.description['ansible']}-py2/bin/ansible-playbook"
        confined = ("chroot", str(self._root), "setpriv", _CAPABILITIES, "env", "--chdir=/lab/tree", "timeout", "900")
        return subprocess.call(
            [*confined, str(program), *arguments],
            env={**_ENVIRONMENT, **variables},
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
        )

    def _read(self, name: str) -> Any:
        path = self._lab / name
        return json.loads(path.read_text()) if path.exists() else None


def main(description: Dict[str, Any], upstream: str, scratch: str) -> Dict[str, Any]:
    world = World(description)
    experiment = Experiment(world, upstream, Path(scratch))
    public_registries = socket.create_server(("127.0.0.1", 443))  # the health check only connects; see machines.py
    with Registry(port=REGISTRY_PORT) as registry, public_registries:
        world.serve(registry)
        adopted = bool(description.get("adopt"))
        if adopted and experiment.adopt():
            sys.exit("adopt.yml failed")
        return experiment.install(adopted)


if __name__ == "__main__":
    print(json.dumps(main(**json.load(sys.stdin))))
