"""Text to Version: every spelling that an inventory, a registry, yum or `oc` produces."""

import re
from typing import List, Optional, Sequence

from ..errors import OcpError, quote
from .releases import OPENSHIFT_4
from .version import Version

MAX_LINE = 1024
MAX_SPELLING = 127  # with a v before it, the longest image tag

# All but the first are compiled on first use, by re's own cache, since most calls need only that one.
_NUMBER = r"(?:0|[1-9][0-9]{0,17})"
_NUMBERS = rf"(?!0\.0){_NUMBER}(?:\.{_NUMBER}){{1,5}}"  # upstream writes 0.0 when it finds no version
_PLAIN = re.compile(rf"v?({_NUMBERS})")
_RPM_ARCH = r"\.(?:x86_64|noarch|aarch64|ppc64le|s390x|i686|src)"
# Other packages' versions must not pass for OpenShift's, so a name has to say whose it is.
_PACKAGE = r"(?:[a-z]+-)*?(?:openshift|origin)(?:-[a-z][a-z0-9]*)*"
_CHANNEL = r"(?:stable|fast|candidate|eus|latest|release)-(.*)"
_YUM_LINE = rf"""(?x)
    ({_PACKAGE}){_RPM_ARCH}             # atomic-openshift.x86_64
    \s+(\S+)                            # 3.9.27-1.el7
    (?:\s+\S+)?                         # its repository
"""
_RPM = rf"""(?x)
    (?: (?:[0-9]+:)?{_PACKAGE}-         # a name, perhaps after its epoch
      | -                               # or the dash of an openshift_pkg_version
      | (?=[0-9]+:) )                   # or only an epoch
    (?:[0-9]+:)?
    (v?[0-9][^:]*)                      # the version and all that follows it
"""
_IMAGE = r"""(?x)
    (?:https?://)?(?:[^\s/@]+/)*        # the registry and the namespace
    [a-z][a-z0-9._-]*                   # the name
    :([^\s/:@]+)                        # the tag
    (?:@sha[0-9]+:[0-9a-f]+)?
"""
_SPELLING = rf"""(?x)
    v?({_NUMBERS})
    (?:-([a-z0-9_.-]+?))?               # a suffix, which _TAG_TAIL and _SUFFIX take apart
    ({_RPM_ARCH}(?:\.rpm)?)?
    (\+[a-z0-9_.-]+)?                   # build metadata: +cd74924-1
    (\.?\*)?                            # yum's wildcard
"""
_TAG_TAIL = r"""(?x)
    (?:^|-)
    (?: ([0-9]+-g[0-9a-f]{4,})(?:-dirty)?   # what `git describe` adds: 321-gb095e3a
      | dirty
      | (?:multi-)?(?:x86_64|amd64|aarch64|arm64|ppc64le|s390x|multi) )
    $
"""
_RPM_TAIL = r"(?:\.[a-z0-9_]+)*"  # .git.0.964617d.el7
_STAGE = r"(?:alpha|beta|rc|ec|fc)(?:\.?[0-9]+)?"
_SUFFIX = rf"""(?x)
      (?P<okd>(?:0\.)?okd(?:-scos)?)                            # OKD's builds: okd-scos.9, 0.okd-2024-01-06-084517
      (?:\.(?P<okd_stage>{_STAGE})|[.-][0-9][0-9-]*)?
    | (?P<stream>0\.(?:nightly|ci)(?:[.-][a-z0-9_]+)*)          # 0.nightly-2024-01-01-010101
    | (?P<build>0(?:\.[0-9]+)+)(?P<build_tail>{_RPM_TAIL})      # a Red Hat pre-release build: 0.126.6
    | (?P<stage>{_STAGE}(?:\.[0-9]+)*)                          # rc.1
      (?:-(?P<stage_rebuild>[0-9]+))?
    | 0\.(?P<rpm_stage>{_STAGE}){_RPM_TAIL}                     # the same in an RPM: 0.alpha.3.el7
    | (?P<rebuild>[0-9]+(?:\.[0-9]+)*)                          # an image's rebuild, or an RPM's release: 3
    | [0-9]+{_RPM_TAIL}                                         # an RPM's release: 1.git.0.964617d.el7
"""
_OUTPUT_LINE = r"(?:(openshift|origin|oc|oadm)\s+|(server|client) version:\s*)(\S.*)"
_SERVER_LABELS = ("openshift", "origin", "server")


