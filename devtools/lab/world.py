"""A world: one cluster, its repositories and registry, and the installer to run on it."""

from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Dict, ItemsView, List, NamedTuple, Optional, Tuple

import yaml

from ..images import image
from ..registry import Registry, Reply, Request

Rpm = Tuple[str, str]  # a name, and a version with its release

REGISTRY_PORT = 5000
REGISTRY = f"127.0.0.1:{REGISTRY_PORT}"
ADDRESS = "10.0.0.5"  # of a link that exists only inside the run's own network namespace

_PARTS = ("", "-excluder", "-docker-excluder", "-node", "-master", "-clients", "-sdn-ovs", "-hyperkube")
# The health checks that need real disks, a real docker or a real yum.
CHECKS_THAT_CANNOT_RUN = "disk_availability,memory_availability,docker_storage,package_availability,package_update"
_EVERY_WORLD = {
    "openshift_deployment_type": "openshift-enterprise",
    "openshift_disable_check": CHECKS_THAT_CANNOT_RUN + ",docker_image_availability,package_version",
    "openshift_clock_enabled": False,
    "openshift_master_cluster_hostname": "host.example.test",
    "openshift_hostname_check": False,
    "openshift_override_hostname_check": True,
    "openshift_ip_check": False,
    "openshift_node_sdn_mtu": 1450,
    "openshift_node_group_name": "node-config-all-in-one",
    **dict.fromkeys(("openshift_ip", "openshift_public_ip"), ADDRESS),
    **{f"openshift_docker_{kind}": REGISTRY for kind in ("additional_registries", "insecure_registries", "ent_reg")},
}


class Host(NamedTuple):
    name: str
    variables: Dict[str, Any]
    service: str  # the name of OpenShift's own package
    atomic: bool
    running: str  # the installed version, or nothing
    offered: List[Rpm]  # oldest first
    installed: List[Rpm]
    files: Dict[str, str]


class World:
    def __init__(self, description: Dict[str, Any]) -> None:
        self.description = description
        self.groups: Dict[str, List[str]] = description["groups"]
        self.variables = {**_EVERY_WORLD, **description.get("vars", {})}
        self.variables["deployment_type"] = self.variables["openshift_deployment_type"]
        # `v3.9.27=v3.9` names two tags of one image, which reports the first as its version.
        self.versions = {
            tag: entry.split("=")[0] for entry in description.get("images", []) for tag in entry.split("=")
        }
        self.absent: List[str] = description.get("absent", [])
        self.hosts = [self._host(name) for name in dict.fromkeys(sum(self.groups.values(), []))]  # noqa: RUF017

    def inventory(self, **extra: object) -> str:
        lines = ["[OSEv3:children]", *self.groups, "[OSEv3:vars]", *_assignments({**self.variables, **extra})]
        for group, members in self.groups.items():
            lines += [
                f"[{group}]",
                *(" ".join([name, *_assignments(self._own(name).get("vars", {}))]) for name in members),
            ]
        return "\n".join(lines) + "\n"

    def serve(self, registry: Registry) -> None:
        """Every repository has every tag, less those that `absent` matches."""
        images = {tag: image(version, {"version": version.split("-")[0]}) for tag, version in self.versions.items()}

        def stock(request: Request) -> Optional[Reply]:
            name = request.path[len("/v2/") :].rsplit("/", 2)[0]
            if name not in registry.tags:
                has = [tag for tag in images if not any(fnmatch(f"{name}:{tag}", glob) for glob in self.absent)]
                registry.push(name, {tag: images[tag] for tag in has})
            return None

        registry.script = stock

    def _own(self, name: str) -> Dict[str, Any]:
        return dict(self.description.get("hosts", {}).get(name, {}))

    def _host(self, name: str) -> Host:
        is_new = any(name in self.groups.get(group, ()) for group in ("new_masters", "new_nodes"))
        facts = {**self.description, **({"installed": ""} if is_new else {}), **self._own(name)}
        variables = {**self.variables, **self._own(name).get("vars", {})}
        service = "origin" if variables["deployment_type"] == "origin" else "atomic-openshift"
        names = [service + part for part in _PARTS] + [f"tuned-profiles-{service}-node"]
        system = _system_rpms(facts)
        listed = [(package, _released(version)) for package in names for version in facts.get("rpms", [])]
        listed += [(package, _released(version)) for package, versions in system.offered for version in versions]
        offered = [rpm for rpm in listed if not any(fnmatch("-".join(rpm), glob) for glob in facts.get("missing", []))]

        running, atomic, files = facts.get("installed") or "", bool(facts.get("atomic")), dict(facts.get("files", {}))
        installed = [(package, _released(version)) for package, version in system.installed if version]
        if running and (atomic or variables.get("containerized")):
            units = [
                "node",
                *(("master", "master-api", "master-controllers") if name in self.groups["masters"] else ()),
            ]
            files = {**{f"/etc/sysconfig/{service}-{unit}": f"IMAGE_VERSION=v{running}\n" for unit in units}, **files}
            if not atomic and running.count(".") > 1:
                installed += [(package, _released(running)) for package in names if package.endswith("excluder")]
        elif running:
            installed += [(package, _released(running)) for package in names]
        return Host(name, variables, service, atomic, running, offered, installed, files)


class _SystemRpms(NamedTuple):
    offered: ItemsView[str, List[str]]
    installed: ItemsView[str, Optional[str]]


def _system_rpms(facts: Dict[str, Any]) -> _SystemRpms:
    """Unless the world says otherwise, a host has docker and etcd, and is offered those and openvswitch."""
    usual = {"docker": facts.get("docker", "1.12.6"), "etcd": "3.2.15", "yum": "3.4.3"}
    offered = {**{name: [version] for name, version in usual.items()}, "openvswitch": ["2.9.0"]}
    return _SystemRpms({**offered, **facts.get("offers", {})}.items(), {**usual, **facts.get("has", {})}.items())


def load(path: Path) -> Dict[str, Dict[str, Any]]:
    return dict(yaml.safe_load(path.read_text()))


def _released(version: str) -> str:
    return version if "-" in version else version + "-1.git.0.el7"


def _assignments(variables: Dict[str, Any]) -> List[str]:
    return [f"{name}={value}" for name, value in variables.items()]
