"""The fleet's plans as text: a line for each cluster, and then its steps and warnings if there is something to do.

The steps that every update has are left to the runbook.
"""

import textwrap
from collections import Counter
from functools import partial
from itertools import groupby
from typing import Callable, Dict, List, Optional, Sequence, Tuple

from ...kubernetes.fields import excerpt
from ...output.layout import MOST_NAMES, columns, first_names, names_for_a_cell, wrapped
from ..commands import Command
from ..findings import NOT_CHECKED, Action, Due, Effect, Finding, Step, manual_step, told_once
from ..upgrade_plan.plan import VERDICTS, UpgradePlan
from .planning import Outcome, OutcomeByHost

_HEADING = ("CLUSTER", "FROM", "VIA", "TO", "VERDICT", "FIRST CAUSE")
_CAUSE_WIDTH = 70
_MOST_COMMANDS = 5  # for one finding that many clusters share
_STATES = {
    "error": "not planned because of an error",
    "blocked": "blocked",
    "updating": "updating",
    "blocked_later": "blocked at a later hop",
    "incomplete": "not fully checked",
    "nodes_pending": "waiting for nodes to update",
    "up_to_date": "up to date",
    "ready": "ready",
}

NOTE_LABELS = ("warning", "not checked", "skipped")  # in this order

# The console's notes tell of the first two.
_NOT_SHOWN = (Due.LIVE, Due.GAP, Due.CHANNEL, Due.PAUSE)
_Commands = Callable[[Optional[Command]], List[str]]  # it gives a command's lines, for each of the clusters
_FIX = "        fix: "


def console(outcomes: OutcomeByHost) -> List[str]:
    lines = summary(outcomes)
    for hosts in _alike(outcomes):
        plan = outcomes[hosts[0]].plan
        oc_commands = [outcomes[host].oc_command for host in hosts]
        to_do = what_to_do(plan, oc_commands, most_commands=_MOST_COMMANDS, explains_warnings=False)
        if to_do:
            heading = f"{first_names(hosts, MOST_NAMES)}: {path_in_words(plan)}"
            lines += ["", *wrapped("", heading), *to_do]
    return [*lines, *what_to_mirror([each.plan for each in outcomes.values()]), "", *_fleet_notes(outcomes)]


def summary(outcomes: OutcomeByHost) -> List[str]:
    rows = [_row(host, outcomes[host].plan) for host in worst_first(outcomes)]
    return [verdict(outcomes), "", *columns([_HEADING, *rows])]


def worst_first(outcomes: OutcomeByHost) -> List[str]:
    return sorted(outcomes, key=lambda host: VERDICTS.index(outcomes[host].plan.verdict))


def verdict(outcomes: OutcomeByHost) -> str:
    """One line, which says ready only of clusters on which every check ran."""
    plans = [outcomes[host].plan for host in worst_first(outcomes)]
    if len(plans) == 1:
        words = f"The cluster is {_STATES[plans[0].state]}."
    else:
        states = Counter(_STATES[plan.state] for plan in plans)
        words = f"{len(plans)} clusters: {', '.join(f'{count} {state}' for state, count in states.items())}."
    gaps = Counter(check for plan in plans for check in dict(plan.gaps))
    names = [check if count == len(plans) else f"{check} (on {count})" for check, count in gaps.items()]
    return f"{words} Not checked: {', '.join(names)}." if names else words


def why_it_fails(outcome: Outcome) -> str:
    plan = outcome.plan
    cause = _first_cause(plan) or f"Its verdict is {plan.verdict}, which is in ocp_fail_on."
    if plan.verdict == "incomplete":
        check, gap = plan.gaps[0]
        cause = f"{gap.why} To go on without this check, add {check}:{NOT_CHECKED} to ocp_waive."
    return f"{verdict({'': outcome})} {cause}"


