"""The best route of one operator through the catalogs of the releases on the way.

In each release, OLM first follows the Subscription's channel to its end. The channel may then be changed any number
of times, and OLM follows each new one to its end too.
"""

import re
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import count
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Sequence, Set, Tuple

from ...kubernetes.olm import ALLOWS_NOTHING, parse_limit
from ...versions.releases import Numbers
from ..catalog.model import Bundle, Package
from ..catalog.ranges import version_order
from ..catalog.upgrades import Installed, Standing, UpgradeEdges, as_installed, ascending, channels_in_order, standing
from ..releases.table import TWINS

# A package's channels by name, in the order in which OLM tries them. It is empty if the catalog lacks the package.
_EdgesByChannel = Dict[str, UpgradeEdges]


class Offer(NamedTuple):
    """What one release's catalog has of the operator."""

    release: Numbers
    package: Optional[Package]  # None if the catalog lacks it
    next_release: Optional[Numbers]  # None for the target
    managers_channel: str = ""  # the one that an operator which manages this one has when the release is left


class Position(NamedTuple):
    installed: Installed
    limit: Optional[Numbers]
    channel: str  # empty if the Subscription names none, which OLM takes for all channels
    chosen: str = ""  # the channel that the administrator chose, which a route may leave for a while


class Cause(Enum):
    NO_CHANNEL = auto()
    LIMIT = auto()
    NO_EDGE = auto()


class Obstacle(NamedTuple):
    """What an operator would meet if it stayed on its channel."""

    cause: Cause
    stage: int
    position: Position


class Move(NamedTuple):
    stage: int  # the index of the offer
    channel: str
    changes_channel: bool
    installs: Tuple[Bundle, ...]
    avoids: Optional[Obstacle] = None  # a change has none if it only returns to the chosen channel or its family


class OperatorRoute(NamedTuple):
    end: Position
    moves: Tuple[Move, ...] = ()
    stage_ends: Tuple[Position, ...] = ()  # where it is at the end of each stage that it reaches
    # The stages that begin with the Subscription on a channel that their catalog lacks.
    without_channel: Tuple[int, ...] = ()
    is_stopped: bool = False  # no route can leave its last stage, because of the operator's limit
    is_stranded: bool = False  # it ends in the target or is stopped, and it has not reached the head of its channel
    needed: Tuple[int, ...] = ()  # the stages without whose moves it would not end as well


def best_route(start: Position, offers: Sequence[Offer]) -> OperatorRoute:
    """The best route, with its needed stages. Each is judged as if nothing had been installed in the others."""
    route = _search(start, offers)
    position, needed = start, []
    for stage in sorted({move.stage for move in route.moves if offers[move.stage].next_release}):
        without = _search(position, [offers[stage]._replace(package=None), *offers[stage + 1 :]])
        if _faults(without, first_stage=0) > _faults(route, first_stage=stage):
            needed.append(stage)
        if stage in needed or any(move.changes_channel for move in route.moves if move.stage == stage):
            position = route.stage_ends[stage]
    return route._replace(moves=tuple(_add_obstacles(start, route.moves, offers)), needed=tuple(needed))


def family_of(channel: str) -> str:
    """A channel's name without its version, such as `eus` for eus-2.16."""
    return re.sub(r"[-._]?v?[0-9].*", "", channel)


def _is_a_preview(channel: str) -> bool:
    return re.search(r"(?i)candidate|preview|alpha|beta", channel) is not None


def _strays(channel: str, chosen: str) -> bool:
    return bool(chosen) and family_of(channel) != family_of(chosen)


def _add_obstacles(start: Position, moves: Sequence[Move], offers: Sequence[Offer]) -> Iterator[Move]:
    so_far = OperatorRoute(end=start)
    for move in moves:
        yield move._replace(avoids=_obstacle(so_far.end, move.stage, offers)) if move.changes_channel else move
        so_far = _extend(so_far, move)


