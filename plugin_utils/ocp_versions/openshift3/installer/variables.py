"""openshift-ansible's variables for versions, excluders and additional yum repositories."""

import contextlib
import re
from typing import List, Mapping, NamedTuple, Optional, Tuple

from ...arguments import flag, is_unset
from ...caller import Variables
from ...errors import OcpError
from ...inputs.inventory import first_set
from ...inputs.version_input import read_optional
from ...versions.version import Version

GIVEN, RELEASE = "openshift_version", "openshift_release"
TAG, PACKAGE, HOPS = "openshift_image_tag", "openshift_pkg_version", "ocp_hop_versions"

_NAME = "openshift_additional_repos"
_KEYS = ("baseurl", "mirrorlist", "sslverify", "sslcacert", "sslclientcert", "sslclientkey")
# Up to this release a repository is enabled unless it says otherwise. In later ones it is disabled unless it says so.
_LAST_ENABLED_BY_DEFAULT = (3, 6)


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


class AdditionalRepositories(NamedTuple):
    lines: List[str]  # of a .repo file
    left_out: int  # how many hold what may be a secret, and so cannot go on a command line


def additional_repositories(variable: Variables) -> AdditionalRepositories:
    entries = variable(_NAME)
    if is_unset(entries):
        return AdditionalRepositories([], 0)
    if not isinstance(entries, list) or not all(isinstance(entry, Mapping) for entry in entries):
        raise OcpError(f"{_NAME} must be a list of dictionaries, each with a baseurl.")
    asked = versions_in(variable, "ocp_upgrade_to", RELEASE, TAG, PACKAGE, "ocp_installed_version")
    by_default = bool(asked) and asked[0].release <= _LAST_ENABLED_BY_DEFAULT
    lines, left_out = [], 0
    for number, entry in enumerate(entries):
        if flag(f"`enabled` in {_NAME}", entry.get("enabled"), by_default):
            settings = [f"{key}={entry[key]}" for key in _KEYS if key in entry]
            if "password" in entry or not all(re.fullmatch(r"[^@?!\x00-\x1f]*", setting) for setting in settings):
                left_out += 1
            else:
                lines += [f"[additional-{number}]", f"name={_NAME}", *settings]
    return AdditionalRepositories(lines, left_out)
