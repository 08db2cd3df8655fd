"""A channel's head, and the bundles that OLM installs on the way to it.

The rules are those of OLM's resolver for a Subscription. Dependencies, which can hold an upgrade back, are left out.
"""

from enum import Enum
from typing import Dict, Iterable, List, NamedTuple, Optional, Sequence, Tuple

from ...errors import listing, quote
from ..semver import SemVer
from .model import Bundle, Channel, ChannelEntry, Package, damaged
from .ranges import parse_version, take_range, version_order


class Installed(NamedTuple):
    """A ClusterServiceVersion. It need not be in the catalog."""

    name: str
    version: str


class Standing(Enum):
    UP_TO_DATE = "up_to_date"  # it is the channel's head
    UPGRADABLE = "upgradable"
    AHEAD = "ahead"  # the head has a lower version, so it waits for the channel to catch up
    STRANDED = "stranded"


def head(package: Package, channel: Channel) -> Bundle:
    return package.bundles[_head_entry(package, channel).name]


def channels_in_order(package: Package) -> List[str]:
    """A package's channels, in the order in which OLM tries them for a Subscription that names none."""
    return sorted(package.channels, key=lambda name: (name != package.default_channel, name))


def nearest_the_head_first(package: Package, channel: Channel) -> List[Bundle]:
    """The bundles that OLM may install from a channel, in the order in which it tries them."""
    bundles = (package.bundles[entry.name] for entry in _chain(package, channel))
    return [bundle for bundle in bundles if not bundle.is_forbidden]


def as_installed(bundle: Bundle) -> Installed:
    return Installed(name=bundle.name, version=bundle.version)


def upgrade_path(package: Package, channel: Channel, installed: Installed) -> List[Bundle]:
    versions = ascending([installed.version, *(bundle.version for bundle in package.bundles.values())])
    return list(UpgradeEdges(package, channel, versions).path_from(installed))


def standing(installed: Installed, channel_head: Bundle) -> Standing:
    """Where an operator stands that no upgrade edge of the channel leads on from."""
    if installed.name == channel_head.name:
        return Standing.UP_TO_DATE
    is_ahead = version_order(installed.version) > version_order(channel_head.version)
    return Standing.AHEAD if is_ahead else Standing.STRANDED


def ascending(versions: Iterable[str]) -> List[SemVer]:
    return sorted(set(filter(None, map(parse_version, versions))))


class UpgradeEdges:
    """One channel's edges, indexed so that any number of paths costs about as much as reading the channel.

    `versions` is in ascending order, and has the package's versions and any other that a path will start from.
    """

    def __init__(self, package: Package, channel: Channel, versions: Sequence[SemVer]) -> None:
        self.head = head(package, channel)
        self._package, self._channel = package, channel
        self._entries = [entry for entry in _chain(package, channel) if not package.bundles[entry.name].is_forbidden]
        # For a name or a version, the place of the first entry that has an edge from it.
        self._places: Dict[object, int] = {}
        without_an_edge = list(versions)
        for place, entry in enumerate(self._entries):
            for origin in (entry.replaces, *entry.skips, *take_range(without_an_edge, entry.skip_range)):
                self._places.setdefault(origin, place)
        # For each start that has been passed, a path and the place in it at which that start's own path begins.
        self._paths: Dict[Installed, Tuple[Tuple[Bundle, ...], int]] = {}

    def successor(self, installed: Installed) -> Optional[Bundle]:
        """The entry nearest the head wins, whatever its version."""
        origins = (installed.name, parse_version(installed.version))
        places = [self._places[origin] for origin in origins if origin in self._places]
        name = self._entries[min(places)].name if places else installed.name
        # An entry whose skipRange holds its own version is offered again, and that changes nothing.
        return None if name == installed.name else self._package.bundles[name]

    def path_from(self, installed: Installed) -> Tuple[Bundle, ...]:
        """What OLM installs, in order. It is empty at the head, and if no entry has an edge from what is installed."""
        passed: Dict[Installed, Bundle] = {}
        while installed not in self._paths:
            successor = self.successor(installed)
            if successor is None:
                break
            if installed in passed:
                fault = f"the upgrades in the channel {quote(self._channel.name)} loop back to {quote(successor.name)}"
                raise damaged(self._package.name, fault)
            passed[installed] = successor
            installed = as_installed(successor)
        known, place = self._paths.get(installed, ((), 0))
        path = (*passed.values(), *known[place:])
        self._paths.update((start, (path, place)) for place, start in enumerate(passed))
        return path


def _head_entry(package: Package, channel: Channel) -> ChannelEntry:
    """The one entry that no other replaces or skips. A skipRange has no part in this."""
    superseded = {name for entry in channel.entries for name in (entry.replaces, *entry.skips)}
    heads = [entry for entry in channel.entries if entry.name not in superseded]
    if len(heads) == 1:
        return heads[0]
    if heads:
        fault = f"has more than one head: {listing([quote(entry.name) for entry in heads])}"
    elif channel.entries:
        fault = "has no head, because its entries replace or skip each other in a loop"
    else:
        fault = "has no entries"
    raise damaged(package.name, f"the channel {quote(channel.name)} {fault}")


def _chain(package: Package, channel: Channel) -> List[ChannelEntry]:
    """The entries along `replaces`, from the head down, without those that some entry skips."""
    by_name = {entry.name: entry for entry in channel.entries}
    chain: Dict[str, ChannelEntry] = {}
    entry: Optional[ChannelEntry] = _head_entry(package, channel)
    while entry:
        if entry.name in chain:
            raise damaged(
                package.name, f"`replaces` in the channel {quote(channel.name)} loops back to {quote(entry.name)}"
            )
        chain[entry.name] = entry
        entry = by_name.get(entry.replaces)
    skipped = {name for entry in channel.entries for name in entry.skips}
    return [entry for entry in chain.values() if entry.name not in skipped]
