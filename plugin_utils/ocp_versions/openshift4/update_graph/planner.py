"""Which version of a graph to go to, and by which hops."""

from typing import AbstractSet, Callable, Dict, Iterable, Iterator, List, NamedTuple, Optional, Sequence, Tuple, Union

from ...errors import OcpError, listing
from ...net.deadline import Deadline
from ...versions.grammar import parse
from ...versions.version import Version
from .. import semver
from .graph import Graph, GraphNode, Risks

_RISKS_TRIED = 20  # in looking for the fewest risks that open a path; each costs a search

Origins = Dict[int, int]  # each release that can be reached, with the one that its last hop starts from
NodeTest = Callable[[GraphNode], bool]


class Limits(NamedTuple):
    """What a path may use."""

    accepted_risks: AbstractSet[str] = frozenset()
    cleared_first_hops: AbstractSet[str] = frozenset()  # versions whose risks do not block the first hop
    is_offered: NodeTest = lambda _: True  # by the channel, which can be narrower than its graph
    is_available: NodeTest = lambda _: True  # in the user's mirror


class Waypoint(NamedTuple):
    """A version on a path, with the risks of the hop that leads to it."""

    version: str
    image: str
    risks: Risks = ()

    def as_result(self) -> Dict[str, object]:
        return {"version": self.version, "image": self.image, "risks": [dict(risk._asdict()) for risk in self.risks]}


class UpdatePath(NamedTuple):
    start: Waypoint
    hops: List[Waypoint]  # empty if no newer version in the target can be reached

    @property
    def end(self) -> Waypoint:
        return self.hops[-1] if self.hops else self.start


class NoPath(NamedTuple):
    """Why a target cannot be reached, and what could be done about it."""

    current: str
    target: Version
    is_downgrade: bool = False
    nearest: Optional[str] = None  # the newest version short of the target that can be reached
    beyond: Sequence[str] = ()  # later versions of the target's release that can be reached, oldest first
    unavailable: Sequence[str] = ()  # making these versions available would open a path
    risks: Sequence[str] = ()  # accepting these would open a path, once those versions are available
    newest: str = ""  # the newest version in the target, if the cluster is in the target already


class ClosedHop(NamedTuple):
    """A hop of a given path that cannot be taken."""

    start: str
    end: str
    is_in_graph: bool  # its end is
    risks: Sequence[str] = ()  # accepting these would open it; without any, the graph has no such edge


class _Way(NamedTuple):
    """A way from the start to some release. Better ways sort first."""

    cost: int
    hop_count: int
    ages: Tuple[int, ...]  # for each hop, how many of the releases within reach are newer


class NotInGraph(OcpError):
    """The graph lacks the cluster's version, or the target."""


