"""The RPMs that a host installs. Each function raises OcpError where yum would find none."""

import re
from fnmatch import fnmatchcase
from typing import List, NamedTuple, Optional

from ...arguments import flag
from ...errors import OcpError, listing
from ...versions.decision import describe_offer
from ...versions.releases import Numbers, dotted
from ...versions.version import Version
from .builds import installer_release
from .run import INSTALL, NEW_ETCD, THIS_HOST, UPGRADE, Host, Run
from .system_rpms import ETCD, SystemRpms


class _WantedRpm(NamedTuple):
    name: str  # {} is `origin` or `atomic-openshift`
    first: Numbers = (0, 0)
    last: Numbers = (3, 11)
    masters_only: bool = False
    switch: str = ""


_PACKAGES = (
    _WantedRpm("{}"),
    _WantedRpm("{}-node"),
    _WantedRpm("{}-clients"),
    _WantedRpm("{}-master", last=(3, 9), masters_only=True),
    _WantedRpm("{}-sdn-ovs", last=(3, 9), switch="openshift_use_openshift_sdn"),
    _WantedRpm("tuned-profiles-{}-node", last=(3, 6)),
    _WantedRpm("{}-hyperkube", first=(3, 10)),
)

NAMES = (*(package.name for package in _PACKAGES), "{}-excluder", "{}-docker-excluder")


def newest_match(rpms: List[Version], pattern: str) -> Optional[Version]:
    """What yum takes for a package's name with `pattern` after it. An RPM whose release is not known has any."""

    def matches(rpm: Version) -> bool:
        if not rpm.rpm_release and fnmatchcase(rpm.bare, pattern[1:].split("-")[0]):
            return True
        return any(
            fnmatchcase(spelling, pattern) for spelling in ("", f"-{rpm.bare}", f"-{rpm.bare}-{rpm.rpm_release}")
        )

    return max(filter(matches, rpms), default=None)


def install_packages(run: Run, host: Host, pin: str, reason: str) -> Version:
    """The version that an RPM host ends up with. `reason` says where the pin comes from."""
    pattern = _yum_pattern(pin)
    version = _find(run, host, "{}", pattern, reason)
    for package in _PACKAGES:
        is_on = not package.switch or flag(package.switch, host.variable(package.switch), True)
        is_in_release = package.first <= installer_release(run.release) <= package.last
        if is_in_release and is_on and (host.master or not package.masters_only):
            # The parts require each other at one version, even where the pin floats.
            _find(run, host, package.name, "-" + version.bare, reason)
    return version


def install_excluders(run: Run, host: Host, pin: str, reason: str) -> None:
    """An upgrade installs them before it settles a version, so there `pin` is the inventory's own."""
    if host.atomic or run.is_passing_through:
        return
    for name in ("{}" + suffix for suffix in host.excluders):
        if run.kind == UPGRADE:
            _find(run, host, name, Version(run.release).pkg_version, "")
            newest = newest_match(host.offers(name), "")
            if newest and newest.release > run.release and not run.build.excluders_by_release:
                raise OcpError(
                    f"The upgrade stops, because {host.named(name)} {newest.bare} is available to {THIS_HOST} and is "
                    f"newer than {dotted(run.release)}. Disable the repository of {dotted(newest.release)}."
                )
        _find(run, host, name, _yum_pattern(pin) + "*", reason)


def install_etcd(run: Run, host: Host) -> None:
    """Only a new member can lack it. An upgrade steps etcd up to whatever is available."""
    adds_members = run.kind == INSTALL or run.adds == NEW_ETCD
    if not adds_members or not host.etcd or host.atomic or host.system_rpms is None:
        return
    is_early = run.build.release <= (3, 7)
    if run.is_3_10_or_later:
        needs_the_rpm = not host.master  # on a master etcd runs as a pod
    else:
        # Up to 3.7 a containerized host gets the RPM too, for its etcdctl.
        switch = "openshift_etcd_etcdctl_profile"
        needs_the_rpm = not host.containerized or (is_early and flag(switch, host.variable(switch), True))
    typed = host.variable("etcd_version") if is_early else None
    pin = None if typed is None else str(typed)
    if needs_the_rpm and host.system_rpms.yum_lacks(ETCD, pin):
        raise cannot_install_system_rpm(host.system_rpms, ETCD, pin, "etcd_version")


def cannot_install_system_rpm(rpms: SystemRpms, name: str, pin: Optional[str], variable: str) -> OcpError:
    offered = rpms.offered_versions(name)
    if pin is None or not offered:
        return OcpError(f"{THIS_HOST} cannot install {name}: no repository has it. Enable the one that does.")
    return OcpError(
        f"{THIS_HOST} cannot install {name}-{pin}, which {variable} asks for: the repository has {listing(offered)}. "
        f"Write one of those as {variable}, or add the RPM."
    )


def cannot_install(run: Run, host: Host, package: str, pattern: str, reason: str = "") -> OcpError:
    offered = host.offers(package)
    if host.enterprise is False and not any(rpm.release == run.hop for rpm in host.offers()):
        remedy = (
            "The installer adds Origin's own repository as it starts, and that is not there yet. To check it now, run "
            f"`yum install centos-release-openshift-origin{run.release[0]}{run.release[1]}` on the host."
        )
    elif re.fullmatch(r"(-[0-9].*|\*|)", pattern):
        remedy = "Add the RPM to it."
    else:
        remedy = "Pin a version."
    return OcpError(
        f"{reason} {THIS_HOST} cannot install {host.named(package)}{pattern}: the repository "
        f"{describe_offer(offered, run.hop)}. {remedy}".lstrip()
    )


def _find(run: Run, host: Host, package: str, pattern: str, reason: str) -> Version:
    # yum is content with a package that is installed, unless an upgrade asks it for the newest.
    has = None if run.kind == UPGRADE else newest_match(host.installed_rpms.get(package, []), pattern)
    found = has or newest_match(host.offers(package), pattern)
    if found is None:
        raise cannot_install(run, host, package, pattern, reason)
    return found


def _yum_pattern(pin: str) -> str:
    """The installer's own filter takes an image tag, or a version with no dash, for a package pin too."""
    version = pin[1:].split("-")[0] if pin.startswith("v") else pin
    return "-" + version if version and not version.startswith("-") else version