def _obstacle(position: Position, stage: int, offers: Sequence[Offer]) -> Optional[Obstacle]:
    staying = _search(position._replace(chosen=position.channel), offers[stage:], may_change=False)
    if staying.without_channel:
        return Obstacle(Cause.NO_CHANNEL, stage + staying.without_channel[0], staying.end)
    if staying.is_stopped or staying.is_stranded:
        cause = Cause.NO_EDGE if staying.is_stranded else Cause.LIMIT
        return Obstacle(cause, stage + len(staying.stage_ends) - 1, staying.end)
    return None


def _faults(route: OperatorRoute, first_stage: int) -> Tuple[int, bool, bool, bool, int]:
    """The worst kind comes first, which is to be stopped early."""
    stages_reached = len(route.stage_ends) - first_stage
    return (
        -stages_reached,
        route.is_stopped,
        route.is_stranded,
        _strays(route.end.channel, route.end.chosen),
        sum(each > first_stage for each in route.without_channel),
    )


def _search(start: Position, offers: Sequence[Offer], may_change: bool = True) -> OperatorRoute:
    """If no route does all that is asked, it gives the best of those that get furthest."""
    packages = [offer.package for offer in offers]
    bundles = [bundle for package in packages if package for bundle in package.bundles.values()]
    versions = ascending([start.installed.version, *(bundle.version for bundle in bundles)])
    catalogs = [
        {name: UpgradeEdges(each, each.channels[name], versions) for name in channels_in_order(each)} if each else {}
        for each in packages
    ]
    routes = [OperatorRoute(end=start)]
    for stage, (offer, channels, following) in enumerate(zip(offers, catalogs, [*catalogs[1:], {}])):
        if channels:
            arrived = [_follow_the_channel(route, stage, channels) for route in routes]
            routes = _try_channel_changes(arrived, stage, channels, following) if may_change else arrived
        routes = [route._replace(stage_ends=(*route.stage_ends, route.end)) for route in routes]
        if offer.next_release is None:
            return _best_at_the_end(_follow_the_manager(routes, offer), channels)
        passing = [route for route in routes if allows(route.end.limit, offer.release, offer.next_release)]
        if not passing:
            stopped = min(routes, key=_cost)
            return stopped._replace(is_stopped=True, is_stranded=_best_at_the_end(routes, channels).is_stranded)
        routes = _follow_the_manager(passing, offer)
    return min(routes, key=_cost)


def _follow_the_manager(routes: List[OperatorRoute], offer: Offer) -> List[OperatorRoute]:
    return [route for route in routes if route.end.channel == offer.managers_channel != ""] or routes


def _best_at_the_end(routes: List[OperatorRoute], channels: _EdgesByChannel) -> OperatorRoute:
    """An operator leaves the chosen channel for good only if that is gone, or for a version that is no older."""
    on_the_chosen = [route for route in routes if route.end.channel == route.end.chosen in channels]
    settled = [route for route in routes if not channels or _is_at_the_head(channels, route.end)]
    if on_the_chosen:
        head = channels[on_the_chosen[0].end.chosen].head
        staying = [route for route in on_the_chosen if standing(route.end.installed, head) is not Standing.STRANDED]
        settled = staying or [
            route for route in settled if version_order(route.end.installed.version) >= version_order(head.version)
        ]
    best = min(
        settled or on_the_chosen or routes,
        key=lambda route: (_strays(route.end.channel, route.end.chosen), _cost(route)),
    )
    return best._replace(is_stranded=not settled)


def _cost(route: OperatorRoute) -> Tuple[Any, ...]:
    """Of two routes to one position, the cheaper stays so whatever follows. So the search keeps only that one."""
    changes = [move for move in route.moves if move.changes_channel]
    return (
        sum(_strays(move.channel, route.end.chosen) for move in changes),
        len(route.without_channel),
        len(changes),
        [-move.stage for move in changes],
        version_order(route.end.installed.version),
        [version_order(move.installs[-1].version) if move.installs else () for move in changes],
        sum(len(move.installs) for move in route.moves),
        [move.channel for move in changes],
    )


