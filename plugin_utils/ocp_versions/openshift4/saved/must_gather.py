"""A must-gather, or the output of `oc adm inspect`, as a snapshot. The layout is that of oc's pkg/cli/admin/inspect.

`oc adm inspect` writes the same files whether it was asked for one object or for all, and nothing if there are none. So
a kind counts only with evidence: a list, a ClusterOperator's relatedObjects, or what openshift/must-gather's
collection-scripts/gather, gather_olm and gather_olm_v1 always ask for.
"""

import os
import re
from collections import defaultdict
from datetime import datetime, timezone
from typing import Dict, List, NamedTuple, Optional, Set, Tuple

from ...errors import OcpError, listing, quote
from ...kubernetes import inputs, kinds
from ...kubernetes.fields import Object, count_at, list_at, name_of, text_at
from ...kubernetes.inputs import Input
from ...kubernetes.kinds import Kind
from ...kubernetes.objects import Objects
from ...kubernetes.queries import MissingObjects
from ...kubernetes.snapshot import FROM_MUST_GATHER, Snapshot, new_snapshot
from ...kubernetes.text import Budget, documents_in
from ...versions.releases import release_of
from .files import File, content_of, naming, text_of
from .slimming import drop_bulk, is_read

_PLACE = re.compile(
    r"""(?x)
    (?P<root> .*?) / (?: cluster-scoped-resources | namespaces / (?P<namespace> [^/]+) )
    / (?P<group> core | apps | autoscaling | batch | extensions | policy | [^/.]+ \. [^/]+ ) / (?P<plural> [^/.]+)
    (?: / (?P<name> [^/.][^/]*) )?  # with no name, the file is a list of them all
    \.yaml
    """
)
_KINDS = {(each.kind.group or "core", each.kind.plural): each.kind for each in inputs.GATHERED}
_TIMESTAMP, _VERSION, _DISCOVERY = "timestamp", "version", "aggregated-discovery-apis.yaml"
_DISCOVERY_OF_THE_CORE_API = "aggregated-discovery-api.yaml"  # it is not needed
# `oc adm must-gather` names each folder for the image that filled it.
_FOLDER_OF_AN_IMAGE = re.compile(r".*-sha256-[0-9a-f]+")
_DEFAULT_IMAGE = re.compile(r"openshift-release-dev|(ose|origin)-must-gather")
_LABEL_OF_A_COPY = re.compile(rb"\n  labels:\r?\n(?:    .*\n)*?    olm\.copiedFrom: ")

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


class _ObjectFile(NamedTuple):
    path: str
    kind: Kind
    namespace: str
    name: str  # empty for a list
    text: str


class _Root:
    """What has been taken from one folder that oc wrote. Each image of a must-gather has one."""

    def __init__(self) -> None:
        self.resources: Set[str] = set()  # all that it has a file of
        self.files: List[_ObjectFile] = []
        self.copied_csvs: Dict[str, str] = {}  # by its name, a namespace that has a copy
        self.crd_names: Set[str] = set()
        self.notes: Dict[str, str] = {}  # the text of the files that describe the collection, by their names


class Gathered:
    """What oc wrote among the files of a folder or a tarball. Nothing is parsed until all is within the budget."""

    def __init__(self, top: str, budget: Budget) -> None:
        self._top, self._budget = top, budget
        self._roots: Dict[str, _Root] = defaultdict(_Root)

    def take(self, file: File) -> bool:
        """Whether the file is one of oc's layout."""
        folder, name = os.path.split(file.path)
        place = _PLACE.fullmatch(file.path)
        with naming(file.path):
            if place:
                root, kind = self._roots[place.group("root")], _KINDS.get((place.group("group"), place.group("plural")))
                root.resources.add(f"{place.group('plural')}.{place.group('group')}")
                if kind:
                    _take(file, kind, place.group("namespace") or "", place.group("name") or "", root, self._budget)
            elif name in (_TIMESTAMP, _VERSION, _DISCOVERY):
                self._roots[folder].notes[name] = text_of(content_of(file, self._budget), self._budget)
            else:
                return name == _DISCOVERY_OF_THE_CORE_API
        return True

    def snapshots(self) -> List[Snapshot]:
        """One image's snapshot, and one for each output of `oc adm inspect`. Ask once every file has been taken."""
        return [_snapshot(folder, self._roots) for folder in self._folders_to_read()]

    def drop_the_images_own_files(self, paths: List[str]) -> List[str]:
        """An image writes logs and reports of any format. A user's files may lie beside its subfolders."""
        folders = self._folders_to_read()
        return [path for path in paths if os.path.dirname(path) in folders or not self._is_within_an_image(path)]

    def _folders_to_read(self) -> List[str]:
        """An operator's own must-gather image may collect the ClusterVersion too."""
        roots = {path: root for path, root in sorted(self._roots.items()) if root.resources}
        inspected = [path for path in roots if not self._is_within_an_image(path + "/")]
        of_images = [path for path in roots if path not in inspected and _has_the_cluster_version(roots[path])]
        of_images = [path for path in of_images if _is_from_the_default_image(path, roots[path])] or of_images
        if len(of_images) > 1:
            names = [quote(os.path.relpath(path, os.path.commonpath(of_images))) for path in of_images]
            raise OcpError(f"It holds several must-gathers: {listing(names)}. Name the folder of one.")
        if not of_images and len(inspected) < len(roots):
            raise OcpError(
                "The must-gather did not collect the ClusterVersion. Run `oc adm must-gather` with its default image."
            )
        return of_images + inspected

    def _is_within_an_image(self, path: str) -> bool:
        while len(path) > len(self._top):
            path = os.path.dirname(path)
            root = self._roots.get(path)
            if _FOLDER_OF_AN_IMAGE.fullmatch(path) or (root and root.resources and _VERSION in root.notes):
                return True
        return False


