"""Whether the installer and preflight stop for the same cause, each in its own words."""

import re

# A pattern for the installer's failure, and one for preflight's reason. \1 is what the first one captured.
_SAME_CAUSE = (
    # Spellings and variables.
    (r"(openshift_image_tag|openshift_pkg_version) must be in the format", r"\1|derive the tag .* then refuse it"),
    (r"Package '\S+-\.\d", r"cannot use openshift_pkg_version"),  # the role has cut a digit off in place of the dash
    (r"conditional check '(openshift_\w+)", r"\1"),
    (r"openshift_release is .* not a valid", r"openshift_release"),
    (r"Found removed variables: (\w+)", r"\1"),
    (r"OCP 3.8 is not supported", r"3.8 is only a hop"),
    # Versions that are at odds.
    (r"(openshift_\w+) must match same major version", r"\1 will be|cannot use \1"),
    (r"does not match requested openshift_release|You requested openshift_release", r"But openshift_release is"),
    (r"different from OCP image version $", r"misreads the version of Origin's"),
    (r"OCP rpm version (\S+) is different", r"compares that (?:as a string )?with the newest RPM on \w+, \1"),
    (r"Master running (\S+) must be upgraded", r"runs \1, and the installer upgrades nodes only once"),
    # RPMs.
    (r"Available (\S+) version \S+ is higher than the upgrade target", r"excluder \S+ is available .* is newer"),
    (r"(?:No package matching|Package) \S+-excluder.*found", r"cannot install \S+-excluder"),
    (r"(?:No package matching|Package) '?([a-z][a-z-]*[a-z])\b.*found", r"cannot install \1"),
    # Docker and images.
    (r"version.*: non-zero return code", r"404"),
    (r"Docker (\S+) is installed, but version", r"docker \1, which is above"),
    (r"Docker \S+ (?:is installed|requested), but >= (\S+) is", r"needs docker \1 or later"),
    (r"requires (?:access to )?Docker (\S+) or later", r"needs docker \1 or later"),
    (r"Cannot upgrade Docker to >= 1.10", r"will not upgrade it past 1.10"),
    # The health checks.
    (r"images are not available", r"missing \(404\)"),
    (r"at their requested version\n(openvswitch|[a-z-]+)", r"package_version check stops .*\1"),
    (r"that is higher than requested\s+([a-z]+(?:-[a-z]+)*)", r"package_version check stops .*\1.* higher than"),
    (r"Multiple minor versions", r"package_version check stops .* several releases"),
    (r"An invalid version of OpenShift was found", r"package_version check stops .* reads the release"),
)


def is_same_cause(failure: str, reason: str) -> bool:
    """A failure that the table does not know matches no reason."""
    for installers_words, preflights_words in _SAME_CAUSE:
        found = re.search(installers_words, failure)
        if found:
            captured = re.escape(found.group(1)) if found.groups() else ""
            return re.search(preflights_words.replace(r"\1", captured), reason) is not None
    return False
