"""An update that was requested and has not begun. It starts by itself once nothing blocks it."""

from ...kubernetes.cluster import Cluster
from ...kubernetes.cluster_version import ClusterVersion
from ...kubernetes.fields import Condition, excerpt
from ..commands import oc
from ..findings import CheckResults, Due, Finding, blocks_if
from ..upgrade import Hop
from .managed import showing_the_status, where_updates_are_requested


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
    return _digest(requested.image) == _digest(hop.image) if requested.image else requested.version == hop.version


def _digest(image: str) -> str:
    """It is what the cluster goes by, wherever the image is mirrored."""
    return image.rpartition("@")[2]


def _pending(version: ClusterVersion) -> str:
    """The version or image that was requested, fit for a message. It is empty if the cluster runs or applies that."""
    requested, desired = version.requested, version.desired
    current_image = desired.image
    if not current_image and version.completed and not version.is_updating:
        current_image = version.completed.image
    if requested.image and current_image:
        is_pending = _digest(requested.image) != _digest(current_image)
    elif requested.version:
        is_pending = requested.version != desired.version
    else:
        is_pending = bool(requested.image)  # `oc adm upgrade --to-image` leaves the version empty
    if not is_pending:
        return ""
    has_another_version = requested.version not in ("", desired.version)
    return excerpt(requested.version if has_another_version else requested.image)
