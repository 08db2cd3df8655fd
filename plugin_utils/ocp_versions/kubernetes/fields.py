"""Reaching into an object. A field that is missing, null or of another type counts as empty."""

import re
from typing import Any, Dict, List, NamedTuple, Optional

from ..errors import inert, one_line

Object = Dict[str, Any]

_EXCERPT_LENGTH = 500
_MASK = "***"
_SECRET = r"""(?ix)
      (?: sha256~ | \beyJ | (?<=bearer\ ) | (?<=token[=:]) ) [\w.~+/=-]{8,}     # a token
    | (?<=://) [^\s/"]+ (?=@)                                                 # the login in a URL
"""
# It ends at a space or a quotation mark. Go's JSON writes an ampersand as an escape.
_QUERY_OF_A_URL = re.compile(r"""(://[^\s"?]{0,2000}\?)((?:[^\s"\\]|\\u0026)+)""")
_PUBLIC_PARAMETERS = ("arch", "channel")


class Condition(NamedTuple):
    status: str = ""  # "True", "False", "Unknown", or empty if there is no such condition
    reason: str = ""
    message: str = ""


def value_at(document: object, *keys: str) -> Any:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def text_at(document: object, *keys: str) -> str:
    """All of a cluster's text comes in here, so no URL gets further with its login or the values in its query.

    YAML that was written by hand may have a number or a boolean where the API has text.
    """
    value = value_at(document, *keys)
    text = str(value) if isinstance(value, (str, int, float)) else ""
    return mask_secrets(text) if "://" in text else text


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
    """An object's conditions, by their type."""
    return {
        text_at(entry, "type"): Condition(
            status=text_at(entry, "status"), reason=text_at(entry, "reason"), message=text_at(entry, "message")
        )
        for entry in entries
    }


def condition_named(name: str, entries: List[Any]) -> Condition:
    return conditions_in(entries).get(name, Condition())


def name_of(document: object) -> str:
    """An object's name, after its namespace if it has one."""
    return "/".join(filter(None, (text_at(document, "metadata", key) for key in ("namespace", "name"))))


def excerpt(text: str) -> str:
    """A cluster's own text, made fit for a message: one short line that is no template and holds no token."""
    line = one_line(re.sub(_SECRET, _MASK, text[: 10 * _EXCERPT_LENGTH]))
    return inert(line[:_EXCERPT_LENGTH]) + ("..." if line[_EXCERPT_LENGTH:] else "")


def mask_secrets(text: str) -> str:
    """No mask reaches across a quotation mark, so text that holds JSON stays JSON."""
    return _QUERY_OF_A_URL.sub(lambda url: url.group(1) + _masked_query(url.group(2)), re.sub(_SECRET, _MASK, text))


def _masked_query(query: str) -> str:
    """A parameter with no value may be a key in itself."""
    parameters = []
    for parameter in re.split(r"&|\\u0026", query):
        name, _, value = parameter.partition("=")
        if name in _PUBLIC_PARAMETERS:
            parameters.append(parameter)
        else:
            parameters.append(f"{name}={_MASK}" if value.strip("=") else _MASK)
    return "&".join(parameters)
