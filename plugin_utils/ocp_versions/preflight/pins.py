"""The settings that pin a hop, or unblock it. Each is offered only after the hop was planned again with it."""

from typing import Dict, Iterator, NamedTuple, Optional, Sequence, Tuple

from ..errors import OcpError, Unresolved
from ..rules.constraints import Constraints
from ..rules.decision import Decision, Sources, decide
from ..rules.releases import Numbers
from ..rules.version import Version
from .catalog import Catalog
from .hosts import HOPS, PACKAGE, RELEASE, TAG
from .stage import Leg, Overrides, Row, Stage, decide_stage, in_common


class Pins(NamedTuple):
    settings: Dict[str, object]
    why: str


class _Choice(NamedTuple):
    """A version for the containerized hosts and one for the RPM hosts, where there are such."""

    image: Optional[Decision]
    rpm: Optional[Decision]
    why: str


def find_pins(stage: Stage, catalog: Catalog, earlier: Overrides) -> Optional[Pins]:
    """Pins with which the hop passes for every host that a pin can help. `earlier` are those of the last hop."""
    legs, rows = stage
    hop = _hop_of(legs, rows)
    if hop is None:
        return None
    helpable = [(leg, row) for leg, row in zip(legs, rows) if row.decision or _can_be_helped(leg, hop, catalog)]
    if not helpable:
        return None
    legs, rows = [leg for leg, _ in helpable], [row for _, row in helpable]
    for pins in _candidates(legs, rows, hop, catalog):
        if all(row.decision for row in decide_stage(legs, catalog, {**earlier, **pins.settings}).rows):
            return pins
    return None


def _hop_of(legs: Sequence[Leg], rows: Sequence[Row]) -> Optional[Numbers]:
    hops = [row.hop for row in rows if row.hop]
    if hops:
        return hops[0]
    return max((rpm.release for leg in legs for rpm in leg.host.rpms[""]), default=None)


def _can_be_helped(leg: Leg, hop: Numbers, catalog: Catalog) -> bool:
    try:
        has_rpms = not leg.checks_rpms(hop) or any(rpm.release == hop for rpm in leg.offers(hop))
    except OcpError:
        return False
    return has_rpms and (not leg.host.containerized or bool(catalog.versions(leg.host.peers, hop)))


def _candidates(legs: Sequence[Leg], rows: Sequence[Row], hop: Numbers, catalog: Catalog) -> Iterator[Pins]:
    if not legs[0].is_last:
        for image, rpm, why in _choices(legs, rows, hop, catalog):
            one = image or rpm
            if one and one.version.numbers == (rpm or one).version.numbers:
                yield Pins({HOPS: [one.image_tag]}, why)
        yield Pins({HOPS: []}, "since no one version suits every host")
        return
    for choice in _choices(legs, rows, hop, catalog):
        for settings in _spellings(choice):
            yield Pins(settings, choice.why)


def _choices(legs: Sequence[Leg], rows: Sequence[Row], hop: Numbers, catalog: Catalog) -> Iterator[_Choice]:
    """From the least surprising on: the plan as it is, what was asked for, the newest, and last a split."""
    kinds = {leg.host.containerized for leg in legs}
    if all(row.decision for row in rows):
        planned = {leg.host.containerized: row.decision for leg, row in zip(legs, rows)}
        yield _Choice(planned.get(True), planned.get(False), "as planned")

    sources = _common_sources(legs, hop, catalog)
    for wanted, offers in _ranges(legs[0], hop, sources):
        found = _newest(wanted, offers)
        if found:
            who = "both have" if len(offers) == 2 else "every host can get"
            why = f"which {who}" if wanted.precise else f"the newest that {who}"
            if legs[0].running and not legs[0].running.agrees_with(found.version):
                why += f", though the cluster runs {legs[0].running.bare}"
            yield _Choice(found if True in kinds else None, found if False in kinds else None, why)
    if len(kinds) == 2:
        image, rpm = (_newest(Version(hop), {name: sources[name]}) for name in ("images", "rpms"))
        if image and rpm:
            yield _Choice(image, rpm, "the newest of each, since no version is in both")


def _common_sources(legs: Sequence[Leg], hop: Numbers, catalog: Catalog) -> Sources:
    # In an upgrade, a containerized host takes any excluder of the release.
    exact = [leg for leg in legs if leg.checks_rpms(hop) and not (leg.target and leg.host.containerized)]
    offers = {
        "rpms": [leg.offers(hop) for leg in exact],
        "images": [catalog.versions(leg.host.peers, hop) for leg in legs if leg.host.containerized],
    }
    return {name: in_common(lists) for name, lists in offers.items() if lists}


def _ranges(leg: Leg, hop: Numbers, sources: Sources) -> Iterator[Tuple[Version, Sources]]:
    running, peers = leg.running, leg.host.peers
    asked = [*peers.readable(TAG, PACKAGE), running, *peers.readable(RELEASE), leg.target]
    for wanted in asked:
        if wanted and wanted.precise and wanted.release == hop:
            yield wanted, sources
    floating = [wanted for wanted in asked if wanted and not wanted.precise and wanted.release == hop]
    for wanted in [*sorted(floating, key=lambda version: -len(version.numbers)), Version(hop)]:
        if running:  # a new host had better not be ahead of its masters
            yield wanted, {name: [one for one in offer if not running.is_below(one)] for name, offer in sources.items()}
        yield wanted, sources


def _newest(wanted: Version, sources: Sources) -> Optional[Decision]:
    try:
        return decide(Constraints(wanted, "request", {}, None, None), sources)
    except Unresolved:
        return None


def _spellings(choice: _Choice) -> Iterator[Dict[str, object]]:
    """The pins that these kinds of host need, and then the same with more of the inventory's own replaced."""
    image, rpm = choice.image or choice.rpm, choice.rpm or choice.image
    assert image and rpm
    release = Version(image.version.release)
    tag, package = {TAG: image.image_tag}, {PACKAGE: rpm.pkg_version}
    needed = {**(tag if choice.image else {}), **(package if choice.rpm else {})}
    # The last two serve an upgrade in which a containerized host has other excluders than the RPM hosts.
    for pins in (needed, {**tag, **package}, tag, {**tag, PACKAGE: release.pkg_version}):
        yield {**pins}
        yield {**pins, RELEASE: release.image_tag}  # with the v, no inventory format can take 3.10 for a number
