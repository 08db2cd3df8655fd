"""Nodes that are behind the control plane or will be too far behind, and pools that are paused or degraded."""

from typing import Dict, Iterator, List, NamedTuple, Optional

from ...errors import listing
from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import excerpt
from ...kubernetes.nodes import MachineConfigPool, Node
from ...versions.releases import dotted
from ..commands import Command, oc, safe_name
from ..findings import CheckResults, Due, Effect, Finding, Gap, wait
from ..releases.table import HOSTED_KUBELET_SKEW, RELEASES
from ..steps import waits
from ..steps.control_plane_only import paused_pools, precaution_warnings
from ..steps.pauses import unpause, unpausing, was_paused_by_a_step
from ..upgrade import Hop, Upgrade
from .runner import Check

_REASONS = ("KubeletMinorVersion",)

UNPAUSING = "which drains and reboots any node that has changes waiting"


def check(upgrade: Upgrade) -> CheckResults:
    cluster, minor_updates = upgrade.cluster, upgrade.minor_updates
    pools = cluster.pools()
    # A Control Plane Only update keeps these paused until its last hop has finished.
    held = {each.name for each in paused_pools(upgrade)} if upgrade.hops else set()
    findings = list(_check_pools(pools, upgrade))
    if minor_updates:
        nodes = cluster.nodes(pools)
        of_held_pools = [node for node in nodes if node.pool and node.pool.name in held and not node.runs_rhel]
        others = [node for node in nodes if node not in of_held_pools]
        findings += _check_skew_of_held_pools(of_held_pools, minor_updates)
        findings += _check_skew(others, minor_updates, cluster.is_hosted)
        yield from _check_unusual_versions(nodes, minor_updates)
    elif not upgrade.hops and not cluster.version.is_updating:
        # One that is about a degraded pool's nodes replaces the one about the pool.
        findings = list({(each.subject, each.command): each for each in (*findings, *pending_nodes(cluster))}.values())
    yield from findings
    yield from precaution_warnings(upgrade)
    # Every paused pool is mentioned, but only once.
    suggested = [finding.command for finding in findings]
    for pool in pools:
        if pool.is_paused and unpause(pool) not in suggested:
            is_in_the_middle = upgrade.has_no_path and (upgrade.control_plane_only or bool(pool.paused_until))
            yield paused_pool_warning(pool, is_to_stay_paused=pool.name in held or is_in_the_middle)


def _check_pools(pools: List[MachineConfigPool], upgrade: Upgrade) -> Iterator[Finding]:
    for pool in pools:
        if pool.is_paused and pool.is_required_for_upgrade and upgrade.next_hop:
            yield Finding(
                subject=pool.name,
                message=f"The machine config pool {excerpt(pool.name)} is paused, and no update can finish without it.",
                fix=f"Unpause it, {UNPAUSING}.",
                hop=upgrade.hops[0].version if upgrade.hops else None,
                effect=Effect.BLOCKS_LATER_HOPS_TOO if upgrade.hops else Effect.WARNS,
                due=Due.STALL,
                command=unpause(pool),
            )
        if pool.is_degraded:
            yield _degraded(pool, upgrade)


def _degraded(pool: MachineConfigPool, upgrade: Upgrade) -> Finding:
    """The cluster refuses only a minor version update over it, but one that is under way does not end."""
    fact = f"The machine config pool {excerpt(pool.name)} is degraded"
    is_under_way = upgrade.cluster.version.is_updating or pool.is_updating or (pool.outdated_nodes and not upgrade.hops)
    warning = Finding(
        subject=pool.name,
        message=f"{fact}, so an update may not finish.",
        fix="Resolve the error in its NodeDegraded or RenderDegraded condition.",
        hop=upgrade.hops[0].version if upgrade.hops else None,
        effect=Effect.WARNS,
        due=Due.STALL if is_under_way else Due.FIX,
        command=describe_pool(pool),
        reasons=("DegradedPool",),
    )
    if not upgrade.minor_updates:
        return warning
    message = f"{fact}, which blocks a minor version update."
    return warning._replace(message=message, hop=upgrade.minor_updates[0].version, effect=Effect.BLOCKS)


def paused_pool_warning(pool: MachineConfigPool, is_to_stay_paused: bool) -> Finding:
    """During a Control Plane Only update, a command to unpause the pool would be a trap."""
    message = (
        f"The machine config pool {excerpt(pool.name)} is paused, so its nodes are not updated with the control plane."
    )
    if is_to_stay_paused:
        fix = "Leave it paused until the last hop of the Control Plane Only update has finished."
        return Finding(subject=pool.name, message=message, fix=fix, effect=Effect.WARNS)
    fix = f"When its nodes should be updated, unpause it, {UNPAUSING}."
    return Finding(subject=pool.name, message=message, fix=fix, effect=Effect.WARNS, command=unpause(pool))


