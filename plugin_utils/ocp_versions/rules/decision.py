"""Choosing one precise version from the constraints and what the sources offer."""

from typing import Dict, List, NamedTuple, Optional

from ..errors import Unresolved, listing
from .constraints import Constraints
from .releases import OPENSHIFT_4, Numbers, dotted
from .version import Version, agree

Sources = Dict[str, List[Version]]  # "rpms" and "images", each only if it was given

_SOURCE_OF_PIN = {"image_tag": "images", "pkg_version": "rpms"}
_REASONS = {
    "image_tag": "{name} pins {version}",
    "pkg_version": "{name} pins {version}",
    "hop_versions": "{name} pins {version} for this hop",
    "request": "{name} is exactly {version}",
    "installed": "{version} is installed",
}


class Decision(NamedTuple):
    version: Version
    image_tag: str
    pkg_version: str
    decided_by: str
    reason: str


def decide(constraints: Constraints, sources: Sources) -> Decision:
    """Raises Unresolved when no precise version satisfies everything."""
    wanted, decided_by, pins, overruled, floor, names = constraints
    counting = dict(sources)
    if overruled and _SOURCE_OF_PIN[overruled] in sources:
        name = _SOURCE_OF_PIN[overruled]
        _offers_in(pins[overruled], name, counting.pop(name))

    offers = {name: _offers_in(wanted, name, source) for name, source in counting.items()}
    if wanted and wanted.precise:
        answer = _common_build(wanted, offers)
        reason = _REASONS[decided_by].format(name=getattr(names, decided_by), version=answer)
    else:
        answer = _newest_in_common(wanted, offers)
        reason = f"{answer} is the newest version{f' in {wanted}' if wanted else ''} in {' and '.join(offers)}"
    if floor and answer.is_below(floor):
        raise Unresolved(
            f"{answer} is older than the installed {floor}, and an upgrade never goes down. "
            f"Pin {floor} or later, or make it available."
        )
    tag = _image_tag(answer, constraints, offers.get("images", []))
    return Decision(answer, tag, _pkg_version(answer, constraints, offers.get("rpms", [])), decided_by, reason)


def _offers_in(wanted: Optional[Version], name: str, source: List[Version]) -> List[Version]:
    """The entries that fit the range. Having none is an error."""
    if wanted is None:
        fitting = source
    elif name == "rpms" and wanted.numbers >= OPENSHIFT_4:
        fitting = [entry for entry in source if agree(entry.release, wanted.release)]
    elif wanted.precise:
        fitting = [entry for entry in source if entry.numbers == wanted.numbers and wanted.contains(entry)]
    else:
        fitting = [entry for entry in source if wanted.contains(entry)]
    if fitting:
        return fitting
    if wanted is None:
        raise Unresolved(f"{name} offers no precise version. Check the query that it came from.")
    raise Unresolved(
        f"{wanted} is not found in {name}, which {describe_offer(source, wanted.release)}. "
        f"Make {wanted} available there, or ask for a version that is.{_duplicates_hint(name, source)}"
    )


def describe_offer(source: List[Version], release: Numbers) -> str:
    """Completes a sentence about a source: 'has 3.9.14, 3.9.27 in 3.9'."""
    near = _names([entry for entry in source if entry.release == release])
    if near:
        return f"has {near} in {dotted(release)}"
    return f"has nothing in {dotted(release)}" + (f" (only {_names(source)})" if source else "")


def _names(versions: List[Version]) -> str:
    return listing(list(dict.fromkeys(map(str, sorted(versions, key=lambda one: one.sort_key)))))


def _duplicates_hint(name: str, source: List[Version]) -> str:
    if name != "rpms" or len(set(source)) != 1:
        return ""
    return " repoquery lists only the newest RPM unless it is asked for duplicates (show_duplicates: true)."


def _newest_in_common(wanted: Optional[Version], offers: Sources) -> Version:
    groups = _comparable(offers)
    if not any(groups):
        what = f"{wanted} is floating" if wanted else "No version is asked for"
        sources = "`images` (RPMs from 4 up name only a release)" if offers else "`rpms` or `images`"
        raise Unresolved(f"{what}, and nothing says which version is meant. Pin one, or pass {sources}.")
    stable = set.intersection(*({entry.numbers for entry in group if not entry.pre} for group in groups))
    if stable:
        newest = max(stable)
        builds = [entry for entry in groups[-1] if entry.okd and entry.numbers == newest]
        return max(builds, key=lambda one: one.sort_key) if any(not one.pre for one in builds) else Version(newest)
    by_numbers = list(map(_by_numbers, groups))
    for numbers in sorted(by_numbers[0], reverse=True):
        found = _shared_entry([entries.get(numbers, []) for entries in by_numbers])
        if found:
            return found
    raise _nothing_in_common(wanted, offers)


