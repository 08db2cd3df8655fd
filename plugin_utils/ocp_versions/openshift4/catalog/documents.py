"""The JSON or YAML objects in one file of a catalog. The file is read as a stream, since it can be gigabytes long."""

import codecs
import json
import re
from types import SimpleNamespace
from typing import Any, Iterator, Optional, Tuple

from ...errors import quote
from ...net.wire import MIB
from ...yaml_text import MAX_DOCUMENT, DamagedYaml, NoYamlLibrary, OversizedYaml, read_documents
from .model import DamagedCatalog, Read, sqlite_refusal, unreadable

_PIECE = 4 * MIB
_SPACE = re.compile(r"\s*")
_LONGEST_TOKEN = len(r"\ud83d\ude00")  # a fault so near the end of a piece may only be where the piece was cut
# A bare 4.20, as a maxOpenShiftVersion may be written, must not become 4.2.
_DECODER = json.JSONDecoder(parse_float=str)


def documents_in(name: str, read: Read) -> Iterator[Any]:
    """As in opm, the content decides between JSON and YAML, and the file's name does not."""
    start = read(_PIECE)
    if start.startswith(b"SQLite format 3\0"):
        raise sqlite_refusal()
    if re.match(rb"(?:\xef\xbb\xbf)?\s*\{\s*[\"}]", start):
        return _json_documents(name, start, read)
    return _yaml_documents(name, start, read)


def _yaml_documents(name: str, start: bytes, read: Read) -> Iterator[Any]:
    unread, size_of_document = [start], 0

    def read_within_the_limit(size: int) -> bytes:
        """A document that is too large is refused before it is in memory."""
        nonlocal size_of_document
        piece = unread.pop() if unread else read(size)
        size_of_document += len(piece)
        if size_of_document > MAX_DOCUMENT:
            raise OversizedYaml
        return piece

    try:
        for document in read_documents(SimpleNamespace(read=read_within_the_limit)):
            size_of_document = 0
            yield document
    except OversizedYaml:
        raise _too_large(name) from None
    except DamagedYaml:
        raise unreadable(name, "is neither valid JSON nor valid YAML") from None
    except NoYamlLibrary as error:
        raise DamagedCatalog(f"the file {quote(name)} is YAML. {error} `opm render` converts it.") from None


def _too_large(name: str) -> DamagedCatalog:
    return unreadable(name, f"has an object that is too large; the limit is {MAX_DOCUMENT // MIB} MiB")


def _json_documents(name: str, start: bytes, read: Read) -> Iterator[Any]:
    decode = codecs.getincrementaldecoder("utf-8-sig")(errors="replace").decode
    text, position = decode(start), 0
    while True:
        position = _skip_space(text, position)
        whole = _whole_document(name, text, position) if position < len(text) else None
        if whole:
            document, position = whole
            yield document
            continue
        text, position = text[position:], 0
        if len(text) >= MAX_DOCUMENT:
            raise _too_large(name)
        more = read(max(_PIECE, len(text)))  # doubling, so that a large object is not parsed many times over
        if not more and text:
            raise unreadable(name, "is truncated")
        if not more:
            return
        text += decode(more)


def _whole_document(name: str, text: str, position: int) -> Optional[Tuple[Any, int]]:
    """The document at `position` and where it ends, or None if it goes on past the end of the text."""
    try:
        return _DECODER.raw_decode(text, position)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) - _LONGEST_TOKEN or error.msg.startswith("Unterminated string"):
            return None
    except (ValueError, RecursionError):
        pass
    raise unreadable(name, "is not valid JSON")


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position
