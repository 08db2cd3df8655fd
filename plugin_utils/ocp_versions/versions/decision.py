"""Choosing one precise version from the constraints and what the sources offer."""

from fnmatch import fnmatchcase
from operator import attrgetter
from typing import Dict, List, NamedTuple, Optional

from ..errors import Unresolved, listing
from .constraints import Constraints
from .releases import OPENSHIFT_4, Numbers, dotted
from .version import Version, agree

Sources = Dict[str, List[Version]]  # "rpms" and "images", each only if it was given

_ORDER = attrgetter("sort_key")  # on a long list, this is quicker than comparing the versions themselves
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
    wanted, floor = constraints.range, constraints.floor
    offers = _offers_that_count(constraints, sources)
    if wanted and not wanted.glob and list(offers) == ["rpms"]:
        # Asked for 3.5.5, yum takes the RPM of exactly that version if there is one, and not 3.5.5.27.
        offers["rpms"] = [rpm for rpm in offers["rpms"] if rpm.numbers == wanted.numbers] or offers["rpms"]
    if wanted and wanted.precise:
        answer = _exact_build(wanted, offers)
        reason = _REASONS[constraints.decided_by].format(name=constraints.decided_by, version=answer)
    else:
        answer = _newest_in_common(wanted, offers)
        reason = f"{answer} is the newest version{_describe_range(wanted)} in {' and '.join(offers)}"
    if floor and answer.is_below(floor):
        raise Unresolved(
            f"{answer} is older than the installed {floor}, and downgrades are not supported. "
            f"Pin {floor} or later, or make it available."
        )
    return Decision(
        version=answer,
        image_tag=_pinned_tag(constraints, sources) or _image_tag(answer, constraints, offers.get("images", [])),
        pkg_version=_pinned_package(constraints, sources) or _pkg_version(answer, offers.get("rpms", [])),
        decided_by=constraints.decided_by,
        reason=reason,
    )


def _offers_that_count(constraints: Constraints, sources: Sources) -> Sources:
    """What each source offers within the range.

    The source of an overruled pin has no say in the version. It must only have what that pin names.
    """
    counting = dict(sources)
    if constraints.overruled:
        name = _SOURCE_OF_PIN[constraints.overruled]
        if name in counting:
            _offers_in(constraints.pins[constraints.overruled], name, counting.pop(name))
    return {name: _offers_in(constraints.range, name, source) for name, source in counting.items()}


def _describe_range(wanted: Optional[Version]) -> str:
    return f" in {wanted}" if wanted else ""


def _offers_in(wanted: Optional[Version], name: str, source: List[Version]) -> List[Version]:
    """The entries that fit the range. Having none is an error."""
    if wanted is None:
        fitting = source
    elif name == "rpms" and wanted.numbers >= OPENSHIFT_4:
        fitting = [entry for entry in source if agree(entry.release, wanted.release)]
    elif wanted.precise:
        fitting = [entry for entry in source if entry.numbers == wanted.numbers and wanted.contains(entry)]
        if name == "images":
            fitting = [entry for entry in fitting if _may_be_the_image_of(wanted, entry)]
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


def _may_be_the_image_of(wanted: Version, image: Version) -> bool:
    """A release candidate is neither another candidate nor the final release."""
    # The plain tag v3.7.0 does point to a Red Hat build, such as 0.126.6, for as long as that is the newest.
    is_red_hat_build = bool(wanted.build) and wanted.numbers < OPENSHIFT_4
    if not wanted.pre or is_red_hat_build or image.is_any_build:
        return True
    return bool(image.pre) if wanted.build else image.pre == wanted.pre


def describe_offer(source: List[Version], release: Numbers) -> str:
    """Completes a sentence about a source: for example, 'has 3.9.14, 3.9.27 in 3.9'."""
    near = _names([entry for entry in source if entry.release == release])
    if near:
        return f"has {near} in {dotted(release)}"
    return f"has nothing in {dotted(release)}" + (f" (only {_names(source)})" if source else "")


def _names(versions: List[Version]) -> str:
    return listing(list(dict.fromkeys(map(str, sorted(versions, key=_ORDER)))))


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
    newest = _newest_final_release(groups) or _newest_pre_release(groups)
    if newest is None:
        raise _nothing_in_common(wanted, offers)
    return newest


def _newest_final_release(groups: List[List[Version]]) -> Optional[Version]:
    in_every_group = set.intersection(*({entry.numbers for entry in group if not entry.pre} for group in groups))
    if not in_every_group:
        return None
    newest = max(in_every_group)
    # OKD builds share X.Y.Z, so the answer must name the build too.
    okd_builds = [entry for entry in groups[-1] if entry.okd and entry.numbers == newest]
    has_a_final_okd_build = any(not build.pre for build in okd_builds)
    return max(okd_builds, key=_ORDER) if has_a_final_okd_build else Version(newest)


def _newest_pre_release(groups: List[List[Version]]) -> Optional[Version]:
    """The newest version that every group has, when at least one of them has it only as a pre-release."""
    by_numbers = [_group_by_numbers(group) for group in groups]
    for numbers in sorted(by_numbers[0], reverse=True):
        found = _newest_shared_build([entries.get(numbers, []) for entries in by_numbers])
        if found:
            return found
    return None


def _comparable(offers: Sources) -> List[List[Version]]:
    """One group of versions for each source, RPMs first, in which equal numbers mean the same version."""
    images = offers.get("images", [])
    if "rpms" not in offers:
        return [images]
    # From 4 up an RPM names only a release. So it counts as having every version of that release that has an image.
    releases_with_an_rpm = {rpm.release for rpm in offers["rpms"] if rpm.numbers >= OPENSHIFT_4}
    rpms = [rpm for rpm in offers["rpms"] if rpm.numbers < OPENSHIFT_4]
    if releases_with_an_rpm:
        rpms += [image for image in images if image.release in releases_with_an_rpm]
    return [rpms, images] if images else [rpms]


def _exact_build(wanted: Version, offers: Sources) -> Version:
    """The precise `wanted`, or the sources' entry for it where that says more exactly which build it is."""
    groups = [source for name, source in offers.items() if name == "images" or wanted.numbers < OPENSHIFT_4]
    found = _newest_shared_build(groups) if groups else wanted
    if found is None:
        raise _nothing_in_common(wanted, offers)
    request_names_a_build = bool(wanted.pre or wanted.okd)
    sources_say_more = len(found.build) > len(wanted.build)
    return wanted if request_names_a_build and not sources_say_more else found


def _newest_shared_build(groups: List[List[Version]]) -> Optional[Version]:
    """Each group holds one source's builds of the same version. This is the newest that every source has."""
    if not all(groups):
        return None
    if len(groups) == 1:
        return max(groups[0], key=_ORDER)
    rpms, images = groups
    shared = _builds_matched_by(rpms, images) + _builds_matched_by(images, rpms)
    return max(shared, key=_ORDER, default=None)


def _builds_matched_by(entries: List[Version], others: List[Version]) -> List[Version]:
    """The entries that the other source has too.

    An RPM and its image may spell one build differently, as 3.7.0-0.126.6 and v3.7.0 do. The answer should then be the
    more exact spelling. So an entry matches one of `others` whose build is the start of its own, never a longer one.
    An entry that looks like a final release matches only if the other source has a final release too.
    """
    other_builds = {other.build for other in others}
    others_have_a_final_release = any(not other.pre for other in others)

    def is_matched(entry: Version) -> bool:
        return any(entry.build[:length] in other_builds for length in range(len(entry.build) + 1))

    return [entry for entry in entries if (entry.pre or others_have_a_final_release) and is_matched(entry)]


def _nothing_in_common(wanted: Optional[Version], offers: Sources) -> Unresolved:
    has = "; ".join(f"{name} has {_names(source)}" for name, source in offers.items())
    return Unresolved(
        f"No version{_describe_range(wanted)} is in both sources: {has}. "
        f"Make one version available in both.{_duplicates_hint('rpms', offers['rpms'])}"
    )


