"""A move of a route as an operator's step, and a step in words."""

from typing import Sequence

from ....errors import listing
from ....kubernetes.fields import excerpt
from ....kubernetes.olm import Subscription
from ....versions.releases import dotted
from ...catalog.upgrades import channels_in_order
from .dependencies import Needed
from .records import Install, OperatorPlan, OperatorStep, Stage
from .search import Cause, Move, OperatorRoute, family_of


def step_of(
    move: Move, route: OperatorRoute, stages: Sequence[Stage], subscription: Subscription, needed: Needed
) -> OperatorStep:
    stage, goal = stages[move.stage], route.end.channel
    is_a_detour = move.channel != goal if goal == subscription.chosen else family_of(move.channel) != family_of(goal)
    return OperatorStep(
        catalog=stage.catalog,
        channel=move.channel or _channel_that_olm_uses(move, stage),
        changes_channel=move.changes_channel,
        installs=tuple(Install(name=bundle.name, version=bundle.version) for bundle in move.installs),
        adds=tuple(dict.fromkeys(package for package, _ in needed.added)),
        reason=_reason(move, stages, subscription) if move.changes_channel else "",
        returns_to=goal if is_a_detour else "",
        is_manual=subscription.is_manual,
    )


def _reason(move: Move, stages: Sequence[Stage], subscription: Subscription) -> str:
    if move.avoids is None:
        if subscription.manager:
            return f"It follows {excerpt(subscription.manager)}."
        return f"That leads back to the chosen channel, {excerpt(subscription.chosen)}, or to one of its family."
    cause, stage, position = move.avoids.cause, stages[move.avoids.stage], move.avoids.position
    channel = f"channel {excerpt(position.channel)}" if position.channel else "channel that OLM follows"
    installed = excerpt(position.installed.name)
    if cause is Cause.NO_CHANNEL:
        return f"The catalog of {stage.catalog.release} has no {channel}."
    if cause is Cause.LIMIT and stage.next_release:
        return f"The {channel} ends at {installed}, which does not allow OpenShift {dotted(stage.next_release)}."
    return f"In the catalog of {stage.catalog.release}, the {channel} has no upgrade edge from {installed}."


def describe_step(step: OperatorStep, operator: OperatorPlan) -> str:
    """One sentence, which names only the last of the step's installs."""
    when, channel = f"While the cluster runs {step.catalog.release}", excerpt(step.channel)
    if not step.changes_channel:
        return f"{when}, stay on the channel {channel}, and {_installing(step)}."
    if operator.manager:
        change = f"update {excerpt(operator.manager)}, which manages the Subscription, so that it sets the channel"
    elif operator.is_in_git:
        change = "set the Subscription's spec.channel in Git to"
    else:
        change = "change the Subscription's channel to"
    return f"{when}, {change} {channel}, and {_installing(step)}." if step.installs else f"{when}, {change} {channel}."


def last_install(step: OperatorStep) -> str:
    """In words, with the packages that come with it."""
    return excerpt(step.installs[-1].name + (f", which needs {listing(step.adds)}" if step.adds else ""))


def _installing(step: OperatorStep) -> str:
    last = last_install(step)
    return f"approve the InstallPlans up to {last}" if step.is_manual else f"wait for OLM to install {last}"


def _channel_that_olm_uses(move: Move, stage: Stage) -> str:
    """The channel that OLM follows for a Subscription that names none."""
    channels = [stage.package.channels[name] for name in channels_in_order(stage.package)] if stage.package else []
    return next(each.name for each in channels if any(entry.name == move.installs[-1].name for entry in each.entries))
