"""JSON or YAML text, as the documents in it. No message quotes the text, since a dump may hold secrets."""

import json
import re
from typing import Any, List, Optional

from ..errors import OcpError
from ..yaml_text import DamagedYaml, read_documents

MAX_CHARACTERS = 200000000
# YAML takes far longer to parse than JSON, and one text needs some 35 times its size in memory.
MAX_YAML, MAX_YAML_IN_ONE_TEXT = 64000000, 16000000

# What oc prints on stderr, which `2>&1` puts among the objects.
_OCS_REMARK = r"(?:Warning: |[EIW][0-9]{4} [0-9:.]{8,} ).*"
_BETWEEN_DOCUMENTS = re.compile(rf"(?:[\s\ufeff]+|{_OCS_REMARK})*")
_NOT_YAML = re.compile(rf"^\ufeff?{_OCS_REMARK}|^\ufeff", re.MULTILINE)
_START_OF_JSON = re.compile(r'[\[\s]*(\{\s*"|\Z)')


class Budget:
    """How much more text may be read for one cluster."""

    def __init__(self) -> None:
        self.left = MAX_CHARACTERS
        self._yaml_left = MAX_YAML

    def spend(self, text: str) -> None:
        self.check(len(text))
        self.left -= len(text)
        if _is_json(text):
            return
        self._yaml_left -= len(text)
        if len(text) > MAX_YAML_IN_ONE_TEXT or self._yaml_left < 0:
            raise OcpError(
                f"There is too much YAML: the limit is {MAX_YAML_IN_ONE_TEXT:,} characters in one file, and "
                f"{MAX_YAML:,} in all. Save the objects with `-o json`, and ClusterServiceVersions with "
                "`--selector='!olm.copiedFrom'`."
            )

    def check(self, size: int) -> None:
        if size > self.left:
            raise OcpError(
                f"The objects' text is longer than {MAX_CHARACTERS:,} characters in all. Leave out the kinds that are "
                "not needed, and save ClusterServiceVersions with `--selector='!olm.copiedFrom'`."
            )


class Unreadable(OcpError):
    line = 0  # where the damage is, if the parser says


def documents_in(text: str, budget: Optional[Budget] = None) -> List[Any]:
    (budget or Budget()).spend(text)
    try:
        return _json_documents(text) if _is_json(text) else list(read_documents(_NOT_YAML.sub("", text)))
    except DamagedYaml as damage:
        raise _unreadable("YAML", damage.line) from None


def _is_json(text: str) -> bool:
    return bool(_START_OF_JSON.match(text, _next_document(text, 0)))


def _json_documents(text: str) -> List[Any]:
    """Several commands may each have added a document to one file."""
    documents, decoder, position = [], json.JSONDecoder(), _next_document(text, 0)
    while position < len(text):
        try:
            document, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            raise _unreadable("JSON", getattr(error, "lineno", None)) from None
        documents.append(document)
        position = _next_document(text, end)
    return documents


def _next_document(text: str, position: int) -> int:
    between = _BETWEEN_DOCUMENTS.match(text, position)
    return between.end() if between else position


def _unreadable(language: str, line: Optional[int]) -> Unreadable:
    where = f" at line {line}" if line else ""
    error = Unreadable(f"The objects' {language} is truncated or damaged{where}. Fetch or save it again.")
    error.line = line or 0
    return error
