"""The keyword `waive`: findings that are not to block, and checks whose gaps are accepted."""

import re
from fnmatch import fnmatchcase
from typing import List, NamedTuple

from ...arguments import items
from ...errors import OcpError, quote
from ..findings import NOT_CHECKED, Finding
from .checks import CHECKS


class Waiver(NamedTuple):
    """Both parts are globs, but only the very word NOT_CHECKED stands for gaps."""

    check: str
    subject: str

    def __str__(self) -> str:
        return f"{self.check}:{self.subject}"

    def covers(self, check: str, finding: Finding) -> bool:
        is_for_findings = self.subject != NOT_CHECKED
        return is_for_findings and fnmatchcase(check, self.check) and fnmatchcase(finding.subject, self.subject)

    def covers_gaps_of(self, check: str) -> bool:
        return self.subject == NOT_CHECKED and fnmatchcase(check, self.check)


def read_waivers(value: object) -> List[Waiver]:
    if isinstance(value, str):
        value = re.sub(r" *: *", ":", value)  # otherwise the space would start another entry
    entries = [_entry_text(entry) for entry in items("waive", value)]
    if "*" in entries and len(entries) > 1:
        raise OcpError(
            "waive has a * of its own beside other entries, which would waive every check. Write CHECK:* for one check."
        )
    return list(map(_read_waiver, entries))


def _entry_text(entry: object) -> str:
    """YAML makes a dictionary of `- health: dns`."""
    if isinstance(entry, dict) and len(entry) == 1:
        ((check, subject),) = entry.items()
        return f"{check}:{subject if isinstance(subject, str) else ''}"
    return str(entry).strip()


def _read_waiver(entry: str) -> Waiver:
    check, colon, subject = (part.strip() for part in entry.partition(":"))
    if not any(fnmatchcase(name, check.lower()) for name in CHECKS):
        raise OcpError(f"waive has {quote(entry)}, but there is no such check. Use {', '.join(CHECKS)}.")
    if colon and not subject:
        raise OcpError(f"waive has {quote(entry)}, with no subject after the colon. Write CHECK:SUBJECT, or CHECK.")
    if re.fullmatch(r"(?i)not[-_ ]checked", subject):
        subject = NOT_CHECKED
    return Waiver(check=check.lower(), subject=subject or "*")