class _NodeGroup(NamedTuple):
    """What nodes must have in common to share a finding."""

    kubernetes: int
    runs_rhel: bool
    paused_pool: str


def _check_skew_of_held_pools(nodes: List[Node], minor_updates: List[Hop]) -> Iterator[Finding]:
    """Nodes that a Control Plane Only update would leave too far behind must catch up before it goes on."""
    known = [hop for hop in minor_updates if hop.enters in RELEASES]
    if not known:
        return
    oldest = _oldest_allowed(known[-1], is_hosted=False)
    by_pool: Dict[str, List[Node]] = {}
    for node in nodes:
        if node.pool and node.kubernetes is not None and node.kubernetes < oldest:
            by_pool.setdefault(node.pool.name, []).append(node)
    for name, behind in sorted(by_pool.items()):
        paused = _paused_pool(behind[0])
        fix = how_to_update(is_hosted=False)
        if paused:
            fix = f"First unpause it, {UNPAUSING}, and wait for it to update."
        yield Finding(
            subject=name,
            message=(
                f"A Control Plane Only update would exceed the kubelet version skew: {dotted(known[-1].enters)} needs "
                f"Kubernetes 1.{oldest} or later, and these nodes of the machine config pool {excerpt(name)} are "
                f"already behind that: {names_of(behind)}."
            ),
            fix=fix,
            command=unpause(paused) if paused else oc("get", "nodes"),
            reasons=_REASONS,
        )


def _check_skew(nodes: List[Node], minor_updates: List[Hop], is_hosted: bool) -> Iterator[Finding]:
    """A node that the cluster updates counts only for the first minor version update, since it then catches up."""
    groups: Dict[_NodeGroup, List[Node]] = {}
    for node in nodes:
        if node.kubernetes is not None:
            pool = _paused_pool(node)
            group = _NodeGroup(
                kubernetes=node.kubernetes, runs_rhel=node.runs_rhel, paused_pool=pool.name if pool else ""
            )
            groups.setdefault(group, []).append(node)
    for group, alike in sorted(groups.items()):
        stays_behind = is_hosted or group.runs_rhel or group.paused_pool
        relevant = minor_updates if stays_behind else minor_updates[:1]
        hops = [hop for hop in relevant if hop.enters in RELEASES]
        stopped = [hop for hop in hops if group.kubernetes < _oldest_allowed(hop, is_hosted)]
        if stopped:
            yield _skew_finding(alike, stopped[0], is_hosted)


def _oldest_allowed(hop: Hop, is_hosted: bool) -> int:
    row = RELEASES[hop.enters]
    return row.kubernetes - (HOSTED_KUBELET_SKEW if is_hosted else row.kubelet_skew)


def _paused_pool(node: Node) -> Optional[MachineConfigPool]:
    """A paused pool that an upgrade needs has a finding of its own, and does not stay paused."""
    return node.pool if node.pool and node.pool.is_paused and not node.pool.is_required_for_upgrade else None


def _skew_finding(nodes: List[Node], hop: Hop, is_hosted: bool) -> Finding:
    first, names = nodes[0], names_of(nodes)
    pool = _paused_pool(first)
    oldest = _oldest_allowed(hop, is_hosted)
    fact = f"Kubernetes 1.{first.kubernetes}, and {dotted(hop.enters)} needs 1.{oldest} or later"
    command = None
    if first.runs_rhel:
        subject = "rhel-workers"
        message = f"The RHEL nodes {names} stay on {fact}."
        fix = "Upgrade them with openshift-ansible's upgrade.yml before this hop."
    elif pool:
        subject = pool.name
        message = f"The machine config pool {excerpt(pool.name)} is paused, so its nodes stay on {fact}."
        fix = f"Before this hop, unpause it, {UNPAUSING}, and wait for it to update."
        command = unpause(pool)
    else:
        subject = f"v1.{first.kubernetes}"
        message = f"These nodes run {fact}: {names}."
        fix = how_to_update(is_hosted)
        command = oc("get", "nodes")
    return Finding(
        subject=subject,
        message=message,
        fix=fix,
        hop=hop.version,
        command=command,
        effect=Effect.BLOCKS_LATER_HOPS_TOO if is_hosted or first.runs_rhel or pool else Effect.BLOCKS,
        reasons=_REASONS,
    )


def _check_unusual_versions(nodes: List[Node], minor_updates: List[Hop]) -> CheckResults:
    unreadable = [node for node in nodes if node.kubernetes is None]
    if unreadable:
        yield Gap(f"These nodes report no kubelet version: {names_of(unreadable)}.")
    running = RELEASES.get(minor_updates[0].leaves)
    ahead = [node for node in nodes if running and (node.kubernetes or 0) > running.kubernetes]
    if ahead:
        message = f"These nodes run a newer Kubernetes than the control plane: {names_of(ahead)}."
        yield Finding(
            subject="ahead",
            message=message,
            fix="Replace them: a kubelet must not be newer than the API server.",
            hop=minor_updates[0].version,
            effect=Effect.WARNS,
        )
    for hop in minor_updates:
        if hop.enters not in RELEASES:
            yield Gap(f"This release of the pack does not know the kubelet version skew of {dotted(hop.enters)}.")


