"""Which of the checks' objects a must-gather has in full.

`oc adm inspect` writes the same files whether it was asked for one object or for all, and nothing if there are none. So
a kind counts only with evidence: a list, a ClusterOperator's relatedObjects, or what openshift/must-gather's
collection-scripts/gather and gather_olm always ask for.
"""

from typing import Dict, List, NamedTuple, Optional, Set, Tuple

from ...kubernetes import inputs, kinds
from ...kubernetes.fields import Object, count_at, list_at, name_of, text_at
from ...kubernetes.inputs import Input
from ...kubernetes.kinds import Kind
from ...kubernetes.queries import Missing

# A cluster has at most one of each.
_SINGLETONS = (
    kinds.CLUSTER_VERSION,
    kinds.NETWORK_OPERATOR,
    kinds.NODE_CONFIG,
    kinds.FEATURE_GATE,
    kinds.INFRASTRUCTURE,
    kinds.CLOUD_CREDENTIAL,
    kinds.MACHINE_CONFIGURATION,
)
_OF_OLM = (kinds.CSV, kinds.SUBSCRIPTION, kinds.CATALOG_SOURCE)
# The default image collects each of these in full, if it has collected any of the kinds beside it. Where a cluster may
# have none, another kind of the same command shows that the command ran.
_OF_THE_DEFAULT_IMAGE: Dict[Kind, Tuple[Kind, ...]] = {
    kinds.CLUSTER_OPERATOR: (kinds.CLUSTER_OPERATOR,),
    kinds.NODE: (kinds.NODE,),
    kinds.POOL: (kinds.POOL,),
    kinds.API_REQUEST_COUNT: (kinds.API_REQUEST_COUNT,),
    kinds.CONTENT_SOURCE_POLICY: (kinds.CONTENT_SOURCE_POLICY, kinds.NETWORK_OPERATOR),
    kinds.CSV: (kinds.CSV,),
    kinds.SUBSCRIPTION: _OF_OLM,
    kinds.CATALOG_SOURCE: _OF_OLM,
}


class Collected(NamedTuple):
    objects: Dict[Kind, List[Object]]
    lists: Set[Tuple[Kind, str]]  # the kinds that have a file that lists them, each with its namespace
    inspected_operators: List[Object]  # the ClusterOperators with a file of their own, and not only in the list
    crd_names: Set[str]
    discovery: object  # the API server's APIGroupDiscoveryList, which only a recent oc saves
    is_from_the_default_image: bool


def missing_from(collected: Collected, wanted: Input) -> Optional[Missing]:
    if _is_whole(collected, wanted) or _is_not_defined(collected, wanted):
        return None
    if any(map(wanted.includes, collected.objects[wanted.kind])):
        why = f"The must-gather may hold only some of the cluster's {wanted}."
    else:
        why = f"The must-gather does not include {wanted}."
    where = " in every namespace" if wanted.kind.is_namespaced and not wanted.namespace else ""
    remedy = f"Use a snapshot from ocp_save, or add any that the cluster has{where} to ocp_cluster_file."
    return Missing(wanted=wanted, why=f"{why} {remedy}", has_failed=True)


def _is_whole(collected: Collected, wanted: Input) -> bool:
    kind, found = wanted.kind, collected.objects[wanted.kind]
    if (kind, wanted.namespace) in collected.lists:
        return True
    if wanted.name or kind in _SINGLETONS:
        return any(map(wanted.includes, found))
    if kind == kinds.CRD:
        return _has_every_crd(collected)
    if kind == kinds.NODE and len(found) < _nodes_in_pools(collected):
        return False
    related = _related_names(collected, kind)
    if "" in related and (found or kind == kinds.CLUSTER_EXTENSION):
        return True
    if kind == kinds.POOL and related:  # for a moment after it is created, the operator names only two pools
        return False
    witnesses = _OF_THE_DEFAULT_IMAGE.get(kind, ())
    return collected.is_from_the_default_image and any(collected.objects[witness] for witness in witnesses)


def _nodes_in_pools(collected: Collected) -> int:
    """At least: a node of a custom pool may be counted by the workers' pool too."""
    counts = {name_of(pool): count_at(pool, "status", "machineCount") or 0 for pool in collected.objects[kinds.POOL]}
    return counts.pop("master", 0) + max(counts.values(), default=0)


def _related_names(collected: Collected, kind: Kind) -> Set[str]:
    """The objects of this kind that oc collects along with the ClusterOperators. An empty name stands for all."""
    return {
        text_at(related, "name")
        for operator in collected.inspected_operators
        for related in list_at(operator, "status", "relatedObjects")
        if (text_at(related, "group"), text_at(related, "resource")) == (kind.group, kind.plural)
        and not text_at(related, "namespace")
    }


def _has_every_crd(collected: Collected) -> bool:
    return "" in _related_names(collected, kinds.CRD) and kinds.CLUSTER_VERSION.resource in collected.crd_names


def _is_not_defined(collected: Collected, wanted: Input) -> bool:
    """A cluster has no objects of a kind that its version does not know. An API group that is down proves nothing."""
    if "." not in wanted.kind.group:  # every Kubernetes has it
        return False
    if wanted != inputs.GATEWAY_CRDS and _has_every_crd(collected):
        return wanted.kind.resource not in collected.crd_names
    served, down = set(), set()
    for group in list_at(collected.discovery, "items"):
        for version in list_at(group, "versions"):
            served |= {(name_of(group), text_at(each, "resource")) for each in list_at(version, "resources")}
            if text_at(version, "freshness") == "Stale":
                down.add(name_of(group))
    if not served or down.intersection(wanted.groups or [wanted.kind.group]):
        return False
    if wanted.groups:
        return not any(group in wanted.groups for group, _ in served)
    return (wanted.kind.group, wanted.kind.plural) not in served