def _comparable(offers: Sources) -> List[List[Version]]:
    """The sources, such that equal numbers mean the same version."""
    images = offers.get("images", [])
    if "rpms" not in offers:
        return [images]
    # From 4 up an RPM supplies no version, but vouches for every image of its release.
    vouched = {rpm.release for rpm in offers["rpms"] if rpm.numbers >= OPENSHIFT_4}
    rpms = [rpm for rpm in offers["rpms"] if rpm.numbers < OPENSHIFT_4]
    if vouched:
        rpms += [image for image in images if image.release in vouched]
    return [rpms, images] if images else [rpms]


def _common_build(wanted: Version, offers: Sources) -> Version:
    """The precise `wanted`, with the build that the sources have of it."""
    entries = [source for name, source in offers.items() if name == "images" or wanted.numbers < OPENSHIFT_4]
    found = _shared_entry(entries) if entries else wanted
    if found is None:
        raise _nothing_in_common(wanted, offers)
    return found if len(found.build) > len(wanted.build) or not (wanted.pre or wanted.okd) else wanted


def _shared_entry(sources: List[List[Version]]) -> Optional[Version]:
    """Of one version's entries in each source, the newest on whose build the sources agree."""
    if not all(sources):
        return None
    if len(sources) == 1:
        return max(sources[0], key=lambda one: one.sort_key)
    rpms, images = sources
    # A pair is as stable as its less stable half, so that half stands for it.
    fitting = _less_stable_halves(rpms, images) + _less_stable_halves(images, rpms)
    return max(fitting, key=lambda one: one.sort_key, default=None)


def _less_stable_halves(entries: List[Version], others: List[Version]) -> List[Version]:
    """The entries that go with one of `others` that is no more specific and no less stable."""
    builds = {other.build for other in others}
    any_stable = any(not other.pre for other in others)
    return [
        entry
        for entry in entries
        if (entry.pre or any_stable) and any(entry.build[:length] in builds for length in range(len(entry.build) + 1))
    ]


def _nothing_in_common(wanted: Optional[Version], offers: Sources) -> Unresolved:
    has = "; ".join(f"{name} has {_names(source)}" for name, source in offers.items())
    return Unresolved(
        f"No version{f' in {wanted}' if wanted else ''} is in both sources: {has}. "
        f"Make one version available in both.{_duplicates_hint('rpms', offers['rpms'])}"
    )


def _by_numbers(source: List[Version]) -> Dict[Numbers, List[Version]]:
    groups: Dict[Numbers, List[Version]] = {}
    for entry in source:
        groups.setdefault(entry.numbers, []).append(entry)
    return groups


def _image_tag(answer: Version, constraints: Constraints, images: List[Version]) -> str:
    pin = constraints.pins.get("image_tag") or constraints.pins.get("hop_versions")
    if pin and (pin.precise or constraints.overruled == "image_tag"):
        return pin.image_tag
    tags = [tag for tag in images if tag.numbers == answer.numbers and agree(tag.build, answer.build)]
    if not tags:
        asked = constraints.range
        return (asked if asked and asked.precise and asked.pre == answer.pre else answer).image_tag
    # The plain tag moves on a rebuild, but it is the one that every component image has.
    return max(tags, key=lambda tag: (tag.pre == answer.pre, not tag.rebuild, tag.sort_key)).image_tag


def _pkg_version(answer: Version, constraints: Constraints, rpms: List[Version]) -> str:
    pin = constraints.pins.get("pkg_version") or constraints.pins.get("hop_versions")
    if not pin or not (pin.precise or constraints.overruled == "pkg_version"):
        # An image may spell its build otherwise than the RPM does, and yum knows only the RPM's.
        spelled = [rpm for rpm in rpms if answer.build and rpm.rpm_release and rpm.agrees_with(answer)]
        return max(spelled, key=lambda rpm: (bool(rpm.build), rpm.sort_key), default=answer).pkg_version
    if pin.as_rpm().rpm_release in ("", pin.pre):
        return pin.pkg_version
    return f"-{pin.bare}-{pin.rpm_release}"
