"""The settings that pin a plan, or unblock it. Each is offered only after the hop was predicted again with it."""

from itertools import islice
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

from ...inputs.version_input import read_optional
from ...versions.releases import Numbers
from ...versions.version import Version
from ..installer.run import UPGRADE
from ..installer.variables import GIVEN, HOPS, PACKAGE, RELEASE, TAG, versions_in
from .itinerary import InstallerHop
from .mirror import Mirror
from .notes import cautions, pods_version
from .prediction import InventorySettings, Prediction, Row, check_images, predict, predict_versions

ADOPT = "run adopt.yml on openshift_ansible_dir"

_NEWEST_TRIED = 3  # each version that is tried costs a request for every image

# What an image and an RPM of one build have in common: their numbers, and their build among those that share them.
_BuildKey = Tuple[Numbers, Numbers]


class Remedies(NamedTuple):
    settings: InventorySettings
    advice: List[List[str]]  # by hop and row; empty where nothing helps
    cautions: List[str]  # about the settings


class _Pins(NamedTuple):
    settings: InventorySettings
    why: str

    @property
    def in_words(self) -> str:
        return f"set {' and '.join(setting_lines(self.settings))}, {self.why}"


def find_remedies(
    hops: Sequence[InstallerHop], predictions: Sequence[Prediction], mirror: Mirror, is_whole: bool
) -> Remedies:
    """`is_whole` says that no host is blocked outside these hops."""
    settings, fixes = _pin_every_hop(hops, predictions, mirror)
    if_pinned = [predict(hop, mirror, settings) for hop in hops]
    advice = []
    for hop, as_it_stands, pinned, fix in zip(hops, predictions, if_pinned, fixes):
        adopted = _predict_adopted(hop, as_it_stands, mirror)
        advice.append([_advice(*rows, fix) for rows in zip(as_it_stands.rows, adopted.rows, pinned.rows)])
    # The settings are worth pasting if they pin a plan that passes, or unblock every host that a pin could.
    is_ready = is_whole and all(prediction.all_pass for prediction in predictions)
    is_helped = any(after.passing > before.passing for before, after in zip(predictions, if_pinned))
    if not settings or not (is_ready or is_helped) or not all(map(_passes, hops, if_pinned)):
        return Remedies({}, advice, [])
    warnings = [words for hop, pinned in zip(hops, if_pinned) for words in cautions(hop, pinned, mirror)]
    return Remedies(settings, advice, list(dict.fromkeys(warnings)))


def setting_lines(settings: InventorySettings) -> List[str]:
    """The settings as lines of an INI inventory."""
    return [f"{name}={value}" for name, value in sorted(settings.items())]


def _pin_every_hop(
    hops: Sequence[InstallerHop], predictions: Sequence[Prediction], mirror: Mirror
) -> Tuple[InventorySettings, List[str]]:
    """The settings for the whole plan, and for each hop the words that say which of them unblock it.

    A wrong pin for the last hop stops the hops before it too. So the last hop is pinned first, and the earlier ones are
    then judged with its pins in place.
    """
    settings: InventorySettings = {}
    last_hops_settings: InventorySettings = {}
    fixes_from_the_last: List[str] = []
    for hop, as_it_stands in reversed(list(zip(hops, predictions))):
        so_far = predict(hop, mirror, last_hops_settings) if last_hops_settings else as_it_stands
        pins = _find_pins(hop, so_far, mirror, last_hops_settings)
        if _passes(hop, so_far):
            # If it was blocked at all, the last hop's pins have unblocked it.
            fixes_from_the_last.append(fixes_from_the_last[0] if fixes_from_the_last else "")
        else:
            fixes_from_the_last.append(pins.in_words if pins else "")
        if pins:
            settings = _merged(settings, pins.settings)
        if hop.is_last:
            last_hops_settings = settings
    return settings, fixes_from_the_last[::-1]


def _advice(row: Row, if_adopted: Row, if_pinned: Row, fix_by_pins: str) -> str:
    """Each way that unblocks the row."""
    if row.version:
        return ""
    ways = [ADOPT] if if_adopted.version else []
    if if_pinned.version and fix_by_pins:
        ways.append(fix_by_pins)
    return "; or ".join(ways)


