"""The plan for a person, as lines that survive Ansible's default callback."""

import textwrap
from typing import Dict, List, NamedTuple, Sequence

from ..errors import inert
from ..installer.run import THIS_HOST
from ..rules.releases import Numbers, dotted
from .mirror import MISSING
from .plan import Plan
from .remedies import setting_lines

_WIDTH = 100
_HOSTS_WIDTH = 36
_NAMED_HOSTS = 20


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
    cells += [(dotted(line.hop) or "?", _hosts(names), *line[1:4]) for line, names in folded.items()]
    widths = [max(map(len, column)) for column in zip(*cells)]
    heading, *rows = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

    lines = [_summary(plan), *_wrapped("not checked: ", "; ".join(plan.not_checked) + "."), "", heading]
    for text, (line, names) in zip(rows, folded.items()):
        lines.append(text)
        if line.reason:
            lines += _wrapped("    why: ", line.reason.replace(THIS_HOST, _hosts(names)))
            lines += _wrapped("    fix: ", line.remedy)
            if _hosts(names) != ", ".join(names):
                lines += _wrapped("    on:  ", _first(names, _NAMED_HOSTS))
    missing = [image for (_, image), status in plan.images.items() if status == MISSING]
    if missing:
        lines += ["", "These images are missing:", *dict.fromkeys(missing)]
    if plan.warnings:
        lines += ["", *(text for warning in plan.warnings for text in _wrapped("warning: ", warning))]
    if plan.settings:
        aim = "pin" if plan.ok else "unblock"
        lines += ["", f"To {aim} it, set these under [OSEv3:vars], in place of any host's own:"]
        lines += setting_lines(plan.settings)
    # The callback prints JSON, which would escape double quotes.
    return [inert(line).replace('"', "'") for line in lines]


def verdict(plan: Plan) -> str:
    """For the failing task, since Ansible may be set to hide the table with every other task that succeeds."""
    blocked = [entry for entry in plan.entries if not entry.row.version]
    names, _, row, remedy = blocked[0]
    first = row.reason.replace(THIS_HOST, _hosts(names)) + (f" To fix it, {remedy}." if remedy else "")
    return inert(f"{_summary(plan)} First, {_hosts(names)}: {first}")


def _summary(plan: Plan) -> str:
    hosts = {name for entry in plan.entries for name in entry.names}
    blocked = {name for entry in plan.entries if not entry.row.version for name in entry.names}
    total = f"{len(hosts)} host{'' if len(hosts) == 1 else 's'}"
    state = f"blocked on {len(blocked)} of" if blocked else "ready on"
    return f"This {plan.kind} is {state} {total}."


def _hosts(names: Sequence[str]) -> str:
    options = (_first(names, count) for count in range(min(len(names), _NAMED_HOSTS), 0, -1))
    return next((text for text in options if len(text) <= _HOSTS_WIDTH), _first(names, 1))


def _first(names: Sequence[str], count: int) -> str:
    return ", ".join(names[:count]) + (f" and {len(names) - count} more" if names[count:] else "")


def _wrapped(label: str, text: str) -> List[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )
