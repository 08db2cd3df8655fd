"""A playbook's value as one Version: text, a number that YAML made of it, a registered result or a lookup's."""

from typing import Dict, Mapping, Optional

from ..arguments import is_unset, items, optional_flag
from ..errors import OcpError, listing, quote
from ..versions.constraints import VersionRequest
from ..versions.grammar import parse, parse_plain
from ..versions.releases import Numbers, float_is_ambiguous
from ..versions.version import Version
from . import tool_output
from .tool_output import Report, one_package_a_line

MAX_OUTPUT = 4000000


def read(value: object) -> Version:
    """A version that must be there."""
    version = (parse_plain(value) if isinstance(value, str) else None) or read_or_latest(value)
    if version is None:
        raise OcpError(
            f"{quote(value)} names no version: 'latest' is whatever the registry says today. "
            "Ask it with lookup('ocp_registry', IMAGE, want='version'), or give a release such as '3.9'."
        )
    return version


def read_optional(name: str, value: object, rpm: bool = False, wide: bool = False) -> Optional[Version]:
    """An optional argument, where unset and `latest` say nothing. An error names the argument."""
    try:
        return None if is_unset(value) else read_or_latest(value, rpm, wide)
    except OcpError as error:
        raise OcpError(f"{name}: {error}") from None


def read_target(value: object, name: str = "target") -> Optional[Version]:
    """The release that a run ends on. `latest` is refused, or an upgrade would pass for an install."""
    if is_unset(value):
        return None
    return read_optional(name, value) or read(value)  # for `latest` the first gives None, and the second refuses


def read_or_latest(value: object, rpm: bool = False, wide: bool = False) -> Optional[Version]:
    """None stands for `latest`. `wide` is for a range to choose in, which may be a whole major version."""
    version = _read_value(value, rpm)
    if version and len(version.numbers) == 1 and not wide:
        raise OcpError(f"{quote(value)} spans all of OpenShift {version}, and so names no release. Give one.")
    return version


def report_in(value: object) -> Optional[Report]:
    """What a tool or a ClusterVersion reports, if the value is such output, its lines, or its registered result."""
    if isinstance(value, Mapping) and ("stdout" in value or value.get("failed")):
        value = command_output(value)
    elif isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        return tool_output.read_document(value) or _find_cluster_version(value)
    if not tool_output.may_be_output(value):
        return None
    if len(value) > MAX_OUTPUT:
        raise OcpError(
            f"{quote(value)} is longer than {MAX_OUTPUT} characters. Pass one version, or one tool's output."
        )
    reports = {report.version: report for report in tool_output.read_text(value)}
    if len(reports) > 1:
        raise OcpError(f"The text reports several versions ({listing(list(map(quote, sorted(reports))))}). Pass one.")
    return next(iter(reports.values()), None)


def _find_cluster_version(value: object) -> Optional[Report]:
    """The ClusterVersion in a loop's results, or in a list of several forms."""
    from ..kubernetes.kinds import CLUSTER_VERSION  # here, so that a plain version need not load the reader
    from ..kubernetes.objects import Objects

    try:
        clusters = Objects(value).of(CLUSTER_VERSION)
    except OcpError:
        return None  # it is something else, and the caller says that it is no version
    return tool_output.read_document(clusters)


def _read_value(value: object, rpm: bool) -> Optional[Version]:
    if is_unset(value):
        shown = "the result of a skipped task" if isinstance(value, Mapping) else quote(value)
        raise OcpError(f"A version is needed, but the value is {shown}. Set it, or guard the task with `when:`.")
    if isinstance(value, float):
        return _read_float(value)
    looked_up = version_in(only_result(value))
    if looked_up:
        return parse(looked_up)
    report = report_in(value)
    if report:
        return _read_reported(report.version)
    if isinstance(value, str):
        return parse(value.strip(), rpm)
    if isinstance(value, Mapping) and "stdout" in value:
        return _read_value(command_output(value), rpm)
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        lines = one_package_a_line("\n".join(value).strip())
        if len(lines) == 1:  # the stdout_lines of a command that printed one version
            return parse(lines[0], rpm)
    raise OcpError(f"{quote(value)} is not a version. Give one version as a quoted string, such as '3.9' or 'v3.9.27'.")