def _has_the_cluster_version(root: _Root) -> bool:
    return any(file.kind == kinds.CLUSTER_VERSION for file in root.files)


def _take(file: File, kind: Kind, namespace: str, name: str, root: _Root, budget: Budget) -> None:
    if kind == kinds.CRD:
        root.crd_names.add(name)
    if not any(_may_hold(wanted, namespace, name) for wanted in inputs.GATHERED if wanted.kind == kind):
        return
    content = content_of(file, budget)
    if kind == kinds.CSV and name and _is_a_copy(content):
        root.copied_csvs[name] = namespace
    else:
        text = text_of(content, budget)
        root.files.append(_ObjectFile(path=file.path, kind=kind, namespace=namespace, name=name, text=text))


def _may_hold(wanted: Input, namespace: str, name: str) -> bool:
    if not name:
        return wanted.namespace in ("", namespace)
    return wanted._replace(selector="").includes({"metadata": {"namespace": namespace, "name": name}})


def _is_a_copy(csv: bytes) -> bool:
    """Copies are most of a must-gather's YAML, so they are not parsed. One that is missed here is only slower.

    oc sorts the keys, and indents whatever text a field holds further than the field itself.
    """
    end_of_metadata, start_of_status = csv.find(b"\nspec:"), csv.rfind(b"\nstatus:\n")
    has_the_label = _LABEL_OF_A_COPY.search(csv, 0, max(end_of_metadata, 0))
    return bool(has_the_label) or (start_of_status > 0 and b"\n  reason: Copied\n" in csv[start_of_status:])


def _is_from_the_default_image(folder: str, root: _Root) -> bool:
    if _VERSION in root.notes:
        return root.notes[_VERSION].split()[:1] == ["openshift/must-gather"]
    return bool(_DEFAULT_IMAGE.search(os.path.basename(folder)))


def _snapshot(folder: str, roots: Dict[str, _Root]) -> Snapshot:
    root = roots[folder]
    with naming(os.path.join(folder, _DISCOVERY)):
        discovery = next(iter(documents_in(root.notes.get(_DISCOVERY, ""))), None)
    objects = _objects_in(root)
    inspected = {file.name for file in root.files if file.kind == kinds.CLUSTER_OPERATOR}
    collected = Collected(
        objects=objects,
        inspected_operators=[each for each in objects[kinds.CLUSTER_OPERATOR] if name_of(each) in inspected],
        lists={(file.kind, file.namespace) for file in root.files if not file.name},
        crd_names=root.crd_names,
        resources=root.resources,
        discovery=discovery,
        is_from_the_default_image=_is_from_the_default_image(folder, root),
    )
    timestamp = root.notes.get(_TIMESTAMP) or roots.get(os.path.dirname(folder), root).notes.get(_TIMESTAMP, "")
    return new_snapshot(
        origin=FROM_MUST_GATHER,
        taken_at=_start_time(timestamp),
        requests={wanted: missing_from(collected, wanted) for wanted in inputs.GATHERED},
        objects=[document for documents in collected.objects.values() for document in documents],
    )


def _objects_in(root: _Root) -> Dict[Kind, List[Object]]:
    """An object may be both in a list and in a file of its own."""
    by_name: Dict[Kind, Dict[str, Object]] = {kind: {} for kind in _KINDS.values()}
    for name, namespace in root.copied_csvs.items():
        metadata = {"name": name, "namespace": namespace, "labels": {"olm.copiedFrom": ""}}
        copy = {"apiVersion": f"{kinds.CSV.group}/v1alpha1", "kind": kinds.CSV.name, "metadata": metadata}
        by_name[kinds.CSV][name_of(copy)] = copy
    for file in sorted(root.files, key=lambda file: file.path):
        with naming(file.path):
            objects = Objects(file.text)
            if objects.missing(Input(file.kind)):
                raise OcpError(f"It holds no {file.kind.name}, so it is truncated or damaged. Copy it again.")
        for document in objects.of(file.kind):
            if is_read(file.kind, document):
                by_name[file.kind][name_of(document)] = drop_bulk(file.kind, document)
    return {kind: [documents[name] for name in sorted(documents)] for kind, documents in by_name.items()}


def _start_time(timestamp: str) -> Optional[datetime]:
    """Its first line is as Go prints a time: 2025-08-01 18:29:12.123456789 +0200 CEST m=+0.1"""
    start = re.sub(r"\.[0-9]+", "", " ".join(timestamp.split()[:3]))
    try:
        return datetime.strptime(start, "%Y-%m-%d %H:%M:%S %z").astimezone(timezone.utc)
    except (ValueError, OverflowError):
        return None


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
    release = release_of("".join(versions))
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
