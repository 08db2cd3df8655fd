"""The installer's runs and hops, and which hosts take each."""

from typing import Dict, List, NamedTuple, Optional, Sequence, Tuple

from ...errors import OcpError
from ...inputs.version_input import read_optional, read_target
from ...versions import releases
from ...versions.hops import end_of_run, upgrade_path
from ...versions.releases import Numbers, dotted
from ...versions.version import Version
from ..installer.builds import NEWEST, OLDEST, Build, installer_release, last_build
from ..installer.run import NODES, SCALE_UP, THIS_HOST, UPGRADE, Host, Run
from ..installer.variables import GIVEN, PACKAGE, RELEASE, TAG, versions_in
from ..installer.version_role import protected_version
from .peers import Peers
from .scope import Scope


class Member(NamedTuple):
    peers: Peers
    host: Host


class InstallerHop(NamedTuple):
    """One hop. `decider` is the first master or, where that is unknown, the host that is used in its place."""

    run: Run
    decider: Member
    members: List[Member]
    target: Optional[Version] = None  # of the whole upgrade
    masters_to_follow: Sequence[Member] = ()  # when only the nodes are upgraded

    @property
    def enters(self) -> Numbers:
        """The release after the hop. Its run may go on to a later one."""
        return self.run.hop

    @property
    def is_in_last_run(self) -> bool:
        return self.target is None or self.run.release == self.target.release

    @property
    def cluster_version(self) -> Optional[Version]:
        """What the cluster runs and should go on running. An upgrade of the masters has no such version."""
        first = self.decider.host
        return first.installed if self.run.leaves_the_masters_alone else protected_version(self.run, first)

    @property
    def is_last(self) -> bool:
        return self.is_in_last_run and not self.run.is_passing_through


class Stranded(NamedTuple):
    """Hosts that are blocked before their hops are known. Their row stands at the release that was asked for."""

    peers: Peers
    hop: Optional[Numbers]
    reason: str


class Itinerary(NamedTuple):
    hops: List[InstallerHop]
    stranded: List[Stranded]


def find_itinerary(scope: Scope, groups: Sequence[Peers], tree: Optional[Build]) -> Itinerary:
    members, stranded = [], []
    for peers in groups:
        try:
            members.append(Member(peers, peers.host()))
        except OcpError as error:
            stranded.append(_stranded(peers, error))
    if scope.kind == UPGRADE:
        hops = _upgrade(scope, members, tree, stranded)
    else:
        hops = _one_run(scope, members, tree, stranded)
    return Itinerary([hop for hop in hops if hop.members], stranded)


def etcd_scale_up(scope: Scope, groups: Sequence[Peers], tree: Optional[Build]) -> Run:
    """Its release is that of the first master or, where that is unknown, the one that a new host's variables name."""
    decider = groups[0]
    try:
        release = _release_to_install(SCALE_UP, decider.host(), tree)
    except OcpError as error:
        raise OcpError(f"The cluster's release could not be read from {decider.names[0]}. {error}") from None
    build = _build_for(SCALE_UP, release, tree)
    if build.release <= OLDEST:
        raise OcpError(f"The {dotted(build.release)} installer has no playbook that adds etcd hosts. Upgrade to 3.6.")
    return Run(SCALE_UP, build, release, release, adds=scope.adds)


def _one_run(
    scope: Scope, members: List[Member], tree: Optional[Build], stranded: List[Stranded]
) -> List[InstallerHop]:
    planned = _planned(scope, members)
    if not planned:
        return []
    try:
        release = _release_to_install(scope.kind, members[0].host, tree)
        build = _build_for(scope.kind, release, tree)
        run = Run(scope.kind, build, release, release, adds=scope.adds)
        return [InstallerHop(run, members[0], planned)]
    except OcpError as error:
        stranded += [_stranded(member.peers, error) for member in planned]
        return []


def _first_master_runs(scope: Scope, members: List[Member]) -> Optional[Version]:
    return members[0].host.installed if members[0].peers.names == [scope.first_master] else None


def _release_to_install(kind: str, decider: Host, tree: Optional[Build]) -> Numbers:
    asked = versions_in(decider.variable, RELEASE, GIVEN, TAG, PACKAGE)
    running = [decider.installed] if decider.installed else []
    named = running + asked if kind == SCALE_UP else asked + running
    if named:
        return named[0].release
    if tree:
        return (1, 5) if tree.release == (3, 5) and decider.enterprise is False else tree.release
    for name in (RELEASE, GIVEN, TAG, PACKAGE):
        read_optional(name, decider.variable(name))  # one that is unreadable says what is wrong with it
    if decider.atomic or not decider.offers():
        raise OcpError(f"No variable names a release, and no OpenShift RPM is available. Set {RELEASE}.")
    return max(rpm.release for rpm in decider.offers())


