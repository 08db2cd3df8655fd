"""The warnings about one operator: what may not work out on the way."""

from typing import Iterator, List, Optional

from ....errors import listing
from ....kubernetes.fields import excerpt
from ....versions.releases import dotted
from ...catalog.upgrades import Standing, head, standing
from ...findings import Effect, Finding, manual_step
from ...steps.operator_steps import Family
from .catalog_sources import release_in_tag
from .records import SurveyedOperator

RESOLUTION_FAILS = "OLM then updates no operator in that namespace."


def warnings_about(operator: SurveyedOperator, family: Family) -> Iterator[Finding]:
    yield from _warn_of_another_releases_catalog(operator)
    yield from _warn_of_an_unmirrored_default_catalog(operator)
    yield from _warn_of_missing_channels(operator)
    yield from _warn_of_approvals(operator, family)
    yield from _warn_of_a_dead_end(operator)
    yield from _warn_of_a_lagging_channel(operator)
    yield from _warn_of_dependencies(operator, family)
    yield from _warn_of_deprecations(operator)


def _warning(subject: str, hop: Optional[str], message: str, fix: str) -> Finding:
    return Finding(subject=subject, message=message, fix=fix, hop=hop, effect=Effect.WARNS)


def _warn_of_another_releases_catalog(operator: SurveyedOperator) -> Iterator[Finding]:
    for now in operator.stages[:1]:
        tagged, source = release_in_tag(now.image), excerpt(str(now.source))
        if tagged and tagged != now.release and not now.source.image_template:
            message = (
                f"The CatalogSource {source} has the catalog of {dotted(tagged)}, but the cluster runs "
                f"{now.catalog.release}. The operators' steps assume that it keeps that catalog."
            )
            fix = f"Repoint it, or its Subscriptions, to the catalog of {now.catalog.release}, and plan again."
            yield _warning(source, None, message, fix)


def _warn_of_an_unmirrored_default_catalog(operator: SurveyedOperator) -> Iterator[Finding]:
    for now in operator.stages[:1]:
        if now.is_disconnected and now.source.is_default and not (now.catalog.mirror or now.source.is_ready):
            source = excerpt(str(now.source))
            message = (
                f"The cluster is disconnected, and no mirror rule covers {now.image} of the CatalogSource {source}."
            )
            fix = "Repoint its Subscriptions to the CatalogSource that oc-mirror writes, and plan again."
            yield _warning(source, None, message, fix)


def _warn_of_missing_channels(operator: SurveyedOperator) -> Iterator[Finding]:
    """Warn once of each missing channel that the Subscription cannot leave in time."""
    plan, route = operator.plan, operator.route
    if route is None:
        return
    on_arrival = [plan.channel, *(position.channel for position in route.stage_ends)]
    first_stages = {on_arrival[number]: operator.stages[number] for number in reversed(route.without_channel)}
    for channel, stage in first_stages.items():
        message = (
            f"The catalog of {stage.catalog.release} has no channel {excerpt(channel)}, which {plan.subject} is "
            f"subscribed to when that catalog comes into use. {RESOLUTION_FAILS}"
        )
        offered = excerpt(listing(list(stage.package.channels if stage.package else ())))
        fix = f"As soon as the cluster runs {stage.catalog.release}, change the channel to one of: {offered}."
        yield _warning(plan.subject, stage.catalog.after_hop, message, fix)


def _warn_of_approvals(operator: SurveyedOperator, family: Family) -> Iterator[Finding]:
    """Warn of the InstallPlans that need approval and are not among the plan's steps."""
    plan = operator.plan
    for step in (step for step in plan.steps if step.is_manual and step.installs):
        if not family.moves_in(plan.catalogs.index(step.catalog)):
            message = (
                f"While the cluster runs {step.catalog.release}, an InstallPlan needs approval for "
                f"{excerpt(listing([install.name for install in step.installs]))}, since a Subscription in "
                f"{excerpt(plan.namespace)} has installPlanApproval: Manual."
            )
            yield _warning(plan.subject, step.catalog.after_hop, message, "No hop needs it, so it can wait.")


