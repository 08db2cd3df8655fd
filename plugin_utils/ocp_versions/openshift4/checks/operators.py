"""Installed operators that allow no later release, by their olm.maxOpenShiftVersion as OLM itself reads it."""

from typing import List, Optional

from ...errors import listing
from ...kubernetes import inputs, kinds
from ...kubernetes.fields import Object, excerpt, name_of, text_at
from ...kubernetes.olm import PROPERTY, REPLACED, UnreadableLimit, is_a_copy, limit_of_csv, missing_originals, phases_in
from ...versions.releases import Numbers, dotted
from ..commands import oc, safe_name
from ..findings import CheckResults, Due, Effect, Finding, Gap, wait
from ..operators.records import SurveyedOperator
from ..operators.search import allows
from ..steps import waits
from ..steps.operator_steps import Family, describe_step, first_change
from ..upgrade import Hop, Upgrade
from .runner import Check

_REASONS = ("IncompatibleOperatorsInstalled",)


def check(upgrade: Upgrade) -> CheckResults:
    cluster, minor_updates = upgrade.cluster, upgrade.minor_updates
    if not minor_updates:
        return
    csvs = cluster.read(inputs.CSVS)
    surveyed = {f"{each.plan.namespace}/{each.plan.installed}": each for each in upgrade.operators or ()}
    for csv in csvs:
        if not is_a_copy(csv):
            yield from _check_installed_version(csv, upgrade, surveyed.get(name_of(csv)))
    for operator in surveyed.values():
        yield from _check_later_versions(operator, minor_updates)
    only_copied = missing_originals(csvs)
    if only_copied:
        yield Gap(
            f"The objects hold only a copy of {excerpt(listing(only_copied))}, so they lack the CSVs of other "
            "namespaces. List ClusterServiceVersions with --all-namespaces."
        )
    if cluster.read(inputs.CLUSTER_EXTENSIONS):
        yield Gap(f"The {PROPERTY} of ClusterExtensions is kept in Secrets, which are never read.")


def _check_installed_version(csv: Object, upgrade: Upgrade, operator: Optional[SurveyedOperator]) -> CheckResults:
    name, minor_updates = excerpt(name_of(csv)), upgrade.minor_updates
    try:
        limit = limit_of_csv(csv)
    except UnreadableLimit as fault:
        hop = minor_updates[0]
        message = f"The {PROPERTY} of {name} is invalid, which blocks a minor version update: {fault}."
        fix = "Upgrade or remove the operator before this hop."
    else:
        blocked = _first_blocked(limit, minor_updates)
        if not (limit and blocked):
            return
        hop, message = blocked, f"{name} allows OpenShift {dotted(limit)} at most."
        fix = f"Upgrade it before this hop, to a version that allows {dotted(hop.enters)}."
    finding = _finding(name_of(csv), hop, message, fix)
    if text_at(csv, "status", "phase") in REPLACED:
        yield _wait_for_replacement(finding, csv, upgrade)
    else:
        yield _add_steps(finding, operator, hop, upgrade) if operator else finding


def _wait_for_replacement(finding: Finding, csv: Object, upgrade: Upgrade) -> Finding:
    """OLM counts its limit until it has removed it, which it does once the successor has succeeded."""
    namespace, name = text_at(csv, "metadata", "namespace"), text_at(csv, "metadata", "name")
    finding = finding._replace(fix="OLM is replacing it. Wait for that, or resolve why its successor has failed.")
    if "Failed" in phases_in(namespace, upgrade.cluster.read(inputs.CSVS)):
        return finding._replace(command=oc("get", kinds.CSV.resource, "-n", safe_name(namespace)))
    removal = wait(finding.hop, Due.INSTALL, f"OLM to remove {excerpt(name)}", waits.for_the_removal(namespace, name))
    return finding._replace(remedy=(removal,))


def _add_steps(finding: Finding, operator: SurveyedOperator, hop: Hop, upgrade: Upgrade) -> Finding:
    """The fix names the channel and version. Only a command that is due now is given, since it may be pasted."""
    plan, route, stage = operator.plan, operator.route, upgrade.minor_updates.index(hop)
    if route is None or not route.stage_ends[stage:]:
        return finding
    if not allows(route.stage_ends[stage].limit, hop.leaves, hop.enters):
        return finding._replace(fix=_advice_for_a_dead_end(operator, hop))
    due = [step for step in plan.steps if step.catalog in plan.catalogs[: stage + 1]]
    last_stage = plan.catalogs.index(due[-1].catalog)
    steps = Family(operator, upgrade.operators or ()).steps_in(last_stage, hop.version)
    fix = " ".join(["Upgrade it before this hop.", *(describe_step(step, plan) for step in due)])
    return finding._replace(fix=fix, command=first_change(steps) if last_stage == 0 else None, remedy=steps)


def _check_later_versions(operator: SurveyedOperator, minor_updates: List[Hop]) -> CheckResults:
    """The limit of a version that OLM will install on the way, where no channel leads past it."""
    route = operator.route
    if route is None or not route.is_stopped:
        return
    hop = minor_updates[len(route.stage_ends) - 1]
    if hop == _first_blocked(operator.subscription.limit, minor_updates):
        return  # the finding about the installed version tells it
    name = f"{operator.plan.namespace}/{route.end.installed.name}"
    message = f"{excerpt(name)}, which OLM installs on the way, does not allow OpenShift {dotted(hop.enters)}."
    finding = _finding(name, hop, message, _advice_for_a_dead_end(operator, hop))
    if operator.subscription.is_manual:
        finding = finding._replace(effect=Effect.WARNS, fix="Do not approve its InstallPlan before this hop.")
    yield finding


def _advice_for_a_dead_end(operator: SurveyedOperator, hop: Hop) -> str:
    cause = f"No channel in the catalog of {dotted(hop.leaves)} leads to a version that allows {dotted(hop.enters)}."
    if operator.stages[0].catalog.mirror:
        return f"{cause} Mirror such a version and those that lead to it, or remove the operator before this hop."
    return f"{cause} Ask its vendor for one, or remove the operator before this hop."


def _first_blocked(limit: Optional[Numbers], minor_updates: List[Hop]) -> Optional[Hop]:
    return next((hop for hop in minor_updates if not allows(limit, hop.leaves, hop.enters)), None)


def _finding(subject: str, hop: Hop, message: str, fix: str) -> Finding:
    return Finding(
        subject=subject,
        message=message,
        fix=fix,
        hop=hop.version,
        effect=Effect.BLOCKS_LATER_HOPS_TOO,
        reasons=_REASONS,
    )


CHECK = Check(check, reads=(inputs.CSVS, inputs.CLUSTER_EXTENSIONS))
