"""openshift-ansible's variables for versions, and those that have more than one name."""

import contextlib
from typing import List, Optional, Tuple

from ...arguments import flag
from ...caller import Variables
from ...errors import OcpError
from ...inputs.inventory import first_set
from ...inputs.version_input import read_optional
from ...versions.version import Version

GIVEN, RELEASE = "openshift_version", "openshift_release"
TAG, PACKAGE, HOPS = "openshift_image_tag", "openshift_pkg_version", "ocp_hop_versions"


def enabled_excluders(variable: Variables) -> Tuple[str, ...]:
    """The excluder packages that are switched on, as the ends of their names."""
    both = flag(*first_set(variable, "openshift_enable_excluders", "enable_excluders"), True)
    return tuple(
        suffix
        for kind, suffix in (("openshift", "-excluder"), ("docker", "-docker-excluder"))
        if flag(*first_set(variable, f"openshift_enable_{kind}_excluder", f"enable_{kind}_excluder"), both)
    )


def version_or_none(name: str, value: object) -> Optional[Version]:
    """The version in this variable's value. What is wrong with one that holds none is for the caller to find."""
    try:
        return read_optional(name, value, rpm=name == PACKAGE)
    except OcpError:
        return None


def versions_in(variable: Variables, *names: str) -> List[Version]:
    """The versions in those of these variables that can be evaluated and hold one."""
    versions = []
    for name in names:
        with contextlib.suppress(OcpError):
            versions.append(version_or_none(name, variable(name)))
    return [version for version in versions if version]
