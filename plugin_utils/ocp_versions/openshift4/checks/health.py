"""Cluster operators and nodes that are unhealthy or still updating, and installed operators that are failing."""

from typing import List

from ...errors import listing
from ...kubernetes import inputs, kinds
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import Object, conditions_in, excerpt, list_at, name_of, text_at
from ...kubernetes.kinds import Kind
from ...kubernetes.nodes import MachineConfigPool, Node
from ...kubernetes.olm import failure_of_csv, failure_of_subscription
from ..commands import describe, oc
from ..findings import CheckResults, Due, Effect, Finding, blocks_if
from ..upgrade import Upgrade
from .kubelets import nodes_behind, updating_pool
from .runner import Check

# The cluster version operator waits for each ClusterOperator to report exactly this (operatorstatus.go).
_HEALTHY = {"Available": "True", "Degraded": "False"}


def check(upgrade: Upgrade) -> CheckResults:
    cluster = upgrade.cluster
    for finding in (*_check_cluster_operators(cluster), *_check_nodes(upgrade)):
        # Operators come and go during an update, and a plan with no path is blocked already.
        yield finding._replace(effect=Effect.WARNS) if upgrade.has_no_path else finding
    yield from _check_installed_operators(cluster)


def _check_cluster_operators(cluster: Cluster) -> List[Finding]:
    findings = []
    for operator in cluster.read(inputs.CLUSTER_OPERATORS):
        name, conditions = name_of(operator), conditions_in(list_at(operator, "status", "conditions"))
        faults = [key for key, good in _HEALTHY.items() if key in conditions and conditions[key].status != good]
        if faults:
            state = " and ".join(f"{key}={conditions[key].status}" for key in faults)
            message = f"The cluster operator {name} has {state}, and an update waits for it."
            message += f" {conditions[faults[0]].message}"
        elif "Available" not in conditions:
            message = f"The cluster operator {name} does not report whether it is available."
        else:
            continue
        findings.append(
            Finding(
                subject=name,
                message=excerpt(message),
                fix="Resolve the cause that its conditions give.",
                effect=blocks_if(faults),
                command=describe(kinds.CLUSTER_OPERATOR, operator),
            )
        )
    return findings


def _check_nodes(upgrade: Upgrade) -> List[Finding]:
    cluster, has_hops = upgrade.cluster, bool(upgrade.hops)
    pools = cluster.pools()
    nodes = [_excuse_its_own_update(node, has_hops) for node in cluster.nodes(pools)]
    behind = nodes_behind(cluster, nodes)
    findings = [_unavailable_control_plane_node(node) for node in nodes if node.is_control_plane and node.problems]
    reported = {finding.subject for finding in findings}
    for pool in pools:
        members = [node for node in nodes if node.pool is pool]
        unavailable = [node for node in members if node.problems]
        names = {node.name for node in unavailable}
        older = [node for node in behind if node.pool is pool and not node.runs_rhel]
        may_not_have_noticed = older and pool.reports_updated and not pool.is_paused
        if len(unavailable) >= pool.unavailable_limit(len(members)) and not names <= reported:
            finding = _stalled_pool(pool, len(members), unavailable)
            findings.append(finding if upgrade.has_no_path else finding._replace(due=Due.STALL))
            reported |= names
        elif has_hops and (pool.is_updating or may_not_have_noticed):
            findings.append(
                updating_pool(pool, nodes, older, upgrade.next_hop)._replace(effect=blocks_if(pool.is_updating))
            )
    return findings + [_unavailable_node(node) for node in nodes if node.problems and node.name not in reported]


def _excuse_its_own_update(node: Node, has_hops: bool) -> Node:
    """A node is cordoned and rebooted for its update. That is no fault if no hop waits, or if its pool is reported."""
    is_explained = not has_hops or (node.pool is not None and node.pool.is_updating)
    return node._replace(problems=()) if node.is_updating and is_explained else node


def _due_for(unavailable: List[Node]) -> Due:
    """No wait for a pool or for the control plane ends while one of its nodes is down for a reason of its own."""
    is_awaited = any(node.is_control_plane or (node.pool and node.pool.is_updating) for node in unavailable)
    return Due.STALL if is_awaited and any(node.state == "Done" for node in unavailable) else Due.FIX


def _unavailable_control_plane_node(node: Node) -> Finding:
    return Finding(
        subject=node.name,
        message=f"The control plane node {_describe_node(node)} is unavailable, so an update cannot finish.",
        fix=_remedy([node]),
        due=_due_for([node]),
        command=oc("get", "nodes"),
    )


def _stalled_pool(pool: MachineConfigPool, node_count: int, unavailable: List[Node]) -> Finding:
    return Finding(
        subject=pool.name,
        message=(
            f"The machine config pool {excerpt(pool.name)} will update no node, "
            f"because it has {len(unavailable)} of {node_count} "
            f"unavailable and its maxUnavailable allows {pool.unavailable_limit(node_count)}: "
            f"{listing(list(map(_describe_node, unavailable)))}."
        ),
        fix=_remedy(unavailable),
        due=_due_for(unavailable),
        command=oc("get", "nodes"),
    )


def _unavailable_node(node: Node) -> Finding:
    return Finding(
        subject=node.name,
        message=f"The node {_describe_node(node)} is unavailable, and will not be updated while it is.",
        fix=_remedy([node]),
        effect=Effect.WARNS,
        due=_due_for([node]),
        command=oc("get", "nodes"),
    )


def _describe_node(node: Node) -> str:
    states = (*node.problems, "being updated") if node.is_updating else node.problems
    return f"{excerpt(node.name)} ({', '.join(states)})"


def _remedy(nodes: List[Node]) -> str:
    if any(node.is_updating for node in nodes):
        return "Wait for the Machine Config Operator to finish, and do not uncordon a node that it is updating."
    return "Repair or replace each such node, or uncordon it if its maintenance is over."


def _check_installed_operators(cluster: Cluster) -> CheckResults:
    """The cluster's update does not wait for these, so they only warn. The catalogs check knows what a hop needs."""
    for wanted, failure_of in (
        (inputs.CSVS, failure_of_csv),
        (inputs.SUBSCRIPTIONS, failure_of_subscription),
        (inputs.CATALOG_SOURCES, _failure_of_catalog_source),
    ):
        for document in filter(failure_of, cluster.read(wanted)):
            yield _warning(wanted.kind, document, failure_of(document))


def _failure_of_catalog_source(source: Object) -> str:
    status = source.get("status")
    state = text_at(status, "connectionState", "lastObservedState") or text_at(status, "reason")
    message = f"The CatalogSource {name_of(source)} is not ready ({state}). {text_at(status, 'message')}"
    return "" if state in ("", "READY") else excerpt(message)


def _warning(kind: Kind, document: Object, message: str) -> Finding:
    return Finding(
        subject=name_of(document),
        message=message,
        fix="Resolve the cause that its status gives, so that operators can be updated with the cluster.",
        effect=Effect.WARNS,
        command=describe(kind, document),
    )


CHECK = Check(
    check,
    reads=(
        inputs.CLUSTER_OPERATORS,
        inputs.NODES,
        inputs.POOLS,
        inputs.CSVS,
        inputs.SUBSCRIPTIONS,
        inputs.CATALOG_SOURCES,
    ),
)
