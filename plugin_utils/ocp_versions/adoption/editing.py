"""Small edits to a role's YAML, made on the text so that every other byte stays."""

import re
import textwrap
from typing import Match, NamedTuple, Optional, Union

ANY = "…"  # in a fragment, stands for any text within the line


class Replace(NamedTuple):
    """Each `old` becomes `new`; with `after`, only the next one in the same paragraph as that text."""

    file: str
    task: str
    old: str
    new: str
    after: str = ""
    optional: bool = False

    def apply(self, text: str) -> Optional[str]:
        context = rf"{_pattern(self.after)}(?:(?!\n\n)[\s\S])*?" if self.after else ""

        def replacement(match: Match[str]) -> str:
            line = text[text.rfind("\n", 0, match.end(1)) + 1 :]
            return match.group(1) + self.new.replace("\n", "\n" + _indentation(line))

        edited, count = re.subn(f"({context}){_pattern(self.old)}", replacement, text)
        return edited if count or self.optional else None


class Insert(NamedTuple):
    """`new` goes above the task that holds `before`, and above that task's comments; with no `before`, at the end."""

    file: str
    task: str
    before: str
    new: str

    def apply(self, text: str) -> Optional[str]:
        if not self.before:
            return (text if text.endswith("\n") else text + "\n") + self.new
        lines = text.splitlines(keepends=True)
        found = [number for number, line in enumerate(lines) if re.search(_pattern(self.before), line)]
        if len(found) != 1:
            return None
        start = found[0]
        while start and not lines[start].lstrip().startswith(("- ", "#")):
            start -= 1
        while start and lines[start - 1].lstrip().startswith("#"):
            start -= 1
        lines.insert(start, textwrap.indent(self.new, _indentation(lines[start])) + "\n")
        return "".join(lines)


Edit = Union[Replace, Insert]


def _pattern(fragment: str) -> str:
    lines = (r"[^\n]*".join(map(re.escape, line.strip().split(ANY))) for line in fragment.split("\n"))
    return r"\n *".join(lines)


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" "))]
