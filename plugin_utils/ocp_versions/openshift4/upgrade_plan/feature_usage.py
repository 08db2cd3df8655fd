"""Where a cluster uses a feature that a release removes. Each finder yields the objects or settings that use it.

One that raises NotSeen leaves its feature unchecked. One that only reads leaves that to the runner.
"""

import re
from typing import Iterator

from ...kubernetes import inputs, kinds
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import Object, name_of, text_at, value_at
from ...kubernetes.nodes import runs_rhel
from ...versions.releases import Numbers
from .. import semver

# LatencySensitive switches nothing on any more, and later releases clear it themselves.
_UPGRADEABLE_FEATURE_SETS = ("", "OKD", "LatencySensitive")
_LAST_TO_WRITE_CGROUP_V1 = (4, 13)
_NETWORK, _NODE_CONFIG = f"{kinds.NETWORK_OPERATOR.resource}/cluster", f"{kinds.NODE_CONFIG.resource}/cluster"

_GATEWAY = "gateway.networking.k8s.io"
_STANDARD_GATEWAY_CRDS = tuple(
    f"{plural}.{_GATEWAY}" for plural in ("gatewayclasses", "gateways", "grpcroutes", "httproutes", "referencegrants")
)


def running_release(cluster: Cluster) -> Numbers:
    """The release that the cluster runs, such as (4, 16)."""
    return semver.release_of(cluster.version.running.version)


def feature_set(cluster: Cluster) -> Iterator[str]:
    name = text_at(cluster.settings(inputs.FEATURE_GATE), "spec", "featureSet")
    if name not in _UPGRADEABLE_FEATURE_SETS:
        yield f"featureSet {name}"


def openshift_sdn(cluster: Cluster) -> Iterator[str]:
    """A migration that is still running counts too. The cluster's own setting serves if the operator's is not given."""
    if cluster.peek(inputs.NETWORK_OPERATOR) or not _network_config(cluster):
        settings = cluster.settings(inputs.NETWORK_OPERATOR).get("spec")
    else:
        settings = _network_config(cluster).get("status")
    if _network_type(cluster) == "OpenShiftSDN" or text_at(settings, "migration", "networkType"):
        yield _NETWORK


def kuryr(cluster: Cluster) -> Iterator[str]:
    if not _network_type(cluster):
        cluster.read(inputs.NETWORK_OPERATOR)
    if _network_type(cluster) == "Kuryr":
        yield _NETWORK


def ovirt(cluster: Cluster) -> Iterator[str]:
    return _platform(cluster, "oVirt")


def alibaba(cluster: Cluster) -> Iterator[str]:
    return _platform(cluster, "AlibabaCloud")


def cgroup_v1(cluster: Cluster) -> Iterator[str]:
    if _cgroup_mode(cluster) == "v1":
        yield _NODE_CONFIG


def cgroup_v1_yet_to_be_written(cluster: Cluster) -> Iterator[str]:
    if running_release(cluster) <= _LAST_TO_WRITE_CGROUP_V1 and not _cgroup_mode(cluster):
        yield _NODE_CONFIG


def rhel_nodes(cluster: Cluster) -> Iterator[str]:
    if cluster.has_any(inputs.NODES, runs_rhel):
        yield from map(name_of, filter(runs_rhel, cluster.objects.matching(inputs.NODES)))


def incompatible_gateway_crds(cluster: Cluster) -> Iterator[str]:
    """The ingress operator compares whole schemas with those of v1.2.1. Here, annotations stand for them."""
    return map(name_of, filter(_is_incompatible, cluster.read(inputs.GATEWAY_CRDS)))


def doubtful_gateway_crds(cluster: Cluster) -> Iterator[str]:
    for definition in cluster.read(inputs.GATEWAY_CRDS):
        stated = (_gateway_annotation(definition, "bundle-version"), _gateway_annotation(definition, "channel"))
        if stated != ("v1.2.1", "standard") and not _is_incompatible(definition):
            yield name_of(definition)


def own_policy_named_openshift(cluster: Cluster) -> Iterator[str]:
    """A cluster with a feature set has Red Hat's own policy of that name already."""
    has_one = cluster.has_any(inputs.IMAGE_POLICIES, lambda policy: name_of(policy) == "openshift")
    if has_one and not text_at(cluster.peek(inputs.FEATURE_GATE), "spec", "featureSet").endswith("Upgrade"):
        yield f"{kinds.IMAGE_POLICY.resource}/openshift"


def marketplace_subscriptions(cluster: Cluster) -> Iterator[str]:
    for subscription in cluster.objects.matching(inputs.SUBSCRIPTIONS):
        if text_at(subscription, "spec", "source") == "redhat-marketplace":
            yield name_of(subscription)


def boot_image_from_before_4_13(cluster: Cluster) -> Iterator[str]:
    """The image is named by its OpenShift version, or else by its CoreOS one: 9.2.20230101 or 413.92.202301010101."""
    status = value_at(cluster.settings(inputs.MACHINE_CONFIGURATION), "status", "bootImageSkewEnforcementStatus")
    image = value_at(status, text_at(status, "mode").lower())
    openshift, coreos = text_at(image, "ocpVersion"), text_at(image, "rhcosVersion")
    release = re.match(r"([0-9])\.([0-9]{1,3})", openshift)
    in_the_old_spelling = re.match(r"[0-9]+\.([0-9])([0-9]{1,2})\.[0-9]{12}", coreos)
    rhel = in_the_old_spelling or re.match(r"([0-9]{1,2})\.([0-9]{1,2})\.", coreos)
    if release and tuple(map(int, release.groups())) < (4, 13):
        yield f"the image of {openshift}"
    elif rhel and not release and tuple(map(int, rhel.groups())) < (9, 2):
        yield f"the image {coreos}"


def _network_config(cluster: Cluster) -> Object:
    return cluster.peek(inputs.Input(kinds.NETWORK_CONFIG)) or {}


def _network_type(cluster: Cluster) -> str:
    of_the_operator = text_at(cluster.peek(inputs.NETWORK_OPERATOR), "spec", "defaultNetwork", "type")
    config = _network_config(cluster)
    return of_the_operator or text_at(config, "status", "networkType") or text_at(config, "spec", "networkType")


def _platform(cluster: Cluster, name: str) -> Iterator[str]:
    try:
        platform = cluster.platform()
    except NotSeen:
        return  # the runner reports an Infrastructure that is missing
    if platform.lower() == name.lower():
        yield f"{kinds.INFRASTRUCTURE.resource}/cluster"


def _cgroup_mode(cluster: Cluster) -> str:
    return text_at(cluster.settings(inputs.NODE_CONFIG), "spec", "cgroupMode")


def _is_incompatible(definition: Object) -> bool:
    version = _gateway_annotation(definition, "bundle-version")
    return (
        name_of(definition) not in _STANDARD_GATEWAY_CRDS
        or _gateway_annotation(definition, "channel") not in ("", "standard")
        or (version != "" and not version.startswith("v1.2."))
    )


def _gateway_annotation(definition: Object, name: str) -> str:
    return text_at(definition, "metadata", "annotations", f"{_GATEWAY}/{name}")
