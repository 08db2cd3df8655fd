"""What each release of OpenShift 4 demands of a cluster that enters it.

docs/extending.md says how to add a release. What one removes is described in removed_features.

Sources are repositories under github.com/openshift. A guard ships in the release before the one that it protects, so
look for it on that earlier branch. Each row's Kubernetes version is from its branch's go.mod, and its skew from
cluster-kube-apiserver-operator, pkg/operator/kubeletversionskewcontroller.
"""

from typing import Callable, Dict, NamedTuple, Tuple

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import condition_named, list_at, text_at, value_at
from ...versions.releases import Numbers
from . import removed_features as removed

# Rows after this one are incomplete, and a plan says so.
LAST_KNOWN = (4, 22)

# The first z-streams of this release have neither admin-gates nor admin-acks (cluster-version-operator, release-4.8).
LAST_WITHOUT_ADMIN_GATES = (4, 8)
# From this release on, a cluster refuses to skip a release (cluster-version-operator, gianthop.go).
FIRST_TO_REFUSE_A_SKIP = (4, 19)
# From this release on, overrides stop only a minor version update (cluster-version-operator, upgradeable.go).
FIRST_TO_PATCH_WITH_OVERRIDES = (4, 22)
# How many minor versions a NodePool may be behind a hosted control plane (hypershift, support/supportedversion).
HOSTED_KUBELET_SKEW = 3
# A release that is another's twin, with the name that OLM compares it by (operator-framework-olm, helpers.go).
TWINS: Dict[Numbers, Numbers] = {(4, 23): (5, 0)}


# Each of these tells whether an acknowledgment applies, and raises NotSeen if the objects cannot tell.


def always(_: Cluster) -> bool:
    return True


def has_arm_nodes(cluster: Cluster) -> bool:
    return cluster.has_any(inputs.NODES, lambda node: text_at(node, "status", "nodeInfo", "architecture") == "arm64")


def has_unservable_routes(cluster: Cluster) -> bool:
    """preflight4.yml never reads Routes, so their absence is not noted as a gap. The acknowledgment then warns."""
    for route in cluster.objects.matching(inputs.ROUTES):
        for ingress in list_at(route, "status", "ingress"):
            if condition_named("UnservableInFutureVersions", list_at(ingress, "conditions")).status == "True":
                return True
    missing = cluster.objects.missing(inputs.ROUTES)
    if missing:
        raise NotSeen(missing.why)
    return False


def has_gateway_api(cluster: Cluster) -> bool:
    return cluster.has_any(inputs.GATEWAY_CRDS)


def has_digest_mirrors(cluster: Cluster) -> bool:
    rules = (inputs.DIGEST_MIRROR_SETS, inputs.CONTENT_SOURCE_POLICIES)
    return any(map(cluster.objects.matching, rules)) or any(map(cluster.has_any, rules))


def has_unmanaged_boot_images_on_aws_or_gcp(cluster: Cluster) -> bool:
    return cluster.platform() in ("AWS", "GCP") and _boot_image_managers(cluster) is None


def has_unmanaged_boot_images_on_azure_or_vsphere(cluster: Cluster) -> bool:
    if cluster.platform() not in ("Azure", "VSphere"):
        return False
    infrastructure = cluster.settings(inputs.INFRASTRUCTURE)
    if text_at(infrastructure, "status", "platformStatus", "azure", "cloudName") == "AzureStackCloud":
        return False
    managers = _boot_image_managers(cluster)
    return not (isinstance(managers, list) and any(map(_manages_machine_sets, managers)))


def _manages_machine_sets(manager: object) -> bool:
    return text_at(manager, "resource") == "machinesets" and text_at(manager, "apiGroup") == "machine.openshift.io"


def may_need_vsphere_migration(cluster: Cluster) -> bool:
    if cluster.platform() == "VSphere":
        raise NotSeen("That depends on the build of vCenter and on the PersistentVolumes, which are not read.")
    return False


def _boot_image_managers(cluster: Cluster) -> object:
    return value_at(cluster.settings(inputs.MACHINE_CONFIGURATION), "spec", "managedBootImages", "machineManagers")


class Ack(NamedTuple):
    key: str  # in the admin-acks ConfigMap
    about: str  # what the administrator acknowledges
    source: str
    url: str = ""  # the article that the cluster's own gate links to, if it has one
    applies: Callable[[Cluster], bool] = always
    applies_to_hosted: bool = True  # a hosted cluster runs no machine config operator


class ReleaseRules(NamedTuple):
    kubernetes: int  # its minor version
    kubelet_skew: int  # how many minor versions a kubelet may be behind it
    acks: Tuple[Ack, ...] = ()
    removed_features: Tuple[removed.Feature, ...] = ()
    removed_apis: Tuple[str, ...] = ()  # globs of APIRequestCounts' names, from Kubernetes' API migration guide
    # What its ClusterImagePolicy demands Sigstore signatures of (cluster-update-keys, manifests.rhel).
    verifies_release_image: bool = False
    verifies_components: bool = False


