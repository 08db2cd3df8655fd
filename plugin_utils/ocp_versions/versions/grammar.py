"""Text to Version: every spelling that an inventory, a registry, yum or `oc` produces."""

import re
from typing import Optional

from ..errors import OcpError, quote
from .releases import OPENSHIFT_4, Numbers
from .version import Version

MAX_LINE = 1024
MAX_SPELLING = 127  # with a v before it, the longest image tag

# Only _PLAIN is compiled here, since most calls need no other. re compiles each of the rest when it is first used.
_NUMBER = r"(?:0|[1-9][0-9]{0,17})"
_NUMBERS = rf"(?!0\.0){_NUMBER}(?:\.{_NUMBER}){{1,5}}"  # upstream writes 0.0 when it finds no version
_PLAIN = re.compile(rf"v?({_NUMBERS})")
RPM_ARCH = r"\.(?:x86_64|noarch|aarch64|ppc64le|s390x|i686|src)"
# Other packages' versions must not pass for OpenShift's, so a name has to say whose it is.
_PACKAGE = r"(?:[a-z]+-)*?(?:openshift|origin)(?:-[a-z][a-z0-9]*)*"
_CHANNEL = r"(?:stable|fast|candidate|eus|latest|release|prerelease|next)(?:-scos)?-(.*)"
_STREAM = r"([4-9])-(?:scos-)?(?:stable|next|dev-preview)(?:-[a-z0-9]+)?"  # the release controller's: 4-scos-stable
_IBM_CLOUD = rf"""(?x)
    ({_NUMBERS})
    (?:_[0-9]+)?                        # IBM's own build: 4.15.18_1544_openshift
    _openshift
    (?:\*|\ \(default\))?               # how `ibmcloud oc` marks one that has an update, and the default
"""
_YUM_LINE = rf"""(?x)
    ({_PACKAGE})(?:{RPM_ARCH})?        # atomic-openshift.x86_64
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
    ({RPM_ARCH}(?:\.rpm)?)?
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
_DATE = r"-[0-9]{4}-[0-9]{2}-[0-9]{2}(?:-[0-9]+)?"
_SUFFIX = rf"""(?x)
      (?P<okd>(?:0\.)?okd(?:-scos)?                             # OKD's builds
        (?:\.(?P<okd_stage>{_STAGE})|\.[0-9]+                   # okd-scos.ec.14, okd-scos.9
        |{_DATE}(?:-(?:ga|(?P<okd_dated_stage>{_STAGE})))?)?)   # 0.okd-2020-07-14-153706-ga
    | (?P<stream>(?:0\.(?:nightly|ci|konflux|hotfix)|assembly)  # 0.nightly-2024-01-01-010101
        (?:[.-][a-z0-9_]+)*)
    | (?P<build>0(?:\.[0-9]+)+)(?P<build_tail>{_RPM_TAIL})      # a Red Hat pre-release build: 0.126.6
    | (?P<stage>{_STAGE}(?:\.[0-9]+)*)                          # rc.1
      (?:-(?P<stage_rebuild>[0-9]+))?
    | 0\.(?P<rpm_stage>{_STAGE}){_RPM_TAIL}                     # the same in an RPM: 0.alpha.3.el7
    | (?P<rebuild>[0-9]+(?:\.[0-9]+)*)                          # an image's rebuild, or an RPM's release: 3
    | [0-9]+{_RPM_TAIL}                                         # an RPM's release: 1.git.0.964617d.el7
    | [0-9]{{12}}{_RPM_TAIL}-[0-9a-f]{{7,40}}                   # oc's own: 202007132037.p0-592b165
