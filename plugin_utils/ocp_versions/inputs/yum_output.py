"""The packages that yum, dnf and rpm print over several lines, each put back on one."""

import re
from typing import Dict, List

from ..versions.grammar import RPM_ARCH, package_of

# A cell of `yum list` that overflows its column ends the line. The row goes on below, indented to its next column.
_START_OF_A_ROW = rf" *\S+{RPM_ARCH}(?:\s|$)"
_INDENT_OF_ITS_REST = " " * 8
_FIELD = r"(Name|Version|Release) +: (\S+)"  # as `yum info` and `rpm -qi` print them, in this order


def one_package_a_line(text: str) -> List[str]:
    """The text's lines. Those that are no part of such a package stay as they are."""
    lines = text.splitlines()
    return _join_fields(_join_rows(lines)) if " " in text else lines


def _join_rows(lines: List[str]) -> List[str]:
    rows: List[List[str]] = []
    is_in_a_row = False
    for line in lines:
        starts_a_row = bool(re.match(_START_OF_A_ROW, line))
        if is_in_a_row and not starts_a_row and line.startswith(_INDENT_OF_ITS_REST):
            rows[-1].append(line.strip())
        else:
            rows.append([line])
            is_in_a_row = starts_a_row
    return [" ".join(row) for row in rows]


def _join_fields(lines: List[str]) -> List[str]:
    """The `Release` line of each OpenShift package becomes the RPM's whole name."""
    joined = []
    fields: Dict[str, str] = {}
    for line in lines:
        field = re.match(_FIELD, line)
        if field:
            fields[field[1]] = field[2]
        rpm = ""
        if field and field[1] == "Release":
            rpm = "-".join(fields.pop(name, "") for name in ("Name", "Version", "Release"))
        joined.append(rpm if package_of(rpm) else line)
    return joined
