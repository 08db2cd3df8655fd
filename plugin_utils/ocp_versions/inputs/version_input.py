"""A playbook's value to one Version: text, a number that YAML made of it, or a registered result."""

from typing import Mapping, Optional

from ..arguments import is_unset
from ..errors import OcpError, listing, quote
from ..versions.grammar import parse, parse_plain
from ..versions.releases import float_is_ambiguous
from ..versions.version import Version
from . import lookup_results, tool_output
from .tool_output import Report
from .yum_output import one_package_a_line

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
    looked_up = lookup_results.version_in(lookup_results.only_result(value))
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
