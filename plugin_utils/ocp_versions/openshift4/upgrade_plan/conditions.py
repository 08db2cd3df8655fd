"""Whether an acknowledgment applies to a cluster. Each test raises NotSeen if the objects cannot tell."""

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster, NotSeen
from ...kubernetes.fields import condition_named, list_at, text_at, value_at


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