def _group_by_numbers(source: List[Version]) -> Dict[Numbers, List[Version]]:
    groups: Dict[Numbers, List[Version]] = {}
    for entry in source:
        groups.setdefault(entry.numbers, []).append(entry)
    return groups


def _pin_to_keep(name: str, constraints: Constraints) -> Optional[Version]:
    """A pin that goes into the decision as it is. A floating one is replaced by the answer, unless it was overruled."""
    pin = constraints.pins.get(name) or constraints.pins.get("hop_versions")
    return pin if pin and (pin.precise or constraints.overruled == name) else None


def _pinned_tag(constraints: Constraints, sources: Sources) -> Optional[str]:
    """The pin as a tag, which `images` must have to the letter. None leaves the spelling to the sources."""
    pin = _pin_to_keep("image_tag", constraints)
    if pin is None:
        return None
    images = [image for image in sources.get("images", []) if image.numbers == pin.numbers]
    if not images or any(image.is_any_build or image.image_tag == pin.image_tag for image in images):
        return pin.image_tag
    # A pin that is only numbers leaves a hop's rebuild open, and from 4 up the architecture. It is never a pre-release.
    names_a_tag = not pin.rpm_release and pin.image_tag.lstrip("v") != pin.bare
    is_hop = "hop_versions" in constraints.pins
    same_version = [image for image in images if image.pre == pin.pre]
    if not names_a_tag and any(is_hop or (image.tag and not image.okd) for image in same_version):
        return None
    raise _missing_pin_error(pin.image_tag, "images", [image.image_tag for image in sorted(images, key=_ORDER)])


def _pinned_package(constraints: Constraints, sources: Sources) -> Optional[str]:
    """The pin as yum takes it, which must select one of `rpms`. None leaves the spelling to the sources."""
    pin = _pin_to_keep("pkg_version", constraints)
    if pin is None:
        return None
    names_an_rpm_release = pin.as_rpm().rpm_release not in ("", pin.pre)
    pattern = f"-{pin.bare}-{pin.rpm_release}" if names_an_rpm_release else pin.pkg_version
    rpms = [rpm for rpm in sources.get("rpms", []) if rpm.numbers == pin.numbers]
    if not rpms or any(_yum_may_select(pattern, rpm) for rpm in rpms):
        return pattern
    if "hop_versions" in constraints.pins and not pin.rpm_release:
        return None
    raise _missing_pin_error(pattern, "rpms", [f"-{rpm.bare}-{rpm.rpm_release}" for rpm in sorted(rpms, key=_ORDER)])


def _yum_may_select(pattern: str, rpm: Version) -> bool:
    """An RPM whose release the source does not give may have any."""
    spellings = (f"-{rpm.bare}", f"-{rpm.bare}-{rpm.rpm_release}")
    return not rpm.rpm_release or any(fnmatchcase(spelling, pattern) for spelling in spellings)


def _missing_pin_error(pin: str, name: str, spellings: List[str]) -> Unresolved:
    return Unresolved(
        f"{pin} is not found in {name}, which has that version only as {listing(list(dict.fromkeys(spellings)))}. "
        f"Make {pin} available there, or pin what is."
    )


def _image_tag(answer: Version, constraints: Constraints, images: List[Version]) -> str:
    tags = [tag for tag in images if tag.numbers == answer.numbers and agree(tag.build, answer.build)]
    if tags:
        # The plain tag moves on a rebuild, but it is the one that every component image has.
        return max(tags, key=lambda tag: (tag.pre == answer.pre, not tag.rebuild, tag.sort_key)).image_tag
    asked = constraints.range
    if asked and asked.precise and asked.pre == answer.pre:
        return asked.image_tag  # as the request spells it
    return answer.image_tag


def _pkg_version(answer: Version, rpms: List[Version]) -> str:
    if not answer.build:
        return answer._replace(is_an_rpm=True).pkg_version
    # An image may spell its build otherwise than the RPM does, and yum knows only the RPM's spelling.
    its_rpms = [rpm for rpm in rpms if rpm.rpm_release and rpm.agrees_with(answer)]
    return max(its_rpms, key=lambda rpm: (bool(rpm.build), rpm.sort_key), default=answer).pkg_version
