"""Where Red Hat and OKD publish their releases, and what shows that a cluster reaches them."""

from enum import Enum
from typing import NamedTuple, Optional

from ...kubernetes.cluster import Cluster
from ...kubernetes.cluster_version import ClusterVersion
from ...kubernetes.fields import Condition
from ...kubernetes.olm import read_catalog_sources
from ...net.urls import split_url
from ...registry.mirror_rules import MirrorRules

_RED_HATS_SERVICE = "api.openshift.com"
_DOMAIN_OF_OKDS_SERVICES = ".ci.openshift.org"
_PUBLIC_REGISTRIES = ("quay.io", "registry.access.redhat.com", "registry.connect.redhat.com", "registry.redhat.io")


class Connection(Enum):
    CONNECTED = "it gets its updates from a public service, or the user says that it is connected"
    LIKELY = "it has pulled a catalog from a public registry, which does not prove that it can fetch signatures"
    UNKNOWN = "nothing shows it, so it is taken for disconnected only if it has a mirror for its releases"
    DISCONNECTED = "disconnected (air-gapped)"

    @property
    def reaches_the_internet(self) -> bool:
        return self in (Connection.CONNECTED, Connection.LIKELY)


class PublishedRepositories(NamedTuple):
    releases: str
    components: str


def is_okd(version: str) -> bool:
    return "okd" in version


def repositories_of(version: str) -> PublishedRepositories:
    """The graph may name others: an Update Service's names the mirror, and OKD's names its build system."""
    if "okd-scos" in version:
        return PublishedRepositories(releases="quay.io/okd/scos-release", components="quay.io/okd/scos-content")
    if is_okd(version):
        return PublishedRepositories(releases="quay.io/openshift/okd", components="quay.io/openshift/okd-content")
    major = version.partition(".")[0]
    return PublishedRepositories(
        releases="quay.io/openshift-release-dev/ocp-release",
        components=f"quay.io/openshift-release-dev/ocp-v{major}.0-art-dev",
    )


def connection_of(cluster: Cluster, disconnected: Optional[bool], rules: Optional[MirrorRules]) -> Connection:
    """A mirror rule proves nothing. Azure Red Hat OpenShift has one, and no channel, and yet is connected."""
    if disconnected is not None:
        return Connection.DISCONNECTED if disconnected else Connection.CONNECTED
    retrieved = cluster.version.conditions.get("RetrievedUpdates", Condition())
    if uses_a_public_service(cluster.version):
        if retrieved.status == "True":
            return Connection.CONNECTED
        if retrieved.reason == "RemoteFailed":  # a catalog's pod may be from before the cluster was cut off
            return Connection.UNKNOWN
    for source in read_catalog_sources(cluster.objects):
        is_public = source.image.partition("/")[0] in _PUBLIC_REGISTRIES
        if rules and source.is_ready and is_public and not rules.mirror_hosts_for(source.image):
            return Connection.LIKELY
    return Connection.UNKNOWN


def uses_a_public_service(version: ClusterVersion) -> bool:
    """Any other is taken for an OpenShift Update Service at the cluster's own site."""
    if not version.upstream:
        return True
    url = split_url(version.upstream)
    if url is None or not url.hostname:
        return False
    return url.hostname == _RED_HATS_SERVICE or url.hostname.endswith(_DOMAIN_OF_OKDS_SERVICES)