def _first_cause(plan: UpgradePlan) -> str:
    """What most needs attention. It is empty if nothing does."""
    findings = [step.cause[1] for step in plan.steps if step.cause]
    causes = [
        *(finding.message for finding in findings if finding.blocks or finding.due is Due.STALL),
        *(finding.message for finding in findings if finding.due is Due.FIRST),
        *(gap.why for _, gap in plan.gaps),
        *(finding.message for finding in findings if finding.effect is Effect.NODES_PENDING),
    ]
    return next(iter(causes), "")


def _row(host: str, plan: UpgradePlan) -> Tuple[str, ...]:
    via = ", ".join(hop.version for hop in plan.hops[:-1])
    cause = textwrap.shorten(_first_cause(plan), _CAUSE_WIDTH, placeholder="...")
    return (host, plan.current or "?", via or "-", plan.target or plan.running_hop or "?", plan.state, cause or "-")


def _alike(outcomes: OutcomeByHost) -> List[List[str]]:
    """Clusters with the same hops, findings and steps share their details."""
    groups: Dict[object, List[str]] = {}
    for host in worst_first(outcomes):
        plan = outcomes[host].plan
        key = (plan.verdict, plan.current, tuple(plan.hops), tuple(plan.findings), tuple(plan.steps))
        groups.setdefault(key, []).append(host)
    return list(groups.values())


def _fleet_notes(outcomes: OutcomeByHost) -> List[str]:
    """Each warning, gap and skipped rule once, with the clusters that it is about."""
    hosts_by_note: Dict[Tuple[str, str], List[str]] = {}
    for host, outcome in outcomes.items():
        for note in plan_notes(outcome.plan):
            hosts_by_note.setdefault(note, []).append(host)
    lines = []
    for label, text in sorted(hosts_by_note, key=lambda note: NOTE_LABELS.index(note[0])):
        hosts = hosts_by_note[label, text]
        lines += wrapped(f"{label}: ", text if len(hosts) == len(outcomes) else f"{text} ({names_for_a_cell(hosts)})")
    return lines


def path_in_words(plan: UpgradePlan) -> str:
    if not plan.hops:
        return " -> ".join(filter(None, [plan.current or "version unknown", plan.running_hop]))
    channels = ", ".join(dict.fromkeys(hop.channel for hop in plan.hops))
    return f"{' -> '.join([str(plan.current), *(hop.version for hop in plan.hops)])} ({channels})"


def what_to_do(
    plan: UpgradePlan, oc_commands: Sequence[Sequence[str]], most_commands: int, explains_warnings: bool
) -> List[str]:
    """`oc_commands` are those of the clusters that share this plan. There are no lines if there is nothing to do."""
    commands = partial(_command_lines, oc_commands=oc_commands, most=most_commands)
    sections: Dict[str, List[str]] = {}
    for heading, group in groupby(_steps_to_show(plan), key=partial(_heading, plan)):
        lines, steps = sections.setdefault(heading, []), list(group)
        for check, finding in told_once([step.cause for step in steps if step.cause]):
            for name, each in [(check, finding), *_resolved_with(finding, plan)]:
                lines += wrapped(f"    {name}: ", each.message)
            lines += _remedy_lines(finding, plan, commands)
        for step in (step for step in steps if step.cause is None):
            lines += _step_lines(step, f"    {step.action.value}: ", plan, commands)
    for check, finding in told_once(plan.findings_without_steps):
        lines = sections.setdefault("Waived" if finding.effect is Effect.WAIVED else "Warnings", [])
        label = f"{check} ({finding.hop})" if finding.hop and len(plan.hops) > 1 else check
        lines += wrapped(f"    {label}: ", finding.message)
        if explains_warnings and finding.effect is not Effect.WAIVED:
            lines += _fix_lines(finding, commands)
    sections["Risks that are accepted or do not apply"] = [
        line
        for hop in plan.hops
        for risk in hop.risks
        for line in wrapped(f"    {hop.version}: ", excerpt(f"{risk.name} {risk.url}"))
    ]
    return [line for heading, lines in sections.items() if lines for line in (f"  {heading}:", *lines)]


