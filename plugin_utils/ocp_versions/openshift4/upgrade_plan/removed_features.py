"""What a cluster must give up before it enters some release. The table of releases says which release that is."""

from typing import Callable, Iterable, NamedTuple, Optional

from ...kubernetes.cluster import Cluster
from . import feature_usage, monitoring
from .commands import Command, oc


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

FEATURE_SET = Feature(
    subject="feature-set",
    find=feature_usage.feature_set,
    message="The FeatureGate has a feature set, which blocks every minor version update.",
    fix="A feature set cannot be undone. Install a new cluster.",
    reason="RestrictedFeatureGates",
    source="cluster-config-operator, pkg/operator/featureupgradablecontroller",
)
OVIRT = Feature(
    subject="ovirt",
    find=feature_usage.ovirt,
    message="The cluster runs on oVirt (Red Hat Virtualization), where 4.13 is the last release.",
    fix="Move the workloads to a cluster on another platform.",
    reason="OvirtEOLController",
    source="ovirt-csi-driver-operator, pkg/operator/eol_controller.go",
)
ALIBABA = Feature(
    subject="alibaba",
    find=feature_usage.alibaba,
    message="The cluster runs on Alibaba Cloud, a Technology Preview that has no minor version updates from 4.13.",
    fix="Move the workloads to a new cluster.",
    reason="PlatformTechPreview",
    source="cluster-cloud-controller-manager-operator, pkg/controllers",
)
KURYR = Feature(
    subject="kuryr",
    find=feature_usage.kuryr,
    message="The cluster uses Kuryr, which 4.15 removes.",
    fix="Migrate to OVNKubernetes while the cluster is on 4.14.",
    reason="KuryrConfigured",
    source=_NETWORK_STATUS,
)
OPENSHIFT_SDN = Feature(
    subject="openshift-sdn",
    find=feature_usage.openshift_sdn,
    message="The cluster uses OpenShiftSDN, or is still migrating from it, and 4.17 removes it.",
    fix="Finish a migration to OVNKubernetes while the cluster is on 4.16.",
    reason="OpenShiftSDNConfigured",
    source=_NETWORK_STATUS,
)
CGROUP_V1 = Feature(
    subject="cgroup-v1",
    find=feature_usage.cgroup_v1,
    message="The nodes use cgroup v1, which 4.19 removes.",
    fix="Move them to cgroup v2, which reboots every node.",
    reason="ClusterOnCgroupV1",
    source=_MCO_STATUS,
    command=oc("patch", "nodes.config.openshift.io", "cluster", "--type=merge", "-p", "spec: {cgroupMode: v2}"),
    applies_to_hosted=False,
)
CGROUP_V1_TO_BE_WRITTEN = CGROUP_V1._replace(
    find=feature_usage.cgroup_v1_yet_to_be_written,
    message="cgroupMode is not set, so 4.13 will set it to v1, which 4.19 removes.",
    fix="Once the cluster is on 4.14 or later, set it to v2, which reboots every node.",
    source="machine-config-operator 4.13, pkg/controller/kubelet-config/kubelet_config_nodes.go",
    command=None,
)
RHEL_WORKERS = Feature(
    subject="rhel-workers",
    find=feature_usage.rhel_nodes,
    message="Some nodes run RHEL, and 4.19 runs only on CoreOS.",
    fix="Replace them with RHCOS nodes. The command lists them.",
    reason="RHELNodes",
    source=_MCO_STATUS,
    command=oc("get", "nodes", "-l", "node.openshift.io/os_id=rhel"),
    applies_to_hosted=False,
)
GATEWAY_CRDS = Feature(
    subject="gateway-api-crds",
    find=feature_usage.incompatible_gateway_crds,
    message="4.19 accepts only the five standard Gateway API CRDs of v1.2.1, and no acknowledgment changes that.",
    fix="Install the standard channel of v1.2.1 and remove the others. Deleting a CRD deletes its objects too.",
    reason="GatewayAPICRDsNotCompatible",
    source="cluster-ingress-operator, pkg/operator/controller/status",
)
DOUBTFUL_GATEWAY_CRDS = GATEWAY_CRDS._replace(
    subject="gateway-api-version",
    find=feature_usage.doubtful_gateway_crds,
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
POLICY_NAMED_OPENSHIFT = Feature(
    subject="clusterimagepolicy-openshift",
    find=feature_usage.own_policy_named_openshift,
    message="The cluster has a ClusterImagePolicy named openshift, and 4.21 needs that name for its own.",
    fix="Create yours again under another name, and then delete it.",
    reason="ConflictingClusterImagePolicy",
    source=_MCO_STATUS,
    command=oc("delete", "clusterimagepolicy", "openshift"),
    applies_to_hosted=False,
)
MARKETPLACE_CATALOG = Feature(
    subject="redhat-marketplace",
    find=feature_usage.marketplace_subscriptions,
    message="Some operators come from the default catalog redhat-marketplace, which 4.22 no longer provides.",
    fix="Move their Subscriptions to a catalog that has them, such as certified-operators.",
    reason="",
    source="operator-framework/operator-marketplace, defaults",
    blocks=False,
)
OLD_BOOT_IMAGE = Feature(
    subject="boot-image",
    find=feature_usage.boot_image_from_before_4_13,
    message="New nodes boot an image from before OpenShift 4.13, which is too old.",
    fix="Update the boot images of the machine sets.",
    reason="ClusterBootImageSkewError",
    source=_MCO_STATUS,
    applies_to_hosted=False,
)
