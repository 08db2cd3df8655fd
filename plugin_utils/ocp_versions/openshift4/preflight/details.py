"""One plan's findings as plain text, under headings that say when each must be dealt with."""

from typing import Dict, List, Sequence, Tuple

from ...kubernetes.fields import excerpt
from ...output.layout import wrapped
from ..upgrade_plan.commands import Command
from ..upgrade_plan.findings import Effect, Finding, told_once
from ..upgrade_plan.operators.steps import summary
from ..upgrade_plan.plan import UpgradePlan
from ..upgrade_plan.steps import Due

NOTE_LABELS = ("warning", "not checked", "skipped")  # in this order

_FIRST, _WARNINGS, _WAIVED = "Before anything else", "Warnings", "Waived"
_FIX = "        fix: "


def path_in_words(plan: UpgradePlan) -> str:
    if not plan.hops:
        return plan.current or "version unknown"
    channels = ", ".join(dict.fromkeys(hop.channel for hop in plan.hops))
    return f"{' -> '.join([str(plan.current), *(hop.version for hop in plan.hops)])} ({channels})"


def what_to_do(
    plan: UpgradePlan, oc_commands: Sequence[Sequence[str]], most_commands: int, explains_warnings: bool
) -> List[str]:
    """`oc_commands` are those of the clusters that share this plan. There are no lines if there is nothing to do."""
    sections: Dict[str, List[str]] = {_FIRST: []}
    for check, finding in sorted(told_once(plan.findings), key=lambda named: _rank(named[1])):
        heading = _heading(plan, finding)
        is_a_warning_about_a_hop = heading == _WARNINGS and finding.hop and len(plan.hops) > 1
        label = f"{check} ({finding.hop})" if is_a_warning_about_a_hop else check
        lines = sections.setdefault(heading, [])
        lines += wrapped(f"    {label}: ", finding.message)
        if heading != _WAIVED and (heading != _WARNINGS or explains_warnings):
            lines += wrapped(_FIX, finding.fix)
            lines += (
                _commands(finding.command, oc_commands, most_commands)
                if finding.command and finding.due is not Due.MIRROR
                else []
            )
    sections["Risks that are accepted or do not apply"] = [
        line
        for hop in plan.hops
        for risk in hop.risks
        for line in wrapped(f"    {hop.version}: ", excerpt(f"{risk.name} {risk.url}"))
    ]
    sections["Operators"] = [line for each in plan.operators if each.steps for line in wrapped("    ", summary(each))]
    return [line for heading, lines in sections.items() if lines for line in (f"  {heading}:", *lines)]


def what_to_mirror(plans: Sequence[UpgradePlan]) -> List[str]:
    commands = {
        finding.command.rendered(): None
        for plan in plans
        for _, finding in plan.findings
        if finding.command and finding.due is Due.MIRROR and finding.effect is not Effect.WAIVED
    }
    return ["", "To mirror, from a host that reaches both registries:", *commands] if commands else []


def notes(plan: UpgradePlan) -> List[Tuple[str, str]]:
    """Each with one of NOTE_LABELS."""
    return [
        *(("warning", warning) for warning in plan.warnings),
        *(("not checked", f"{check}: {gap.why}") for check, gap in plan.gaps),
        *(("skipped", f"{check}: {skipped.why}") for check, skipped in plan.skipped),
    ]


def _rank(finding: Finding) -> Tuple[bool, bool, bool]:
    """Findings of one rank keep the plan's order, which is that of the hops."""
    return not finding.blocks, finding.effect is Effect.WAIVED, finding.effect is not Effect.NODES_PENDING


def _heading(plan: UpgradePlan, finding: Finding) -> str:
    if finding.due is Due.FIRST:
        return _FIRST
    if finding.effect is Effect.WAIVED:
        return _WAIVED
    if not finding.blocks:
        return "To finish the update" if finding.effect is Effect.NODES_PENDING else _WARNINGS
    if plan.has_error and finding == plan.findings[0][1]:
        return "No plan could be made"
    if finding.hop in [hop.version for hop in plan.hops[1:]]:
        return f"Before the later hop to {finding.hop}"
    return "Resolve first" if plan.target and not plan.hops else "Cannot start"


def _commands(command: Command, oc_commands: Sequence[Sequence[str]], most: int) -> List[str]:
    lines = list(dict.fromkeys(map(command.rendered, oc_commands)))
    if len(lines) > most:
        lines[most:] = [f"# and {len(lines) - most} more, which ocp_report_text lists"]
    return [" " * len(_FIX) + line for line in lines]
