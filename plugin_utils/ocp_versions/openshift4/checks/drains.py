"""PodDisruptionBudgets that will stall the drain of a node."""

from typing import Optional

from ...kubernetes import inputs, kinds
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import Object, condition_named, count_at, excerpt, list_at, name_of, text_at
from ...kubernetes.vendors import BUDGET_OWNERS, BudgetOwner
from ..commands import describe
from ..findings import CheckResults, Due, Effect, Finding, Gap, wait
from ..steps import waits
from ..upgrade import Upgrade
from .kubelets import pending_nodes
from .runner import Check


def check(upgrade: Upgrade) -> CheckResults:
    if _has_a_single_node_control_plane(upgrade.cluster):
        return
    has_a_drain_ahead = bool(upgrade.hops) or (not upgrade.has_no_path and any(pending_nodes(upgrade.cluster)))
    for budget in upgrade.cluster.read(inputs.DISRUPTION_BUDGETS):
        expected, allowed = (count_at(budget, "status", key) for key in ("expectedPods", "disruptionsAllowed"))
        condition = condition_named("DisruptionAllowed", list_at(budget, "status", "conditions"))
        if (condition.status, condition.reason) == ("False", "SyncFailed"):
            finding = _uncountable(budget, condition.message, upgrade.cluster)
        elif expected is None or (expected and allowed is None):
            yield Gap(f"The status of the PodDisruptionBudget {excerpt(name_of(budget))} lacks readable counts.")
            continue
        elif expected and not allowed:
            finding = _exhausted(budget, expected, upgrade)
        else:
            continue
        yield finding if has_a_drain_ahead else finding._replace(effect=Effect.WARNS, due=Due.FIX, remedy=())


def _has_a_single_node_control_plane(cluster: Cluster) -> bool:
    """Such a cluster drains no node, not even a worker (machine-config-operator, pkg/daemon/drain.go)."""
    if cluster.topology:
        return cluster.topology == "SingleReplica"
    return sum(node.is_control_plane for node in cluster.nodes(pools=[])) == 1


def _uncountable(budget: Object, cause: str, cluster: Cluster) -> Finding:
    """The disruption controller then reports no pods, and the API server refuses every eviction."""
    return Finding(
        subject=name_of(budget),
        message=excerpt(
            f"The PodDisruptionBudget {name_of(budget)} has the reason SyncFailed, so a node that runs one of its pods "
            f"cannot be drained. {cause}"
        ),
        fix="If its pods' owner has no scale subresource, set minAvailable to a whole number, and no maxUnavailable.",
        due=_due_for_a_lasting_fault(cluster),
        command=describe(kinds.DISRUPTION_BUDGET, budget),
    )


def _exhausted(budget: Object, expected: int, upgrade: Upgrade) -> Finding:
    healthy = count_at(budget, "status", "currentHealthy") or 0
    namespace, name = (text_at(budget, "metadata", key) for key in ("namespace", "name"))
    subject = f"PodDisruptionBudget {excerpt(name_of(budget))}"
    fact = f"The {subject} allows no disruption, with {healthy} of {expected} pods healthy"
    fix = "Repair its unhealthy pods, add replicas, or relax its minAvailable or maxUnavailable."
    if namespace.startswith("openshift-"):
        fix = "An operator sets it, so leave it as it is. Wait for any rollout, or resolve what the operator reports."
    stalling = Finding(
        subject=name_of(budget),
        message=f"{fact}, so a node that runs one cannot be drained.",
        fix=fix,
        command=describe(kinds.DISRUPTION_BUDGET, budget),
    )
    owner = _owner_that_moves_its_pod(budget, expected)
    if owner:
        return stalling._replace(message=f"{fact}. {owner.what_happens}", fix=owner.fix, effect=Effect.WARNS)
    if not healthy and text_at(budget, "spec", "unhealthyPodEvictionPolicy") == "AlwaysAllow":
        message = f"{fact}. Unhealthy pods can be evicted, but a drain may stall once one of them is healthy."
        return stalling._replace(message=message, effect=Effect.WARNS)
    if 0 < healthy < expected and upgrade.cluster.is_openshifts_own(namespace):
        # If it lasts, the cluster operator becomes degraded, and the health check blocks.
        command = waits.for_a_disruption_to_be_allowed(namespace, name)
        rollout = wait(upgrade.next_hop, Due.SETTLE, f"the {subject} to allow a disruption", command)
        return stalling._replace(message=f"{fact}, as during a rollout.", effect=Effect.WARNS, remedy=(rollout,))
    # With an unhealthy pod, it may only be waiting for one that a pool has just evicted.
    return stalling._replace(due=_due_for_a_lasting_fault(upgrade.cluster)) if healthy >= expected else stalling


def _due_for_a_lasting_fault(cluster: Cluster) -> Due:
    return Due.STALL if any(pool.is_updating for pool in cluster.pools()) else Due.FIX


def _owner_that_moves_its_pod(budget: Object, pod_count: int) -> Optional[BudgetOwner]:
    for reference in list_at(budget, "metadata", "ownerReferences"):
        kind, group = text_at(reference, "kind"), text_at(reference, "apiVersion").partition("/")[0]
        for owner in BUDGET_OWNERS:
            if kind == owner.kind and (not owner.groups or group in owner.groups) and pod_count <= owner.most_pods:
                return owner
    return None


CHECK = Check(check, reads=(inputs.DISRUPTION_BUDGETS, inputs.NODES, inputs.POOLS))
