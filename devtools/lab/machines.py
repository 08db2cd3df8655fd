"""Copies of this machine whose writes go to memory. They must be made inside a mount namespace of their own."""

import json
import subprocess
from pathlib import Path

from ..playbooks import ROOT
from . import programs
from .world import ADDRESS, Host, World

_DEBIAN = (
    "etc/debian_version usr/lib/os-release usr/bin/apt-get usr/bin/dpkg usr/bin/lsb_release usr/bin/dnf usr/bin/dnf-3"
)
_FOLDERS = (
    "etc/cni/net.d etc/containers etc/crio etc/docker etc/origin/master etc/pki/rpm-gpg etc/pki/tls "
    "run/systemd/system sys/block sys/class/net"
)
# The health check opens a connection to a registry before it asks skopeo. On a lab host these names are loopback's.
_PUBLIC_REGISTRIES = "docker.io quay.io registry.access.redhat.com registry.redhat.io"
_RHEL_7 = {
    "etc/redhat-release": "Red Hat Enterprise Linux Server release 7.5 (Maipo)\n",
    "etc/os-release": 'NAME="Red Hat Enterprise Linux Server"\nID=rhel\nID_LIKE=fedora\nVERSION_ID=7.5\n',
    "etc/sysconfig/docker": "OPTIONS=\n",
    "etc/yum.conf": "[main]\nexclude=\n",
    "etc/yum.repos.d/lab.repo": "",
    "var/log/lab": "",
    "lab/python/yum.py": (Path(__file__).with_name("ansible") / "yum_package.py").read_text(),
    # openshift_facts asks systemd about Docker over D-Bus, and makes do when nobody answers.
    "lab/python/dbus/exceptions.py": "class DBusException(Exception):\n    pass\n",
    "lab/python/dbus/__init__.py": (
        "from .exceptions import DBusException\n"
        "def SystemBus(*_, **__):\n    raise DBusException()\n"
        "Interface = SystemBus\n"
    ),
}


def call(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def write(path: Path, text: str, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)  # it may be a link to a file that other names share
    path.write_text(text)
    path.chmod(mode)


def check_out(upstream: str, tree: str, folder: Path) -> None:
    # An ordinary clone has the release branches only as its remote's.
    is_local = not subprocess.call(["git", "-C", upstream, "cat-file", "-e", tree], stderr=subprocess.DEVNULL)
    archive = subprocess.check_output(["git", "-C", upstream, "archive", tree if is_local else "origin/" + tree])
    folder.mkdir(exist_ok=True)
    subprocess.run(["tar", "--extract", "--directory", str(folder)], input=archive, check=True)


def copy_machine(root: Path, scratch: Path) -> Path:
    upper, work = scratch / "upper", scratch / "work"
    for folder in (root, upper, work):
        folder.mkdir(parents=True)
    call("mount", "-t", "overlay", "lab", "-o", f"lowerdir=/,upperdir={upper},workdir={work}", root)
    call("mount", "-t", "proc", "-o", "ro", "lab", root / "proc")
    for name in ("dev", "run"):
        call("mount", "-t", "tmpfs", "lab", root / name)
    (root / "dev/shm").mkdir()
    (root / "dev/fd").symlink_to("/proc/self/fd")
    for device in ("dev/null", "dev/zero", "dev/random", "dev/urandom"):
        (root / device).touch()
        call("mount", "--bind", "/" + device, root / device)
    # The overlay leaves out other file systems, and the project may be on one.
    project = root / ROOT.relative_to("/")
    project.mkdir(parents=True, exist_ok=True)
    call("mount", "--bind", "-o", "ro", ROOT, project)
    return root


def dress_as_rhel_7(root: Path, host: Host, world: World) -> None:
    for path in _DEBIAN.split():
        (root / path).unlink(missing_ok=True)
    for path in _FOLDERS.split():
        (root / path).mkdir(parents=True, exist_ok=True)
    (root / "etc/pki/tls/openssl.cnf").symlink_to("/etc/ssl/openssl.cnf")  # for etcd's CA
    has_binary = any(name == host.service for name, _ in host.installed)
    stand_in = "#!/usr/bin/python3 -S\n" + Path(programs.__file__).read_text()
    for name in [*programs.NAMES.split(), *(("oc", "openshift") if has_binary else ())]:
        (root / "usr/sbin" / name).unlink(missing_ok=True)
        write(root / "usr/bin" / name, stand_in, 0o755)
    python = f'#!/bin/sh\nPYTHONPATH=/lab/python:$PYTHONPATH exec "{ROOT}/.venvs/lab-host/bin/python" "$@"\n'
    write(root / "usr/bin/python", python, 0o755)
    # The host has the image that it runs, and its own copy of a tag stays as it was pulled.
    versions = {f"v{host.running}": f"v{host.running}", **world.versions, **world.description.get("pulled", {})}
    names = " ".join(each.name for each in world.hosts)
    files = {
        **_RHEL_7,
        "etc/hosts": f"127.0.0.1 localhost {_PUBLIC_REGISTRIES}\n{ADDRESS} host.example.test {names}\n",
        "etc/lab.json": json.dumps({**host._asdict(), "versions": versions, "absent": world.absent}),
        **({"run/ostree-booted": ""} if host.atomic else {}),
        **host.files,
    }
    for path, text in files.items():
        write(root / path.lstrip("/"), text)
