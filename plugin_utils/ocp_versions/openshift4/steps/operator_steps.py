"""The steps that take operators through each release, and the findings that carry them."""

from enum import Enum
from typing import Iterator, List, Optional, Sequence, Tuple

from ...errors import listing
from ...kubernetes import kinds
from ...kubernetes.fields import excerpt
from ...kubernetes.olm import DETOUR, Subscription
from ...versions.releases import dotted
from ..commands import Command, oc, safe_name, set_field
from ..findings import Action, Due, Effect, Finding, Step, blocks_if, change, wait
from ..operators.catalogs import CatalogInUse, repository_name
from ..operators.records import OperatorPlan, OperatorStep, SurveyedOperator, manager_of
from ..upgrade import Hop
from . import waits

_IF_UNREACHABLE = "While a CatalogSource is unreachable, OLM updates no operator in the namespaces that see it."

_INSTALL_PLANS = "installplans.operators.coreos.com"
_APPROVAL = "spec: {approved: true}"


def what_is_due(
    operator: SurveyedOperator, operators: Sequence[SurveyedOperator], minor_updates: List[Hop]
) -> Iterator[Finding]:
    family = Family(operator, operators)
    yield from _repointings(operator, operators)
    yield from _unsettled(operator, family, minor_updates)
    if operator is family.head:
        yield from (_moves(family, stage) for stage in range(len(operator.stages)) if family.moves_in(stage))


class Family:
    """An operator, and the operators whose Subscriptions it manages."""

    def __init__(self, member: SurveyedOperator, operators: Sequence[SurveyedOperator]) -> None:
        self.head = manager_of(member.subscription, operators) or member
        self.managed = [each for each in operators if manager_of(each.subscription, [self.head])]
        self.members = [self.head, *self.managed]

    def is_needed(self, stage: int) -> bool:
        """Whether the hop that leaves this stage must wait for its steps."""
        return any(each.route and stage in each.route.needed for each in self.members)

    def moves_in(self, stage: int) -> bool:
        """What OLM installs from the same channel is no step before a hop that does not need it."""
        moves = [move for each in self.members for move in each.moves_in(stage)]
        return self.is_needed(stage) or any(move.changes_channel or not move.catalog.before_hop for move in moves)

    def steps_in(self, stage: int, hop: Optional[str]) -> Tuple[Step, ...]:
        """Operators may require each other's versions, so the ranks line up the last steps of all without a manager."""
        own = list(_Sequence(self.head, stage, hop).own_steps())
        first_rank = 1 if self.head.plan.manager else -len(own)
        if own and own[0].action is Action.RUN:
            own[0] = own[0]._replace(due=Due.SUBSCRIPTION)
        moving = [each for each in self.managed if any(move.installs for move in each.moves_in(stage))]
        steps = [*own, *(step for each in moving for step in _Sequence(each, stage, hop).steps_under(self.head))]
        if moving:
            csvs = [each.installed_after(stage) for each in moving]
            command = waits.for_success(self.head.plan.namespace, csvs)
            steps.append(wait(hop, Due.INSTALL, _managed_by(self.head), command))
        return tuple(step._replace(rank=rank) for rank, step in enumerate(steps, first_rank))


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


class Assurance(Enum):
    """What is known of the catalog that is repointed to."""

    SERVES = "the cluster can pull it, and it has every package that is subscribed from it"
    LACKING = "it is not mirrored, or lacks a package"
    UNREADABLE = "it could not be read"
    NOT_REQUESTED = "catalogs were not requested"