def what_to_mirror(plans: Sequence[UpgradePlan]) -> List[str]:
    commands = {
        finding.command.rendered(): None
        for plan in plans
        for _, finding in plan.findings
        if finding.command and not finding.command.acts_on_the_cluster and finding.effect is not Effect.WAIVED
    }
    return ["", "To mirror, from a host that reaches both registries:", *commands] if commands else []


def plan_notes(plan: UpgradePlan) -> List[Tuple[str, str]]:
    """A plan's warnings, gaps and skipped rules, each with one of NOTE_LABELS."""
    return [
        *(("warning", warning) for warning in plan.warnings),
        *(("not checked", f"{check}: {gap.why}") for check, gap in plan.gaps),
        *(("skipped", f"{check}: {skipped.why}") for check, skipped in plan.skipped),
    ]


def _steps_to_show(plan: UpgradePlan) -> List[Step]:
    """The steps that resolve a finding, each finding once, and any others before the next hop's start."""
    shown, causes, has_started = [], set(), False
    for step in plan.steps:
        has_started = has_started or (step.due is Due.UPDATE and bool(plan.hops))
        if step.cause is None:
            is_shown = not has_started and step.due not in _NOT_SHOWN
        else:
            is_quiet = step.cause[1].effect is Effect.ONLY_HAS_STEPS and step.action is Action.WAIT
            is_shown = step.cause not in causes and not is_quiet
        if is_shown:
            shown.append(step)
            causes.add(step.cause)
    return shown


def _heading(plan: UpgradePlan, step: Step) -> str:
    if step.due is Due.FIRST:
        return "Before anything else"
    if plan.has_error:
        return "No plan could be made"
    if step.hop and step.hop == plan.running_hop:
        return f"To finish the update to {step.hop}"
    if not plan.hops and plan.verdict == "blocked":
        return "Resolve first" if plan.target else "Cannot start"
    if not plan.hops:
        return "To finish the update"
    if step.hop == plan.hops[0].version:
        return "Cannot start" if plan.verdict == "blocked" else "Before the next hop"
    return f"Before the later hop to {step.hop}" if step.hop else "After the last hop"


def _resolved_with(finding: Finding, plan: UpgradePlan) -> List[Tuple[str, Finding]]:
    """The other findings that block, and that the same steps resolve."""
    alike = [(check, each) for check, each in plan.findings if finding.remedy and each.remedy == finding.remedy]
    return [(check, each) for check, each in alike if each.blocks and each != finding]


def _remedy_lines(finding: Finding, plan: UpgradePlan, commands: _Commands) -> List[str]:
    """A finding's steps, unless they only wait or repeat its fix. No command is given that must follow a wait."""
    lines: List[str] = []
    has_waited = False
    for step in finding.remedy:
        if step.action is Action.WAIT:
            has_waited = True
        elif step != manual_step(finding, step.hop):
            lines += _step_lines(step._replace(command=None) if has_waited else step, _FIX, plan, commands)
    return lines or _fix_lines(finding, commands)


def _step_lines(step: Step, label: str, plan: UpgradePlan, commands: _Commands) -> List[str]:
    """Only a command that is due before the next hop is given, since it may be pasted."""
    is_due = step.hop == plan.steps[0].hop and step.action is not Action.WAIT
    return [*wrapped(label, step.sentence), *commands(step.command if is_due else None)]


def _fix_lines(finding: Finding, commands: _Commands) -> List[str]:
    """The commands that mirror images are listed once for the fleet."""
    is_its_own = finding.command and finding.command.acts_on_the_cluster
    return [*wrapped(_FIX, finding.fix), *commands(finding.command if is_its_own else None)]


def _command_lines(command: Optional[Command], oc_commands: Sequence[Sequence[str]], most: int) -> List[str]:
    lines = list(dict.fromkeys(map(command.rendered, oc_commands))) if command else []
    if len(lines) > most:
        lines[most:] = [f"# and {len(lines) - most} more, which ocp_report_text lists"]
    return [" " * len(_FIX) + line for line in lines]
