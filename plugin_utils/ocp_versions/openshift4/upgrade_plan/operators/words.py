"""Part."""

from ....errors import listing
from ....kubernetes.fields import excerpt
from .records import OperatorPlan, OperatorStep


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
