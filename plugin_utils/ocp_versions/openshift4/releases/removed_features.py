"""What a cluster must give up before it enters some release. The table of releases says which release that is.

One that raises NotSeen leaves its feature unchecked. One that only reads leaves that to the runner.
"""

import re
from typing import Callable, Iterable, Iterator, NamedTuple, Optional

from ...kubernetes import inputs, kinds
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import Object, name_of, text_at, value_at
from ...kubernetes.nodes import runs_rhel
from ..commands import Command, oc
from . import monitoring

# LatencySensitive switches nothing on any more, and later releases clear it themselves.
_UPGRADEABLE_FEATURE_SETS = ("", "OKD", "LatencySensitive")
_LAST_TO_WRITE_CGROUP_V1 = (4, 13)
_NETWORK, _NODE_CONFIG = f"{kinds.NETWORK_OPERATOR.resource}/cluster", f"{kinds.NODE_CONFIG.resource}/cluster"

_GATEWAY = "gateway.networking.k8s.io"
_STANDARD_GATEWAY_CRDS = tuple(
    f"{plural}.{_GATEWAY}" for plural in ("gatewayclasses", "gateways", "grpcroutes", "httproutes", "referencegrants")
)


class Feature(NamedTuple):
    subject: str
    find: Callable[[Cluster], Iterable[str]]  # the objects or settings that use it
    message: str
    fix: str
    reason: str  # what the cluster's own Upgradeable condition calls it
    source: str  # a repository under github.com/openshift, on the branch before the release that it protects
    command: Optional[Command] = None
    applies_to_hosted: bool = True  # a hosted cluster runs no machine config operator
    blocks: bool = True  # False if the objects only suggest that the cluster will refuse


def _monitoring_feature(subject: str, find: Callable[[Cluster], Iterable[str]], message: str, fix: str) -> Feature:
    source = "cluster-monitoring-operator, pkg/manifests/config.go"
    return Feature(subject=subject, find=find, message=message, fix=fix, reason="InvalidConfiguration", source=source)


_MCO_STATUS = "machine-config-operator, pkg/operator/status.go"
_NETWORK_STATUS = "cluster-network-operator, pkg/controller/statusmanager"


def feature_set(cluster: Cluster) -> Iterator[str]:
    name = text_at(cluster.settings(inputs.FEATURE_GATE), "spec", "featureSet")
    if name not in _UPGRADEABLE_FEATURE_SETS:
        yield f"featureSet {name}"


FEATURE_SET = Feature(
    subject="feature-set",
    find=feature_set,
    message="The FeatureGate has a feature set, which blocks every minor version update.",
    fix="A feature set cannot be undone. Install a new cluster.",
    reason="RestrictedFeatureGates",
    source="cluster-config-operator, pkg/operator/featureupgradablecontroller",
)


def ovirt(cluster: Cluster) -> Iterator[str]:
    return _platform(cluster, "oVirt")


OVIRT = Feature(
    subject="ovirt",
    find=ovirt,
    message="The cluster runs on oVirt (Red Hat Virtualization), where 4.13 is the last release.",
    fix="Move the workloads to a cluster on another platform.",
    reason="OvirtEOLController",
    source="ovirt-csi-driver-operator, pkg/operator/eol_controller.go",
)


def alibaba(cluster: Cluster) -> Iterator[str]:
    return _platform(cluster, "AlibabaCloud")


ALIBABA = Feature(
    subject="alibaba",
    find=alibaba,
    message="The cluster runs on Alibaba Cloud, a Technology Preview that has no minor version updates from 4.13.",
    fix="Move the workloads to a new cluster.",
    reason="PlatformTechPreview",
    source="cluster-cloud-controller-manager-operator, pkg/controllers",
)


def kuryr(cluster: Cluster) -> Iterator[str]:
    if not _network_type(cluster):
        cluster.read(inputs.NETWORK_OPERATOR)
    if _network_type(cluster) == "Kuryr":
        yield _NETWORK


