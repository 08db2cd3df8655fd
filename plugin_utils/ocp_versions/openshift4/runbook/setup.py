"""What a runbook must know of a cluster beyond its plan."""

from typing import Dict, NamedTuple, Tuple

from ...kubernetes import inputs, kinds
from ...kubernetes.cluster import Cluster
from ...kubernetes.fields import Condition, excerpt, list_at, mapping_at, text_at
from ...kubernetes.nodes import read_node
from ..upgrade_plan.managed import is_managed_by_red_hat
from ..upgrade_plan.plan import UpgradePlan
from ..upgrade_plan.request import PlanRequest

MACHINE_API = "openshift-machine-api"  # the only namespace whose MachineHealthChecks the Machine API acts on
PAUSED = "cluster.x-k8s.io/paused"

# Setting a channel that has the cluster's version ends these.
_OF_THE_CHANNEL = ("NoChannel", "VersionNotFound")


class Setup(NamedTuple):
    is_hosted: bool = False
    is_managed: bool = False  # by Red Hat, as ROSA and OpenShift Dedicated are
    has_update_service: bool = True  # and so a list of recommended updates of its own
    retrieval_failure: str = ""  # why it does not get that list now
    has_channel: bool = True
    backup_node: str = ""  # an available control plane node, if one is known
    has_rhel_nodes: bool = False
    hops_with_accepted_risks: Tuple[str, ...] = ()
    # The names of the MachineHealthChecks that a reboot could set off.
    active_health_checks: Tuple[str, ...] = ()
    paused_health_checks: Tuple[str, ...] = ()
    are_health_checks_known: bool = True

    @property
    def is_updated_with_oc(self) -> bool:
        return not (self.is_hosted or self.is_managed)


def read_setup(request: PlanRequest, plan: UpgradePlan) -> Setup:
    cluster = request.cluster
    nodes = [read_node(document, []) for document in cluster.objects.matching(inputs.NODES)]
    retrieved = cluster.version.conditions.get("RetrievedUpdates", Condition())
    has_failed = retrieved.status == "False" and retrieved.reason not in _OF_THE_CHANNEL
    # On the first hop, the cluster itself may have found that the risks do not apply.
    cleared = [hop for hop in plan.hops[:1] if hop.version in cluster.version.recommended]
    health_checks = _health_checks(cluster)
    return Setup(
        is_hosted=cluster.is_hosted,
        is_managed=is_managed_by_red_hat(cluster),
        has_update_service=not plan.is_disconnected or _shows_an_update_service(cluster, retrieved),
        retrieval_failure=excerpt(f"{retrieved.reason}: {retrieved.message}") if has_failed else "",
        has_channel=bool(cluster.version.channel),
        backup_node=min((node.name for node in nodes if node.is_control_plane and not node.problems), default=""),
        has_rhel_nodes=any(node.runs_rhel for node in nodes),
        hops_with_accepted_risks=tuple(hop.version for hop in plan.hops if hop.risks and hop not in cleared),
        active_health_checks=tuple(name for name, is_paused in health_checks.items() if not is_paused),
        paused_health_checks=tuple(name for name, is_paused in health_checks.items() if is_paused),
        are_health_checks_known=not cluster.objects.missing(inputs.MACHINE_HEALTH_CHECKS),
    )


def _health_checks(cluster: Cluster) -> Dict[str, bool]:
    """Whether each is paused. OpenShift's own only watches for a spot instance's end, and so must keep running."""
    return {
        text_at(document, "metadata", "name"): PAUSED in mapping_at(document, "metadata", "annotations")
        for document in cluster.objects.matching(inputs.MACHINE_HEALTH_CHECKS)
        if text_at(document, "metadata", "namespace") == MACHINE_API
        and any(text_at(each, "type") != "Terminating" for each in list_at(document, "spec", "unhealthyConditions"))
    }


def _shows_an_update_service(cluster: Cluster, retrieved: Condition) -> bool:
    """A service that is down for the moment is no reason to bypass it."""
    (document,) = cluster.objects.of(kinds.CLUSTER_VERSION)
    listed = list_at(document, "status", "availableUpdates") + list_at(document, "status", "conditionalUpdates")
    has_answered = retrieved.status == "True" or retrieved.reason == "VersionNotFound"
    return bool(listed or has_answered or cluster.version.upstream)
