"""A Control Plane Only (EUS-to-EUS) update: which pools stay paused, and when the procedure does not apply.

The procedure is that of openshift-docs, updating/updating_a_cluster/control-plane-only-update.adoc. Its pools may have
been paused by hand, so any paused pool that has nodes is taken as the sign that a cluster is in it.
"""

from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import excerpt, text_at
from ...kubernetes.nodes import MachineConfigPool, read_node, read_pools
from ...kubernetes.vendors import PRECAUTIONS, Precaution
from ...versions.releases import Numbers, dotted
from ..commands import Command
from ..findings import Effect, Finding
from ..upgrade import Upgrade
from .pauses import pause, unpause
from .update_requests import is_managed_by_red_hat

SUBJECT = "control_plane_only"

_LEAVE_IT_OUT = "Leave out control_plane_only (in preflight4.yml, ocp_control_plane_only) for this cluster"


class PausedPool(NamedTuple):
    """A machine config pool that is paused from before the first hop until the last one has finished."""

    name: str
    is_paused: bool  # already, by an earlier step of the procedure or for a reason of the administrator's own
    pause: Command
    unpause: Command

    def as_result(self, oc_command: Sequence[str]) -> Dict[str, object]:
        return {
            "name": excerpt(self.name),
            "is_paused": self.is_paused,
            "pause": self.pause.rendered(oc_command),
            "unpause": self.unpause.rendered(oc_command),
        }


def is_eus(release: Numbers) -> bool:
    return release[0] == 4 and release[1] % 2 == 0


def paused_pools(upgrade: Upgrade) -> Tuple[PausedPool, ...]:
    """The pools that the procedure keeps paused. With no hop left, those that remain to be unpaused."""
    if not upgrade.control_plane_only or upgrade.has_no_path or refusal(upgrade):
        return ()
    end = upgrade.hops[-1].enters if upgrade.hops else upgrade.cluster.release
    return tuple(
        PausedPool(name=pool.name, is_paused=pool.is_paused, pause=pause(pool, until=end), unpause=unpause(pool))
        for pool in _pools(upgrade.cluster)
        if not pool.is_required_for_upgrade and (upgrade.hops or pool.is_paused)
    )


def precautions(cluster: Cluster) -> Iterator[Tuple[Precaution, str]]:
    """The precautions that the installed products need, each with its operator's namespace."""
    for subscription in cluster.objects.matching(inputs.SUBSCRIPTIONS):
        for precaution in PRECAUTIONS:
            if text_at(subscription, "spec", "name") in precaution.packages:
                yield precaution, text_at(subscription, "metadata", "namespace")


def precaution_warnings(upgrade: Upgrade) -> Iterator[Finding]:
    """The settings are never read, so they are warnings and reminders, and no steps."""
    for precaution, namespace in precautions(upgrade.cluster) if paused_pools(upgrade) else ():
        fix = "Restore it before the pools are unpaused."
        if upgrade.hops:
            fix = f"Note its value and empty it before the pools are paused. {fix}"
        message = (
            f"{precaution.product} {precaution.otherwise}, unless {precaution.field} of {precaution.resource} "
            f"in {excerpt(namespace)} is empty. That is not checked."
        )
        yield Finding(subject=namespace, message=message, fix=fix, effect=Effect.WARNS)


def refusal(upgrade: Upgrade) -> Optional[Finding]:
    """It cannot be waived, since the plan would then pass for one that keeps the compute nodes as they are."""
    if not upgrade.control_plane_only or not upgrade.hops:
        return None
    why_not = _why_not_this_cluster(upgrade.cluster)
    fix = f"{_LEAVE_IT_OUT}."
    if not why_not:
        why_not, fix = _why_not_this_path(upgrade)
    if not why_not:
        return None
    message = f"A Control Plane Only update is not possible: {why_not}."
    return Finding(subject=SUBJECT, message=message, fix=fix, effect=Effect.BLOCKS_THE_PLAN)


def _why_not_this_cluster(cluster: Cluster) -> str:
    if cluster.is_hosted:
        return "a hosted cluster has no machine config pools to pause, and its NodePools are updated separately anyway"
    if is_managed_by_red_hat(cluster):
        return "Red Hat manages this cluster, and updates its machine config pools itself"
    if cluster.topology == "SingleReplica":
        return "this is a single-node cluster, whose control plane node reboots in every hop"
    if _are_nodes_known(cluster) and not _pools_of_compute_nodes(cluster):
        return "no node is in a machine config pool that can be paused, as in a compact cluster"
    return ""


def _why_not_this_path(upgrade: Upgrade) -> Tuple[str, str]:
    """The cause and its remedy, both empty if the procedure serves these hops."""
    start, end = upgrade.hops[0].leaves, upgrade.hops[-1].enters
    next_eus = (4, start[1] + 2 - start[1] % 2)
    cluster = upgrade.cluster
    # What cannot be seen is reported as not checked, and is no reason to refuse.
    is_under_way = not _are_nodes_known(cluster) or any(pool.is_paused for pool in _pools_of_compute_nodes(cluster))
    if not is_eus(start) and not is_under_way:
        return (
            f"it starts from an even-numbered minor version of OpenShift 4, and the cluster runs {dotted(start)}",
            f"{_LEAVE_IT_OUT}, until it runs an even-numbered minor version.",
        )
    if end[0] == 4 and end > next_eus:
        return (
            f"it covers one EUS-to-EUS step, and on the way from {dotted(start)} to {dotted(end)} "
            f"the paused nodes would exceed the kubelet version skew after {dotted(next_eus)}",
            f"Set the target to {dotted(next_eus)}, and plan the rest once the pools are unpaused and updated.",
        )
    if not is_eus(end):
        return (
            f"it ends on an even-numbered minor version of OpenShift 4, and the target is {dotted(end)}",
            f"{_LEAVE_IT_OUT}, or set the target to the next even-numbered minor version.",
        )
    if start == end and not is_under_way:
        return f"it leads to the next EUS release, and this is a z-stream update of {dotted(end)}", f"{_LEAVE_IT_OUT}."
    return "", ""


def _pools(cluster: Cluster) -> List[MachineConfigPool]:
    return read_pools(cluster.objects.matching(inputs.POOLS))


def _are_nodes_known(cluster: Cluster) -> bool:
    """The kubelets check reports it if they are not."""
    return not (cluster.objects.missing(inputs.NODES) or cluster.objects.missing(inputs.POOLS))


def _pools_of_compute_nodes(cluster: Cluster) -> List[MachineConfigPool]:
    pools = _pools(cluster)
    nodes = [read_node(document, pools) for document in cluster.objects.matching(inputs.NODES)]
    return [pool for pool in pools if not pool.is_required_for_upgrade and any(node.pool is pool for node in nodes)]
