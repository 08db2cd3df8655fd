"""Laying out text for a terminal, as lines that survive Ansible's default callback."""

import textwrap
from datetime import datetime
from typing import List, Sequence

from ..errors import inert

MOST_NAMES = 20

_WIDTH = 100
_NAMES_WIDTH = 36


def columns(rows: Sequence[Sequence[str]]) -> List[str]:
    """One line for each row, with its cells lined up."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def wrapped(label: str, text: str) -> List[str]:
    """A paragraph that hangs from its label. No text gives no lines."""
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )


def names_for_a_cell(names: Sequence[str]) -> str:
    """As many of the names as fit in a column, and how many more there are."""
    options = (first_names(names, count) for count in range(min(len(names), MOST_NAMES), 0, -1))
    return next((text for text in options if len(text) <= _NAMES_WIDTH), first_names(names, 1))


def first_names(names: Sequence[str], count: int) -> str:
    """One that is left over is named too, since "and 1 more" would only hide it."""
    left_over = len(names) - count
    return ", ".join(names) if left_over <= 1 else ", ".join(names[:count]) + f" and {left_over} more"


def minute_in_words(moment: datetime) -> str:
    """`moment` is in UTC."""
    return f"{moment:%Y-%m-%d %H:%M} UTC"


def replace_double_quotes(lines: Sequence[str]) -> List[str]:
    """The callback prints JSON, which would escape double quotes."""
    return [inert(line).replace('"', "'") for line in lines]