def _predict_adopted(hop: InstallerHop, as_it_stands: Prediction, mirror: Mirror) -> Prediction:
    run = hop.run
    if run.build.adopted or run.is_3_10_or_later or as_it_stands.all_pass:
        return as_it_stands
    adopted_run = run._replace(build=run.build._replace(adopted=True))
    return predict(hop._replace(run=adopted_run), mirror, {})


def _merged(settings: InventorySettings, more: InventorySettings) -> InventorySettings:
    """`more` wins, except that the pins for middle hops add up."""
    merged = {**settings, **more}
    hop_pins = [pin for each in (more.get(HOPS), settings.get(HOPS)) if isinstance(each, list) for pin in each]
    if hop_pins:
        merged[HOPS] = hop_pins
    return merged


def _find_pins(
    hop: InstallerHop, as_it_stands: Prediction, mirror: Mirror, fixed: InventorySettings
) -> Optional[_Pins]:
    """The first pins that give every host one of the choices. `fixed` are the settings that are chosen already."""
    if hop.run.is_passing_through and not hop.run.build.adopted:
        return None  # a stock installer takes this hop from what floats
    for choice in choices(hop, as_it_stands, mirror):
        for settings in _ways_to_pin(hop, choice):
            trial = predict_versions(hop, mirror, _merged(fixed, settings))
            if _gives(trial, choice) and _passes(hop, trial) and _passes(hop, check_images(trial, mirror)):
                return _Pins(settings, choice.why)
    return None


def _passes(hop: InstallerHop, prediction: Prediction) -> bool:
    """No pin can help a host whose repositories cannot be listed, so such a host does not count."""
    rows = zip(hop.members, prediction.rows)
    return prediction.passing > 0 and all(row.version or member.host.repo_problem for member, row in rows)


class Choice(NamedTuple):
    """A version for the images and one for the RPMs."""

    image: Version
    rpm: Version
    why: str
    binds_the_pods: bool = True  # if False, the inventory's own tag may stay, whatever it names


def _gives(prediction: Prediction, choice: Choice) -> bool:
    """Whether the rows that pass get the choice, with no tag left floating."""

    def gives(version: Version, tag: Optional[Version]) -> bool:
        if tag is None or not tag.precise or version.numbers not in (choice.image.numbers, choice.rpm.numbers):
            return False
        return tag.numbers == choice.image.numbers or not choice.binds_the_pods

    return all(gives(row.version, read_optional(TAG, row.image_tag)) for row in prediction.rows if row.version)


def _ways_to_pin(hop: InstallerHop, choice: Choice) -> Iterator[InventorySettings]:
    """The fewest pins that these hosts need, and then the same with more of the inventory's own replaced."""
    if not hop.is_last:
        yield {HOPS: [choice.image.image_tag]}
        return
    both = {TAG: choice.image.image_tag, PACKAGE: choice.rpm.pkg_version}
    needed = {name: both[name] for name in _needed_pins(hop, choice)}
    # With its v, no inventory format can take 3.10 for a number.
    release = {RELEASE: Version(hop.run.release).image_tag}
    given = {GIVEN: (choice.image if hop.decider.host.containerized else choice.rpm).bare}
    yield needed
    yield both
    yield {**needed, **release}
    yield {**both, **release}
    yield {**both, **given}
    yield {**both, **given, **release}
    if hop.target:
        # An upgrade installs a containerized host's excluders by release, whatever the image's version.
        yield {**both, **release, PACKAGE: Version(hop.run.release).pkg_version}
        yield {**both, **release, HOPS: []}


def _needed_pins(hop: InstallerHop, choice: Choice) -> List[str]:
    """The tag for hosts in containers, the package pin for hosts with RPMs, and from 3.10 both for every host."""
    run = hop.run
    runs_rpms = [member.host.runs_rpms(run) for member in hop.members]
    is_needed: Dict[str, bool] = {TAG: not all(runs_rpms), PACKAGE: any(runs_rpms)}

    def is_stale(name: str, chosen: Version) -> bool:
        """A running cluster's pin of another version is replaced, even where these hosts could do without it."""
        in_inventory = versions_in(hop.decider.host.variable, name) if hop.cluster_version else []
        return any(not pin.agrees_with(chosen) for pin in in_inventory)

    pins = ((TAG, choice.image), (PACKAGE, choice.rpm))
    return [name for name, chosen in pins if is_needed[name] or run.is_3_10_or_later or is_stale(name, chosen)]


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
