"""The ocp_updates lookup."""

import re
from typing import Any, List, Mapping, Optional

from ..caller import Caller, check_keywords
from ..errors import OcpError, inert, quote
from ..net.deadline import Deadline
from ..net.options import read_timeout, read_trust
from ..net.shared_answers import SharedAnswers
from ..rules.arguments import architecture, choice, flag, flattened, is_unset, items
from ..rules.version import Version
from ..rules.version_input import read_optional
from .planner import NoPath, Planner
from .source import find_source, load_graph

OPTIONS = ("graph", "arch", "accept_risks", "validate_certs", "ca_path", "timeout", "cache")
WANTS = ("version", "path", "next")


def look_up(terms: object, keywords: Mapping[str, object], caller: Caller) -> List[Any]:
    check_keywords(keywords, ("want", "current", "target", *OPTIONS))
    want = choice("want", keywords.get("want"), WANTS)
    current = _current(keywords.get("current"), want, caller)
    target = read_optional("target", keywords.get("target"), wide=True)
    options = caller.options("ocp_updates", OPTIONS, keywords)
    accepted = {str(name).strip() for name in items("accept_risks", options["accept_risks"])}
    arch, trust, timeout = _arch(options["arch"]), read_trust(options), read_timeout(options["timeout"])
    caller.fleeting = not flag("cache", options["cache"], True)
    shared = SharedAnswers(None if caller.fleeting else caller.folder, caller.host)

    results: List[Any] = []
    for channel in _channels(terms):
        source = find_source(options["graph"], channel, arch, trust, caller.variable("playbook_dir"))
        try:
            planner = Planner(load_graph(source, shared, Deadline(timeout), caller.log), accepted)
            if current is None:
                results.append(planner.newest(target or _own_release(channel)))
            elif want == "next":
                results += planner.next(current, target)
            else:
                route = planner.route(current, target or _own_release(channel))
                if isinstance(route, NoPath):
                    raise OcpError(_explained(route))
                results += route[1:] if want == "path" else [route[-1]["version"]]
        except OcpError as error:
            raise OcpError(f"{channel}: {error}") from None
    return results


def _explained(no_path: NoPath) -> str:
    if no_path.is_downgrade:
        return f"{no_path.current} to {no_path.target} is a downgrade, which OpenShift cannot do."
    words = f"no path leads from {no_path.current} to {no_path.target}. " + (
        f"The nearest version that can be reached is {no_path.nearest}."
        if no_path.nearest
        else "No nearer version can be reached either."
    )
    if not no_path.risks:
        return f"{words} Accepting risks would not help: choose another target or channel."
    return (
        f"{words} There is a path with known risks: to take it, add {inert(', '.join(no_path.risks))} to accept_risks."
    )


def _channels(terms: object) -> List[str]:
    given = flattened(terms) or [None]  # no results would pass for an empty path
    for term in given:
        if not isinstance(term, str) or not re.fullmatch(r"[a-z][0-9a-z.-]{0,99}", term.strip().lower()):
            raise OcpError(f"{quote(term)} is not a channel. Name one such as 'stable-4.18' or 'eus-4.18'.")
    return [str(term).strip().lower() for term in given]


def _current(given: object, want: str, caller: Caller) -> Optional[Version]:
    if is_unset(given) and want == "version":
        if given is not None:
            caller.warnings.append("current is empty, so the version may be one that the cluster cannot reach.")
        return None
    current = read_optional("current", given)
    if current is None or not current.precise:
        raise OcpError(f"current is {quote(given)}. Give the cluster's precise version, or its ClusterVersion.")
    return current


def _own_release(channel: str) -> Version:
    numbers = re.search(r"-([0-9]+)(?:\.([0-9]+))?$", channel)
    if not numbers:
        raise OcpError("the channel's name has no release. Give `target`.")
    return Version(tuple(int(number) for number in numbers.groups() if number))


def _arch(value: object) -> str:
    name = "" if is_unset(value) else architecture(str(value))
    if not re.fullmatch(r"[0-9a-z]{0,20}", name):
        raise OcpError(f"arch is {quote(value)}. Use amd64, arm64, ppc64le, s390x or multi.")
    return name
