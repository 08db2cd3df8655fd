"""The settings that pin a plan, or unblock it. Each is offered only after the hop was predicted again with it."""

from itertools import islice
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

from ..errors import OcpError
from ..installer.variables import GIVEN, HOPS, PACKAGE, RELEASE, TAG, versions_in
from ..rules.releases import Numbers
from ..rules.version import Version
from ..rules.version_input import read_optional
from .itinerary import Stage
from .mirror import Mirror
from .prediction import Prediction, Row, predict, with_images

Settings = Dict[str, object]

_NEWEST_TRIED = 3  # each version that is tried costs a request for every image

ADOPT = "run adopt.yml on openshift_ansible_dir"


class Remedies(NamedTuple):
    settings: Settings
    advice: List[List[str]]  # by stage and row; empty where nothing helps


class _Choice(NamedTuple):
    """A version for the images and one for the RPMs. They differ only where the plan already has it so."""

    image: Version
    rpm: Version
    why: str


class _Pins(NamedTuple):
    settings: Settings
    why: str


def find_remedies(
    stages: Sequence[Stage], predictions: Sequence[Prediction], mirror: Mirror, is_whole: bool
) -> Remedies:
    """`is_whole` says that no host was blocked before it came to a stage."""
    settings: Settings = {}
    words = [""] * len(stages)
    # The last hop goes first, since a wrong pin for it stops the hop before it too.
    for_the_last: Settings = {}
    for position in reversed(range(len(stages))):
        stage = stages[position]
        so_far = _checked(stage, mirror, for_the_last) if for_the_last else predictions[position]
        pins = _find_pins(stage, so_far, mirror, for_the_last)
        if _passes(stage, so_far):
            words[position] = words[-1]
        elif pins:
            words[position] = f"set {' and '.join(setting_lines(pins.settings))}, {pins.why}"
        settings = _merged(settings, pins.settings if pins else {})
        for_the_last = settings if stage.is_last else for_the_last

    pinned = [_checked(stage, mirror, settings) for stage in stages]
    advice = []
    for stage, before, after, by_pins in zip(stages, predictions, pinned, words):
        rows = zip(before.rows, _if_adopted(stage, before, mirror).rows, after.rows)
        advice.append([_advice(row, if_adopted, if_pinned, by_pins) for row, if_adopted, if_pinned in rows])
    # They are worth pasting if they pin a plan that passes, or unblock every host that a pin could.
    is_ready = is_whole and all(each.passing == len(each.rows) for each in predictions)
    is_helped = any(after.passing > before.passing for before, after in zip(predictions, pinned))
    return Remedies(settings if (is_ready or is_helped) and all(map(_passes, stages, pinned)) else {}, advice)


def setting_lines(settings: Settings) -> List[str]:
    """As an INI inventory takes them."""
    return [f"{name}={value}" for name, value in sorted(settings.items())]


def _advice(row: Row, if_adopted: Row, if_pinned: Row, by_pins: str) -> str:
    """Each way that unblocks the row."""
    ways = [words for words, trial in ((ADOPT, if_adopted), (by_pins, if_pinned)) if words and trial.version]
    return "" if row.version else "; or ".join(ways)


def _checked(stage: Stage, mirror: Mirror, settings: Settings) -> Prediction:
    return with_images(predict(stage, mirror, settings), mirror)


def _if_adopted(stage: Stage, before: Prediction, mirror: Mirror) -> Prediction:
    run = stage.run
    if run.build.adopted or run.is_3_10_or_later or before.passing == len(before.rows):
        return before
    return _checked(stage._replace(run=run._replace(build=run.build._replace(adopted=True))), mirror, {})


def _merged(settings: Settings, more: Settings) -> Settings:
    hop_pins = [pin for each in (more.get(HOPS), settings.get(HOPS)) if isinstance(each, list) for pin in each]
    return {**settings, **more, **({HOPS: hop_pins} if hop_pins else {})}


def _find_pins(stage: Stage, before: Prediction, mirror: Mirror, fixed: Settings) -> Optional[_Pins]:
    """The first pins that give every host the chosen version."""
    if stage.run.is_passing_through and not stage.run.build.adopted:
        return None  # a stock installer takes this hop from what floats
    for choice in _choices(stage, before, mirror):
        trials = (
            (settings, predict(stage, mirror, _merged(fixed, settings))) for settings in _spellings(stage, choice)
        )
        for settings, trial in trials:
            if _holds(trial, choice) and _passes(stage, trial) and _passes(stage, with_images(trial, mirror)):
                return _Pins(settings, choice.why)
    return None


def _passes(stage: Stage, prediction: Prediction) -> bool:
    """No pin can help a host whose repositories cannot be listed, so such a host does not count."""
    rows = zip(stage.members, prediction.rows)
    return prediction.passing > 0 and all(row.version or member.host.repo_problem for member, row in rows)


