"""JSON or YAML text, as the documents in it. No message quotes the text, since a dump may hold secrets."""

import json
import re
import sys
from typing import Any, List

from ..errors import OcpError

MAX_CHARACTERS = 200000000

_SPACE = re.compile(r"\s*")


def documents_in(text: str) -> List[Any]:
    if len(text) > MAX_CHARACTERS:
        raise OcpError(
            f"The objects' text is longer than {MAX_CHARACTERS:,} characters. Leave out the kinds not needed."
        )
    text = text.lstrip("\ufeff")
    return _json_documents(text) if re.match(r'\s*[\[\s]*(\{\s*"|\Z)', text[:1000]) else _yaml_documents(text)


def _json_documents(text: str) -> List[Any]:
    """Several commands may each have added a document to one file."""
    documents, decoder, position = [], json.JSONDecoder(), _after_space(text, 0)
    while position < len(text):
        try:
            document, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            raise _unreadable("JSON", getattr(error, "lineno", None)) from None
        documents.append(document)
        position = _after_space(text, end)
    return documents


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _yaml_documents(text: str) -> List[Any]:
    try:
        import yaml
    except ImportError:  # Ansible has it, but the python3 beside a Python 2 Ansible may not
        raise OcpError(
            f"YAML text needs the Python library 'PyYAML' in {sys.executable}. Install it, or pass JSON."
        ) from None
    try:
        return list(yaml.load_all(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise _unreadable("YAML", mark and mark.line + 1) from None


def _unreadable(language: str, line: object) -> OcpError:
    where = f" at line {line}" if line else ""
    return OcpError(f"The objects' {language} is cut short or damaged{where}. Fetch or save it again.")
