"""The public filters as plain functions: plain values in, plain results out, OcpError on refusal."""

from typing import Callable, Dict, List, Optional, Tuple

from .arguments import flag, is_unset, warnings_about_empty_rules
from .errors import OcpError, Unresolved, quote
from .inputs import offers
from .inputs.version_input import image_in, read, read_optional, read_or_latest, read_request, read_target
from .registry.references import fill_template
from .versions import hops
from .versions.constraints import VersionRequest, narrow
from .versions.decision import Decision, Sources, decide
from .versions.releases import dotted
from .versions.specifiers import satisfies, warnings_about_a_range


def ocp_version(value: object) -> str:
    return read(value).bare


def ocp_release(value: object) -> str:
    return dotted(read(value).release)


def ocp_is_precise(value: object) -> bool:
    version = None if is_unset(value) else read_or_latest(value, wide=True)
    return version is not None and version.precise


def ocp_image_tag(value: object) -> str:
    version = read_or_latest(value)
    return version.image_tag if version else "latest"


def ocp_pkg_version(value: object) -> str:
    return read(value).pkg_version


def ocp_version_satisfies(value: object, spec: object) -> bool:
    return satisfies(read(value), spec)


def ocp_available_versions(source: object, within: object = None) -> List[str]:
    limit = read_optional("within", within, wide=True)
    found = {version.numbers for version in offers.offered(source) if limit is None or limit.contains(version)}
    return [dotted(numbers) for numbers in sorted(found)]


def ocp_image_ref(oreg_url: object, version: object, component: object = None) -> str:
    return fill_template(oreg_url, ocp_image_tag(version), None if is_unset(component) else str(component).strip())


def ocp_pull_sources(image: object, objects: object) -> List[str]:
    from .registry.mirror_rules import pull_sources  # here, so that the other filters need not load it

    return pull_sources(image_in(image), objects)


def ocp_precise_version(request: object, **arguments: object) -> object:
    _check_names(arguments, "default")
    try:
        return _decide(request, arguments).version.bare
    except OcpError:
        if "default" not in arguments:
            raise
        return arguments["default"]


def ocp_version_decision(request: object, **arguments: object) -> Dict[str, Optional[str]]:
    _check_names(arguments)
    try:
        decision = _decide(request, arguments)
    except Unresolved as error:
        return {**dict.fromkeys(Decision._fields), "reason": str(error)}
    return {**decision._asdict(), "version": decision.version.bare}


def ocp_rpm_image_compatible(rpms: object, image: object, level: object = "version") -> bool:
    if level not in ("version", "release") and not is_unset(level):
        raise OcpError(f"level is {quote(level)}. Use 'version' or 'release'.")
    offered = offers.named(rpms, rpm=True)
    if not offered and isinstance(rpms, str) and rpms.strip().lower().endswith("latest"):
        read(rpms)  # refuses, and points to the lookup
    return hops.rpm_fits(offered, read(image), by_release=level == "release")


def ocp_hop_requires_rpm_check(
    hop: object,
    target: object = None,
    *,
    containerized: object = False,
    atomic: object = False,
    excluders: object = True,
    already_installed: object = False,
) -> bool:
    end = read_target(target)
    installs_an_rpm = hops.requires_rpm_check(
        read(hop).release,
        end.release if end else None,
        containerized=flag("containerized", containerized, False),
        atomic=flag("atomic", atomic, False),
        excluders=flag("excluders", excluders, True),
    )
    return not flag("already_installed", already_installed, False) and installs_an_rpm


def ocp_upgrade_path(current: object, target: object, *, workers: object = False) -> List[str]:
    return [dotted(hop) for hop in hops.upgrade_path(read(current), read(target), flag("workers", workers, False))]


_SOURCES = ("rpms", "images")
_REQUEST_ARGUMENTS = ("image_tag", "pkg_version", "installed", "containerized", "target", "hop_versions")


def _warnings_about_sources(_request: object = None, **arguments: object) -> List[str]:
    return [
        f"{name} is empty text, which counts as not given, so nothing is checked against it. If a query found "
        "nothing, pass its registered result or its stdout_lines. To leave it out, pass none."
        for name in _SOURCES
        if isinstance(arguments.get(name), str) and is_unset(arguments[name])
    ]


def _warnings_about_a_choice(request: object = None, **arguments: object) -> List[str]:
    """A default stands in quietly where there is no answer, but it must not hide a typing error."""
    warnings = _warnings_about_sources(**arguments)
    if "default" in arguments:
        try:
            _read_choice(request, arguments)
        except OcpError as error:
            warnings.append(f"The default {quote(arguments['default'])} is used. {error}")
    return warnings


def _warnings_about_a_range(value: object, spec: object) -> List[str]:
    try:
        return warnings_about_a_range(read(value), spec)
    except OcpError:
        return []  # the filter itself has refused it


def _warnings_about_mirror_rules(image: object, objects: object) -> List[str]:
    return warnings_about_empty_rules("objects", objects)


# By a filter's name: what it accepts, but the user may not have meant. Each takes the arguments of its filter.
WARNINGS: Dict[str, Callable[..., List[str]]] = {
    "ocp_precise_version": _warnings_about_a_choice,
    "ocp_pull_sources": _warnings_about_mirror_rules,
    "ocp_version_decision": _warnings_about_sources,
    "ocp_version_satisfies": _warnings_about_a_range,
}


def _check_names(arguments: Dict[str, object], *more: str) -> None:
    known = (*_REQUEST_ARGUMENTS, *_SOURCES, *more)
    for name in arguments:
        if name not in known:
            raise OcpError(f"There is no argument {quote(name)}. Use {', '.join(known)}.")


def _decide(request: object, arguments: Dict[str, object]) -> Decision:
    # Everything is read before anything is judged, so that a conflict never hides unreadable input.
    asked, sources = _read_choice(request, arguments)
    return decide(narrow(asked), sources)


def _read_choice(request: object, arguments: Dict[str, object]) -> Tuple[VersionRequest, Sources]:
    asked = read_request(request, **{name: arguments.get(name) for name in _REQUEST_ARGUMENTS})
    given = [name for name in _SOURCES if not is_unset(arguments.get(name))]
    sources = {
        name: offers.offered(arguments[name], rpm=True) if name == "rpms" else offers.offered_images(arguments[name])
        for name in given
    }
    return asked, sources
