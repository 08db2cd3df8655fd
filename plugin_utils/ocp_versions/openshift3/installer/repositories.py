"""openshift_additional_repos: the yum repositories that the installer adds to each host before it installs anything."""

import re
from typing import List, Mapping, NamedTuple

from ...arguments import flag, is_unset
from ...caller import Variables
from ...errors import OcpError
from .variables import PACKAGE, RELEASE, TAG, versions_in

_NAME = "openshift_additional_repos"
_KEYS = ("baseurl", "mirrorlist", "sslverify", "sslcacert", "sslclientcert", "sslclientkey")
# Up to this release a repository is enabled unless it says otherwise. In later ones it is disabled unless it says so.
_LAST_ENABLED_BY_DEFAULT = (3, 6)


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