def repointing(
    subscription: Subscription,
    catalog: CatalogInUse,
    after_hop: Optional[str],
    before_hop: Optional[str],
    assurance: Assurance,
) -> Iterator[Finding]:
    """A warning with its step, unless nothing has to be repointed."""
    source, image = catalog.repointed, str(catalog.image)
    if source is None:
        return
    if catalog.moves_subscription:
        subject = excerpt(f"{subscription.namespace}/{subscription.package}")
        what, whither, field, value = subject, f"the CatalogSource {excerpt(source.name)}", "source", source.name
        message = f"the Subscription of {subject} must be repointed to {whither}."
        command = set_field(kinds.SUBSCRIPTION, subscription.namespace, subscription.name, field, value)
        is_in_git, has_a_manager = subscription.is_in_git, subscription.manager != ""
    else:
        subject = excerpt(str(source))
        what, whither, field, value = f"the CatalogSource {subject}", image, "image", image
        message = f"{what} must be repointed to {whither}."
        command = set_field(kinds.CATALOG_SOURCE, source.namespace, source.name, field, value)
        is_in_git, has_a_manager = source.is_in_git, source.has_an_owner
    in_git = excerpt(f"spec.{field}: {value}") if is_in_git else ""
    step = change(before_hop, Due.CATALOG, f"Repoint {what} to {whither}", command, in_git)
    if assurance is not Assurance.SERVES:
        summary = f"{step.summary}, once that catalog is known to be there, with every subscribed package"
        may_be_run = assurance is Assurance.NOT_REQUESTED and not has_a_manager
        step = step._replace(action=Action.MANUAL, summary=summary, command=step.command if may_be_run else None)
    elif has_a_manager:
        step = step._replace(action=Action.MANUAL, summary=f"{step.summary}, unless what manages it does that")
    yield Finding(
        subject=subject,
        message=f"On {dotted(catalog.release)}, {message}",
        fix=_fix(catalog, field, after_hop, assurance),
        hop=after_hop,
        effect=Effect.WARNS,
        command=step.command,
        remedy=(step,),
    )


def _fix(catalog: CatalogInUse, field: str, after_hop: Optional[str], assurance: Assurance) -> str:
    if assurance is Assurance.UNREADABLE:
        return f"That catalog could not be read, so first make sure that its image exists. {_IF_UNREACHABLE}"
    fix = f"Set its spec.{field}, but only once the hop is done." if after_hop else f"Set its spec.{field}."
    if catalog.source.name.startswith("cs-") and not catalog.moves_subscription:
        name = f"cs-{repository_name(catalog.image)}-{(catalog.image.tag or '')[:12]}".replace(".", "-")
        fix += f" Or apply oc-mirror's CatalogSource {name}, and name it in each Subscription's spec.source."
    if assurance is Assurance.NOT_REQUESTED:
        fix += f" First make sure that the mirror registry has that catalog. {_IF_UNREACHABLE}"
    return fix


def failure_of(operator: SurveyedOperator, hop: Optional[str]) -> List[Step]:
    """A step for a person, if it has failed."""
    plan, progress = operator.plan, operator.subscription.progress
    if not (progress.csv_failure or progress.failure):
        return []
    kind, name = (kinds.CSV, plan.installed) if progress.csv_failure else (kinds.SUBSCRIPTION, plan.subscription)
    command = oc("describe", kind.resource, safe_name(name), "-n", safe_name(plan.namespace))
    summary = f"{progress.csv_failure or progress.failure} Resolve the cause, or plan again if it has just passed."
    return [Step(hop, Due.INSTALL, Action.MANUAL, summary, command)]


def success_of(operator: SurveyedOperator, csv: str, hop: Optional[str]) -> Step:
    return wait(hop, Due.INSTALL, f"{excerpt(csv)} to succeed", waits.for_success(operator.plan.namespace, [csv]))


def _managed_by(manager: SurveyedOperator) -> str:
    return f"the operators that {manager.plan.subject} manages"


