"""What the cluster says of itself. Its verdict covers every guard that the other checks do not know."""

import re
from typing import List, Optional, Tuple

from ...kubernetes import inputs
from ...kubernetes.cluster import Cluster
from ...kubernetes.cluster_version import ClusterVersion
from ...kubernetes.fields import Condition, condition_named, excerpt, list_at, name_of
from ..commands import Command, oc, safe_name
from ..findings import CheckResults, Due, Effect, Finding, Gap, blocks_if, wait
from ..releases.table import FIRST_TO_PATCH_WITH_OVERRIDES
from ..steps import waits
from ..steps.update_requests import findings_about_the_request, showing_the_status, where_updates_are_requested
from ..upgrade import Upgrade
from .runner import Check

_OPERATOR_IN_A_MESSAGE = r"Cluster operator (\S+) should not be upgraded between [a-z ]+ versions: (\S+): (.*)"


def check(upgrade: Upgrade) -> CheckResults:
    cluster, conditions = upgrade.cluster, upgrade.cluster.version.conditions
    has_hops = bool(upgrade.hops)
    yield from findings_about_the_request(cluster, has_hops)
    yield from _updated_from_elsewhere(cluster, has_hops)
    if cluster.version.is_updating:
        yield _still_updating(cluster, upgrade.next_hop)
        return
    for name in ("Failing", "Invalid", "Progressing"):
        if conditions.get(name, Condition()).status == "True":
            effect = "an update should wait" if cluster.is_hosted else "`oc adm upgrade` refuses to start"
            message = f"The cluster has {name}=True, so {effect}. {excerpt(conditions[name].message)}"
            fix = "Wait for the condition to clear, or resolve the cause that it gives."
            waiting = wait(upgrade.next_hop, Due.SETTLE, "Progressing to clear", waits.for_the_end_of_progress())
            yield Finding(
                subject=name,
                message=message.strip(),
                fix=fix,
                effect=blocks_if(has_hops),
                command=oc("get", "clusteroperators"),
                remedy=(waiting,) if name == "Progressing" and has_hops else (),
            )
    yield from _overrides(upgrade)
    if upgrade.minor_updates:
        yield from _check_upgradeable(cluster, upgrade.minor_updates[0].version)
    if has_hops and not conditions:
        yield Gap("The ClusterVersion has no conditions.")


def drop_repeated_causes(findings: List[Tuple[str, Finding]], hops: List[Optional[str]]) -> List[Tuple[str, Finding]]:
    """Leave out the cluster's own complaint where another finding, on that hop or before it, gives the same cause."""

    def is_explained(complaint: Finding) -> bool:
        so_far = hops[: hops.index(complaint.hop) + 1]
        known = [reason for _, other in findings if other.blocks and other.hop in so_far for reason in other.reasons]
        return all(any(reason in part for reason in known) for part in complaint.repeats)

    return [(check, each) for check, each in findings if not (each.repeats and is_explained(each))]


def _updated_from_elsewhere(cluster: Cluster, has_hops: bool) -> CheckResults:
    cluster.read(inputs.INFRASTRUCTURE)  # only it tells, so its absence is reported
    where = where_updates_are_requested(cluster)
    if cluster.is_hosted:
        yield Gap(
            "The control plane is hosted, and its HostedCluster and NodePools cannot be read from this cluster. "
            f"Start an update {where}, and then update each NodePool."
        )
    elif where and has_hops:
        yield Finding(
            subject="managed",
            message=f"Red Hat manages this cluster, which refuses `oc adm upgrade`. Start an update {where}.",
            fix="Choose each hop among the versions that the service offers, and follow its procedure.",
            effect=Effect.WARNS,
        )


