"""The versions that are worth pinning on one hop, the least surprising first."""

from itertools import islice
from typing import Dict, Iterator, List, NamedTuple, Optional, Tuple

from ...versions.releases import Numbers
from ...versions.version import Version
from ..installer.run import UPGRADE
from ..installer.variables import GIVEN, PACKAGE, RELEASE, TAG, versions_in
from .drift import pods_version
from .itinerary import InstallerHop
from .mirror import Mirror
from .prediction import Prediction

_NEWEST_TRIED = 3  # each version that is tried costs a request for every image

# What an image and an RPM of one build have in common: their numbers, and their build among those that share them.
_BuildKey = Tuple[Numbers, Numbers]


class Choice(NamedTuple):
    """A version for the images and one for the RPMs."""

    image: Version
    rpm: Version
    why: str
    binds_the_pods: bool = True  # if False, the inventory's own tag may stay, whatever it names


class _Merit(NamedTuple):
    """How good a version available is. Each field counts for more than all that follow it."""

    has_its_image: bool
    hosts_with_its_rpm: int
    is_not_ahead_of_the_masters: bool
    is_a_final_release: bool
    newness: _BuildKey


def choices(hop: InstallerHop, as_it_stands: Prediction, mirror: Mirror) -> Iterator[Choice]:
    """One version for the RPMs and the pods, if any will do. Only then come the choices that let them part."""
    planned = _planned_choice(hop, as_it_stands, mirror) if as_it_stands.all_pass else None
    yield from _one_version_for_both(hop, planned, mirror)
    if planned:
        yield planned._replace(binds_the_pods=False)
    for choice in _one_version_for_both(hop, None, mirror):
        yield choice._replace(binds_the_pods=False)


def _one_version_for_both(hop: InstallerHop, planned: Optional[Choice], mirror: Mirror) -> Iterator[Choice]:
    """The cluster's own version, then the plan as it stands, then what was asked for, and then the newest."""
    running = hop.cluster_version
    caution = ""
    if running and running.precise:
        yield Choice(running._replace(rpm_release=""), running, "which the cluster runs")
        caution = f", though the cluster runs {running.bare}"
    parts = planned is not None and planned.image.numbers != planned.rpm.numbers
    if planned and not parts:
        yield planned
    for asked in versions_in(hop.decider.host.variable, "ocp_upgrade_to", TAG, PACKAGE, GIVEN, RELEASE):
        if asked.precise and asked.release == hop.enters and not (parts and _is_left_over(asked, hop)):
            yield Choice(asked._replace(rpm_release=""), asked, "which was asked for" + caution)
    for image, rpm in islice(_offered_pairs(hop, mirror), _NEWEST_TRIED):
        yield Choice(image, rpm, "the newest that every host can get" + caution)
    if planned and parts:
        yield planned._replace(rpm=planned.image._replace(rebuild=""))


def _is_left_over(pin: Version, hop: InstallerHop) -> bool:
    """Whether the pin names what is being upgraded from."""
    installed = hop.decider.host.installed
    return hop.run.kind == UPGRADE and installed is not None and installed.numbers == pin.numbers


def _planned_choice(hop: InstallerHop, prediction: Prediction, mirror: Mirror) -> Choice:
    def first_version(of_rpm_hosts: bool) -> Optional[Version]:
        rows = zip(hop.members, prediction.rows)
        return next((row.version for member, row in rows if member.host.runs_rpms(hop.run) == of_rpm_hosts), None)

    in_containers = first_version(of_rpm_hosts=False)
    any_version = next(row.version for row in prediction.rows if row.version)
    rpm = first_version(of_rpm_hosts=True) or any_version
    image = pods_version(hop, prediction.rows[0].image_tag, mirror) or in_containers or rpm
    return Choice(image, rpm, "as planned")


def _offered_pairs(hop: InstallerHop, mirror: Mirror) -> Iterator[Tuple[Version, Version]]:
    """Each version of this hop's release, as an image and as an RPM, the best first."""
    run, running = hop.run, hop.cluster_version
    hosts = [member.host for member in hop.members]
    offers = [_index_builds(host.offers()) for host in hosts if host.installs_an_rpm(run) and not host.repo_problem]
    rpms = {identity: rpm for offer in offers for identity, rpm in offer.items() if rpm.release == run.hop}
    images: Dict[_BuildKey, Version] = {}
    if not all(host.runs_rpms(run) for host in hosts):
        # A plain tag comes after the tags of its rebuilds, and so takes their place.
        images = _index_builds(sorted(mirror.versions(run, hop.decider.host), key=lambda tag: not tag.rebuild))

    def merit(identity: _BuildKey) -> _Merit:
        version = images.get(identity) or rpms[identity]
        return _Merit(
            has_its_image=not images or identity in images,
            hosts_with_its_rpm=sum(identity in offer for offer in offers),
            is_not_ahead_of_the_masters=running is None or not running.is_below(version),
            is_a_final_release=not version.pre,
            newness=identity,
        )

    for identity in sorted({*rpms, *images}, key=merit, reverse=True):
        yield images.get(identity) or rpms[identity], rpms.get(identity) or images[identity]


def _index_builds(versions: List[Version]) -> Dict[_BuildKey, Version]:
    return {(version.numbers, version.build): version for version in versions}