class SigstoreDemands(NamedTuple):
    """Which images of a release need a Sigstore signature."""

    of_release: bool
    of_components: bool


def _api_removals(key: str, kubernetes: int, article: int) -> Ack:
    return Ack(
        key=key,
        about=f"Kubernetes 1.{kubernetes} removes APIs.",
        source="cluster-version-operator, the admin-gates manifest",
        url=f"https://access.redhat.com/articles/{article}",
    )


def _vsphere_migration(key: str) -> Ack:
    return Ack(
        key=key,
        about="4.14 migrates in-tree vSphere volumes to CSI, which older builds of vCenter 7 and 8 get wrong.",
        source="vmware-vsphere-csi-driver-operator, pkg/operator/vspherecontroller",
        url="https://access.redhat.com/node/7011683",
        applies=may_need_vsphere_migration,
    )


_MCO_ACKS = "machine-config-operator, pkg/operator/admin_ack.go"
_DOCS = "https://docs.redhat.com/en/documentation/openshift_container_platform"
_DISABLING_BOOT_IMAGE_UPDATES = (
    "html/machine_configuration/mco-update-boot-images#mco-update-boot-images-disable_machine-configs-configure"
)
_BOOT_IMAGES = "The cluster starts to update its machine sets' boot images."

_AFTER_4_22 = ReleaseRules(
    kubernetes=36,
    kubelet_skew=1,
    removed_features=(removed.OLD_BOOT_IMAGE, removed.PROMETHEUS_ADAPTER),
    verifies_release_image=True,
    verifies_components=True,
)