def _follow_the_channel(route: OperatorRoute, stage: int, channels: _EdgesByChannel) -> OperatorRoute:
    channel, installed = route.end.channel, route.end.installed
    if channel and channel not in channels:
        return route._replace(without_channel=(*route.without_channel, stage))
    installs = channels[channel].path_from(installed) if channel else _path_through_any_channel(channels, installed)
    if not installs:
        return route
    return _extend(route, Move(stage=stage, channel=channel, changes_channel=False, installs=installs))


def _try_channel_changes(
    routes: List[OperatorRoute], stage: int, channels: _EdgesByChannel, following: _EdgesByChannel
) -> List[OperatorRoute]:
    """The cheapest route to each position, by Dijkstra's algorithm.

    What a change of channel leads to depends only on what is installed and on whether it may enter a preview, so only
    the cheapest route to each such state is continued.
    """
    best: Dict[Position, OperatorRoute] = {}
    continued: Set[Tuple[Installed, Optional[Numbers], bool]] = set()
    numbers = count()  # they decide between routes of equal cost
    waiting = sorted((_cost(route), next(numbers), route) for route in routes)
    while waiting:
        _, _, route = heappop(waiting)
        best.setdefault(route.end, route)
        state = (route.end.installed, route.end.limit, _is_a_preview(route.end.channel))
        if state not in continued:
            continued.add(state)
            for move in _changes(route.end, stage, channels, following):
                longer = _extend(route, move)
                if longer.end not in best:
                    heappush(waiting, (_cost(longer), next(numbers), longer))
    return list(best.values())


def _changes(position: Position, stage: int, channels: _EdgesByChannel, following: _EdgesByChannel) -> Iterator[Move]:
    """A change never downgrades, and never parks the operator on a channel that has nothing to do with it."""
    installed = position.installed
    for name, channel in channels.items():
        if _is_a_preview(name) and not _is_a_preview(position.channel):
            continue
        installs = channel.path_from(installed)
        if installs:
            is_useful = version_order(installs[-1].version) >= version_order(installed.version)
        else:
            is_useful = _leads_on(channel, installed) or (name in following and _leads_on(following[name], installed))
        if is_useful and name != position.channel:
            yield Move(stage=stage, channel=name, changes_channel=True, installs=installs)


def _leads_on(channel: UpgradeEdges, installed: Installed) -> bool:
    return channel.head.name == installed.name or channel.successor(installed) is not None


def _extend(route: OperatorRoute, move: Move) -> OperatorRoute:
    end = route.end._replace(channel=move.channel)
    if move.installs:
        end = end._replace(installed=as_installed(move.installs[-1]), limit=limit_of_bundle(move.installs[-1]))
    return route._replace(end=end, moves=(*route.moves, move))


def _is_at_the_head(channels: _EdgesByChannel, position: Position) -> bool:
    names = [position.channel] if position.channel else list(channels)
    return any(channels[name].head.name == position.installed.name for name in names if name in channels)


def _path_through_any_channel(channels: _EdgesByChannel, installed: Installed) -> Tuple[Bundle, ...]:
    path: Dict[str, Bundle] = {}
    while True:
        successor = next(filter(None, (channel.successor(installed) for channel in channels.values())), None)
        if successor is None or successor.name in path:
            return tuple(path.values())
        path[successor.name] = successor
        installed = as_installed(successor)


def limit_of_bundle(bundle: Bundle) -> Optional[Numbers]:
    if not bundle.max_openshift:
        return None
    return parse_limit(bundle.max_openshift) or ALLOWS_NOTHING


def allows(limit: Optional[Numbers], leaves: Numbers, enters: Numbers) -> bool:
    """Whether a limit allows a minor version update. OLM asks only for the next release, and 5.0 is 4.23's twin."""
    major, minor = TWINS.get(leaves, leaves)
    least: Numbers = (major, minor + 1)
    if enters[0] == leaves[0]:
        least = max(least, enters)
    return limit is None or TWINS.get(limit, limit) >= least
