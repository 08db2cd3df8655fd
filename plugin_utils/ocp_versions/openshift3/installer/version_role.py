"""The openshift_version role: the version, image tag and package pin that it gives each host, and its checks.

The first master decides, except in the oldest scale-ups. Every function raises OcpError where the role would stop.
"""

import contextlib
import re
from typing import Dict, List, NamedTuple, Optional, Tuple

from ...arguments import flag, is_unset
from ...errors import OcpError
from ...inputs.version_input import read_hop_versions
from ...versions.constraints import Constraints
from ...versions.decision import decide
from ...versions.hops import rpm_fits
from ...versions.releases import dotted
from ...versions.version import Version
from .builds import REWRITTEN_ROLE
from .packages import cannot_install, newest_match
from .run import NODES, THIS_HOST, UPGRADE, Host, Run, VersionBehindTag
from .spellings import InventoryPins, fits_tag_pattern
from .variables import GIVEN, HOPS, PACKAGE, RELEASE, TAG, version_or_none

NEWEST_RPM, INSTALLED = "newest RPM", "installed"


class RoleFacts(NamedTuple):
    """What the role sets, as text, and why."""

    version: str
    tag: str
    package: str
    decided_by: str
    reason: str
    followed_tag: str = ""  # the floating tag that gave the version, if one did
    proven: Optional[Version] = None  # what the registry told the adopted role, where the version stays floating


class _Found(NamedTuple):
    """The version that the role finds on the host that decides, before it makes a tag and a package pin of it."""

    version: str
    decided_by: str
    reason: str
    followed_tag: str = ""
    proven: Optional[Version] = None


def deciders_facts(run: Run, host: Host, pins: InventoryPins, version_behind_tag: VersionBehindTag) -> RoleFacts:
    if run.is_3_10_or_later:
        return _facts_from_3_10(run, host, pins)
    if run.build.has_outdated_edits:
        raise OcpError("An earlier release of this pack adopted the installer, so its role stops. Run adopt.yml again.")
    held = held_tags(run, host)
    if host.containerized:
        found = _find_in_container(run, host, pins, lambda tag: held.get(tag) or version_behind_tag(tag))
    else:
        found = _find_among_rpms(run, host, pins)
    if found.followed_tag in held:
        found = found._replace(
            reason=f"The first master is assumed to have pulled {found.followed_tag} at {found.version}."
        )
    if run.build.adopted:
        found = _made_precise(run, host, pins, found, version_behind_tag)
    if run.is_passing_through:
        pins = pins._replace(tag=None, package=None)
    is_floating = run.kind == UPGRADE and run.build.floats_upgrades
    tag = _pin_or(pins.tag, "v" + found.version)
    package = _pin_or(pins.package, "" if is_floating else "-" + found.version)
    return RoleFacts(found.version, tag, package, found.decided_by, found.reason, found.followed_tag, found.proven)


def held_tags(run: Run, first_master: Host) -> Dict[str, Version]:
    """The floating tags that the first master is assumed to have pulled. `docker run` does not pull those again.

    When only the nodes are left to upgrade, the control plane's upgrade has pulled the release's tag, unless it was
    pinned.
    """
    running = first_master.installed
    if run.part == NODES and running and running.precise:
        return {Version(running.release).image_tag: running}
    return {}


def other_hosts_facts(run: Run, pins: InventoryPins, first: RoleFacts) -> RoleFacts:
    if run.build.hands_on_the_first_masters_pins:
        return first
    tag, package = _pin_or(pins.tag, "v" + first.version), _pin_or(pins.package, "-" + first.version)
    return first._replace(tag=tag, package=package)


def _pin_or(pin: object, fallback: str) -> str:
    return fallback if pin is None else str(pin)


def protected_version(run: Run, host: Host) -> Optional[Version]:
    name = "openshift_protect_installed_version"
    return host.installed if run.protects_installed and flag(name, host.variable(name), True) else None


def _facts_from_3_10(run: Run, host: Host, pins: InventoryPins) -> RoleFacts:
    installed = protected_version(run, host)
    if not is_unset(pins.given):
        version, decided_by = str(pins.given), GIVEN
    elif installed:
        version, decided_by = dotted(installed.release) if run.build.cuts_installed else installed.bare, INSTALLED
    else:
        version, decided_by = str(pins.release), RELEASE
    tag, package = _pin_or(pins.tag, "v" + version), _pin_or(pins.package, f"-{version}*")
    for name, value in ((TAG, tag), (PACKAGE, package)):
        if str(pins.release) not in value:
            raise OcpError(
                f"{name} will be {value}, and the installer stops unless it contains {RELEASE}, {pins.release}. "
                "Set both to the same release."
            )
    return RoleFacts(version, tag, package, decided_by, _explain_version(run, decided_by, version))


def _explain_version(run: Run, decided_by: str, version: str) -> str:
    if decided_by == HOPS:
        return f"{HOPS} pins {version} for this hop."
    if decided_by != INSTALLED:
        return f"{decided_by} gives {version}."
    who = "The host" if run.each_host_decides else "The first master"
    return f"{who} runs {version}."