def command_output(result: Mapping[str, object]) -> str:
    """What a registered task printed. `failed_when: false` does not make a failure count as an answer."""
    if result.get("failed") or result.get("unreachable") or result.get("rc") not in (None, 0):
        cause = result.get("stderr") or result.get("msg") or result.get("stdout") or "no message"
        if isinstance(cause, Mapping):  # upstream's repoquery module nests it
            cause = cause.get("stderr")
        status = f" with rc {result['rc']}" if result.get("rc") else ""
        raise OcpError(f"The registered task failed{status} ({quote(cause)}), so it names no version. Fix that task.")
    return str(result.get("stdout", ""))


def _read_reported(reported: str) -> Optional[Version]:
    version = parse(reported)
    # A client's build stamp is no image tag.
    return version._replace(tag="") if version and (version.rpm_release or version.rebuild) else version


def _read_float(number: float) -> Optional[Version]:
    # An unquoted openshift_pkg_version of -3.9 is a float too.
    version = parse(repr(number))
    if version and float_is_ambiguous(version.release):
        raise OcpError(
            f"The number {number} may have been {number}0 before YAML dropped its zero. Quote the value: '{number}0' "
            f"or '{number}'. On an INI host line, where quotes are dropped, write v{abs(number)}0."
        )
    return version


def version_in(result: object) -> Optional[str]:
    """None unless it is the `details` of ocp_registry or ocp_updates, or a hop of a path or of a plan."""
    if not isinstance(result, Mapping):
        return None
    if all(key in result for key in ("current", "target", "hops")):
        raise OcpError("An upgrade plan names several versions. Pass its `current`, its `target` or its `hops`.")
    # The version of ocp_registry is bare, and only its tag names a pre-release or a rebuild.
    version = result.get("tag") or result.get("version")
    return version if "version" in result and "image" in result and isinstance(version, str) else None


def image_in(value: object) -> object:
    """The image of `details`, of a hop or of a release's component. Any other value stays as it is."""
    result = only_result(value)
    return result.get("image", value) if isinstance(result, Mapping) else value


def only_result(value: object) -> object:
    """`query` gives a list even for one result."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def read_request(
    request: object,
    *,
    image_tag: object = None,
    pkg_version: object = None,
    installed: object = None,
    containerized: object = None,
    target: object = None,
    hop_versions: object = None,
) -> VersionRequest:
    package = read_optional("pkg_version", pkg_version, rpm=True)
    version, end = read_optional("request", request, wide=True), read_target(target)
    if version and end and version.numbers == end.numbers[:1]:
        version = end  # a channel such as OKD's stable-4 names only the major version, and the target says the rest
    return VersionRequest(
        version=version,
        image_tag=read_optional("image_tag", image_tag),
        pkg_version=package and package.as_rpm(),
        installed=read_optional("installed", installed),
        containerized=optional_flag("containerized", containerized),
        target=end,
        hop_versions=read_hop_versions(hop_versions, "hop_versions"),
    )


def read_hop_versions(value: object, name: str) -> Dict[Numbers, Version]:
    pins: Dict[Numbers, Version] = {}
    # `lookup` gives a path of one hop as that hop, and not as a list.
    for entry in [value] if version_in(value) else items(name, value):
        pin = read_optional(name, entry)
        if pin is None or not pin.precise:
            raise OcpError(f"{name}: {quote(entry)} is floating. Give a precise version, such as 'v3.8.37'.")
        if pins.setdefault(pin.release, pin) != pin:
            raise OcpError(f"{name} has both {pins[pin.release]} and {pin}. Keep one for each release.")
    return pins
