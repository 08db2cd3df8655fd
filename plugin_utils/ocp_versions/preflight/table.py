"""The plan for a person, as lines that survive Ansible's default callback."""

from typing import Dict, List, NamedTuple

from ..errors import inert
from ..installer.run import THIS_HOST
from ..output.layout import MOST_NAMES, columns, first_names, for_the_callback, names_for_a_cell, wrapped
from ..registry.presence import MISSING
from ..rules.releases import Numbers, dotted
from .plan import Plan
from .remedies import setting_lines


class _Line(NamedTuple):
    hop: Numbers
    version: str
    decided_by: str
    verdict: str
    reason: str
    remedy: str


def table(plan: Plan) -> List[str]:
    folded: Dict[_Line, List[str]] = {}
    for names, hop, row, remedy in sorted(plan.entries, key=lambda entry: (entry.hop or (), not entry.row.version)):
        if row.version:
            line = _Line(hop or (), row.version.bare, row.decided_by, "ok", "", "")
        else:
            line = _Line(hop or (), "-", "-", "BLOCKED", row.reason, remedy)
        folded.setdefault(line, []).extend(names)

    cells = [("HOP", "HOSTS", "VERSION", "DECIDED BY", "VERDICT")]
    cells += [(dotted(line.hop) or "?", names_for_a_cell(names), *line[1:4]) for line, names in folded.items()]
    heading, *rows = columns(cells)

    lines = [_summary(plan), *wrapped("not checked: ", "; ".join(plan.not_checked) + "."), "", heading]
    for text, (line, names) in zip(rows, folded.items()):
        lines.append(text)
        if line.reason:
            lines += wrapped("    why: ", line.reason.replace(THIS_HOST, names_for_a_cell(names)))
            lines += wrapped("    fix: ", line.remedy)
            if names_for_a_cell(names) != ", ".join(names):
                lines += wrapped("    on:  ", first_names(names, MOST_NAMES))
    missing = [image for (_, image), status in plan.images.items() if status == MISSING]
    if missing:
        lines += ["", "These images are missing:", *dict.fromkeys(missing)]
    if plan.warnings:
        lines += ["", *(text for warning in plan.warnings for text in wrapped("warning: ", warning))]
    if plan.settings:
        aim = "pin" if plan.ok else "unblock"
        lines += ["", f"To {aim} it, set these under [OSEv3:vars], in place of any host's own:"]
        # As comments they can be pasted along with the settings.
        lines += ["# " + text for caution in plan.cautions for text in wrapped("warning: ", caution)]
        lines += setting_lines(plan.settings)
    return for_the_callback(lines)


def verdict(plan: Plan) -> str:
    """For the failing task, since Ansible may be set to hide the table with every other task that succeeds."""
    blocked = [entry for entry in plan.entries if not entry.row.version]
    names, _, row, remedy = blocked[0]
    first = row.reason.replace(THIS_HOST, names_for_a_cell(names)) + (f" To fix it, {remedy}." if remedy else "")
    return inert(f"{_summary(plan)} First, {names_for_a_cell(names)}: {first}")


def _summary(plan: Plan) -> str:
    hosts = {name for entry in plan.entries for name in entry.names}
    blocked = {name for entry in plan.entries if not entry.row.version for name in entry.names}
    total = f"{len(hosts)} host{'' if len(hosts) == 1 else 's'}"
    state = f"blocked on {len(blocked)} of" if blocked else "ready on"
    return f"This {plan.kind} is {state} {total}."
