"""The hops of an upgrade, and which hosts install an RPM on each."""

from typing import List, Optional

from ..errors import OcpError
from . import releases
from .releases import Numbers, dotted
from .version import Version


def upgrade_path(current: Version, target: Version, workers: bool) -> List[Numbers]:
    start, end = current.release, target.release
    for release in (start, end):
        if not releases.exists(release):
            raise OcpError(
                f"There is no OpenShift {dotted(release)}. The releases are 1.0 to 1.5, 3.0 to 3.11, and 4.1 onwards."
            )
    if target.is_below(current):
        raise OcpError(f"{current} to {target} is a downgrade, which OpenShift cannot do. Choose {current} or later.")
    if start == end:
        return [end]
    if end >= releases.OPENSHIFT_4:
        if start < releases.OPENSHIFT_4:
            raise OcpError(f"{current} to {target} is a migration, not an upgrade. Install a new cluster and migrate.")
        if start[0] != end[0]:
            raise OcpError(
                f"No path is known from {current} to {target} by their numbers alone. "
                "Ask the update graph: query('ocp_updates', CHANNEL, current=..., want='path')."
            )
        return [(end[0], minor) for minor in range(start[1] + 1, end[1] + 1)]

    line = releases.ENTERPRISE_LINE if start in releases.ENTERPRISE_LINE else releases.ORIGIN_LINE
    if end not in line:
        raise OcpError(f"Origin {current} has no path to {target}: it goes from 1.5 to 3.6. Choose an Origin release.")
    path: List[Numbers] = [release for release in line if start < release <= end]
    if workers and end != releases.TRANSIT_RELEASE:
        return [hop for hop in path if hop != releases.TRANSIT_RELEASE]
    return path


def requires_rpm_check(
    hop: Numbers, target: Optional[Numbers], *, containerized: bool, atomic: bool, excluders: bool
) -> bool:
    if target and hop > target:
        raise OcpError(
            f"The hop {dotted(hop)} is later than the target {dotted(target)}. Pass the release the run ends on."
        )
    if atomic:
        return False
    if installs_openshift_rpms(hop, containerized):
        return True
    # A containerized host installs only the excluders, and only on the hop that ends the run.
    return excluders and target in (None, hop)


def installs_openshift_rpms(hop: Numbers, containerized: bool) -> bool:
    """Whether a host that is not Atomic installs more than the excluders."""
    return not containerized or hop >= releases.COMPONENT_IMAGES


def end_of_run(hop: Numbers, target: Numbers) -> Numbers:
    """The release that the installer run which holds this hop ends on."""
    return (hop[0], hop[1] + 1) if hop == releases.TRANSIT_RELEASE and hop < target else hop


def rpm_fits(rpms: List[Version], image: Version, by_release: bool) -> bool:
    if by_release or image.numbers >= releases.OPENSHIFT_4:
        return any(rpm.release == image.release for rpm in rpms)
    # The RPM 3.5.5 is an earlier build than the image 3.5.5.27, and not a floating name for it.
    return any(rpm.agrees_with(image) and not (rpm.precise and len(rpm.numbers) < len(image.numbers)) for rpm in rpms)
