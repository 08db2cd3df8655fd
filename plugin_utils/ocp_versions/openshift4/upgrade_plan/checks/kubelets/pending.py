"""Nodes that are still behind a control plane that has no hop left."""

from typing import Iterator, List, Optional, Tuple

from .....kubernetes.cluster import Cluster
from .....kubernetes.fields import excerpt
from .....kubernetes.nodes import MachineConfigPool, Node
from ...commands import Command, oc
from ...control_plane_only import unpause
from ...feature_usage import running_release
from ...findings import Effect, Finding
from ...releases import RELEASES
from .wording import UNPAUSING, describe_pool, how_to_update, names_of, outdated_nodes_of


def not_yet_updated(cluster: Cluster) -> Iterator[Finding]:
    """A ClusterVersion is Completed once the control plane is, whatever the other nodes run."""
    pools = cluster.pools()
    nodes = cluster.nodes(pools)
    row = RELEASES.get(running_release(cluster))
    of_the_release = (row.kubernetes, 0) if row else (0, 0)
    expected = max([of_the_release, *(node.kubelet for node in nodes if node.is_control_plane and node.kubelet)])
    behind = [node for node in nodes if _is_behind(node, expected)]
    rhel = [node for node in behind if node.runs_rhel]
    if rhel:
        yield _pending("rhel-workers", _older(rhel), "Upgrade them with openshift-ansible's upgrade.yml.")
    for pool in pools:
        members = [node for node in behind if node.pool is pool and not node.runs_rhel]
        if members or pool.outdated_nodes or pool.is_updating:
            yield _pending_pool(pool, members)
    others = [node for node in behind if node.pool is None and not node.runs_rhel]
    if others:
        yield _pending("nodes", _older(others), how_to_update(cluster.is_hosted), oc("get", "nodes"))


def _is_behind(node: Node, expected: Tuple[int, int]) -> bool:
    """RHEL and Windows nodes get their kubelets from elsewhere, so only their minor version is compared."""
    if node.kubelet is None:
        return False
    if node.pool and not node.runs_rhel:
        return node.kubelet < expected
    return node.kubelet[0] < expected[0]


def _pending_pool(pool: MachineConfigPool, behind: List[Node]) -> Finding:
    """A z-stream update may keep the kubelet's version, and then only the pool's own count tells."""
    detail = _older(behind) if behind else outdated_nodes_of(pool)
    if pool.is_paused:
        message = f"The machine config pool {excerpt(pool.name)} is paused. {detail}"
        return _pending(pool.name, message, f"To finish the update, unpause it, {UNPAUSING}.", unpause(pool))
    state = "is degraded" if pool.is_degraded else "is still updating"
    message = f"The machine config pool {excerpt(pool.name)} {state}. {detail}".rstrip()
    return _pending(
        pool.name, message, "Wait for it to finish, or resolve what its conditions report.", describe_pool(pool)
    )


def _pending(subject: str, message: str, fix: str, command: Optional[Command] = None) -> Finding:
    return Finding(subject=subject, message=message, fix=fix, effect=Effect.NODES_PENDING, command=command)


def _older(nodes: List[Node]) -> str:
    return f"These nodes run an older kubelet than the control plane: {names_of(nodes)}."
