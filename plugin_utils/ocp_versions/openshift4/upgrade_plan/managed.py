"""Clusters whose update is not started with `oc adm upgrade`: hosted control planes, ROSA and OpenShift Dedicated."""

import re

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import list_at, mapping_at, text_at
from ..commands import Command, oc
from ..findings import Finding

# Red Hat's service gives this tag to the cloud resources of the clusters that it manages.
_TAG, _SERVICES = "red-hat-clustertype", ("rosa", "osd")
_API_OF_THE_SERVICE = r"https://[^/]+\.openshiftapps\.com(:[0-9]+)?/?"


def is_managed_by_red_hat(cluster: Cluster) -> bool:
    """Azure Red Hat OpenShift has the tag too, but its customers start its updates as usual."""
    status = mapping_at(cluster.peek(inputs.INFRASTRUCTURE), "status")
    platforms = mapping_at(status, "platformStatus").values()
    tags = [tag for each in platforms for key in ("resourceTags", "resourceLabels") for tag in list_at(each, key)]
    if any(text_at(tag, "key") == _TAG and text_at(tag, "value").lower() in _SERVICES for tag in tags):
        return True
    return bool(re.fullmatch(_API_OF_THE_SERVICE, text_at(status, "apiServerURL")))


def where_updates_are_requested(cluster: Cluster) -> str:
    """Words that complete 'Start the update'. They are empty if its administrator edits the ClusterVersion."""
    if is_managed_by_red_hat(cluster):
        return "in OpenShift Cluster Manager, or on ROSA with the rosa CLI"
    if cluster.is_hosted:
        return "in spec.release of its HostedCluster, on the management cluster"
    return ""


def adapt_to_managed_service(finding: Finding, cluster: Cluster) -> Finding:
    """Red Hat's service sets acknowledgments and upgradeable-to (managed-cluster-config, deploy/osd-cluster-acks)."""
    if not is_managed_by_red_hat(cluster):
        return finding
    fix = (
        "Do not set it in the cluster. OpenShift Cluster Manager or the rosa CLI says what to prepare and asks for "
        "your agreement when the update is scheduled, and the service then sets it."
    )
    return finding._replace(fix=fix, command=None)


def showing_the_status(cluster: Cluster) -> Command:
    """`oc adm upgrade` would suggest commands that do not work on such a cluster."""
    return oc("describe", "clusterversion", "version") if where_updates_are_requested(cluster) else oc("adm", "upgrade")
