"""The plan as a table for a person, and as JSON. Users store format 1, so a change of meaning needs a new number."""

import json
from typing import Dict, List, NamedTuple

from ...errors import inert
from ...output.layout import MOST_NAMES, columns, first_names, names_for_a_cell, wrapped
from ...registry.client import MISSING
from ...versions.releases import Numbers, dotted
from ..installer.run import THIS_HOST
from .plan import HostResult, Plan
from .remedies import setting_lines

FORMAT = 1

_NONE = "-"


def report(plan: Plan) -> str:
    hosts: Dict[str, List[Dict[str, object]]] = {}
    for names, hop, row, remedy, _ in plan.entries:
        line: Dict[str, object] = {
            "hop": dotted(hop) if hop else None,
            "version": row.version.bare if row.version else None,
            "image_tag": row.image_tag,
            "rpm_check": row.rpm_check,
            "ok": row.version is not None,
        }
        reason = f"{row.reason} To fix it, {remedy}." if remedy else row.reason
        for name in names:
            hosts.setdefault(name, []).append({**line, "reason": reason.replace(THIS_HOST, name)})
    document = {
        "format": FORMAT,
        "ok": plan.ok,
        "playbooks": plan.playbooks,
        "settings": plan.settings,
        "hosts": hosts,
        "images": [
            {"image": image, "hop": dotted(hop), "status": status} for (hop, image), status in plan.images.items()
        ],
        "warnings": [*plan.warnings, *plan.cautions],
        "not_checked": [f"Preflight did not check {gap}." for gap in plan.not_checked],
    }
    return json.dumps(document, indent=2) + "\n"


class _Line(NamedTuple):
    """Hosts whose lines are equal share one."""

    hop: Numbers
    runs_now: str
    version: str
    image_tag: str  # only where it is not the version's own
    decided_by: str
    reason: str  # only where it is blocked
    remedy: str


def table(plan: Plan, names_every_host: bool = False) -> List[str]:
    caveat = " What was not checked is listed below." if plan.ok else ""
    lines = [_summary(plan) + caveat, *("playbook: " + path for path in plan.playbooks)]
    if plan.new_etcd:
        names = first_names(plan.new_etcd, len(plan.new_etcd) if names_every_host else MOST_NAMES)
        lines += wrapped(
            "new etcd: ", f"{names}. No host gets a version of OpenShift, so only a blocked one has a row."
        )
    if plan.entries:
        lines += ["", *_rows(plan, names_every_host)]
    missing = [image for (_, image), status in plan.images.items() if status == MISSING]
    if missing:
        lines += ["", "These images are missing:", *dict.fromkeys(missing)]
    if plan.warnings:
        lines += ["", *(text for warning in plan.warnings for text in wrapped("warning: ", warning))]
    lines += ["", *wrapped("not checked: ", "; ".join(plan.not_checked) + ".")]
    if plan.settings:
        aim = "pin" if plan.ok else "unblock"
        lines += ["", f"To {aim} it, set these under [OSEv3:vars], in place of any host's own:"]
        # As comments they can be pasted along with the settings.
        lines += ["# " + text for caution in plan.cautions for text in wrapped("warning: ", caution)]
        lines += setting_lines(plan.settings)
    return lines


def verdict(plan: Plan) -> str:
    """For the failing task, since Ansible may be set to hide the table with every other task that succeeds."""
    first = plan.blocked[0]
    names = names_for_a_cell(first.names)
    fix = f" To fix it, {first.remedy}." if first.remedy else ""
    return inert(f"{_summary(plan)} First, {names}: {first.row.reason.replace(THIS_HOST, names)}{fix}")


def _rows(plan: Plan, names_every_host: bool) -> List[str]:
    folded: Dict[_Line, List[str]] = {}
    for entry in sorted(plan.entries, key=lambda entry: (entry.hop or (), not entry.row.version)):
        folded.setdefault(_line_of(entry), []).extend(entry.names)

    shows_tags = any(line.image_tag != _NONE for line in folded)
    cells = [["HOP", "HOSTS", "RUNS NOW", "VERSION", *(["IMAGE TAG"] if shows_tags else []), "DECIDED BY", "VERDICT"]]
    for line, names in folded.items():
        versions = [line.runs_now, line.version, *([line.image_tag] if shows_tags else [])]
        state = "BLOCKED" if line.reason else "ok"
        cells.append([dotted(line.hop) or "?", names_for_a_cell(names), *versions, line.decided_by, state])
    heading, *rows = columns(cells)

    lines = [heading]
    for text, (line, names) in zip(rows, folded.items()):
        lines.append(text)
        lines += wrapped("    why: ", line.reason.replace(THIS_HOST, names_for_a_cell(names)))
        lines += wrapped("    fix: ", line.remedy)
        is_cut_short = names_for_a_cell(names) != ", ".join(names)
        if is_cut_short and (line.reason or names_every_host):
            lines += wrapped("    on:  ", first_names(names, len(names) if names_every_host else MOST_NAMES))
    return lines


def _line_of(entry: HostResult) -> _Line:
    row, hop = entry.row, entry.hop or ()
    runs_now = entry.runs_now.bare if entry.runs_now else _NONE
    if row.version is None:
        return _Line(hop, runs_now, _NONE, _NONE, _NONE, row.reason, entry.remedy)
    image_tag = _NONE if row.image_tag in (None, "v" + row.version.bare) else str(row.image_tag)
    return _Line(hop, runs_now, row.version.bare, image_tag, row.decided_by, "", "")


def _summary(plan: Plan) -> str:
    hosts = {name for entry in plan.entries for name in entry.names}.union(plan.new_etcd)
    blocked = {name for entry in plan.blocked for name in entry.names}
    total = f"{len(hosts)} host{'' if len(hosts) == 1 else 's'}"
    state = f"blocked on {len(blocked)} of" if blocked else "ready on"
    return f"This {plan.kind} is {state} {total}."
