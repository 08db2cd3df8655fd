"""Which version of a channel to go to, and by which hops."""

from typing import AbstractSet, Dict, Iterable, List, Optional

from ..errors import OcpError, inert, listing
from ..rules.grammar import parse
from ..rules.version import Version
from .graph import Graph

_RISKS_TRIED = 20  # in looking for the fewest risks that open a path; each costs a search

Hop = Dict[str, object]
Origins = Dict[int, int]  # each release that can be reached, with the one that its last hop starts from


class Planner:
    def __init__(self, graph: Graph, accepted: AbstractSet[str]) -> None:
        self._nodes, self._moves = graph
        self._accepted = accepted

    def version(self, current: Optional[Version], target: Version) -> str:
        if current is None:
            return self._nodes[self._newest(self._goals(target))].version
        return self._nodes[self._route(current, target)[-1]].version

    def path(self, current: Version, target: Version) -> List[Hop]:
        route = self._route(current, target)
        return list(map(self._hop, route, route[1:]))

    def next(self, current: Version, within: Optional[Version]) -> List[Hop]:
        start = self._exactly("current", current)
        ends = self._moves[start].keys() & self._goals(within) if within else self._moves[start]
        return [self._hop(start, end) for end in self._newest_first(ends)]

    def _route(self, current: Version, target: Version) -> List[int]:
        """The releases from `current` to the newest in `target` that can be reached, both included."""
        start, goals = self._exactly("current", current), self._goals(target)
        origins = self._search(start, goals, self._accepted)
        if origins.keys().isdisjoint(goals):
            raise self._no_path(start, target, goals, origins)
        return self._to_the_newest(goals, origins)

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

    def _no_path(self, start: int, target: Version, goals: List[int], origins: Origins) -> OcpError:
        first, limit = self._nodes[start], self._nodes[self._newest(goals)]
        if limit.order < first.order:
            return OcpError(f"{first.version} to {target} is a downgrade, which OpenShift cannot do.")
        nearest = self._newest(release for release in origins if self._nodes[release].order <= limit.order)
        words = f"no path leads from {first.version} to {target}. " + (
            "No nearer version can be reached either."
            if nearest == start
            else f"The nearest version that can be reached is {self._nodes[nearest].version}."
        )
        needed = self._risks_in_the_way(start, goals)
        if not needed:
            return OcpError(f"{words} Accepting risks would not help: choose another target or channel.")
        names = inert(", ".join(sorted(needed)))
        return OcpError(f"{words} There is a path with known risks: to take it, add {names} to accept_risks.")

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
