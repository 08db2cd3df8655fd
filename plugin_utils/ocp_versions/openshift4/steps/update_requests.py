"""Where an update is requested, and one that is requested and has not begun.

Hosted control planes, ROSA and OpenShift Dedicated are not updated with `oc adm upgrade`. A request starts by itself
once nothing blocks it.
"""

import re

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.cluster_version import ClusterVersion
from ...kubernetes.fields import Condition, excerpt, list_at, mapping_at, text_at
from ...registry.references import digest_in
from ..commands import Command, oc
from ..findings import CheckResults, Due, Finding, blocks_if
from ..upgrade import Hop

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


def findings_about_the_request(cluster: Cluster, has_hops: bool) -> CheckResults:
    accepted = cluster.version.conditions.get("ReleaseAccepted", Condition())
    pending, is_refused = _pending(cluster.version), accepted.status == "False"
    refusal = f"The cluster has ReleaseAccepted=False. {excerpt(accepted.message)}" if is_refused else ""
    if pending:
        message = (
            f"An update to {pending} is requested and has not begun. It starts by itself as soon as nothing blocks it, "
            f"so any fix or command in this plan may start it. {refusal}"
        )
        elsewhere = where_updates_are_requested(cluster)
        if cluster.version.is_in_git and not elsewhere:
            elsewhere = "in Git, by removing the ClusterVersion's spec.desiredUpdate,"
        how = f"cancel it {elsewhere}" if elsewhere else "cancel it"
        yield Finding(
            subject="desiredUpdate",
            message=message.strip(),
            fix=f"Unless it should start, {how} before you change anything else.",
            effect=blocks_if(is_refused and has_hops),
            due=Due.FIRST,
            command=None if elsewhere else oc("adm", "upgrade", "--clear"),
        )
    elif is_refused:
        yield Finding(
            subject="ReleaseAccepted",
            message=refusal.strip(),
            fix="Resolve what keeps the Cluster Version Operator from loading the release.",
            effect=blocks_if(has_hops),
            command=showing_the_status(cluster),
        )


def is_requested(hop: Hop, version: ClusterVersion) -> bool:
    requested = version.requested
    return _is_same_image(requested.image, hop.image) if requested.image else requested.version == hop.version


def _is_same_image(one: str, other: str) -> bool:
    return (digest_in(one) or one) == (digest_in(other) or other)


def _pending(version: ClusterVersion) -> str:
    """The version or image that was requested, fit for a message. It is empty if the cluster runs or applies that."""
    requested, desired = version.requested, version.desired
    current_image = desired.image
    if not current_image and version.completed and not version.is_updating:
        current_image = version.completed.image
    if requested.image and current_image:
        is_pending = not _is_same_image(requested.image, current_image)
    elif requested.version:
        is_pending = requested.version != desired.version
    else:
        is_pending = bool(requested.image)  # `oc adm upgrade --to-image` leaves the version empty
    if not is_pending:
        return ""
    has_another_version = requested.version not in ("", desired.version)
    return excerpt(requested.version if has_another_version else requested.image)