def _still_updating(cluster: Cluster, hop: Optional[str]) -> Finding:
    version = cluster.version
    heading = excerpt(version.desired.version or version.desired.image)
    if version.completed is None:
        message = f"The installation of {heading} has not finished."
    else:
        message = f"An update from {excerpt(version.completed.version)} to {heading} is in progress."
    progress = excerpt(version.conditions.get("Progressing", Condition()).message)
    fix = "Wait for it to finish, and run the check again."
    command = waits.for_the_running_update() if version.is_partial else waits.for_the_update(heading)
    return Finding(
        subject="updating",
        message=f"{message} {progress}".strip(),
        fix=fix,
        command=showing_the_status(cluster),
        effect=Effect.BLOCKS_THE_PLAN,
        remedy=(wait(hop, Due.RUNNING, f"the control plane to reach {heading}, and then plan again", command),),
    )


def _overrides(upgrade: Upgrade) -> CheckResults:
    unmanaged = upgrade.cluster.version.unmanaged
    stopped = [hop for hop in upgrade.hops if hop.is_minor_update or hop.leaves < FIRST_TO_PATCH_WITH_OVERRIDES]
    if unmanaged and stopped:
        removal = oc("patch", "clusterversion", "version", "--type=merge", "-p", "spec: {overrides: null}")
        yield Finding(
            subject="overrides",
            message=f"spec.overrides leaves {excerpt(', '.join(unmanaged))} unmanaged, which blocks the update.",
            fix="Remove the overrides. The Cluster Version Operator then reconciles those objects.",
            hop=stopped[0].version,
            command=None if where_updates_are_requested(upgrade.cluster) else removal,
            effect=Effect.BLOCKS_LATER_HOPS_TOO,
            reasons=("ClusterVersionOverridesSet",),
        )


def _check_upgradeable(cluster: Cluster, hop_version: str) -> CheckResults:
    causes = _reasons_against_an_update(cluster.version)
    operators = _complaining_operators(cluster, causes)
    for name, condition in operators:
        message = f"The cluster operator {excerpt(name)} is not Upgradeable: {excerpt(condition.message)}"
        yield _complaint(name, message, condition, hop_version, oc("describe", "clusteroperator", safe_name(name)))
    of_operators = {condition.reason for _, condition in operators}
    if operators:
        of_operators.add("ClusterOperatorsNotUpgradeable")
    for cause in causes:
        if cause.reason not in of_operators:
            message = f"The cluster is not Upgradeable: {excerpt(cause.message)}"
            yield _complaint(cause.reason or "Upgradeable", message, cause, hop_version, showing_the_status(cluster))


def _reasons_against_an_update(version: ClusterVersion) -> List[Condition]:
    """Only False blocks a hop. With several causes, each has a condition of its own beside Upgradeable."""
    summary = version.conditions.get("Upgradeable", Condition())
    if summary.status != "False":
        return []
    parts = [
        each for name, each in version.conditions.items() if re.match("Upgradeable.", name) and each.status == "False"
    ]
    return parts if parts and summary.reason == "MultipleReasons" else [summary]


def _complaining_operators(cluster: Cluster, causes: List[Condition]) -> List[Tuple[str, Condition]]:
    """The operators that are not Upgradeable, from the ClusterOperators or else from the cluster's own message."""
    given = {
        name_of(operator): condition_named("Upgradeable", list_at(operator, "status", "conditions"))
        for operator in cluster.read(inputs.CLUSTER_OPERATORS)
    }
    listed = {
        name: Condition(status="False", reason=reason, message=message)
        for cause in causes
        if cause.reason == "ClusterOperatorsNotUpgradeable"
        for name, reason, message in re.findall(_OPERATOR_IN_A_MESSAGE, cause.message)
    }
    return [(name, condition) for name, condition in {**listed, **given}.items() if condition.status == "False"]


def _complaint(subject: str, message: str, condition: Condition, hop_version: str, command: Command) -> Finding:
    """An operator with several complaints joins their reasons with two colons."""
    fix = "Resolve its cause, and give the condition some minutes to clear. It does not block a z-stream update."
    return Finding(
        subject=subject,
        message=message,
        fix=fix,
        hop=hop_version,
        command=command,
        repeats=tuple(condition.reason.split("::")),
    )


CHECK = Check(check, reads=(inputs.CLUSTER_OPERATORS, inputs.INFRASTRUCTURE))