def _upgrade(
    scope: Scope, members: List[Member], tree: Optional[Build], stranded: List[Stranded]
) -> List[InstallerHop]:
    takers: Dict[Tuple[Numbers, Numbers], List[Member]] = {}
    targets = {}
    first_master_runs = _first_master_runs(scope, members) if members else None
    masters = [member for member in members if member.host.master] if scope.part == NODES else []
    for member in members:
        if scope.part == NODES and member.host.master:
            continue
        try:
            target, path = _path(member.host)
            _build_for(UPGRADE, target.release, tree)
            if scope.part == NODES:
                _check_node_can_follow(first_master_runs, target, path)
            elif member.host.master and first_master_runs:
                path = _path_with_the_first_master(member.host, first_master_runs, target, path)
        except OcpError as error:
            stranded += [_stranded(member.peers, error)] if _planned(scope, [member]) else []
            continue
        targets[target.release] = target
        for enters in path:
            takers.setdefault((enters, target.release), []).append(member)
    hops = []
    for (enters, end), taking in sorted(takers.items()):
        release = end_of_run(enters, end)
        own_tree = tree if tree and _serves(tree, UPGRADE, release) else None
        run = Run(UPGRADE, _build_for(UPGRADE, release, own_tree), release, enters, part=scope.part)
        hops.append(InstallerHop(run, [*masters, *taking][0], _planned(scope, taking), targets[end], masters))
    return hops


def _path_with_the_first_master(
    master: Host, first_master_runs: Version, target: Version, own_path: List[Numbers]
) -> List[Numbers]:
    """The installer takes every master through 3.8 or none, and decides that by what the first master runs."""
    transit = releases.TRANSIT_RELEASE
    if first_master_runs.release < transit < target.release:
        return sorted({transit, *own_path})
    if transit in own_path:
        raise OcpError(
            f"The first master runs {first_master_runs}, so the installer skips the 3.8 hop, and would take "
            f"{THIS_HOST} from {master.installed} straight to 3.9. Finish the upgrade of {THIS_HOST} to 3.8 first."
        )
    return own_path


def _check_node_can_follow(first_master_runs: Optional[Version], target: Version, path: List[Numbers]) -> None:
    release = dotted(target.release)
    if first_master_runs is None:
        raise OcpError(
            "The nodes must follow their masters, but what the first master runs is unknown. "
            "Include it in --limit, or give its ocp_available_rpms and ocp_installed_version."
        )
    if first_master_runs.release != target.release:
        raise OcpError(
            f"The first master runs {first_master_runs}, and the installer upgrades nodes only once the masters run "
            f"{release}. Upgrade the control plane first, or correct ocp_upgrade_to."
        )
    if len(path) > 1:
        raise OcpError(
            f"{THIS_HOST} is {len(path)} runs behind its masters, and upgrade_nodes.yml can only take it to what they "
            f"run, {release}, from the release before. Remove the node, and add it again with a scale-up."
        )


def _path(host: Host) -> Tuple[Version, List[Numbers]]:
    target = read_target(host.variable("ocp_upgrade_to"), "ocp_upgrade_to")
    if target is None:
        raise OcpError("ocp_upgrade_to is set for other hosts only. Set it for all, as with -e.")
    if host.installed is None:
        raise OcpError("No installed version was found, so there is no path to plan. Give it as ocp_installed_version.")
    return target, upgrade_path(host.installed, target, not host.master)


def _build_for(kind: str, release: Numbers, tree: Optional[Build]) -> Build:
    if not releases.exists(release) or release > NEWEST:
        raise OcpError(f"openshift-ansible installs no release {dotted(release)}. Choose one up to 3.11.")
    if release == releases.TRANSIT_RELEASE:
        raise OcpError(
            "3.8 is only a hop on the way to 3.9: no cluster is installed with it or stays on it. Choose 3.9."
        )
    if tree and not _serves(tree, kind, release):
        raise OcpError(
            f"openshift_ansible_dir holds the installer for {dotted(tree.release)}, but this plan is for "
            f"{dotted(release)}. It has no playbook for this {kind}, so use the installer of {dotted(release)}."
        )
    return tree or last_build(release)


def _serves(tree: Build, kind: str, release: Numbers) -> bool:
    served = (tree.release, *tree.earlier_upgrades) if kind == UPGRADE else (tree.release,)
    return installer_release(release) in served


def _planned(scope: Scope, members: List[Member]) -> List[Member]:
    """Masters may be there only to be consulted."""
    return [member for member in members if member.peers.names[0] not in scope.consulted_masters]


def _stranded(peers: Peers, error: OcpError) -> Stranded:
    asked = versions_in(peers.variable, "ocp_upgrade_to", RELEASE)
    return Stranded(peers, asked[0].release if asked else None, str(error))
