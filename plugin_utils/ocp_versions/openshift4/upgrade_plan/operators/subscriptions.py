"""A cluster's Subscriptions and CatalogSources, as typed values."""

from typing import List, NamedTuple, Optional

from ....kubernetes import inputs
from ....kubernetes.fields import Object, list_at, mapping_at, name_of, text_at
from ....kubernetes.objects import Objects
from ....kubernetes.vendors import MANAGING_LABELS, PARTS, is_in_git
from ....versions.releases import Numbers
from .limits import ALLOWS_NOTHING, UnreadableLimit, limit_of_csv
from .progress import Progress, phases_in, read_progress

GLOBAL_NAMESPACE = "openshift-marketplace"  # every namespace sees its CatalogSources
# A step sets this annotation to DETOUR/GOAL, since nothing else would remember where a detour is to lead.
DETOUR = "ansible-ocp-versions/detour"

_DEFAULT_SOURCES = ("redhat-operators", "certified-operators", "community-operators", "redhat-marketplace")


class CatalogSource(NamedTuple):
    namespace: str
    name: str
    image: str  # empty if it is served from an address or a ConfigMap
    image_template: str  # from which OLM sets the image
    is_default: bool  # each release brings its own
    state: str  # of OLM's connection to it, such as READY; empty if it reports none
    has_an_owner: bool
    is_in_git: bool

    @property
    def is_ready(self) -> bool:
        return self.state == "READY"

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


class Subscription(NamedTuple):
    namespace: str
    name: str
    package: str
    channel: str  # it may be empty
    chosen: str  # the same, unless a step has put it on a detour to this channel
    source: str  # its CatalogSource, as namespace/name
    installed: str  # the name of its ClusterServiceVersion, and empty if nothing is installed yet
    version: str  # empty if that is not among the objects
    limit: Optional[Numbers]
    is_manual: bool  # its InstallPlans need approval, which any Subscription in its namespace can cause
    manager: str  # what would undo a change to it, if anything: a package in its namespace, or words for its owner
    is_in_git: bool
    progress: Progress


def read_catalog_sources(objects: Objects) -> List[CatalogSource]:
    return list(map(_catalog_source, objects.matching(inputs.CATALOG_SOURCES)))


def read_subscriptions(objects: Objects) -> List[Subscription]:
    """The Subscriptions, in the order of their namespaces and names."""
    documents = {name_of(document): document for document in objects.matching(inputs.SUBSCRIPTIONS)}
    csvs = {name_of(csv): csv for csv in objects.matching(inputs.CSVS)}
    subscriptions = []
    for _, document in sorted(documents.items()):
        namespace, installed = _namespace(document), text_at(document, "status", "installedCSV")
        neighbors = [each for each in documents.values() if _namespace(each) == namespace]
        csv = csvs.get(f"{namespace}/{installed}", {})
        channel = text_at(document, "spec", "channel")
        detour, _, goal = text_at(document, "metadata", "annotations", DETOUR).partition("/")
        source_namespace = text_at(document, "spec", "sourceNamespace") or namespace
        subscriptions.append(
            Subscription(
                namespace=namespace,
                name=text_at(document, "metadata", "name"),
                package=text_at(document, "spec", "name"),
                channel=channel,
                chosen=goal if goal and detour == channel else channel,
                source=f"{source_namespace}/{text_at(document, 'spec', 'source')}",
                installed=installed,
                version=text_at(csv, "spec", "version"),
                limit=_limit(csv),
                is_manual=any(text_at(each, "spec", "installPlanApproval") == "Manual" for each in neighbors),
                manager=_manager(document, neighbors),
                is_in_git=is_in_git(document),
                progress=read_progress(document, neighbors, csv, phases_in(namespace, csvs.values())),
            )
        )
    return subscriptions


def _namespace(document: Object) -> str:
    return text_at(document, "metadata", "namespace")


def _limit(csv: Object) -> Optional[Numbers]:
    try:
        return limit_of_csv(csv)
    except UnreadableLimit:
        return ALLOWS_NOTHING


def _manager(document: Object, neighbors: List[Object]) -> str:
    for package in (text_at(each, "spec", "name") for each in neighbors):
        if text_at(document, "spec", "name") in PARTS.get(package, ()):
            return package
    for label, manager in MANAGING_LABELS.items():
        if label in mapping_at(document, "metadata", "labels"):
            return manager
    owners = list_at(document, "metadata", "ownerReferences")
    return f"the {text_at(owners[0], 'kind')} {text_at(owners[0], 'name')}" if owners else ""


def _catalog_source(document: Object) -> CatalogSource:
    name, image = text_at(document, "metadata", "name"), text_at(document, "spec", "image")
    managed_by = text_at(document, "metadata", "annotations", "operatorframework.io/managed-by")
    # A mirror's CatalogSource is often given a default one's name, so the name alone does not tell.
    is_red_hats = name in _DEFAULT_SOURCES and image.startswith("registry.redhat.io/")
    return CatalogSource(
        namespace=_namespace(document),
        name=name,
        image=image,
        image_template=text_at(document, "metadata", "annotations", "olm.catalogImageTemplate"),
        is_default=managed_by == "marketplace-operator" or (is_red_hats and _namespace(document) == GLOBAL_NAMESPACE),
        state=text_at(document, "status", "connectionState", "lastObservedState"),
        has_an_owner=bool(list_at(document, "metadata", "ownerReferences")),
        is_in_git=is_in_git(document),
    )