def _warn_of_a_dead_end(operator: SurveyedOperator) -> Iterator[Finding]:
    plan, route = operator.plan, operator.route
    if not plan.installed:
        message = f"The Subscription of {plan.subject} has installed nothing yet, so it has no steps."
        yield _warning(plan.subject, None, message, "Let it install the operator, and plan again.")
    if route is None or not route.is_stranded:
        return
    stage = operator.stages[len(route.stage_ends) - 1]
    catalog, installed = stage.catalog, route.end.installed
    message = (
        f"{plan.subject} is stranded at {excerpt(installed.name)}: in the catalog of {catalog.release}, there is no "
        "upgrade edge from it toward the head of its channel, or of a later one that is not a preview."
    )
    fix = "Follow the vendor's procedure, which may be to uninstall the operator and install it again."
    if catalog.mirror or stage.is_disconnected:
        message += " By default oc-mirror keeps only the head of each channel, which can cause this."
        fix = (
            f"Mirror the package again, with the minVersion {excerpt(installed.version)} or with all its bundles. "
            "If the original catalog has no edge either, follow the vendor's procedure."
        )
    yield _warning(plan.subject, catalog.after_hop, message, fix)


def _warn_of_a_lagging_channel(operator: SurveyedOperator) -> Iterator[Finding]:
    """A new release's catalog often gets an operator's newest version some days after the old one."""
    route = operator.route
    if route is None or route.is_stranded:
        return
    stage, end = operator.stages[len(route.stage_ends) - 1], route.end
    if stage.package and end.channel in stage.package.channels:
        newest = head(stage.package, stage.package.channels[end.channel])
        if standing(end.installed, newest) is Standing.AHEAD:
            message = excerpt(
                f"In the catalog of {stage.catalog.release}, the channel {end.channel} of {operator.plan.subject} ends "
                f"at {newest.name}, which is behind {end.installed.name}."
            )
            fix = "Keep the channel, and wait for it to catch up. Check that the vendor supports that version there."
            yield _warning(operator.plan.subject, stage.catalog.after_hop, message, fix)


def _warn_of_dependencies(operator: SurveyedOperator, family: Family) -> Iterator[Finding]:
    for missing in operator.missing_dependencies:
        catalog, required = missing.step.catalog, missing.required
        message = (
            f"{excerpt(missing.needed_by)} needs the package {excerpt(required.name)} "
            f"({excerpt(required.version_range)}), which was found in no catalog of the cluster for "
            f"{catalog.release}. Without it, OLM does not take the step."
        )
        fix = "Add a CatalogSource that has it. For a mirror, list it for oc-mirror, which adds no dependencies."
        warning = _warning(operator.plan.subject, catalog.after_hop, message, fix)
        is_waited_for = family.moves_in(operator.plan.catalogs.index(catalog))
        yield warning._replace(remedy=(manual_step(warning, catalog.before_hop),)) if is_waited_for else warning


def _warn_of_deprecations(operator: SurveyedOperator) -> Iterator[Finding]:
    """Warn of a deprecated package, and of such a channel or bundle that the operator stays on in a release."""
    told: List[str] = []
    for stage, end in zip(operator.stages, operator.route.stage_ends if operator.route else ()):
        package = stage.package
        if package is None:
            continue
        notices = {f"package {package.name}": package.deprecation}
        if end.channel in package.channels:
            notices[f"channel {end.channel} of {package.name}"] = package.channels[end.channel].deprecation
        if end.installed.name in package.bundles:
            notices[f"bundle {end.installed.name}"] = package.bundles[end.installed.name].deprecation
        for part, notice in notices.items():
            if notice and part not in told:
                told.append(part)
                message = excerpt(f"The {part} is deprecated in the catalog of {stage.catalog.release}. {notice}")
                fix = "Plan the move that the vendor's notice asks for. A deprecation changes none of OLM's choices."
                yield _warning(operator.plan.subject, stage.catalog.after_hop, message, fix)
