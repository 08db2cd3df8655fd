"""Reading and writing YAML with PyYAML, so that text stays text.

Documents are built from the parser's events, because PyYAML's own loader is slower, crashes the process on deep
nesting, puts no bound on aliases, and turns a bare 4.20 into 4.2. Here only null, booleans and whole numbers are typed.
"""

import re
import sys
from typing import Any, Dict, Iterator, List, Tuple

from .errors import OcpError

MAX_DOCUMENT = 64 << 20  # characters, with each alias written out
_MAX_DEPTH = 200
_SIZE_OF_A_NODE = 16  # what it counts for, beside its text
_WORDS = {
    "": None,
    "~": None,
    "null": None,
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}
_TYPED = {spelling: value for word, value in _WORDS.items() for spelling in (word, word.title(), word.upper())}
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


class NoYamlLibrary(OcpError):
    """Ansible has PyYAML, but the python3 beside a Python 2 Ansible may not."""


class DamagedYaml(Exception):
    line = 0  # where the damage is, if the parser says


class OversizedYaml(DamagedYaml):
    """A document is past MAX_DOCUMENT, or nested too deeply."""


def read_documents(source: Any) -> Iterator[Any]:
    """The documents in a text or a file, without empty ones."""
    yaml = _library()
    try:
        events = yaml.parse(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                yield from _Builder(events, yaml).documents()
    except (yaml.YAMLError, ValueError, TypeError, KeyError) as error:
        damage, mark = DamagedYaml(), getattr(error, "problem_mark", None)
        damage.line = mark.line + 1 if mark else 0
        raise damage from None


def write_document(document: Dict[str, Any]) -> str:
    """All text but the keys is quoted, since other parsers take more words for booleans and numbers than PyYAML."""
    yaml, tag = _library(), "tag:yaml.org,2002:"

    def node(value: Any) -> Any:
        if isinstance(value, dict):
            pairs = [(yaml.ScalarNode(tag + "str", key), node(entry)) for key, entry in value.items()]
            return yaml.MappingNode(tag + "map", pairs)
        if isinstance(value, list):
            return yaml.SequenceNode(tag + "seq", list(map(node, value)))
        if isinstance(value, bool):
            return yaml.ScalarNode(tag + "bool", str(value).lower())
        return yaml.ScalarNode(tag + "str", str(value).encode(errors="replace").decode(), style='"')

    return str(yaml.serialize(node(document), width=sys.maxsize))


def _library() -> Any:
    try:
        import yaml
    except ImportError:
        raise NoYamlLibrary(
            f"YAML needs the Python library 'PyYAML' in {sys.executable}. Install it, or pass JSON."
        ) from None
    return yaml


class _Builder:
    """Builds one document. An alias counts with the whole size of what it stands for."""

    def __init__(self, events: Iterator[Any], yaml: Any) -> None:
        self._events, self._yaml, self._size = events, yaml, 0
        self._anchors: Dict[str, Tuple[Any, int]] = {}

    def documents(self) -> List[Any]:
        """`oc get -o yaml >> FILE` writes no `---`, so two outputs parse as one mapping in which the keys repeat."""
        event = next(self._events)
        if not isinstance(event, self._yaml.MappingStartEvent):
            return [each for each in [self._node(event, depth=0)] if each is not None]
        pairs = _pairs(self._children(depth=0))
        keys = [key for key, _ in pairs]
        are_several = keys.count("apiVersion") > 1 or keys.count("kind") > 1
        documents: List[Dict[Any, Any]] = [{}]
        for key, value in pairs:
            if are_several and key in documents[-1]:
                documents.append({})
            documents[-1][key] = value
        return list(map(_apply_merge_key, documents))

    def _node(self, event: Any, depth: int) -> Any:
        size_before = self._size
        self._size += _SIZE_OF_A_NODE
        if self._size > MAX_DOCUMENT or depth > _MAX_DEPTH:
            raise OversizedYaml
        if isinstance(event, self._yaml.ScalarEvent):
            value: Any = event.value
            self._size += len(value)
            if not (event.style or event.tag):
                value = int(value) if _WHOLE_NUMBER.fullmatch(value) else _TYPED.get(value, value)
        elif isinstance(event, self._yaml.AliasEvent):
            value, size = self._anchors[event.anchor]
            self._size += size
            return value
        elif isinstance(event, self._yaml.SequenceStartEvent):
            value = self._children(depth)
        else:
            value = _apply_merge_key(dict(_pairs(self._children(depth))))
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _children(self, depth: int) -> List[Any]:
        children = []
        for event in self._events:
            if isinstance(event, self._yaml.CollectionEndEvent):
                break
            children.append(self._node(event, depth + 1))
        return children


def _pairs(keys_and_values: List[Any]) -> List[Tuple[Any, Any]]:
    return list(zip(keys_and_values[::2], keys_and_values[1::2]))


def _apply_merge_key(mapping: Dict[Any, Any]) -> Dict[Any, Any]:
    merged = mapping.pop("<<", [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        mapping = {**defaults, **mapping}
    return mapping