def _made_precise(run: Run, host: Host, pins: InventoryPins, found: _Found, ask_registry: VersionBehindTag) -> _Found:
    """The adopted role's block for a floating version. Where a step of it has no answer, the version stays."""
    floating = version_or_none(GIVEN, found.version)
    is_floating = not floating.precise if floating else found.version == "latest"
    # An installed RPM is one build whatever its numbers. An upgrade compares the version with what the masters run.
    if not is_floating or (host.runs(found.version) and (not host.containerized or run.kind == UPGRADE)):
        return found
    asked = Constraints(range=floating, decided_by="available", pins={}, overruled=None, floor=None)
    with contextlib.suppress(OcpError):
        if not host.containerized:
            return _found_by_newest_rpm(run, decide(asked, {"rpms": own_rpms(host, _pin_or(pins.package, ""))}).version)
        tag = floating.image_tag if floating else "latest"
        image = ask_registry(tag)
        found = found._replace(proven=image)
        has_its_rpms = not adopted_role_expects_an_rpm(run, host) or rpm_fits(own_rpms(host, ""), image, False)
        if has_its_rpms and image.image_tag == "v" + image.bare:
            return _found_by_tag(tag, image)
    return found


def own_rpms(host: Host, package_pin: str) -> List[Version]:
    """What the adopted role's query lists: a containerized host's excluders, or the RPMs that the pin selects."""
    if host.containerized:
        return host.offers("{}-excluder")
    return [rpm for rpm in host.offers() if newest_match([rpm], package_pin)]


def adopted_role_expects_an_rpm(run: Run, host: Host) -> bool:
    """Of the variables that switch the excluders off, the role reads only the one for both."""
    name = "openshift_enable_excluders"
    return host._replace(excluders=("-excluder",) if flag(name, host.variable(name), True) else ()).installs_an_rpm(run)


def _found_by_tag(tag: str, image: Version) -> _Found:
    return _Found(image.bare, "tag " + tag, f"{tag} points to {image}.", followed_tag=tag)


def _found_by_newest_rpm(run: Run, version: Version) -> _Found:
    whose = "the host's own" if run.each_host_decides else "the first master's"
    return _Found(version.bare, NEWEST_RPM, f"{version} is {whose} newest RPM.")


def _default_tag(run: Run, host: Host) -> str:
    return run.build.default_tag if host.enterprise else "latest"


def _find_in_container(run: Run, host: Host, pins: InventoryPins, ask_docker: VersionBehindTag) -> _Found:
    version, decided_by = _version_in_variables(run, host, pins)
    tag = "v" + version if decided_by else _default_tag(run, host)
    switch = run.build.crio_switch
    asks_docker = not decided_by or version.count(".") == 1  # only about a release, or about its default tag
    if not asks_docker or (switch and flag(switch, host.variable(switch), False)):
        if not decided_by:
            raise OcpError(f"With {switch} the installer cannot ask Docker for a version. Set {TAG} or {RELEASE}.")
        return _Found(version, decided_by, _explain_version(run, decided_by, version))
    image = ask_docker(tag)
    if decided_by and host.enterprise is False and run.build.misreads_origin and not run.build.adopted:
        raise OcpError(f"The installer is not adopted, so it misreads the version of Origin's {tag}. Pin {TAG}.")
    return _found_by_tag(tag, image)


def _find_among_rpms(run: Run, host: Host, pins: InventoryPins) -> _Found:
    version, decided_by = _version_in_variables(run, host, pins)
    if decided_by in ("", RELEASE):  # on this kind of host only the 3.8 hop starts from a release
        return _found_by_newest_rpm(run, newest_rpm(run, host, pins, version))
    return _Found(version, decided_by, _explain_version(run, decided_by, version))


def _cut_out_of(pin: object) -> str:
    return str(pin)[1:].split("-")[0]


def _version_in_variables(run: Run, host: Host, pins: InventoryPins) -> Tuple[str, str]:
    """The first of them that is defined, cut out of its text as the role cuts it; or two empty strings."""
    installed = protected_version(run, host)
    if run.is_passing_through:
        hop_pin = read_hop_versions(pins.hop_versions, HOPS).get(run.hop) if run.build.adopted else None
        return (hop_pin.bare, HOPS) if hop_pin else (dotted(run.hop), RELEASE)
    if not is_unset(pins.given):
        return str(pins.given), GIVEN
    if installed:
        heeds_the_tag = run.build.adopted and host.containerized and run.kind != UPGRADE
        pin = version_or_none(TAG, pins.tag) if heeds_the_tag else None
        if pin and pin.precise and not installed.precise and installed.contains(pin):
            return pin.bare, TAG
        return installed.bare, INSTALLED
    if host.containerized and pins.tag is not None:
        return "latest" if pins.tag == "latest" else _cut_out_of(pins.tag), TAG
    if host.containerized and pins.release is not None:
        return str(pins.release), RELEASE
    if not host.containerized and pins.package is not None:
        version = _cut_out_of(pins.package)
        return version.strip("*") if run.build.strips_wildcard else version, PACKAGE
    return "", ""


