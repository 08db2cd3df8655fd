"""One hop of one run of the installer, the playbook that makes it, and a host as the installer sees it."""

from types import MappingProxyType
from typing import Callable, Dict, List, Mapping, NamedTuple, Optional, Tuple

from ...caller import Variables
from ...errors import OcpError
from ...versions import hops, releases
from ...versions.releases import Numbers
from ...versions.version import Version
from .builds import REWRITTEN_ROLE, Build, installer_release
from .system_rpms import SystemRpms

INSTALL, SCALE_UP, UPGRADE = "install", "scale-up", "upgrade"
# The parts of an upgrade: upgrade.yml, upgrade_control_plane.yml and upgrade_nodes.yml.
WHOLE_CLUSTER, CONTROL_PLANE, NODES = "all", "control_plane", "nodes"
# What a scale-up adds. Each has a playbook of its own.
NEW_MASTERS, NEW_NODES, NEW_ETCD = "master", "node", "etcd"

# Like hosts share one reason, so this stands in it for their names.
THIS_HOST = "<this host>"

# The version behind a tag of the image that the installer asks about.
VersionBehindTag = Callable[[str], Version]


class Run(NamedTuple):
    kind: str
    build: Build
    release: Numbers  # where the run ends
    hop: Numbers  # the same, except while masters pass through 3.8
    part: str = WHOLE_CLUSTER
    adds: str = ""  # only in a scale-up

    @property
    def leaves_the_masters_alone(self) -> bool:
        return self.kind == SCALE_UP or self.part == NODES

    @property
    def protects_installed(self) -> bool:
        """Whether the role keeps what the first master runs. Up to 3.7 every upgrade playbook switches that off."""
        return self.kind != UPGRADE or (self.part == NODES and self.build.release >= REWRITTEN_ROLE)

    @property
    def starts_like_an_install(self) -> bool:
        """An upgrade of a 3.11 control plane runs an install's checks and version role, before it sets its target."""
        return self.kind == UPGRADE and self.release == (3, 11) and self.part != NODES

    @property
    def is_passing_through(self) -> bool:
        return self.hop != self.release

    @property
    def each_host_decides(self) -> bool:
        """Whether a host settles its own version, and does not take the first master's."""
        return self.kind == SCALE_UP and self.build.new_hosts_decide

    @property
    def is_3_10_or_later(self) -> bool:
        """From 3.10 the control plane runs in pods, and the role no longer resolves a version."""
        return self.build.release >= releases.COMPONENT_IMAGES


class Host(NamedTuple):
    variable: Variables
    master: bool
    etcd: bool
    containerized: bool
    atomic: bool
    enterprise: Optional[bool]  # None if the inventory does not say
    excluders: Tuple[str, ...]
    installed: Optional[Version]
    rpms: Dict[str, List[Version]]  # by a package's name, with {} for `origin` or `atomic-openshift`
    repo_problem: str = ""  # why `rpms` is unknown
    installed_rpms: Mapping[str, List[Version]] = MappingProxyType({})  # by the same names
    is_node: bool = True  # a master need not be one, and a host that is only in etcd is not
    system_rpms: Optional[SystemRpms] = None  # None if the host was not examined

    def offers(self, package: str = "{}") -> List[Version]:
        if self.repo_problem:
            raise OcpError(self.repo_problem)
        return self.rpms[package]

    def named(self, package: str) -> str:
        return package.format("origin" if self.enterprise is False else "atomic-openshift")

    def runs(self, version: str) -> bool:
        """Whether that is the installed version as a string, which is how the role compares them."""
        return self.installed is not None and self.installed.bare == version

    def runs_rpms(self, run: Run) -> bool:
        """Whether its node and binary come from RPMs, and not from an image."""
        return not self.atomic and hops.installs_openshift_rpms(run.hop, self.containerized)

    def installs_an_rpm(self, run: Run) -> bool:
        return hops.requires_rpm_check(
            run.hop, run.release, containerized=self.containerized, atomic=self.atomic, excluders=bool(self.excluders)
        )


def playbook(run: Run) -> str:
    """The playbook's path within the installer's folder."""
    if run.kind == UPGRADE:
        major, minor = installer_release(run.release)
        name = "upgrade" if run.part == WHOLE_CLUSTER else "upgrade_" + run.part
        return f"playbooks/byo/openshift-cluster/upgrades/v{major}_{minor}/{name}.yml"
    # 3.9 moved every other playbook out of byo/.
    is_under_byo = run.build.release < REWRITTEN_ROLE
    if run.kind == INSTALL:
        return "playbooks/byo/config.yml" if is_under_byo else "playbooks/deploy_cluster.yml"
    folder = "playbooks/byo" if is_under_byo else "playbooks"
    return f"{folder}/openshift-{run.adds}/scaleup.yml"
