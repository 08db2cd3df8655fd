"""An update service's JSON, checked and turned into releases and the moves between them."""

import json
import re
from typing import Any, Dict, List, NamedTuple, Set, Tuple

from ...errors import OcpError, one_line, quote
from .. import semver

MAX_RISKS = 100

_CHANNELS = "io.openshift.upgrades.graph.release.channels"
_IMAGE = re.compile(r"[A-Za-z0-9\[][\w.:/@\]+-]{0,1023}", re.ASCII)  # any name that is safe in a command
# All but the tab and the line feed, with those that change the direction of text.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Damaged(OcpError):
    """Its text completes the sentence 'It is not an update graph:'."""


class Risk(NamedTuple):
    name: str
    url: str
    message: str


Risks = Tuple[Risk, ...]


class GraphNode(NamedTuple):
    version: str
    image: str  # empty if the graph gives none that could be pulled
    order: semver.SemVer
    channels: str  # between commas, with no spaces; OKD's service leaves it empty


class Graph(NamedTuple):
    """A release is known by its position in `nodes`."""

    nodes: List[GraphNode]
    moves: List[Dict[int, Risks]]  # for each release, where its edges lead. A recommended move has no risks.

    def risk_names(self) -> Set[str]:
        # Thousands of edges share a few tuples of risks, so each tuple is read only once.
        distinct = {id(risks): risks for moves in self.moves for risks in moves.values()}
        return {risk.name for risks in distinct.values() for risk in risks}


def parse_graph(text: str) -> Graph:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise Damaged("it is not JSON, or it is truncated") from None
    nodes = list(map(_node, _field(document, "nodes", list)))
    positions = {node.version: position for position, node in enumerate(nodes)}
    if len(positions) < len(nodes):
        raise Damaged("two nodes have the same version")
    graph = Graph(nodes=nodes, moves=[{} for _ in nodes])
    _add_edges(graph, _field(document, "edges", list))
    # These come last, since the cluster takes an edge that is in both lists as conditional.
    for group in _optional(document, "conditionalEdges", list):
        _add_conditional_edges(graph, group, positions)
    return graph


def only_channel(graph: Graph, channel: str) -> Graph:
    """The graph without the releases that say that they are in other channels only."""
    kept = [old for old, node in enumerate(graph.nodes) if not node.channels or channel in node.channels.split(",")]
    if len(kept) == len(graph.nodes):
        return graph
    new = {old: position for position, old in enumerate(kept)}
    moves = [{new[end]: risks for end, risks in graph.moves[old].items() if end in new} for old in kept]
    return Graph(nodes=[graph.nodes[old] for old in kept], moves=moves)


def _node(entry: object) -> GraphNode:
    version = _field(entry, "version", str)
    order = semver.parse(version)
    if order is None:
        raise Damaged(f"a node has the version {quote(version)}")
    channels = _optional(_optional(entry, "metadata", dict), _CHANNELS, str)
    image = _field(entry, "payload", str).strip()
    return GraphNode(
        version=version, image=image if _IMAGE.fullmatch(image) else "", order=order, channels="".join(channels.split())
    )


def _add_edges(graph: Graph, edges: List[Any]) -> None:
    moves, count = graph.moves, len(graph.nodes)
    try:
        for start, end in edges:
            if not (type(start) is type(end) is int and 0 <= start < count and 0 <= end < count):
                raise Damaged(f"the edge {quote([start, end])} leads from or to no node, of which there are {count}")
            moves[start][end] = ()
    except (TypeError, ValueError):
        raise Damaged("an edge is not a pair") from None


def _add_conditional_edges(graph: Graph, group: object, positions: Dict[str, int]) -> None:
    risks = tuple(map(_risk, _field(group, "risks", list)))
    if not risks:
        raise Damaged("a conditional edge has no risks")
    for edge in _field(group, "edges", list):
        try:
            moves, end = graph.moves[positions[edge["from"]]], positions[edge["to"]]
        except (TypeError, KeyError):
            ends = list(edge.values()) if isinstance(edge, dict) else edge
            raise Damaged(f"the conditional edge {quote(ends)} leads from or to no node") from None
        known = moves.get(end)
        moves[end] = known + risks if known else risks
        if len(moves[end]) > MAX_RISKS:
            raise Damaged(f"an edge has more than {MAX_RISKS} risks")


def _risk(entry: object) -> Risk:
    """Its text is shown on terminals, so it loses its control characters here. A message keeps its lines."""
    return Risk(
        name=one_line(_field(entry, "name", str)),
        url=one_line(_optional(entry, "url", str)),
        message=_CONTROL_CHARACTER.sub(" ", _optional(entry, "message", str)),
    )


def _field(entry: object, key: str, kind: type) -> Any:
    value = entry.get(key) if isinstance(entry, dict) else None
    if not isinstance(value, kind):
        raise Damaged(f"{quote(entry)} has no usable `{key}`")
    return value


def _optional(entry: Any, key: str, kind: type) -> Any:
    return kind() if entry.get(key) is None else _field(entry, key, kind)