KURYR = Feature(
    subject="kuryr",
    find=kuryr,
    message="The cluster uses Kuryr, which 4.15 removes.",
    fix="Migrate to OVNKubernetes while the cluster is on 4.14.",
    reason="KuryrConfigured",
    source=_NETWORK_STATUS,
)


def openshift_sdn(cluster: Cluster) -> Iterator[str]:
    """A migration that is still running counts too. The cluster's own setting serves if the operator's is not given."""
    if cluster.peek(inputs.NETWORK_OPERATOR) or not _network_config(cluster):
        settings = cluster.settings(inputs.NETWORK_OPERATOR).get("spec")
    else:
        settings = _network_config(cluster).get("status")
    if _network_type(cluster) == "OpenShiftSDN" or text_at(settings, "migration", "networkType"):
        yield _NETWORK


OPENSHIFT_SDN = Feature(
    subject="openshift-sdn",
    find=openshift_sdn,
    message="The cluster uses OpenShiftSDN, or is still migrating from it, and 4.17 removes it.",
    fix="Finish a migration to OVNKubernetes while the cluster is on 4.16.",
    reason="OpenShiftSDNConfigured",
    source=_NETWORK_STATUS,
)


def cgroup_v1(cluster: Cluster) -> Iterator[str]:
    if _cgroup_mode(cluster) == "v1":
        yield _NODE_CONFIG


CGROUP_V1 = Feature(
    subject="cgroup-v1",
    find=cgroup_v1,
    message="The nodes use cgroup v1, which 4.19 removes.",
    fix="Move them to cgroup v2, which reboots every node.",
    reason="ClusterOnCgroupV1",
    source=_MCO_STATUS,
    command=oc("patch", "nodes.config.openshift.io", "cluster", "--type=merge", "-p", "spec: {cgroupMode: v2}"),
    applies_to_hosted=False,
)


def cgroup_v1_yet_to_be_written(cluster: Cluster) -> Iterator[str]:
    if cluster.release <= _LAST_TO_WRITE_CGROUP_V1 and not _cgroup_mode(cluster):
        yield _NODE_CONFIG


CGROUP_V1_TO_BE_WRITTEN = CGROUP_V1._replace(
    find=cgroup_v1_yet_to_be_written,
    message="cgroupMode is not set, so 4.13 will set it to v1, which 4.19 removes.",
    fix="Once the cluster is on 4.14 or later, set it to v2, which reboots every node.",
    source="machine-config-operator 4.13, pkg/controller/kubelet-config/kubelet_config_nodes.go",
    command=None,
)


def rhel_nodes(cluster: Cluster) -> Iterator[str]:
    if cluster.has_any(inputs.NODES, runs_rhel):
        yield from map(name_of, filter(runs_rhel, cluster.objects.matching(inputs.NODES)))


RHEL_WORKERS = Feature(
    subject="rhel-workers",
    find=rhel_nodes,
    message="Some nodes run RHEL, and 4.19 runs only on CoreOS.",
    fix="Replace them with RHCOS nodes. The command lists them.",
    reason="RHELNodes",
    source=_MCO_STATUS,
    command=oc("get", "nodes", "-l", "node.openshift.io/os_id=rhel"),
    applies_to_hosted=False,
)


def incompatible_gateway_crds(cluster: Cluster) -> Iterator[str]:
    """The ingress operator compares whole schemas with those of v1.2.1. Here, annotations stand for them."""
    return map(name_of, filter(_is_incompatible, cluster.read(inputs.GATEWAY_CRDS)))


GATEWAY_CRDS = Feature(
    subject="gateway-api-crds",
    find=incompatible_gateway_crds,
    message="4.19 accepts only the five standard Gateway API CRDs of v1.2.1, and no acknowledgment changes that.",
    fix="Install the standard channel of v1.2.1 and remove the others. Deleting a CRD deletes its objects too.",
    reason="GatewayAPICRDsNotCompatible",
    source="cluster-ingress-operator, pkg/operator/controller/status",
)


def doubtful_gateway_crds(cluster: Cluster) -> Iterator[str]:
    for definition in cluster.read(inputs.GATEWAY_CRDS):
        stated = (_gateway_annotation(definition, "bundle-version"), _gateway_annotation(definition, "channel"))
        if stated != ("v1.2.1", "standard") and not _is_incompatible(definition):
            yield name_of(definition)


