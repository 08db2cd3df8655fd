"""Which channels a plan asks about, and their graphs joined into one."""

import re
from functools import partial
from typing import Dict, List, NamedTuple, Sequence, Tuple

from ...caller import Caller
from ...errors import OcpError
from ...kubernetes.cluster import Cluster
from ...kubernetes.cluster_version import ClusterVersion
from ...kubernetes.fields import excerpt, text_at
from ...net.deadline import Deadline
from ...net.errors import Missing
from ...net.threads import Workers
from ...versions.releases import Numbers, dotted
from ..releases.table import LAST_KNOWN, RELEASES
from ..replay import replayed_file
from .graph import Graph, GraphNode, Risk, Risks
from .options import GraphOptions
from .source import GraphRead, GraphSource, find_source, load_graph

MAX_CHANNELS = 24

_AT_ONCE = 4
_OTHER_CHANNEL = "To use another channel, set `channel` (in preflight4.yml, ocp_channel)."
_KINDS = "stable|fast|candidate|eus"


class TargetTooFar(OcpError):
    """So many releases lie before the target that it is most likely mistyped."""


class Channels(NamedTuple):
    graph: Graph  # all of them as one
    arch: str
    is_arch_assumed: bool
    by_name: Dict[str, Graph]  # the one to prefer comes first
    graphs_read: Tuple[GraphRead, ...]

    def holding(self, start: str, end: str) -> str:
        """A channel that has the edge between these two versions."""

        def has_the_edge(graph: Graph) -> bool:
            positions = {node.version: position for position, node in enumerate(graph.nodes)}
            return start in positions and positions.get(end) in graph.moves[positions[start]]

        return next(name for name, graph in self.by_name.items() if has_the_edge(graph))


def channels_on_the_way(own_channel: str, current: Numbers, target: Numbers) -> List[str]:
    """The channels of the cluster's own kind, newest first. OKD's spans every release, and so serves alone."""
    if re.fullmatch(r"[a-z][a-z-]*-[0-9]+", own_channel):
        return [own_channel]
    prefix = re.match(rf"({_KINDS})-", own_channel)
    kind = prefix.group(1) if prefix else "stable"
    if current[0] == target[0]:
        releases: List[Numbers] = [(target[0], minor) for minor in range(current[1], target[1] + 1)]
    else:
        releases = [number for number in RELEASES if number[0] == current[0] and number >= current]
        releases += [(target[0], minor) for minor in range(min(target[1], MAX_CHANNELS) + 1)]
    names = list(dict.fromkeys(_channel(kind, release) for release in reversed(releases)))
    if len(names) > MAX_CHANNELS:
        raise TargetTooFar(
            f"The target {dotted(target)} looks like a typo: the cluster runs {dotted(current)}, "
            f"and the newest release that this pack knows is {dotted(LAST_KNOWN)}."
        )
    return names


def _channel(kind: str, release: Numbers) -> str:
    """In OpenShift 4 only even releases have an EUS channel, and it holds the odd release before it too."""
    if kind != "eus":
        return f"{kind}-{dotted(release)}"
    major, minor = release
    if major != 4:
        return f"stable-{dotted(release)}"
    return f"eus-4.{minor + minor % 2}"


def load_channels(
    names: Sequence[str], are_given: bool, options: GraphOptions, cluster: Cluster, caller: Caller
) -> Channels:
    """A channel that the user did not name may be absent, as from a folder, provided that another is there."""
    if len(names) > MAX_CHANNELS:
        raise OcpError(f"`channel` lists {len(names)} channels, and the limit is {MAX_CHANNELS}. List fewer.")
    workers = Workers(_AT_ONCE)

    def load(source: GraphSource) -> Tuple[Graph, GraphRead]:
        path = replayed_file(source.file_name, source.folder, cluster.objects, caller) or source.path
        return load_graph(source._replace(path=path), options, Deadline(options.timeout), caller)

    sources = [find_source(options, name, cluster.architecture) for name in names]
    loading = [workers.start(partial(load, source)) for source in sources]
    by_name, graphs_read, absences = {}, [], []
    for name, task in zip(names, loading):
        try:
            by_name[name], graph_read = task.result()
            graphs_read.append(graph_read)
        except Missing as error:
            absences.append(Missing(f"{name}: {error} {_OTHER_CHANNEL}"))
            if are_given:
                raise absences[-1] from None
        except OcpError as error:
            raise OcpError(f"{name}: {error}") from None
    if not by_name:
        raise absences[0]
    joined = caller.once(("channels", *graphs_read), lambda: _joined(list(by_name.values())))
    return Channels(
        graph=_add_the_clusters_risks(joined, cluster.version),
        arch=sources[0].arch,
        is_arch_assumed=sources[0].is_arch_assumed,
        by_name=by_name,
        graphs_read=tuple(sorted(graphs_read, key=lambda each: each.file_name)),
    )


def _joined(graphs: Sequence[Graph]) -> Graph:
    """An edge has the risks that any channel gives it."""
    nodes: Dict[str, GraphNode] = {}
    for graph in graphs:
        nodes.update((node.version, node) for node in graph.nodes if node.version not in nodes)
    positions = {version: position for position, version in enumerate(nodes)}
    moves: List[Dict[int, Risks]] = [{} for _ in nodes]
    for graph in graphs:
        new_positions = [positions[node.version] for node in graph.nodes]
        for start, own_moves in zip(new_positions, graph.moves):
            for old_end, risks in own_moves.items():
                known = moves[start].get(new_positions[old_end])
                moves[start][new_positions[old_end]] = known + risks if known and known != risks else risks
    return Graph(nodes=list(nodes.values()), moves=moves)


def _add_the_clusters_risks(graph: Graph, cluster: ClusterVersion) -> Graph:
    """The cluster may know of a risk on its next hop that a saved graph does not have yet."""
    all_moves = list(graph.moves)  # other clusters share the graph, so it is left as it is
    for start in (start for start, node in enumerate(graph.nodes) if node.version == cluster.desired.version):
        moves = all_moves[start] = dict(graph.moves[start])
        for end in moves:
            known = {risk.name for risk in moves[end]}
            moves[end] += tuple(risk for risk in _risks(cluster, graph.nodes[end]) if risk.name not in known)
    return graph._replace(moves=all_moves)


def _risks(cluster: ClusterVersion, node: GraphNode) -> Tuple[Risk, ...]:
    return tuple(
        Risk(
            name=excerpt(text_at(risk, "name")),
            url=excerpt(text_at(risk, "url")),
            message=excerpt(text_at(risk, "message")),
        )
        for risk in cluster.risks.get(node.version, ())
    )
