"""What must be done for an operator on the way, as findings that carry their steps."""

from typing import Iterator, List, Optional, Sequence

from ....kubernetes.fields import excerpt
from ...commands import Command
from ...findings import Action, Due, Effect, Finding, Step, blocks_if
from ...upgrade import Hop
from .catalog_sources import CatalogInUse
from .records import SurveyedOperator
from .repointing import Assurance, repointing
from .sequence import Family, failure_of, success_of
from .words import describe_step


def what_is_due(
    operator: SurveyedOperator, operators: Sequence[SurveyedOperator], minor_updates: List[Hop]
) -> Iterator[Finding]:
    family = Family(operator, operators)
    yield from _repointings(operator, operators)
    yield from _unsettled(operator, family, minor_updates)
    if operator is family.head:
        yield from (_moves(family, stage) for stage in range(len(operator.stages)) if family.moves_in(stage))


def _moves(family: Family, stage: int) -> Finding:
    """It stands at the hop that it must precede, or in the target at the hop that it follows."""
    operator = next(each for each in family.members if each.moves_in(stage))
    plan, moves = operator.plan, operator.moves_in(stage)
    catalog = moves[0].catalog
    when = "before this hop" if catalog.before_hop else f"in {catalog.release}"
    changes = [excerpt(move.channel) for move in moves if move.changes_channel]
    if changes:
        message = f"{plan.subject} must move to the channel {', and then to '.join(changes)} {when}."
        message = " ".join([message, *dict.fromkeys(move.reason for move in moves if move.reason)])
    else:
        message = f"{plan.subject} must be updated to {excerpt(operator.installed_after(stage))} {when}."
    needs_approval = any(move.is_manual and move.installs for move in moves)
    if needs_approval:
        message += f" An InstallPlan needs approval, since {excerpt(plan.namespace)} has a Manual Subscription."
    is_unasked = not (changes or needs_approval or catalog.before_hop)
    steps = family.steps_in(stage, catalog.before_hop)
    return Finding(
        subject=family.head.plan.subject,
        message=message,
        fix=" ".join(describe_step(move, plan) for move in moves),
        hop=catalog.before_hop or catalog.after_hop,
        effect=Effect.ONLY_HAS_STEPS if is_unasked else blocks_if(family.is_needed(stage)),
        command=first_change(steps),
        remedy=steps,
    )


def first_change(steps: Sequence[Step]) -> Optional[Command]:
    return next((step.command for step in steps if step.action is Action.RUN), None)


def _unsettled(operator: SurveyedOperator, family: Family, minor_updates: List[Hop]) -> Iterator[Finding]:
    """An operator that is failing or still installing, unless its steps in the running release deal with that."""
    progress = operator.subscription.progress
    if family.moves_in(0) and operator.moves_in(0):
        return
    needing = _hop_that_needs(operator, minor_updates)
    hop = needing or next((each.version for each in minor_updates), None)
    failure = failure_of(operator, hop)
    if failure and needing:
        yield Finding(
            subject=operator.plan.subject,
            message=f"{operator.plan.subject} is failing, and has to follow this hop.",
            fix=failure[0].summary,
            hop=hop,
            due=Due.INSTALL,  # a neighbor's change of channel may be all that it needs
            command=failure[0].command,
        )
    elif progress.is_installing:
        yield Finding(
            subject=operator.plan.subject,
            message=f"OLM is still installing {excerpt(operator.plan.installed)}.",
            fix="Wait for it to succeed, or resolve what its status reports.",
            hop=hop,
            effect=blocks_if(needing),
            remedy=(success_of(operator, operator.plan.installed, hop),),
        )


def _hop_that_needs(operator: SurveyedOperator, minor_updates: List[Hop]) -> Optional[str]:
    """The first that leads to the operator's limit or to an update of it, or that would interrupt one."""
    subscription = operator.subscription
    for stage, hop in enumerate(minor_updates):
        is_at_its_limit = subscription.limit is not None and subscription.limit <= hop.enters
        if is_at_its_limit or operator.moves_in(stage + 1) or subscription.progress.is_replacing:
            return hop.version
    return None


def _repointings(operator: SurveyedOperator, operators: Sequence[SurveyedOperator]) -> Iterator[Finding]:
    everyones = [stage for other in operators for stage in other.stages]
    for stage in (stage for stage in operator.stages if stage.repointed):
        catalog = CatalogInUse(stage.release, stage.image, stage.source, stage.repointed)
        sharing = [each for each in everyones if (each.source, each.release) == (stage.source, stage.release)]
        affected = [stage] if catalog.moves_subscription else sharing
        assurance = Assurance.UNREADABLE if stage.unread else Assurance.LACKING
        if all(each.package and not each.is_unmirrored for each in affected):
            assurance = Assurance.SERVES
        hops = stage.catalog.after_hop, stage.catalog.before_hop
        yield from repointing(operator.subscription, catalog, *hops, assurance)
