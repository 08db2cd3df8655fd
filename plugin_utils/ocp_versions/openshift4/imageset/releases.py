"""Which releases share an ImageSetConfiguration, so that oc-mirror copies exactly those that are planned.

oc-mirror is exact for one channel with one release, and with shortestPath for two that a recommended update joins. With
several channels it adds a path of its own between them, and on some days fails to find one. (Its source is
internal/pkg/release/core-cincinnati.go.) So each file has one channel, and at most two releases.
"""

from typing import Dict, List, Mapping, NamedTuple, Sequence, Set, Tuple

from .. import semver
from ..upgrade_plan.publishers import is_okd
from ..upgrade_plan.to_mirror import WantedRelease

Versions = Tuple[str, ...]  # one, or two with the older first


class ReleaseGroup(NamedTuple):
    channel: str
    versions: Versions
    architectures: Tuple[str, ...]

    def holds(self, release: WantedRelease) -> bool:
        return release.version in self.versions and release.arch in self.architectures


def group_releases(releases: Sequence[WantedRelease]) -> List[ReleaseGroup]:
    """The oldest come first. Each architecture has a graph of its own, and shares a group only where they agree."""
    architectures: Dict[Tuple[Versions, str], List[str]] = {}
    for arch in sorted({release.arch for release in releases}):
        own = [release for release in releases if release.arch == arch]
        channels = {(release.version,): release.channel for release in own}
        updates = _recommended_updates(own)
        for versions in _pair_up(sorted({release.version for release in own}, key=_order), list(updates)):
            channel = updates[versions] if len(versions) > 1 else channels[versions[0],]
            architectures.setdefault((versions, channel), []).append(arch)
    groups = [ReleaseGroup(channel, versions, tuple(each)) for (versions, channel), each in architectures.items()]
    return sorted(groups, key=lambda group: _order(group.versions[0]))


def platform_of(group: ReleaseGroup, has_graph_image: bool) -> Dict[str, object]:
    channel: Dict[str, object] = {
        "name": group.channel,
        "type": "okd" if is_okd(group.versions[0]) else "ocp",
        "minVersion": group.versions[0],
        "maxVersion": group.versions[-1],
    }
    if len(group.versions) > 1:
        channel["shortestPath"] = True
    platform: Dict[str, object] = {"architectures": list(group.architectures), "channels": [channel]}
    if has_graph_image:
        platform["graph"] = True
    return platform


def _order(version: str) -> Tuple[object, ...]:
    return semver.parse(version) or ()


def _recommended_updates(releases: Sequence[WantedRelease]) -> Dict[Versions, str]:
    """The updates between these releases in which no cluster's graph sees a risk, each with a channel that has it."""
    wanted = {release.version for release in releases}
    updates: Dict[Versions, str] = {}
    risky = set()
    for release in releases:
        nodes, moves = release.channels.graph
        positions = [position for position, node in enumerate(nodes) if node.version in wanted]
        for start, end in ((start, end) for start in positions for end in positions if end in moves[start]):
            update = (nodes[start].version, nodes[end].version)
            if moves[start][end]:
                risky.add(update)
            elif update not in updates:
                updates[update] = release.channels.holding(*update)
    return {update: channel for update, channel in updates.items() if update not in risky}


def _pair_up(versions: Sequence[str], pairs: Sequence[Versions]) -> List[Versions]:
    """Every version once, in one of these pairs or alone. An earlier pair is broken up if that makes one more."""
    neighbors = {one: [other for other in versions if {(one, other), (other, one)} & set(pairs)] for one in versions}
    partners: Dict[str, str] = {}
    for version in versions:
        if version not in partners:
            _find_partner(version, neighbors, partners, tried={version})
    groups = {tuple(sorted({version, partners.get(version, version)}, key=_order)): None for version in versions}
    return list(groups)


def _find_partner(version: str, neighbors: Mapping[str, List[str]], partners: Dict[str, str], tried: Set[str]) -> bool:
    """It takes a free neighbor, or else one whose partner can find another."""
    for other in sorted(neighbors[version], key=lambda other: other in partners):
        if other in tried:
            continue
        displaced = partners.get(other)
        tried.update(filter(None, (other, displaced)))
        if displaced is None or _find_partner(displaced, neighbors, partners, tried):
            partners[version], partners[other] = other, version
            return True
    return False