def _holds(prediction: Prediction, choice: _Choice) -> bool:
    """Whether the rows that pass get the choice, with no tag left floating."""
    chosen = (choice.image.numbers, choice.rpm.numbers)
    passing = [(row.version, read_optional(TAG, row.image_tag)) for row in prediction.rows if row.version]
    return all(version.numbers in chosen and tag and tag.precise for version, tag in passing)


def _choices(stage: Stage, before: Prediction, mirror: Mirror) -> Iterator[_Choice]:
    """From the least surprising on: the cluster's version, the plan as it is, what was asked for, and the newest."""
    first, run = stage.decider.host, stage.run
    running = stage.cluster_version
    if running and running.precise:
        yield _Choice(running._replace(rpm_release=""), running, "which the cluster runs")
    if before.passing == len(before.rows):
        yield _as_planned(stage, before, mirror)
    though = f", though the cluster runs {running.bare}" if running and running.precise else ""
    for wanted in versions_in(first.variable, "ocp_upgrade_to", TAG, PACKAGE, GIVEN, RELEASE):
        if wanted.precise and wanted.release == run.hop:
            yield _Choice(wanted, wanted, "which was asked for" + though)
    for image, rpm in islice(_on_offer(stage, mirror, running), _NEWEST_TRIED):
        yield _Choice(image, rpm, "the newest that every host can get" + though)


def _as_planned(stage: Stage, prediction: Prediction, mirror: Mirror) -> _Choice:
    rows = list(zip(stage.members, prediction.rows))
    by_kind = {member.host.runs_rpms(stage.run): row.version for member, row in reversed(rows) if row.version}
    rpm = by_kind.get(True) or by_kind[False]
    tag = read_optional(TAG, prediction.rows[0].image_tag)
    image = tag if tag and tag.precise else by_kind.get(False)
    if image is None:
        try:
            image = mirror.behind(stage.run, stage.decider.host, str(prediction.rows[0].image_tag))
        except OcpError:
            image = rpm
    return _Choice(image, rpm, "as planned")


def _on_offer(stage: Stage, mirror: Mirror, running: Optional[Version]) -> Iterator[Tuple[Version, Version]]:
    """Each version as an image and as an RPM: first those that most hosts can get, and of those the newest."""
    run, hosts = stage.run, [member.host for member in stage.members]
    offered = [host.offers() for host in hosts if host.installs_an_rpm(run) and not host.repo_problem]
    rpms = {(rpm.numbers, rpm.build): rpm for offer in offered for rpm in offer if rpm.release == run.hop}
    has = [{(rpm.numbers, rpm.build) for rpm in offer} for offer in offered]
    runs_in_containers = not all(host.runs_rpms(run) for host in hosts)
    tags = (
        sorted(mirror.versions(run, stage.decider.host), key=lambda tag: not tag.rebuild) if runs_in_containers else []
    )
    images = {(tag.numbers, tag.build): tag for tag in tags}

    def merit(key: Tuple[Numbers, Numbers]) -> Tuple[object, ...]:
        version = images.get(key) or rpms[key]
        is_not_ahead = running is None or not running.is_below(version)  # a new node had better not lead its masters
        return not images or key in images, sum(key in each for each in has), is_not_ahead, not version.pre, key

    for key in sorted({*rpms, *images}, key=merit, reverse=True):
        yield images.get(key) or rpms[key], rpms.get(key) or images[key]


def _spellings(stage: Stage, choice: _Choice) -> Iterator[Settings]:
    """The pins that these kinds of host need, and then the same with more of the inventory's own replaced."""
    tag: Settings = {TAG: choice.image.image_tag}
    package: Settings = {PACKAGE: choice.rpm.pkg_version}
    if not stage.is_last:
        yield {HOPS: [choice.image.image_tag]}
        return
    kinds = {member.host.runs_rpms(stage.run) for member in stage.members}
    # A pin that the inventory has of another version is replaced too, even where these hosts could do without it.
    chosen = {TAG: choice.image, PACKAGE: choice.rpm}
    stale = [
        name
        for name in chosen
        if stage.cluster_version
        and any(not pin.agrees_with(chosen[name]) for pin in versions_in(stage.decider.host.variable, name))
    ]
    needed = {
        **(tag if False in kinds or stage.run.is_3_10_or_later or TAG in stale else {}),
        **(package if True in kinds or stage.run.is_3_10_or_later or PACKAGE in stale else {}),
    }
    both = {**tag, **package}
    # With its v, no inventory format can take 3.10 for a number.
    release: Settings = {RELEASE: Version(stage.run.release).image_tag}
    given: Settings = {GIVEN: (choice.image if stage.decider.host.containerized else choice.rpm).bare}
    yield from (
        needed,
        both,
        {**needed, **release},
        {**both, **release},
        {**both, **given},
        {**both, **given, **release},
    )
    if stage.target:  # it installs a containerized host's excluders by release, whatever the image's version
        yield {**tag, **release, PACKAGE: Version(stage.run.release).pkg_version}
        yield {**both, **release, HOPS: []}
