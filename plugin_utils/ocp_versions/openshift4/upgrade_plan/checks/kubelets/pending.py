"""Nodes that are behind the control plane, and pools that are still updating."""

from typing import Iterator, List, Optional

from .....kubernetes.cluster import Cluster
from .....kubernetes.fields import excerpt
from .....kubernetes.nodes import MachineConfigPool, Node
from ... import waits
from ...commands import Command, oc
from ...feature_usage import running_release
from ...findings import Effect, Finding
from ...pauses import unpause, unpausing, was_paused_by_a_step
from ...releases import RELEASES
from ...steps import Due, wait
from .wording import UNPAUSING, describe_pool, how_to_update, names_of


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
        is_own = pool.is_paused and was_paused_by_a_step(pool, nodes, running_release(cluster))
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
    row = RELEASES.get(running_release(cluster))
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