"""
_PRE_RELEASES = ("okd_stage", "okd_dated_stage", "stream", "build", "stage", "rpm_stage")

# From 4 up, the kinds of build that one version goes through, from the earliest.
_RANK_OF_DATED = 0
_RANK_OF_STAGE = {"alpha": 1, "beta": 2, "ec": 3, "fc": 4, "rc": 5}
_RANK_OF_STABLE_OKD = 6


def parse_plain(text: str) -> Optional[Version]:
    """The quick way for the usual text, which is only numbers, perhaps after a v. None for any other."""
    plain = _PLAIN.fullmatch(text)
    if not plain:
        return None
    numbers = tuple(map(int, plain[1].split(".")))
    return Version(numbers, tag=text) if numbers >= OPENSHIFT_4 else Version(numbers)


def parse(text: str, rpm: bool = False) -> Optional[Version]:
    """Read one line. `latest` gives None; with `rpm`, a bare `-1` is an RPM release, not a rebuild."""
    plain = parse_plain(text)
    if plain:
        return plain
    if len(text) > MAX_LINE:
        raise OcpError(f"{quote(text)} is longer than {MAX_LINE} characters, so it is not a version. Pass one version.")
    line = text.strip().lower()
    version = _read_package(line)
    if version is None:
        tag = _tag_of_image(line)
        if tag == "latest":
            return None
        version = _read_spelling(tag, rpm and tag == line)
    if version is None:
        raise OcpError(
            f"{quote(text)} is not an OpenShift version. Write a release ('3.9'), an image tag ('v3.9.27'), "
            "an image reference with its tag, a package version ('-3.9.27') or an OpenShift RPM's name."
        )
    return version


def package_of(line: str) -> Optional[str]:
    """The name of the RPM, if the line has one."""
    lowered = line[:MAX_LINE].lower()
    if "openshift" not in lowered and "origin" not in lowered:
        return None
    match = re.match(rf"\s*(?:[0-9]+:)?({_PACKAGE})(?:(?:{RPM_ARCH})?\s+|-)v?[0-9]", lowered)
    return match.group(1) if match else None


def _read_package(line: str) -> Optional[Version]:
    """Read the forms that start with a channel, a package's name, an epoch or a dash, and IBM Cloud's."""
    channel = re.fullmatch(_CHANNEL, line) or re.fullmatch(_STREAM, line)
    if channel and re.fullmatch("[4-9]", channel.group(1)):  # OKD's channels span a major version
        return Version((int(channel.group(1)),))
    named = channel or re.fullmatch(_IBM_CLOUD, line)
    if named:
        version = _read_spelling(named.group(1), rpm=False)
        return version and version._replace(tag="")
    listed = re.fullmatch(_YUM_LINE, line)
    package = re.fullmatch(_RPM, "-".join(listed.groups()) if listed else line)
    return _read_spelling(package.group(1), rpm=True) if package else None


def _tag_of_image(line: str) -> str:
    """The tag, if this is an image reference that has one; otherwise the line itself."""
    reference = re.fullmatch(_IMAGE, line)
    return reference.group(1) if reference else line


def _read_spelling(text: str, rpm: bool) -> Optional[Version]:
    """Read the numbers and what follows them."""
    spelling = re.fullmatch(_SPELLING, text) if len(text) <= MAX_SPELLING else None
    if not spelling:
        return None
    dotted, suffix, rpm_arch, metadata, wildcard = spelling.groups("")
    numbers = tuple(map(int, dotted.split(".")))
    rpm = rpm or bool(rpm_arch or wildcard)
    tail = re.search(_TAG_TAIL, suffix)
    if tail:
        suffix = suffix[: tail.start()]
    version = _read_suffix(numbers, suffix, wildcard, rpm) if suffix else Version(numbers, glob=wildcard)
    is_from_git_describe = tail is not None and bool(tail.group(1))
    if version and numbers >= OPENSHIFT_4 and not rpm and not is_from_git_describe:
        return version._replace(tag=text[: len(text) - len(metadata)])  # a tag cannot hold the + of build metadata
    return version


def _read_suffix(numbers: Numbers, suffix: str, wildcard: str, rpm: bool) -> Optional[Version]:
    """None if the suffix is of no known form."""
    parts = re.fullmatch(_SUFFIX, suffix)
    if not parts:
        return None
    found = parts.groupdict("")
    # Some forms are an RPM's release wherever they stand, even in an image's tag. The last two have no named group.
    is_rpm_release = rpm or bool(found["build_tail"] or found["rpm_stage"]) or not any(found.values())
    pre = next(filter(None, (found[name] for name in _PRE_RELEASES)), "")
    is_numbered_as_in_3 = found["build"] or numbers < OPENSHIFT_4
    return Version(
        numbers,
        pre=pre,
        build=_numbers_in(found["build"]) if is_numbered_as_in_3 else _build_from_4(found["okd"], pre),
        rebuild="" if is_rpm_release else found["rebuild"] or found["stage_rebuild"],
        rpm_release=suffix + wildcard if is_rpm_release and suffix[0].isdigit() else "",
        okd=found["okd"],
    )


def _build_from_4(okd: str, pre: str) -> Numbers:
    """Numbers that put the builds of one version in order. The first is the rank of the build's kind.

    4.15.0-0.okd-2024-03-10-010116   (0, 2024, 3, 10, 10116, 0)   the last is 1 for SCOS, and 0 for Fedora CoreOS
    4.16.0-rc.2                      (5, 2)
    4.19.0-okd-scos.9                (6, 9)
    """
    date = re.search(_DATE, okd or pre)
    if date:
        return (_RANK_OF_DATED, *_numbers_in(date.group()), int("scos" in okd))
    counter = _numbers_in(pre or okd.lstrip("0"))
    for stage, rank in _RANK_OF_STAGE.items():
        if pre.startswith(stage):
            return (rank, *counter)
    return (_RANK_OF_STABLE_OKD, *counter) if okd and counter else ()


def _numbers_in(text: str) -> Numbers:
    return tuple(map(int, re.findall("[0-9]+", text))) if text else ()
