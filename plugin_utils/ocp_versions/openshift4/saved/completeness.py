"""Which of the checks' objects a must-gather has in full.

`oc adm inspect` writes the same files whether it was asked for one object or for all, and nothing if there are none. So
a kind counts only with evidence: a list, a ClusterOperator's relatedObjects, or what openshift/must-gather's
collection-scripts/gather, gather_olm and gather_olm_v1 always ask for.
"""

from typing import Dict, List, NamedTuple, Optional, Set, Tuple

from ...kubernetes import inputs, kinds
from ...kubernetes.fields import Object, count_at, list_at, name_of, text_at
from ...kubernetes.inputs import Input
from ...kubernetes.kinds import Kind
from ...kubernetes.queries import MissingObjects
from .. import semver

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
# The default image collects each of these in full, if it has collected any of the kinds beside it. Where a cluster may
# have none, another kind of the same command shows that the command ran.
_OF_THE_DEFAULT_IMAGE: Dict[Kind, Tuple[Kind, ...]] = {
    kinds.CLUSTER_OPERATOR: (kinds.CLUSTER_OPERATOR,),
    kinds.NODE: (kinds.NODE,),
    kinds.POOL: (kinds.POOL,),
    kinds.API_REQUEST_COUNT: (kinds.API_REQUEST_COUNT,),
    kinds.CONTENT_SOURCE_POLICY: (kinds.CONTENT_SOURCE_POLICY, kinds.NETWORK_OPERATOR),
}
_OF_GATHER_OLM = (kinds.CSV, kinds.SUBSCRIPTION, kinds.CATALOG_SOURCE)
_OWN_NAMESPACE_OF_OLM = "openshift-operator-lifecycle-manager"  # its CSV arrives with a ClusterOperator
_FIRST_WITH_GATHER_OLM_V1 = (4, 21)


class Collected(NamedTuple):
    objects: Dict[Kind, List[Object]]
    lists: Set[Tuple[Kind, str]]  # the kinds that have a file that lists them, each with its namespace
    inspected_operators: List[Object]  # the ClusterOperators with a file of their own, and not only in the list
    crd_names: Set[str]
    resources: Set[str]  # all that it has a file of, such as operatorgroups.operators.coreos.com
    discovery: object  # the API server's APIGroupDiscoveryList, which only a recent oc saves
    is_from_the_default_image: bool


def missing_from(collected: Collected, wanted: Input) -> Optional[MissingObjects]:
    if _is_whole(collected, wanted) or _is_not_defined(collected, wanted):
        return None
    if any(map(wanted.includes, collected.objects[wanted.kind])):
        why = f"The must-gather may hold only some of the cluster's {wanted}."
    else:
        why = f"The must-gather does not include {wanted}."
    where = " in every namespace" if wanted.kind.is_namespaced and not wanted.namespace else ""
    remedy = f"Use a snapshot from ocp_save, or add any that the cluster has{where} to ocp_cluster_file."
    if wanted.kind == kinds.CLUSTER_EXTENSION:
        remedy += " If it has none, add the API's empty list, /apis/olm.operatorframework.io/v1/clusterextensions."
    return MissingObjects(wanted=wanted, why=f"{why} {remedy}", has_failed=True)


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
    if kind in _OF_GATHER_OLM:
        return _has_all_of_olm(collected, kind)
    if kind == kinds.CLUSTER_EXTENSION:
        return _has_all_of_olm_v1(collected)
    related = _related_names(collected, kind)
    if "" in related and (found or kind == kinds.MACHINE_HEALTH_CHECK):
        return True
    if kind == kinds.POOL and related:  # for a moment after it is created, the operator names only two pools
        return False
    witnesses = _OF_THE_DEFAULT_IMAGE.get(kind, ())
    return collected.is_from_the_default_image and any(collected.objects[witness] for witness in witnesses)


def _has_all_of_olm(collected: Collected, kind: Kind) -> bool:
    """gather_olm writes nothing after an error. Every cluster has OperatorGroups, which nothing else collects."""
    subscriptions, csvs = collected.objects[kinds.SUBSCRIPTION], collected.objects[kinds.CSV]
    namespaces = {text_at(each, "metadata", "namespace") for each in (*subscriptions, *csvs)}
    has_run = "operatorgroups.operators.coreos.com" in collected.resources or namespaces - {_OWN_NAMESPACE_OF_OLM}
    installed = {
        f"{text_at(each, 'metadata', 'namespace')}/{text_at(each, 'status', 'installedCSV')}"
        for each in subscriptions
        if text_at(each, "status", "installedCSV")
    }
    lacks_a_csv = kind == kinds.CSV and not installed <= set(map(name_of, csvs))
    return collected.is_from_the_default_image and bool(has_run) and not lacks_a_csv


def _has_all_of_olm_v1(collected: Collected) -> bool:
    """gather_olm_v1 writes nothing for a kind that has no objects, so the ClusterCatalogs show that it ran."""
    versions = [text_at(each, "status", "desired", "version") for each in collected.objects[kinds.CLUSTER_VERSION]]
    release = semver.release_of("".join(versions))
    has_catalogs = "clustercatalogs.olm.operatorframework.io" in collected.resources
    return collected.is_from_the_default_image and release >= _FIRST_WITH_GATHER_OLM_V1 and has_catalogs


def _nodes_in_pools(collected: Collected) -> int:
    """The least number of nodes that the pools count. The workers' pool may count a custom pool's too."""
    counts = {name_of(pool): count_at(pool, "status", "machineCount") or 0 for pool in collected.objects[kinds.POOL]}
    return counts.pop("master", 0) + max(counts.values(), default=0)


def _related_names(collected: Collected, kind: Kind) -> Set[str]:
    """The objects of this kind that oc collects along with the ClusterOperators. An empty name stands for all."""
    namespace = inputs.MACHINE_API if kind == kinds.MACHINE_HEALTH_CHECK else ""
    return {
        text_at(related, "name")
        for operator in collected.inspected_operators
        for related in list_at(operator, "status", "relatedObjects")
        if (text_at(related, "group"), text_at(related, "resource")) == (kind.group, kind.plural)
        and text_at(related, "namespace") == namespace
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
