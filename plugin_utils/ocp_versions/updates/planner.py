"""Which version of a channel to go to, and by which hops."""

from typing import AbstractSet, Dict, Iterable, List, NamedTuple, Optional, Sequence, Union

from ..errors import OcpError, listing
from ..rules.grammar import parse
from ..rules.version import Version
from .graph import Graph

_RISKS_TRIED = 20  # in looking for the fewest risks that open a path; each costs a search

Hop = Dict[str, object]
Origins = Dict[int, int]  # each release that can be reached, with the one that its last hop starts from


class NoPath(NamedTuple):
    """Why a target cannot be reached, and what could be done about it."""

    current: str
    target: Version
    is_downgrade: bool
    nearest: Optional[str] = None  # the newest version short of the target that can be reached
    risks: Sequence[str] = ()  # accepting these would open a path


class Planner:
    def __init__(self, graph: Graph, accepted: AbstractSet[str]) -> None:
        self._nodes, self._moves = graph
        self._accepted = accepted

    def newest(self, target: Version) -> str:
        """The newest version in `target`, within reach or not."""
        return self._nodes[self._newest(self._goals(target))].version

    def route(self, current: Version, target: Version) -> Union[List[Hop], NoPath]:
        """`current` itself, and then the hops to the newest version in `target` that can be reached."""
        start, goals = self._exactly("current", current), self._goals(target)
        origins = self._search(start, goals, self._accepted)
        if origins.keys().isdisjoint(goals):
            return self._no_path(start, target, goals, origins)
        route = self._to_the_newest(goals, origins)
        return [{"version": self._nodes[start].version}, *map(self._hop, route, route[1:])]

    def next(self, current: Version, within: Optional[Version]) -> List[Hop]:
        start = self._exactly("current", current)
        ends = self._moves[start].keys() & self._goals(within) if within else self._moves[start]
        return [self._hop(start, end) for end in self._newest_first(ends)]

    def _search(self, start: int, goals: List[int], accepted: AbstractSet[str]) -> Origins:
        """Breadth first and newest first, so that the first way found has the fewest hops, and then the newest."""
        origins, queue, best = {start: start}, [start], self._newest(goals)
        for release in queue:
            if best in origins:
                break
            moves = self._moves[release]
            new = moves.keys() - origins.keys()
            ends = self._newest_first(end for end in new if all(risk.name in accepted for risk in moves[end]))
            origins.update(dict.fromkeys(ends, release))
            queue += ends
        return origins

    def _to_the_newest(self, goals: List[int], origins: Origins) -> List[int]:
        route = [self._newest(origins.keys() & goals)]
        while origins[route[-1]] != route[-1]:
            route.append(origins[route[-1]])
        return route[::-1]

    def _goals(self, target: Version) -> List[int]:
        if target.precise:
            return [self._exactly("target", target)]
        goals = self._within(target)
        if not goals:
            raise OcpError(f"it has no version in {target}, only {self._releases()}. Check the channel and the target.")
        return goals

    def _within(self, wanted: Version) -> List[int]:
        length = len(wanted.numbers)
        return [release for release, node in enumerate(self._nodes) if node.order.numbers[:length] == wanted.numbers]

    def _exactly(self, name: str, wanted: Version) -> int:
        """Through the grammar, since a tag's v or architecture is no part of the version."""
        alike = self._within(wanted)
        found = [release for release in alike if _spelled(self._nodes[release].version) == str(wanted)]
        if found:
            return self._newest(found)
        near = self._newest_first(alike or self._within(Version(wanted.release)))
        has = listing([self._nodes[release].version for release in reversed(near)]) or "only " + self._releases()
        raise OcpError(f"{name} {wanted} is not in this channel, which has {has}. Check the channel and `arch`.")

    def _no_path(self, start: int, target: Version, goals: List[int], origins: Origins) -> NoPath:
        first, limit = self._nodes[start], self._nodes[self._newest(goals)]
        if limit.order < first.order:
            return NoPath(first.version, target, is_downgrade=True)
        nearest = self._newest(release for release in origins if self._nodes[release].order <= limit.order)
        risks = sorted(self._risks_in_the_way(start, goals))
        return NoPath(first.version, target, False, None if nearest == start else self._nodes[nearest].version, risks)

    def _risks_in_the_way(self, start: int, goals: List[int]) -> AbstractSet[str]:
        """Those of the shortest path, less each one that some path can do without."""
        every_risk = {risk.name for moves in self._moves for risks in moves.values() for risk in risks}
        origins = self._search(start, goals, every_risk)
        route = [] if origins.keys().isdisjoint(goals) else self._to_the_newest(goals, origins)
        needed = {risk.name for one, other in zip(route, route[1:]) for risk in self._moves[one][other]}
        for name in sorted(needed)[:_RISKS_TRIED]:
            if not self._search(start, goals, needed - {name} | self._accepted).keys().isdisjoint(goals):
                needed.remove(name)
        return needed - self._accepted

    def _hop(self, start: int, end: int) -> Hop:
        risks = [dict(risk._asdict()) for risk in dict.fromkeys(self._moves[start][end])]
        return {"version": self._nodes[end].version, "image": self._nodes[end].image, "risks": risks}

    def _newest_first(self, releases: Iterable[int]) -> List[int]:
        return sorted(releases, key=lambda release: self._nodes[release].order, reverse=True)

    def _newest(self, releases: Iterable[int]) -> int:
        return self._newest_first(releases)[0]

    def _releases(self) -> str:
        return listing([str(Version(release)) for release in sorted({node.order.numbers[:2] for node in self._nodes})])


def _spelled(version: str) -> str:
    try:
        return str(parse(version))
    except OcpError:
        return version
