"""Nodes that a hop would leave outside the kubelet version skew."""

from typing import Dict, Iterator, List, NamedTuple, Optional

from .....kubernetes.fields import excerpt
from .....kubernetes.nodes import MachineConfigPool, Node
from .....versions.releases import dotted
from ...commands import oc
from ...findings import CheckResults, Effect, Finding, Gap
from ...pauses import unpause
from ...releases import HOSTED_KUBELET_SKEW, RELEASES
from ...upgrade import Hop
from .wording import UNPAUSING, how_to_update, names_of

_REASONS = ("KubeletMinorVersion",)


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