def requested_release(run: Run, pins: InventoryPins) -> object:
    """openshift_release as the role sees it. An upgrade sets it to the hop."""
    return dotted(run.hop) if run.kind == UPGRADE else pins.release


def newest_rpm(run: Run, host: Host, pins: InventoryPins, version: str, reason: str = "") -> Version:
    """What the role's own repoquery finds. Only from 3.9 does it look within a version or a release."""
    release = requested_release(run, pins)
    within = (run.build.queries_version and version) or (run.build.release >= REWRITTEN_ROLE and release)
    pattern = f"-{within}*" if within else ""
    newest = newest_match(host.offers(), pattern)
    if newest is None:
        raise cannot_install(run, host, "{}", pattern, reason)
    return newest


def check_host(run: Run, host: Host, pins: InventoryPins, facts: RoleFacts, is_first: bool) -> None:
    if run.is_3_10_or_later:
        return
    is_rewritten = run.build.release >= REWRITTEN_ROLE
    _check_spelling(run, host, pins, facts)
    checked_version = facts.version
    if _looks_for_an_rpm(run, host, is_first):
        needs_none = host.containerized or host.runs(facts.version)
        caveat = " The role looks for that RPM even where it will not be installed." if needs_none else ""
        newest = newest_rpm(run, host, pins, facts.version, facts.reason + caveat)
        if _compares(run, pins, is_first):
            _compare(run, host, pins, facts, newest)
        checked_version = newest.bare
    release = requested_release(run, pins)
    checks_the_release = release is not None and not host.containerized and not (is_rewritten and is_first)
    if checks_the_release and not checked_version.startswith(str(release)):
        raise OcpError(
            f"{facts.reason} But {RELEASE} is {release}, so the installer stops. Set both to the same release."
        )


def check_master_is_upgraded(run: Run, master: Host, facts: RoleFacts) -> None:
    """Before it touches a node, upgrade_nodes.yml compares each master with the version that it has settled."""
    running = master.installed.bare if master.installed else "an unknown version"
    is_upgraded = running.startswith(facts.version) if run.protects_installed else running == facts.version
    if not is_upgraded:
        raise OcpError(
            f"{facts.reason} But {THIS_HOST} runs {running}, and the installer upgrades nodes only once the masters "
            f"run {facts.version}. Pin what the masters run, or upgrade the control plane first."
        )


def _looks_for_an_rpm(run: Run, host: Host, is_first: bool) -> bool:
    """Whether the role stops this host unless OpenShift's own RPM is available to it, even if it is installed."""
    build = run.build
    if not host.containerized:
        return build.compares_rpm_hosts
    if build.release >= REWRITTEN_ROLE and (is_first or (build.adopted and not adopted_role_expects_an_rpm(run, host))):
        return False
    return build.compares_containerized and not host.atomic


def _compares(run: Run, pins: InventoryPins, is_first: bool) -> bool:
    if run.build.release >= REWRITTEN_ROLE:
        return not is_first
    return pins.tag is None and pins.package is None and (is_first or not run.build.compares_first_master_only)


def _compare(run: Run, host: Host, pins: InventoryPins, facts: RoleFacts, newest: Version) -> None:
    if newest.bare == facts.version:
        return
    if not run.build.adopted:
        raise OcpError(
            f"{facts.reason} The installer is not adopted, so it compares that as a string with the newest RPM "
            f"on {THIS_HOST}, {newest.bare}, and stops."
        )
    if not _passes_the_added_conditions(run, host, pins, facts, newest):
        proof = f" The registry says that it is {facts.proven}." if facts.proven else ""
        raise OcpError(
            f"{facts.reason}{proof} The installer compares that with the newest RPM on {THIS_HOST}, {newest.bare}, "
            "and stops."
        )


def _passes_the_added_conditions(run: Run, host: Host, pins: InventoryPins, facts: RoleFacts, newest: Version) -> bool:
    version = version_or_none(GIVEN, facts.version)
    if version is None:
        return False
    rpms = [newest]
    if run.build.release >= REWRITTEN_ROLE:
        within = version_or_none(RELEASE, requested_release(run, pins))
        rpms = [rpm for rpm in own_rpms(host, facts.package) if within is None or within.contains(rpm)]
    if not adopted_role_expects_an_rpm(run, host) or rpm_fits(rpms, facts.proven or version, by_release=False):
        return True
    runs_it = host.installed is not None and host.installed.numbers in (version.numbers, version.release)
    return newest.release == version.release and (runs_it or (host.containerized and run.kind == UPGRADE))


def _check_spelling(run: Run, host: Host, pins: InventoryPins, facts: RoleFacts) -> None:
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)+\*?|latest", facts.version):
        raise OcpError(
            f"The installer would read the version {facts.version!r} from {facts.decided_by}. "
            "Write a pin in the form -3.9.27, and a tag in the form v3.9.27."
        )
    is_reread = run.build.rechecks_its_own_tag and run.kind != UPGRADE and pins.tag is None
    if is_reread and not fits_tag_pattern(facts.tag, run, host):
        raise OcpError(
            f"The installer would derive the tag {facts.tag} from {facts.decided_by}, and then refuse it. "
            "Pin a precise version."
        )
