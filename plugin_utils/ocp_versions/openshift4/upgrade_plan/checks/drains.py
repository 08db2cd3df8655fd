"""PodDisruptionBudgets that will stall the drain of a node."""

from ....kubernetes import inputs, kinds
from ....kubernetes.cluster import Cluster
from ....kubernetes.fields import Object, count_at, excerpt, list_at, name_of, text_at
from ..commands import describe
from ..findings import CheckResults, Effect, Finding, Gap
from ..runner import Check
from ..steps import Due
from ..upgrade import Upgrade
from .kubelets.pending import not_yet_updated


def check(upgrade: Upgrade) -> CheckResults:
    if _has_a_single_node_control_plane(upgrade.cluster):
        return
    has_a_drain_ahead = bool(upgrade.hops) or (not upgrade.has_no_path and any(not_yet_updated(upgrade.cluster)))
    for budget in upgrade.cluster.read(inputs.DISRUPTION_BUDGETS):
        expected, allowed = (count_at(budget, "status", key) for key in ("expectedPods", "disruptionsAllowed"))
        if expected is None or (expected and allowed is None):
            yield Gap(f"The status of the PodDisruptionBudget {excerpt(name_of(budget))} lacks readable counts.")
        elif expected and not allowed:
            finding = _finding(budget, expected, upgrade.cluster)
            yield finding if has_a_drain_ahead else finding._replace(effect=Effect.WARNS, due=Due.FIX)


def _has_a_single_node_control_plane(cluster: Cluster) -> bool:
    """Such a cluster drains no node, not even a worker (machine-config-operator, pkg/daemon/drain.go)."""
    if cluster.topology:
        return cluster.topology == "SingleReplica"
    return sum(node.is_control_plane for node in cluster.nodes(pools=[])) == 1


def _finding(budget: Object, expected: int, cluster: Cluster) -> Finding:
    healthy = count_at(budget, "status", "currentHealthy") or 0
    fact = (
        f"The PodDisruptionBudget {excerpt(name_of(budget))} allows no disruption, "
        f"with {healthy} of {expected} pods healthy"
    )
    stalling = Finding(
        subject=name_of(budget),
        message=f"{fact}, so a node that runs one cannot be drained.",
        fix="Repair its unhealthy pods, add replicas, or relax its minAvailable or maxUnavailable.",
        command=describe(kinds.DISRUPTION_BUDGET, budget),
    )
    owners = [text_at(owner, "kind") for owner in list_at(budget, "metadata", "ownerReferences")]
    if "VirtualMachineInstance" in owners:
        return stalling._replace(
            message=f"{fact}. It belongs to a virtual machine, so a drain waits for that to migrate.",
            fix="Make sure that the virtual machine is LiveMigratable, or stop it for the update.",
            effect=Effect.WARNS,
        )
    if not healthy and text_at(budget, "spec", "unhealthyPodEvictionPolicy") == "AlwaysAllow":
        message = f"{fact}. Unhealthy pods can be evicted, but a drain may stall once one of them is healthy."
        return stalling._replace(message=message, effect=Effect.WARNS)
    # With an unhealthy pod, it may only be waiting for one that a pool has just evicted.
    stalls_a_pool = healthy >= expected and any(pool.is_updating for pool in cluster.pools())
    return stalling._replace(due=Due.STALL) if stalls_a_pool else stalling


CHECK = Check(check, reads=(inputs.DISRUPTION_BUDGETS, inputs.NODES, inputs.POOLS))
