"""A move of a route as an operator's step, and a step in words."""

from ....kubernetes.fields import excerpt
from ...catalog.upgrades import channels_in_order
from .records import Install, OperatorPlan, OperatorStep, Stage
from .search import Move
from .subscriptions import Subscription


def step_of(move: Move, stage: Stage, subscription: Subscription) -> OperatorStep:
    return OperatorStep(
        catalog=stage.catalog,
        channel=move.channel or _channel_that_olm_uses(move, stage),
        changes_channel=move.changes_channel,
        installs=tuple(
            Install(name=bundle.name, version=bundle.version, required_packages=bundle.required_packages)
            for bundle in move.installs
        ),
        is_manual=subscription.is_manual,
    )


def in_words(step: OperatorStep, operator: OperatorPlan) -> str:
    """One sentence, which names only the last of the step's installs."""
    when, channel = f"While the cluster runs {step.catalog.release}", excerpt(step.channel)
    if not step.changes_channel:
        return f"{when}, {_installing(step)} from the channel {channel}."
    if operator.manager:
        change = f"update {excerpt(operator.manager)}, which manages the Subscription, so that it sets the channel"
    else:
        change = "change the Subscription's channel to"
    return f"{when}, {change} {channel}, and {_installing(step)}." if step.installs else f"{when}, {change} {channel}."


def _installing(step: OperatorStep) -> str:
    last = excerpt(step.installs[-1].name)
    return f"approve the InstallPlans up to {last}" if step.is_manual else f"wait for OLM to install {last}"


def _channel_that_olm_uses(move: Move, stage: Stage) -> str:
    """For a Subscription that names none."""
    channels = [stage.package.channels[name] for name in channels_in_order(stage.package)] if stage.package else []
    return next(each.name for each in channels if any(entry.name == move.installs[-1].name for entry in each.entries))