class Planner:
    def __init__(self, graph: Graph, limits: Limits, deadline: Deadline) -> None:
        self._graph = graph
        self._nodes, self._moves = graph.nodes, graph.moves
        self._limits = limits
        self._deadline = deadline

    def newest(self, target: Version) -> Waypoint:
        """The newest version in `target`, within reach or not."""
        goals = [goal for goal in self._goals(target) if self._is_usable(goal, self._limits)]
        if not goals:
            raise NotInGraph(
                f"it has no version in {target} that is stable, has an image and is in `among`. Choose another target."
            )
        return self._plain_waypoint(self._newest(goals))

    def find(self, name: str, version: Version) -> Waypoint:
        """`name` is what the user calls this version."""
        return self._plain_waypoint(self._position_of(name, version))

    def route(self, current: Version, target: Version) -> Union[UpdatePath, NoPath]:
        """The hops to the newest version in `target` that can be reached."""
        start, goals = self._position_of("current", current), self._goals(target)
        origins = self._search(start, goals, self._limits)
        path = self._path_to_the_newest(goals, origins)
        if not path:
            return self._no_path(start, target, goals, origins)
        return self._update_path(path)

    def follow(self, current: Version, versions: Sequence[str]) -> Union[UpdatePath, ClosedHop]:
        """A hop to each of these versions that is newer than `current`, whatever shorter ways the graph has."""
        path = [self._position_of("current", current)]
        positions = {spelled(node.version): release for release, node in enumerate(self._nodes)}
        for version in versions:
            start, order = self._nodes[path[-1]], semver.parse(version)
            if order and order <= start.order:
                continue
            end = positions.get(spelled(version))
            if end is None:
                return ClosedHop(start=start.version, end=version, is_in_graph=False)
            if end not in self._open_moves(path[-1], {}, self._limits, is_first_hop=len(path) == 1):
                risks = {risk.name for risk in self._moves[path[-1]].get(end, ())} - self._limits.accepted_risks
                return ClosedHop(start=start.version, end=version, is_in_graph=True, risks=sorted(risks))
            path.append(end)
        return self._update_path(path)

    def route_with_fewest(self, current: Version, target: Version, is_costly: NodeTest) -> Optional[UpdatePath]:
        """The path with the fewest costly releases. Between such paths it chooses as `route` does."""
        start, goals = self._position_of("current", current), self._goals(target)
        newest_first = self._newest_first(self._search(start, [], self._limits))
        age = {release: position for position, release in enumerate(newest_first)}
        ways = {start: _Way(cost=0, hop_count=0, ages=())}
        # Every hop leads up, so a release's best way is known once all older releases have been left.
        for release in reversed(newest_first):
            way = ways[release]
            for end in self._open_moves(release, {}, self._limits, is_first_hop=release == start):
                cost = way.cost + 1 if is_costly(self._nodes[end]) else way.cost
                longer = _Way(cost=cost, hop_count=way.hop_count + 1, ages=(*way.ages, age[end]))
                ways[end] = min(longer, ways.get(end, longer))
        reached = [goal for goal in goals if goal in ways]
        if not reached:
            return None
        best = min(reached, key=lambda goal: (ways[goal].cost, age[goal]))
        path = [start, *(newest_first[each] for each in ways[best].ages)]
        return self._update_path(path)

    def newer_out_of_reach(self, current: Version, target: Version) -> Optional[NoPath]:
        """Why `current` stays where it is, if `target` has newer versions and none of them can be reached."""
        start = self._position_of("current", current)
        newer = [goal for goal in self._goals(target) if self._leads_up(start, goal)]
        goals = [goal for goal in newer if self._is_usable(goal, self._limits)]
        origins = self._search(start, goals, self._limits)
        if not goals or any(goal in origins for goal in goals):
            return None
        no_path = self._no_path(start, target, goals, origins)
        return no_path._replace(newest=self._nodes[self._newest(goals)].version)

    def next(self, current: Version, within: Optional[Version]) -> List[Waypoint]:
        """Every move of one hop, risky ones too, newest first."""
        start = self._position_of("current", current)
        ends = self._moves[start].keys() & self._goals(within) if within else self._moves[start]
        usable = (end for end in ends if self._leads_up(start, end) and self._is_usable(end, self._limits))
        return [self._waypoint(start, end) for end in self._newest_first(usable)]

    def releases_on_the_way(self, current: Version, target: Version) -> List[GraphNode]:
        """Every release that can be reached and is not beyond the target."""
        start, limit = self._position_of("current", current), self._nodes[self._newest(self._goals(target))].order
        reached = self._search(start, [], self._limits)
        return [self._nodes[release] for release in reached if release != start and self._nodes[release].order <= limit]

    def _search(self, start: int, goals: List[int], limits: Limits) -> Origins:
        """Breadth first and newest first, so that the first way found has the fewest hops, and then the newest."""
        origins, queue = {start: start}, [start]
        best = self._newest(goals) if goals else None
        for release in queue:
            if best in origins:
                break
            if not self._deadline.left:
                raise OcpError(f"the search for a path timed out after {self._deadline.seconds:g} s. Raise `timeout`.")
            ends = self._newest_first(self._open_moves(release, origins, limits, is_first_hop=release == start))
            origins.update(dict.fromkeys(ends, release))
            queue += ends
        return origins

    def _open_moves(self, release: int, reached: Origins, limits: Limits, is_first_hop: bool) -> Iterator[int]:
        """The releases that one hop may lead to from this one, less those that were reached already."""
        moves = self._moves[release]
        cleared = limits.cleared_first_hops if is_first_hop else ()
        for end in set(moves).difference(reached):
            risks = moves[end]
            risks_allow_it = not risks or _are_accepted(risks, limits) or self._nodes[end].version in cleared
            if risks_allow_it and self._leads_up(release, end) and self._is_usable(end, limits):
                yield end

    def _leads_up(self, start: int, end: int) -> bool:
        """OKD's service has an edge for every upgrade that was ever tested, rollbacks too."""
        return self._nodes[start].order < self._nodes[end].order

    def _is_usable(self, release: int, limits: Limits) -> bool:
        node = self._nodes[release]
        return bool(node.image) and limits.is_offered(node) and limits.is_available(node)

    def _path_to_the_newest(self, goals: List[int], origins: Origins) -> List[int]:
        """The releases on the way, both ends included. It is empty if no goal was reached."""
        path = self._newest_first(goal for goal in goals if goal in origins)[:1]
        while path and origins[path[-1]] != path[-1]:
            path.append(origins[path[-1]])
        return path[::-1]

    def _goals(self, target: Version) -> List[int]:
        if target.precise:
            return [self._position_of("target", target)]
        goals = self._positions_within(target)
        if not goals:
            raise NotInGraph(
                f"it has no version in {target}, only {self._releases()}. Check the channel and the target."
            )
        return goals

    def _positions_within(self, wanted: Version) -> List[int]:
        length = len(wanted.numbers)
        return [release for release, node in enumerate(self._nodes) if node.order.numbers[:length] == wanted.numbers]

    def _position_of(self, name: str, wanted: Version) -> int:
        """Both are compared as the pack spells them, since a tag's v or architecture is no part of the version."""
        alike = self._positions_within(wanted)
        found = [release for release in alike if spelled(self._nodes[release].version) == str(wanted)]
        if found:
            return self._newest(found)
        near = self._newest_first(alike or self._positions_within(Version(wanted.release)))
        has = listing([self._nodes[release].version for release in reversed(near)]) or "only " + self._releases()
        raise NotInGraph(f"{name} {wanted} is not in this channel, which has {has}. Check the channel and `arch`.")

    def _no_path(self, start: int, target: Version, goals: List[int], origins: Origins) -> NoPath:
        first, limit = self._nodes[start], self._nodes[self._newest(goals)]
        if limit.order < first.order:
            return NoPath(current=first.version, target=target, is_downgrade=True)
        reached = [self._nodes[release] for release in reversed(self._newest_first(origins)) if release != start]
        short = [node.version for node in reached if node.order < limit.order]
        later = [node for node in reached if node.order > limit.order]
        beyond = [node.version for node in later if node.order.numbers[:2] == target.release]
        no_path = NoPath(current=first.version, target=target, nearest=short[-1] if short else None, beyond=beyond)

        # Mirroring more versions may be enough. If not, look for risks to accept: first among the versions that are
        # available, and only then among all.
        with_any_version = self._limits._replace(is_available=Limits().is_available)
        path = self._path_to_the_newest(goals, self._search(start, goals, with_any_version))
        for limits in (self._limits, with_any_version):
            risks = [] if path else self._risks_in_the_way(start, goals, limits)
            if risks:
                no_path = no_path._replace(risks=risks)
                with_risks = limits._replace(accepted_risks={*limits.accepted_risks, *risks})
                path = self._path_to_the_newest(goals, self._search(start, goals, with_risks))
        nodes = (self._nodes[release] for release in path[1:])
        return no_path._replace(unavailable=[node.version for node in nodes if not self._limits.is_available(node)])

    def _risks_in_the_way(self, start: int, goals: List[int], limits: Limits) -> List[str]:
        """The risks on the shortest path, less each one that some other path avoids."""

        def path_with(risks: AbstractSet[str]) -> List[int]:
            accepted = {*risks, *limits.accepted_risks}
            return self._path_to_the_newest(goals, self._search(start, goals, limits._replace(accepted_risks=accepted)))

        path = path_with(self._graph.risk_names())
        needed = {risk.name for one, other in zip(path, path[1:]) for risk in self._moves[one][other]}
        needed.difference_update(limits.accepted_risks)
        for name in sorted(needed)[:_RISKS_TRIED]:
            if path_with(needed - {name}):
                needed.remove(name)
        return sorted(needed)

    def _update_path(self, path: List[int]) -> UpdatePath:
        """`path` has the releases on the way, both ends included."""
        return UpdatePath(start=self._plain_waypoint(path[0]), hops=list(map(self._waypoint, path, path[1:])))

    def _plain_waypoint(self, release: int) -> Waypoint:
        return Waypoint(version=self._nodes[release].version, image=self._nodes[release].image)

    def _waypoint(self, start: int, end: int) -> Waypoint:
        node, risks = self._nodes[end], self._moves[start][end]
        return Waypoint(version=node.version, image=node.image, risks=tuple(dict.fromkeys(risks)))

    def _newest_first(self, releases: Iterable[int]) -> List[int]:
        return sorted(releases, key=lambda release: self._nodes[release].order, reverse=True)

    def _newest(self, releases: Iterable[int]) -> int:
        return max(releases, key=lambda release: self._nodes[release].order)

    def _releases(self) -> str:
        return listing([str(Version(release)) for release in sorted({node.order.numbers[:2] for node in self._nodes})])


def _are_accepted(risks: Risks, limits: Limits) -> bool:
    return bool(limits.accepted_risks) and all(risk.name in limits.accepted_risks for risk in risks)


def spelled(version: str) -> str:
    """A graph's version as the pack spells it, without build metadata."""
    try:
        return str(parse(version))
    except OcpError:
        return version
