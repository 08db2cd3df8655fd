"""What OLM has installed, as typed values: Subscriptions, CatalogSources and ClusterServiceVersions."""

import json
import re
from typing import Iterable, List, NamedTuple, Optional, Set

from ..versions.releases import Numbers
from . import inputs
from .fields import Condition, Object, conditions_in, excerpt, list_at, mapping_at, name_of, text_at
from .objects import Objects
from .vendors import MANAGING_LABELS, PARTS, is_in_git

GLOBAL_NAMESPACE = "openshift-marketplace"  # every namespace sees its CatalogSources
# A step sets this annotation to DETOUR/GOAL, since nothing else would remember where a detour is to lead.
DETOUR = "ansible-ocp-versions/detour"

_DEFAULT_SOURCES = ("redhat-operators", "certified-operators", "community-operators", "redhat-marketplace")

REPLACED = {"Replacing", "Deleting"}  # the phases of a ClusterServiceVersion whose successor is there

_INSTALLING = ("Pending", "InstallReady", "Installing")
_FAILURES = ("ResolutionFailed", "InstallPlanFailed", "BundleUnpackFailed")
_MISSING_CHANNEL = r"no operators found in channel (\S+) of package (\S+)"

PROPERTY = "olm.maxOpenShiftVersion"
ALLOWS_NOTHING = (0, 0)  # OLM blocks every minor version update for a limit that it cannot read

_ANNOTATION = "operatorframework.io/properties"
# A release, perhaps with a patch of 0. OLM allows a v, spaces, leading zeros and build metadata.
_LIMIT = r" *v?([0-9]{1,18})(?:\.([0-9]{1,18})(?:\.0*(?:\+[0-9A-Za-z.-]+)?)?)? *"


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


class Progress(NamedTuple):
    failure: str  # a sentence, if the Subscription has failed
    csv_failure: str  # likewise
    is_installing: bool  # its ClusterServiceVersion has neither succeeded nor failed yet
    is_replacing: bool  # an operator in its namespace has both its old and its new ClusterServiceVersion
    next_csv: Optional[str]  # what OLM has an InstallPlan for, or empty; None if the status does not say
    install_plan: str  # the name of that
    is_approved: bool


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
    originals = [csv for csv in csvs.values() if not is_a_copy(csv)]  # OLM may copy each into every namespace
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
                progress=read_progress(document, neighbors, csv, phases_in(namespace, originals)),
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


def read_progress(subscription: Object, neighbors: List[Object], csv: Object, phases: Set[str]) -> Progress:
    """`neighbors` are the Subscriptions of its namespace, and `phases` are those of the CSVs there."""
    status = subscription.get("status")
    current, installed = text_at(status, "currentCSV"), text_at(status, "installedCSV")
    next_csv = "" if current == installed else current or None
    pending = conditions_in(list_at(status, "conditions")).get("InstallPlanPending", Condition())
    failure = failure_of_subscription(subscription)
    channels = {(text_at(each, "spec", "channel"), text_at(each, "spec", "name")) for each in neighbors}
    missing = set(re.findall(_MISSING_CHANNEL, failure))
    has_left_those_channels = missing and missing.isdisjoint(channels)  # and OLM has not looked again yet
    return Progress(
        failure="" if has_left_those_channels else failure,
        csv_failure=failure_of_csv(csv),
        is_installing=text_at(csv, "status", "phase") in _INSTALLING,
        is_replacing=bool(phases & REPLACED),
        next_csv=next_csv,
        install_plan=text_at(status, "installPlanRef", "name") if next_csv else "",
        is_approved=bool(next_csv) and pending.reason == "Installing",
    )


def phases_in(namespace: str, csvs: Iterable[Object]) -> Set[str]:
    own = [csv for csv in csvs if text_at(csv, "metadata", "namespace") == namespace and not is_a_copy(csv)]
    return {text_at(csv, "status", "phase") for csv in own}


def failure_of_subscription(subscription: Object) -> str:
    """It is empty if there is none."""
    conditions = conditions_in(list_at(subscription, "status", "conditions"))
    for name in _FAILURES:
        if conditions.get(name, Condition()).status == "True":
            return excerpt(f"The Subscription {name_of(subscription)} has {name}=True. {conditions[name].message}")
    if text_at(subscription, "status", "state") == "UpgradeFailed":
        return excerpt(f"The Subscription {name_of(subscription)} is in the state UpgradeFailed.")
    return ""


def failure_of_csv(csv: Object) -> str:
    """It is empty if there is none."""
    if text_at(csv, "status", "phase") != "Failed" or is_a_copy(csv):
        return ""
    return excerpt(f"The ClusterServiceVersion {name_of(csv)} has failed. {text_at(csv, 'status', 'message')}")


class UnreadableLimit(Exception):
    """Its text completes the sentence 'Its limit is invalid:'."""


def limit_of_csv(csv: Object) -> Optional[Numbers]:
    annotation = mapping_at(csv, "metadata", "annotations").get(_ANNOTATION, "{}")
    try:
        # Numbers stay text, or 4.20 would become 4.2. Ansible may have made a dictionary of the text already.
        text = annotation if isinstance(annotation, str) else json.dumps(annotation)
        document = json.loads(text, parse_float=str, parse_int=str)
        properties = [] if document is None else document.get("properties") or []
        values = [entry.get("value") for entry in properties if entry and entry.get("type") == PROPERTY]
    except (ValueError, AttributeError, TypeError, RecursionError):
        raise UnreadableLimit(f"its annotation {_ANNOTATION} is not a list of properties") from None
    if not values:
        return None
    if len(values) > 1:
        raise UnreadableLimit("it is given more than once")
    limit = parse_limit(values[0])
    if limit is None:
        raise UnreadableLimit(f"'{excerpt(str(values[0]))}' is not a release")
    return limit


def parse_limit(value: object) -> Optional[Numbers]:
    numbers = re.fullmatch(_LIMIT, value) if isinstance(value, str) else None
    return tuple(map(int, numbers.groups("0"))) if numbers else None


def is_a_copy(csv: Object) -> bool:
    """Whether OLM has copied a CSV here, by the three signs that its own IsCopied goes by."""
    metadata = mapping_at(csv, "metadata")
    home = mapping_at(metadata, "annotations").get("olm.operatorNamespace", metadata.get("namespace"))
    is_marked = "olm.copiedFrom" in mapping_at(metadata, "labels") or text_at(csv, "status", "reason") == "Copied"
    return is_marked or home != metadata.get("namespace")


def missing_originals(csvs: List[Object]) -> List[str]:
    """The names of the CSVs that are here only as copies. Any original serves, since one name is one bundle."""
    copies = {text_at(csv, "metadata", "name") for csv in csvs if is_a_copy(csv)}
    originals = {text_at(csv, "metadata", "name") for csv in csvs if not is_a_copy(csv)}
    return sorted(copies - originals)