RELEASES: Dict[Numbers, ReleaseRules] = {
    (4, 8): ReleaseRules(kubernetes=21, kubelet_skew=2),
    (4, 9): ReleaseRules(
        kubernetes=22,
        kubelet_skew=1,
        acks=(_api_removals("ack-4.8-kube-1.22-api-removals-in-4.9", kubernetes=22, article=6329921),),
        removed_apis=(
            "*webhookconfigurations.v1beta1.admissionregistration.k8s.io",
            "*.v1beta1.apiextensions.k8s.io",
            "*.v1beta1.apiregistration.k8s.io",
            "*.v1beta1.rbac.authorization.k8s.io",
            "ingresses.v1beta1.*",
        ),
    ),
    (4, 10): ReleaseRules(kubernetes=23, kubelet_skew=2),
    (4, 11): ReleaseRules(kubernetes=24, kubelet_skew=1),
    (4, 12): ReleaseRules(
        kubernetes=25,
        kubelet_skew=2,
        acks=(_api_removals("ack-4.11-kube-1.25-api-removals-in-4.12", kubernetes=25, article=6955381),),
        removed_apis=(
            "cronjobs.v1beta1.batch",
            "*.v1beta1.discovery.k8s.io",
            "*.v1beta1.events.k8s.io",
            "*.v2beta1.autoscaling",
            "*.v1beta1.policy",
            "*.v1beta1.node.k8s.io",
        ),
    ),
    (4, 13): ReleaseRules(
        kubernetes=26,
        kubelet_skew=1,
        acks=(
            _api_removals("ack-4.12-kube-1.26-api-removals-in-4.13", kubernetes=26, article=6958394),
            _vsphere_migration("ack-4.12-kube-126-vsphere-migration-in-4.14"),
        ),
        removed_apis=("*.v1beta1.flowcontrol.apiserver.k8s.io", "*.v2beta2.autoscaling"),
    ),
    (4, 14): ReleaseRules(
        kubernetes=27,
        kubelet_skew=2,
        acks=(
            _api_removals("ack-4.13-kube-1.27-api-removals-in-4.14", kubernetes=27, article=6958395),
            _vsphere_migration("ack-4.13-kube-127-vsphere-migration-in-4.14"),
        ),
        removed_features=(removed.OVIRT, removed.ALIBABA),
        removed_apis=("csistoragecapacities.v1beta1.storage.k8s.io",),
    ),
    (4, 15): ReleaseRules(kubernetes=28, kubelet_skew=1, removed_features=(removed.KURYR, removed.ALIBABA)),
    (4, 16): ReleaseRules(
        kubernetes=29,
        kubelet_skew=2,
        acks=(
            _api_removals("ack-4.15-kube-1.29-api-removals-in-4.16", kubernetes=29, article=7031404),
            Ack(
                key="ack-4.15-route-config-not-supported-in-4.16",
                about="Routes that are UnservableInFutureVersions stop working.",
                source="cluster-ingress-operator, pkg/operator/controller/route-upgradeable",
                applies=has_unservable_routes,
            ),
        ),
        removed_features=(removed.ALIBABA,),
        removed_apis=("*.v1beta2.flowcontrol.apiserver.k8s.io",),
    ),
    (4, 17): ReleaseRules(kubernetes=30, kubelet_skew=1, removed_features=(removed.OPENSHIFT_SDN,)),
    (4, 18): ReleaseRules(kubernetes=31, kubelet_skew=2, removed_features=(removed.UNKNOWN_MONITORING_FIELDS,)),
    (4, 19): ReleaseRules(
        kubernetes=32,
        kubelet_skew=1,
        acks=(
            _api_removals("ack-4.18-kube-1.32-api-removals-in-4.19", kubernetes=32, article=7112216),
            Ack(
                key="ack-4.18-gateway-api-management-in-4.19",
                about="The cluster takes over the Gateway API's CRDs.",
                url=f"{_DOCS}/4.19/html/release_notes/ocp-4-19-release-notes"
                "#ocp-4-19-networking-gateway-api-crd-lifecycle_release-notes",
                source="cluster-ingress-operator, pkg/operator/controller/gatewayapi-upgradeable",
                applies=has_gateway_api,
            ),
            Ack(
                key="ack-4.18-boot-image-opt-out-in-4.19",
                about=_BOOT_IMAGES,
                url=f"{_DOCS}/4.18/{_DISABLING_BOOT_IMAGE_UPDATES}",
                source=_MCO_ACKS,
                applies_to_hosted=False,
                applies=has_unmanaged_boot_images_on_aws_or_gcp,
            ),
            Ack(
                key="ack-4.18-aarch64-bootloader-4.19",
                about="An arm64 node may need a newer boot loader.",
                url="https://access.redhat.com/solutions/7119697",
                source=_MCO_ACKS,
                applies_to_hosted=False,
                applies=has_arm_nodes,
            ),
        ),
        removed_features=(
            removed.CGROUP_V1,
            removed.CGROUP_V1_TO_BE_WRITTEN,
            removed.RHEL_WORKERS,
            removed.GATEWAY_CRDS,
            removed.DOUBTFUL_GATEWAY_CRDS,
            removed.MONITORING_FIELD_CASE,
            removed.ALERTMANAGER_V1,
        ),
        removed_apis=("*.v1beta3.flowcontrol.apiserver.k8s.io",),
    ),
    (4, 20): ReleaseRules(
        kubernetes=33,
        kubelet_skew=2,
        acks=(
            _api_removals(
                "ack-4.19-admissionregistration-v1beta1-api-removals-in-4.20", kubernetes=33, article=7130599
            ),
        ),
        removed_features=(removed.RESERVED_EXTERNAL_LABELS,),
        removed_apis=("validatingadmissionpolic*.v1beta1.admissionregistration.k8s.io",),
    ),
    (4, 21): ReleaseRules(
        kubernetes=34,
        kubelet_skew=1,
        acks=(
            Ack(
                key="ack-4.20-sigstore-in-4.21",
                about="The mirrors must have the release's Sigstore signatures.",
                url=f"{_DOCS}/4.20/html/nodes/nodes-sigstore-using.html"
                "#nodes-sigstore-prepare-for-4.21_nodes-sigstore-using",
                source="machine-config-operator, pkg/controller/container-runtime-config",
                applies_to_hosted=False,
                applies=has_digest_mirrors,
            ),
        ),
        removed_features=(removed.POLICY_NAMED_OPENSHIFT,),
        verifies_release_image=True,
    ),
    (4, 22): ReleaseRules(
        kubernetes=35,
        kubelet_skew=2,
        acks=(
            Ack(
                key="ack-4.21-boot-image-opt-out-in-4.22",
                about=_BOOT_IMAGES,
                url=f"{_DOCS}/4.22/{_DISABLING_BOOT_IMAGE_UPDATES}",
                source=_MCO_ACKS,
                applies_to_hosted=False,
                applies=has_unmanaged_boot_images_on_azure_or_vsphere,
            ),
        ),
        verifies_release_image=True,
        verifies_components=True,
        removed_features=(removed.MARKETPLACE_CATALOG,),
    ),
    (4, 23): _AFTER_4_22,
    (5, 0): _AFTER_4_22,
}


def is_known(release: Numbers) -> bool:
    return release in RELEASES and release <= LAST_KNOWN


def entered_between(leaves: Numbers, enters: Numbers) -> Dict[Numbers, ReleaseRules]:
    """The rows that a hop must satisfy: that of the release it enters, and those of any that it skips."""
    return {
        number: row
        for number, row in RELEASES.items()
        if leaves < number <= enters and TWINS.get(number) != enters and TWINS.get(leaves) != number
    }


def sigstore_demands(release: Numbers, version: str) -> SigstoreDemands:
    """OKD ships no policy that demands a signature."""
    row = RELEASES.get(release if release in RELEASES else min(release, LAST_KNOWN))
    if row is None or "okd" in version:
        return SigstoreDemands(of_release=False, of_components=False)
    return SigstoreDemands(of_release=row.verifies_release_image, of_components=row.verifies_components)
