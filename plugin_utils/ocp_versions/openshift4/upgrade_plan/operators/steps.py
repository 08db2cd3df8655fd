"""A move of a route as an operator's step, and a step in words."""

from typing import Sequence

from ....kubernetes.fields import excerpt
from ....kubernetes.olm import Subscription
from ....versions.releases import dotted
from ...catalog.upgrades import channels_in_order
from .dependencies import Needed
from .records import Install, OperatorStep, Stage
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


def _channel_that_olm_uses(move: Move, stage: Stage) -> str:
    """The channel that OLM follows for a Subscription that names none."""
    channels = [stage.package.channels[name] for name in channels_in_order(stage.package)] if stage.package else []
    return next(each.name for each in channels if any(entry.name == move.installs[-1].name for entry in each.entries))