def parse(text: str, rpm: bool = False) -> Optional[Version]:
    """Read one line. `latest` gives None; with `rpm`, a bare `-1` is an RPM release, not a rebuild."""
    plain = _PLAIN.fullmatch(text)
    if plain:
        numbers = tuple(map(int, plain.group(1).split(".")))
        return Version(numbers, tag=text) if numbers >= OPENSHIFT_4 else Version(numbers)
    if len(text) > MAX_LINE:
        raise OcpError(f"{quote(text)} is longer than {MAX_LINE} characters, so it is no version. Pass one version.")
    line = text.strip().lower()
    version = _from_package(line)
    if version is None:
        tag = _tag_of_image(line)
        if tag == "latest":
            return None
        version = _from_spelling(tag, rpm and tag == line)
    if version is None:
        raise OcpError(
            f"{quote(text)} is not an OpenShift version. Write a release ('3.9'), an image tag ('v3.9.27'), "
            "an image reference with its tag, a package version ('-3.9.27') or an OpenShift RPM's name."
        )
    return version


def reported_versions(lines: Sequence[str]) -> List[str]:
    """The versions in `oc version` or `openshift version` output: the server's, else the client's."""
    server: List[str] = []
    client: List[str] = []
    match_line = re.compile(_OUTPUT_LINE, re.IGNORECASE).fullmatch
    for line in lines:
        match = match_line(line.strip())
        if not match:
            continue
        program, side, text = match.groups()
        if side and text.startswith(("v1.", "version.Info")):
            raise OcpError(
                f"{quote(line)} gives the version of Kubernetes, not of OpenShift. "
                "Register `oc version` from a 4.2 or later client, or read the ClusterVersion resource."
            )
        (server if (program or side).lower() in _SERVER_LABELS else client).append(text)
    return server or client


def _from_package(line: str) -> Optional[Version]:
    """Read the forms that start with a channel, a package's name, an epoch or a dash."""
    channel = re.fullmatch(_CHANNEL, line)
    if channel:
        version = _from_spelling(channel.group(1), rpm=False)
        return version and version._replace(tag="")
    listed = re.fullmatch(_YUM_LINE, line)
    package = re.fullmatch(_RPM, "-".join(listed.groups()) if listed else line)
    return _from_spelling(package.group(1), rpm=True) if package else None


def _tag_of_image(line: str) -> str:
    """The tag, if this is an image reference that has one; otherwise the line itself."""
    reference = re.fullmatch(_IMAGE, line)
    return reference.group(1) if reference else line


def _from_spelling(text: str, rpm: bool) -> Optional[Version]:
    """Read the numbers and what follows them."""
    spelling = re.fullmatch(_SPELLING, text) if len(text) <= MAX_SPELLING else None
    if not spelling:
        return None
    dotted, suffix, rpm_arch, metadata, wildcard = spelling.groups("")
    version = Version(tuple(map(int, dotted.split("."))))
    rpm = rpm or bool(rpm_arch or wildcard)
    tail = re.search(_TAG_TAIL, suffix)
    if tail:
        suffix = suffix[: tail.start()]
    if suffix:
        parts = re.fullmatch(_SUFFIX, suffix.rstrip(".") if wildcard else suffix)
        if not parts:
            return None
        found = parts.groupdict("")
        rpm = rpm or bool(found["build_tail"] or found["rpm_stage"]) or not any(found.values())
        version = version._replace(
            pre=found["okd_stage"] or found["stream"] or found["build"] or found["stage"] or found["rpm_stage"],
            build=tuple(map(int, found["build"].split("."))) if found["build"] else (),
            rebuild="" if rpm else found["rebuild"] or found["stage_rebuild"],
            rpm_release=suffix + wildcard if rpm and suffix[0].isdigit() else "",
        )
    if version.numbers >= OPENSHIFT_4 and not rpm and not (tail and tail.group(1)):
        version = version._replace(tag=text[: len(text) - len(metadata)])
    return version
