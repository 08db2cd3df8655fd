"""The fleet's plans on the console: a line for each cluster, and then details where there is something to do."""

import textwrap
from collections import Counter
from typing import Dict, List, Tuple

from ...output.layout import MOST_NAMES, columns, first_names, names_for_a_cell, wrapped
from ..upgrade_plan.findings import Effect
from ..upgrade_plan.plan import VERDICTS, UpgradePlan
from ..upgrade_plan.steps import Due
from ..upgrade_plan.waivers import NOT_CHECKED
from . import details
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


def console(outcomes: OutcomeByHost) -> List[str]:
    lines = summary(outcomes)
    for hosts in _alike(outcomes):
        plan = outcomes[hosts[0]].plan
        oc_commands = [outcomes[host].oc_command for host in hosts]
        to_do = details.what_to_do(plan, oc_commands, most_commands=_MOST_COMMANDS, explains_warnings=False)
        if to_do:
            heading = f"{first_names(hosts, MOST_NAMES)}: {details.path_in_words(plan)}"
            lines += ["", *wrapped("", heading), *to_do]
    return [*lines, *details.what_to_mirror([each.plan for each in outcomes.values()]), "", *_fleet_notes(outcomes)]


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
        for note in details.plan_notes(outcome.plan):
            hosts_by_note.setdefault(note, []).append(host)
    lines = []
    for label, text in sorted(hosts_by_note, key=lambda note: details.NOTE_LABELS.index(note[0])):
        hosts = hosts_by_note[label, text]
        lines += wrapped(f"{label}: ", text if len(hosts) == len(outcomes) else f"{text} ({names_for_a_cell(hosts)})")
    return lines