class _Sequence:
    """One operator's steps in one stage. Only in the first can they go by what OLM is doing now."""

    def __init__(self, operator: SurveyedOperator, stage: int, hop: Optional[str]) -> None:
        self._operator, self._plan, self._stage, self._hop = operator, operator.plan, stage, hop
        self._moves = operator.moves_in(stage)
        self._progress = operator.subscription.progress if stage == 0 else None

    def own_steps(self) -> Iterator[Step]:
        installed = self._operator.installed_after(self._stage - 1)
        for move in self._moves:
            is_next = move is self._moves[0]
            if is_next:
                yield from self._prerequisites(move)
            if move.changes_channel:
                yield self._channel_change(move)
            if move.installs:
                installed = move.installs[-1].name
                yield from self._approval(move, is_under_way=is_next and not move.changes_channel)
                yield self._install(installed, f"OLM to install {last_install(move)}")
            yield success_of(self._operator, installed, self._hop)

    def steps_under(self, manager: SurveyedOperator) -> Iterator[Step]:
        """The steps of a managed operator. Its manager may set the channel before OLM has finished the old one."""
        last = self._moves[-1]
        if not manager.moves_in(self._stage):
            yield from self._prerequisites(last._replace(changes_channel=False))
        if last.changes_channel and last.channel != manager.channel_after(self._stage):
            yield self._channel_change(last)
        if last.installs:
            yield from self._approval(last, is_under_way=not manager.moves_in(self._stage))
        yield self._install(self._operator.installed_after(self._stage), _managed_by(manager))

    def _prerequisites(self, move: OperatorStep) -> Iterator[Step]:
        """A change of channel may be just what a Subscription that has failed needs."""
        progress, now = self._progress, self._operator.stages[0]
        if progress is None:
            return
        if now.source.state and not (now.source.is_ready or now.repointed):
            command = waits.for_the_catalog(now.source.namespace, now.source.name)
            yield wait(self._hop, Due.CATALOG, f"the CatalogSource {excerpt(str(now.source))}", command)
        if progress.csv_failure or not move.changes_channel:
            yield from failure_of(self._operator, self._hop)
        elif progress.is_installing:
            yield success_of(self._operator, self._plan.installed, self._hop)

    def _channel_change(self, move: OperatorStep) -> Step:
        plan, channel = self._plan, excerpt(move.channel)
        if plan.manager:
            summary = (
                f"Update {excerpt(plan.manager)}, which manages {plan.subject}, so that it sets the channel {channel}"
            )
            return Step(self._hop, Due.INSTALL, Action.MANUAL, summary)
        subscription, marks = self._operator.subscription, {}
        if subscription.chosen != subscription.channel or any(step.returns_to for step in plan.steps):
            marks[DETOUR] = f"{move.channel}/{move.returns_to}" if move.returns_to else ""
        command = set_field(kinds.SUBSCRIPTION, plan.namespace, plan.subscription, "channel", move.channel, marks)
        setting = f"spec.channel: {channel}"
        if move.returns_to:
            setting += excerpt(f", and the annotation {DETOUR}: {marks[DETOUR]}")
        summary = f"Set the channel of {plan.subject} to {channel}"
        step = change(self._hop, Due.INSTALL, summary, command, setting if subscription.is_in_git else "")
        return step._replace(note=move.reason)

    def _approval(self, move: OperatorStep, is_under_way: bool) -> Iterator[Step]:
        """OLM makes one InstallPlan at a time, each for one version."""
        if not move.is_manual:
            return
        plan, progress = self._plan, self._progress if is_under_way else None
        first, last, name = move.installs[0].name, move.installs[-1].name, ""
        if progress and progress.next_csv and progress.is_approved:
            yield self._install(progress.next_csv, f"OLM to install {excerpt(progress.next_csv)}")
            if progress.next_csv == last:
                return
        elif progress and progress.next_csv == "":
            command = waits.for_the_install_plan(plan.namespace, plan.subscription, first)
            yield wait(self._hop, Due.INSTALL, f"the InstallPlan of {excerpt(first)}", command)
        elif progress:
            name = progress.install_plan
        namespace = ("-n", safe_name(plan.namespace))
        listing = oc("get", _INSTALL_PLANS, *namespace)
        approving = oc("patch", _INSTALL_PLANS, safe_name(name), *namespace, "--type=merge", "-p", _APPROVAL)
        yield Step(
            self._hop,
            Due.INSTALL,
            Action.MANUAL,
            f"Approve each InstallPlan of {plan.subject}, up to that of {excerpt(last)}",
            approving if name else listing,
            note="OLM makes one at a time. See which other operators it would update, and put its name in the command.",
            by_hand=(listing, approving),
        )

    def _install(self, csv: str, what: str) -> Step:
        return wait(
            self._hop, Due.INSTALL, what, waits.for_the_install(self._plan.namespace, self._plan.subscription, csv)
        )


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
