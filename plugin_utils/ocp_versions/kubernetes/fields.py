"""Reaching into an object. A field that is missing, null or of another type counts as empty."""

import re
from typing import Any, Dict, List, NamedTuple, Optional

from ..errors import inert, one_line

Object = Dict[str, Any]

_EXCERPT_LENGTH = 500
_SECRET = r"""(?ix)
      (?: sha256~ | \beyJ | (?<=bearer\ ) | (?<=token[=:]) ) [\w.~+/=-]{8,}     # a token
    | (?<=://) [^\s/]+ (?=@)                                                  # the login in a URL
"""


class Condition(NamedTuple):
    status: str = ""  # "True", "False", "Unknown", or empty if there is no such condition
    reason: str = ""
    message: str = ""


def value_at(document: object, *keys: str) -> Any:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def text_at(document: object, *keys: str) -> str:
    """YAML that was written by hand may have a number or a boolean where the API has text."""
    value = value_at(document, *keys)
    return str(value) if isinstance(value, (str, int, float)) else ""


def count_at(document: object, *keys: str) -> Optional[int]:
    """None if it is missing or no whole number. Some tools write every number with a fraction, as in 1.0."""
    whole = re.fullmatch(r"([0-9]{1,18})(\.0*)?", text_at(document, *keys).strip())
    return int(whole.group(1)) if whole else None


def mapping_at(document: object, *keys: str) -> Object:
    value = value_at(document, *keys)
    return value if isinstance(value, dict) else {}


def list_at(document: object, *keys: str) -> List[Any]:
    value = value_at(document, *keys)
    return value if isinstance(value, list) else []


def conditions_in(entries: List[Any]) -> Dict[str, Condition]:
    """By their type."""
    return {
        text_at(entry, "type"): Condition(
            status=text_at(entry, "status"), reason=text_at(entry, "reason"), message=text_at(entry, "message")
        )
        for entry in entries
    }


def condition_named(name: str, entries: List[Any]) -> Condition:
    return conditions_in(entries).get(name, Condition())


def name_of(document: object) -> str:
    """With its namespace, if it has one."""
    return "/".join(filter(None, (text_at(document, "metadata", key) for key in ("namespace", "name"))))


def excerpt(text: str) -> str:
    """A cluster's own text, made fit for a message: one short line that is no template and holds no token."""
    line = one_line(without_secrets(text[: 10 * _EXCERPT_LENGTH]))
    return inert(line[:_EXCERPT_LENGTH]) + ("..." if line[_EXCERPT_LENGTH:] else "")


def without_secrets(text: str) -> str:
    return re.sub(_SECRET, "***", text)
