"""The steps that take an operator, and those that it manages, through one release."""

from typing import Iterator, List, Optional, Sequence, Tuple

from ....kubernetes import kinds
from ....kubernetes.fields import excerpt
from ....kubernetes.olm import DETOUR
from ...commands import oc, safe_name, set_field
from ...findings import Action, Due, Step, change, wait
from .. import waits
from .records import OperatorStep, SurveyedOperator, manager_of
from .words import last_install

_INSTALL_PLANS = "installplans.operators.coreos.com"
_APPROVAL = "spec: {approved: true}"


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
