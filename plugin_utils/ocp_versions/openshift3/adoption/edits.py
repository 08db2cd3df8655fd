"""The kinds of edit to a role's YAML. They are made on the text, so that every other byte stays.

`apply` gives None when the text is not as the edit expects.
"""

import re
import textwrap
from typing import List, NamedTuple, Optional, Union


class SetValue(NamedTuple):
    """The one `old` becomes `new`."""

    file: str
    purpose: str
    old: str
    new: str

    def apply(self, text: str) -> Optional[str]:
        return text.replace(self.old, self.new) if text.count(self.old) == 1 else None


class AddTasks(NamedTuple):
    """`new` goes below the one task that holds the text `task`, or with `above`, above it."""

    file: str
    purpose: str
    task: str
    new: str
    above: bool = False

    def apply(self, text: str) -> Optional[str]:
        lines = _lines(text)
        task = _find_task(lines, self.task)
        if task is None:
            return None
        new = textwrap.indent(self.new, " " * _depth(lines[task.start]))
        lines.insert(*((task.start, new) if self.above else (task.stop, "\n" + new)))
        return "".join(lines)


class AddCondition(NamedTuple):
    """`new` goes at the end of the `when:` of the one task or block that holds the text `task`."""

    file: str
    purpose: str
    task: str
    new: str

    def apply(self, text: str) -> Optional[str]:
        lines = _lines(text)
        task = _find_task(lines, self.task)
        if task is None:
            return None
        indent = " " * (_depth(lines[task.start]) + 2)
        # A `when:` that is not the task's last key is not as expected, since the condition would join another key.
        last_key = next((lines[number] for number in reversed(task) if re.match(rf"{indent}\w+:", lines[number])), "")
        if not last_key.startswith(indent + "when:"):
            return None
        is_a_list = last_key.strip() == "when:"
        lines.insert(task.stop, f"{indent}- {self.new}\n" if is_a_list else f"{indent}  and {self.new}\n")
        return "".join(lines)


Edit = Union[SetValue, AddTasks, AddCondition]


def _lines(text: str) -> List[str]:
    return (text if text.endswith("\n") else text + "\n").splitlines(keepends=True)


def _find_task(lines: List[str], fragment: str) -> Optional[range]:
    """The numbers of the lines of the innermost task that holds the fragment. None unless exactly one line has it."""
    found = [number for number, line in enumerate(lines) if fragment in line]
    if len(found) != 1:
        return None

    def starts_its_task(number: int) -> bool:
        # A task starts with a dash and a key. That tells it from an entry of a `when:` list.
        is_outside = number == found[0] or _depth(lines[number]) < _depth(lines[found[0]])
        return is_outside and re.match(r" *- \w+:(\s|$)", lines[number]) is not None

    start = next(filter(starts_its_task, range(found[0], 0, -1)), 0)
    end = start + 1
    for below in range(start + 1, len(lines)):
        if lines[below].strip():
            if _depth(lines[below]) <= _depth(lines[start]):
                break
            end = below + 1
    return range(start, end)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
