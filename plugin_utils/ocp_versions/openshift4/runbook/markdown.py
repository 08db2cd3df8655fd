"""Markdown's blocks. Whatever came from a cluster or a user must go through `text`, `table` or `code`."""

import re
from typing import Sequence

from ...errors import one_line

_MARKUP = r"""(?x)
      [\\`*\[\]<>|~$]
    | &(?=\#?\w+;)                            # an entity
    | (?<![A-Za-z0-9])_ | _(?![A-Za-z0-9])    # within a word, an underscore is no emphasis
    | ^[-+=\#] | \#$                          # a list, a rule or a heading, and the end of a heading
"""


def text(plain: str) -> str:
    """One line that shows exactly these characters."""
    escaped = re.sub(_MARKUP, r"\\\g<0>", one_line(plain))
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", escaped)  # it would start a numbered list


def code(lines: Sequence[str], language: str = "sh") -> str:
    """The fence is longer than any run of backticks within it."""
    content = "\n".join(lines)
    fence = max(["``", *re.findall("`+", content)], key=len) + "`"
    return f"{fence}{language}\n{content}\n{fence}"


def table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The cells are plain text."""
    first, *others = (f"| {' | '.join(map(text, row))} |" for row in (heading, *rows))
    return "\n".join([first, "|" + "---|" * len(heading), *others])


def bullets(items: Sequence[str]) -> str:
    return "\n".join(f"- {item}" for item in dict.fromkeys(items))