DOUBTFUL_GATEWAY_CRDS = GATEWAY_CRDS._replace(
    subject="gateway-api-version",
    find=doubtful_gateway_crds,
    message="4.19 accepts only the standard Gateway API CRDs of v1.2.1, and some do not show whether they match.",
    fix="Once the cluster is on 4.18, check the Upgradeable condition of the cluster operator ingress.",
    blocks=False,
)
UNKNOWN_MONITORING_FIELDS = _monitoring_feature(
    subject="monitoring-unknown-fields",
    find=monitoring.unknown_fields,
    message="The monitoring configuration has fields that 4.17 does not know, which blocks the update to 4.18.",
    fix="Remove them, or correct their names.",
)
MONITORING_FIELD_CASE = _monitoring_feature(
    subject="monitoring-field-case",
    find=monitoring.fields_in_the_wrong_case,
    message="The monitoring configuration has field names in the wrong case, which 4.19 rejects.",
    fix="Write them as the Cluster Monitoring Operator's configuration reference does.",
)
ALERTMANAGER_V1 = _monitoring_feature(
    subject="monitoring-alertmanager-v1",
    find=monitoring.alertmanagers_with_api_v1,
    message="An additional Alertmanager has apiVersion v1, which 4.19 removes.",
    fix="Set its apiVersion to v2, which needs Alertmanager 0.16 or later.",
)
RESERVED_EXTERNAL_LABELS = _monitoring_feature(
    subject="monitoring-external-labels",
    find=monitoring.reserved_external_labels,
    message="Prometheus has an external label whose name 4.20 reserves.",
    fix="Rename the label, also in the queries and alert routes that use it.",
)
PROMETHEUS_ADAPTER = _monitoring_feature(
    subject="monitoring-prometheus-adapter",
    find=monitoring.prometheus_adapter,
    message="The monitoring configuration has k8sPrometheusAdapter, which releases after 4.22 reject.",
    fix="Remove it, and put the settings that you still need under metricsServer.",
)


def own_policy_named_openshift(cluster: Cluster) -> Iterator[str]:
    """A cluster with a feature set has Red Hat's own policy of that name already."""
    has_one = cluster.has_any(inputs.IMAGE_POLICIES, lambda policy: name_of(policy) == "openshift")
    if has_one and not text_at(cluster.peek(inputs.FEATURE_GATE), "spec", "featureSet").endswith("Upgrade"):
        yield f"{kinds.IMAGE_POLICY.resource}/openshift"


POLICY_NAMED_OPENSHIFT = Feature(
    subject="clusterimagepolicy-openshift",
    find=own_policy_named_openshift,
    message="The cluster has a ClusterImagePolicy named openshift, and 4.21 needs that name for its own.",
    fix="Create yours again under another name, and then delete it.",
    reason="ConflictingClusterImagePolicy",
    source=_MCO_STATUS,
    command=oc("delete", "clusterimagepolicy", "openshift"),
    applies_to_hosted=False,
)


def marketplace_subscriptions(cluster: Cluster) -> Iterator[str]:
    for subscription in cluster.objects.matching(inputs.SUBSCRIPTIONS):
        if text_at(subscription, "spec", "source") == "redhat-marketplace":
            yield name_of(subscription)


MARKETPLACE_CATALOG = Feature(
    subject="redhat-marketplace",
    find=marketplace_subscriptions,
    message="Some operators come from the default catalog redhat-marketplace, which 4.22 no longer provides.",
    fix="Move their Subscriptions to a catalog that has them, such as certified-operators.",
    reason="",
    source="operator-framework/operator-marketplace, defaults",
    blocks=False,
)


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


OLD_BOOT_IMAGE = Feature(
    subject="boot-image",
    find=boot_image_from_before_4_13,
    message="New nodes boot an image from before OpenShift 4.13, which is too old.",
    fix="Update the boot images of the machine sets.",
    reason="ClusterBootImageSkewError",
    source=_MCO_STATUS,
    applies_to_hosted=False,
)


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
