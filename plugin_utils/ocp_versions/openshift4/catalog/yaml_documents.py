"""The documents in a catalog's YAML file.

They are built from the parser's events, because PyYAML's own loader is slower, crashes the process on deep nesting,
puts no bound on aliases, and turns a bare 4.20 into 4.2. Here every scalar is text or null.
"""

import sys
from typing import Any, Dict, Iterator, List, NamedTuple

from ...errors import quote
from ...net.wire import MIB
from .model import DamagedCatalog, Read, unreadable

MAX_OBJECT = 64 * MIB

_MAX_DEPTH = 100
_NULLS = ("", "~", "null", "Null", "NULL")
_MERGE_KEY = "<<"
_SIZE_OF_A_NODE = 16  # what it counts for towards MAX_OBJECT, beside its text


def too_large(file: str) -> DamagedCatalog:
    return unreadable(file, f"has an object that is too large; the limit is {MAX_OBJECT // MIB} MiB")


def yaml_documents(file: str, start: bytes, read: Read) -> Iterator[Any]:
    """`start` is what has been read already."""
    try:
        import yaml
    except ImportError:  # Ansible has it, but the python3 beside a Python 2 Ansible may not
        raise DamagedCatalog(
            f"the file {quote(file)} is YAML, which needs the Python library 'PyYAML' in {sys.executable}. "
            "Install it, or convert the catalog to JSON with `opm render`."
        ) from None
    stream: Any = _Input(file, start, read)
    try:
        events = yaml.parse(stream, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                stream.bytes_in_document = 0
                document = _Builder(file, events, yaml).node(next(events), depth=0)
                if document is not None:
                    yield document
    except (yaml.YAMLError, ValueError, TypeError, KeyError):
        raise unreadable(file, "is neither valid JSON nor valid YAML") from None


class _Input:
    """What the parser reads from. It refuses a document that is too large before that is in memory."""

    def __init__(self, file: str, start: bytes, read: Read) -> None:
        self.bytes_in_document = 0
        self._file = file
        self._start = start
        self._read = read

    def read(self, size: int) -> bytes:
        piece, self._start = self._start or self._read(size), b""
        self.bytes_in_document += len(piece)
        if self.bytes_in_document > MAX_OBJECT:
            raise too_large(self._file)
        return piece


class _Anchored(NamedTuple):
    value: Any
    size: int


class _Builder:
    """Builds one document. An alias counts with the whole size of what it stands for."""

    def __init__(self, file: str, events: Iterator[Any], yaml: Any) -> None:
        self._file = file
        self._events = events
        self._yaml = yaml
        self._anchors: Dict[str, _Anchored] = {}
        self._size = 0

    def node(self, event: Any, depth: int) -> Any:
        size_before = self._size
        self._size += _SIZE_OF_A_NODE
        if self._size > MAX_OBJECT or depth > _MAX_DEPTH:
            raise too_large(self._file)
        if isinstance(event, self._yaml.ScalarEvent):
            self._size += len(event.value)
            value = None if event.value in _NULLS and not event.style else event.value
        elif isinstance(event, self._yaml.AliasEvent):
            self._size += self._anchors[event.anchor].size
            return self._anchors[event.anchor].value
        elif isinstance(event, self._yaml.SequenceStartEvent):
            value = self._children(depth)
        else:
            value = _mapping(self._children(depth))
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value=value, size=self._size - size_before)
        return value

    def _children(self, depth: int) -> List[Any]:
        children = []
        for event in self._events:
            if isinstance(event, self._yaml.CollectionEndEvent):
                break
            children.append(self.node(event, depth + 1))
        return children


def _mapping(keys_and_values: List[Any]) -> Dict[Any, Any]:
    mapping = dict(zip(keys_and_values[::2], keys_and_values[1::2]))
    if _MERGE_KEY in mapping:
        merged = mapping.pop(_MERGE_KEY)
        for defaults in merged if isinstance(merged, list) else [merged]:
            mapping = {**defaults, **mapping}
    return mapping
