"""The checks of the openshift_version role. Each function raises OcpError where the role would stop a host."""

import re

from ...errors import OcpError
from ...versions.hops import rpm_fits
from ...versions.version import Version
from .builds import REWRITTEN_ROLE
from .run import THIS_HOST, UPGRADE, Host, Run
from .spellings import InventoryPins, fits_tag_pattern
from .variables import GIVEN, RELEASE, version_or_none
from .versions import RoleFacts, adopted_role_expects_an_rpm, newest_rpm, own_rpms, requested_release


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