def pending_nodes(cluster: Cluster) -> Iterator[Finding]:
    """Findings for a plan with no hop left. A ClusterVersion is Completed even while compute nodes are behind."""
    pools = cluster.pools()
    nodes = cluster.nodes(pools)
    behind = nodes_behind(cluster, nodes)
    rhel = [node for node in behind if node.runs_rhel]
    of_rhel = _pending("rhel-workers", _older(rhel), "Upgrade them with openshift-ansible's upgrade.yml.")
    for pool in pools:
        members = [node for node in behind if node.pool is pool and not node.runs_rhel]
        has_rhel = any(node.pool is pool for node in rhel)
        is_own = pool.is_paused and was_paused_by_a_step(pool, nodes, cluster.release)
        if pool.is_paused and (members or pool.outdated_nodes):
            message = f"The machine config pool {excerpt(pool.name)} is paused. {_what_is_behind(pool, members)}"
            finding = _pending(pool.name, message, f"To finish the update, unpause it, {UNPAUSING}.", unpause(pool))
            remedy = tuple(unpausing(pool, is_own, waits.for_the_pool(pool, nodes, members), has_rhel))
            yield finding._replace(remedy=remedy)
            of_rhel = of_rhel._replace(remedy=remedy) if has_rhel else of_rhel
        elif members or pool.is_updating:
            finding = updating_pool(pool, nodes, members, hop=None)
            yield finding._replace(due=Due.STALL, remedy=()) if pool.is_degraded else finding
            of_rhel = of_rhel._replace(due=Due.STALL) if has_rhel else of_rhel
    if rhel:
        yield of_rhel
    others = [node for node in behind if node.pool is None and not node.runs_rhel]
    if others:
        yield _pending("nodes", _older(others), how_to_update(cluster.is_hosted), oc("get", "nodes"))


def nodes_behind(cluster: Cluster, nodes: List[Node]) -> List[Node]:
    """RHEL and Windows nodes get their kubelets from elsewhere, so only their minor version is compared."""
    row = RELEASES.get(cluster.release)
    of_the_release = (row.kubernetes, 0) if row else (0, 0)
    expected = max([of_the_release, *(node.kubelet for node in nodes if node.is_control_plane and node.kubelet)])
    return [
        node
        for node in nodes
        if node.kubelet and node.kubelet < (expected if node.pool and not node.runs_rhel else (expected[0], 0))
    ]


def updating_pool(pool: MachineConfigPool, nodes: List[Node], behind: List[Node], hop: Optional[str]) -> Finding:
    """`nodes` are the cluster's, `behind` are the pool's own, and `hop` is the one that waits for it."""
    name = f"machine config pool {excerpt(pool.name)}"
    state = "degraded" if pool.is_degraded else "still updating"
    return Finding(
        subject=pool.name,
        message=f"The {name} is {state}. {_what_is_behind(pool, behind)}".rstrip(),
        fix="Wait for it to finish, or resolve what its conditions report.",
        effect=Effect.NODES_PENDING,
        command=describe_pool(pool),
        remedy=(wait(hop, Due.SETTLE, f"the {name}", waits.for_the_pool(pool, nodes, behind)),),
    )


def _what_is_behind(pool: MachineConfigPool, behind: List[Node]) -> str:
    """A z-stream update may keep the kubelet's version, and then only the pool's own count tells."""
    if behind:
        return _older(behind)
    return f"Its newest configuration is missing on {pool.outdated_nodes} of its nodes." if pool.outdated_nodes else ""


def _pending(subject: str, message: str, fix: str, command: Optional[Command] = None) -> Finding:
    return Finding(
        subject=subject, message=message, fix=fix, effect=Effect.NODES_PENDING, due=Due.LAST, command=command
    )


def _older(nodes: List[Node]) -> str:
    return f"These nodes run an older kubelet than the control plane: {names_of(nodes)}."


def how_to_update(is_hosted: bool) -> str:
    if is_hosted:
        return "Update their NodePools, which a hosted control plane's update leaves as they are."
    return "Wait for them to finish updating, or delete the Nodes whose machines no longer exist."


def describe_pool(pool: MachineConfigPool) -> Command:
    return oc("describe", "machineconfigpool", safe_name(pool.name))


def names_of(nodes: List[Node]) -> str:
    return excerpt(listing([node.name for node in nodes]))


CHECK = Check(check, reads=(inputs.NODES, inputs.POOLS))
