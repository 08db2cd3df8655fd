"""The ocp_updates lookup."""

import re
from typing import Any, List, Mapping, NamedTuple, Optional

from ..arguments import choice, flattened, is_unset, items
from ..caller import Caller, check_keywords
from ..errors import OcpError
from ..inputs.version_input import read_optional
from ..net.deadline import Deadline
from ..net.errors import RemoteError
from ..openshift4.update_graph.candidates import available_in, is_dated, offered_by, warnings_about_among
from ..openshift4.update_graph.explanation import what_brings_it_in_reach, what_helps, what_is_out_of_reach, what_stops
from ..openshift4.update_graph.options import (
    ASSUMED_ARCHITECTURE,
    MISMATCH_REMEDY,
    OPTIONS,
    Current,
    read_channel,
    read_current,
    read_graph_options,
)
from ..openshift4.update_graph.planner import Limits, NoPath, Planner, Waypoint
from ..openshift4.update_graph.source import GraphSource, find_source, load_graph
from ..versions.version import Version

WANTS = ("version", "details", "path", "next")

_WAIVER = "path:image"  # as ocp_upgrade_plan calls it


class _GraphQuestion(NamedTuple):
    want: str
    current: Optional[Current]
    target: Optional[Version]
    is_image_waived: bool


def look_up(terms: object, keywords: Mapping[str, object], caller: Caller) -> List[Any]:
    check_keywords(keywords, ("want", "current", "target", "among", "waive", *OPTIONS))
    want = choice("want", keywords.get("want"), WANTS)
    current = _current(keywords.get("current"), want, caller)
    question = _GraphQuestion(
        want=want,
        current=current,
        target=read_optional("target", keywords.get("target"), wide=True),
        is_image_waived=bool({choice("waive", each, [_WAIVER]) for each in items("waive", keywords.get("waive"))}),
    )
    among = keywords.get("among")
    caller.warnings += warnings_about_among(among)
    options = read_graph_options(caller.options("ocp_updates", OPTIONS, keywords), caller)

    results: List[Any] = []
    graphs = []
    # No channel at all is refused too, since no results would pass for an empty path.
    for channel in list(map(read_channel, flattened(terms) or [None])):
        source = find_source(options, channel, (current and current.architecture) or "")
        caller.allows_reuse = options.cache and source.url is not None  # a play may save a file again
        deadline = Deadline(options.timeout)
        try:
            graph, _ = load_graph(source, options, deadline, caller)
            graphs.append(graph)
            is_offered = offered_by(channel, graph, question.target, with_candidates=want == "next")
            limits = Limits(options.accepted_risks, is_offered=is_offered)
            if not is_unset(among):
                limits = limits._replace(is_available=available_in(among, source.arch))
            planner = Planner(graph, limits, deadline)
            if current:
                in_graph = planner.find("current", current.version)
                _verify_architecture(question, current, in_graph, source, options.arch, caller)
            results += _answer(planner, question, channel, caller)
        except OcpError as error:
            names_the_source = source.url or isinstance(error, RemoteError)
            where = channel if names_the_source else f"{channel} in {source}"
            raise OcpError(f"{where}: {error}") from None
    caller.warnings += options.warnings_about_risks(graphs)
    return results


def _answer(planner: Planner, question: _GraphQuestion, channel: str, caller: Caller) -> List[Any]:
    want, current, target = question.want, question.current, question.target
    if current is None:
        return [_hop_result(planner.newest(target or _own_release(channel)), want, caller)]
    if want == "next":
        moves = planner.next(current.version, target)
        if not moves:
            _warn_of_newer_versions(planner, current, target or Version(current.version.release), caller)
        return [hop.as_result() for hop in moves]
    target = target or _own_release(channel)
    route = planner.route(current.version, target)
    if isinstance(route, NoPath):
        raise OcpError(f"{what_stops(route)} {what_helps(route)}")
    if not route.hops:
        _warn_of_newer_versions(planner, current, target, caller)
    return [_hop_result(hop, want, caller) for hop in (route.hops if want == "path" else [route.end])]


def _warn_of_newer_versions(planner: Planner, current: Current, target: Version, caller: Caller) -> None:
    no_path = planner.newer_out_of_reach(current.version, target)
    if no_path:
        caller.warnings.append(f"{what_is_out_of_reach(no_path)} {what_brings_it_in_reach(no_path)}")


def _verify_architecture(
    question: _GraphQuestion, current: Current, in_graph: Waypoint, source: GraphSource, given_arch: str, caller: Caller
) -> None:
    """Refuse to give images that may be for another architecture than the cluster's."""
    gives_images = question.want != "version"
    mismatch = current.image_mismatch(in_graph)
    if mismatch:
        # With the graph of its own architecture, the cluster only runs a build of its own.
        is_stated = given_arch or (source.url is not None and current.architecture)
        is_right_graph = is_stated and current.architecture in (source.arch, "")
        if gives_images and not (is_right_graph or question.is_image_waived):
            raise OcpError(f"{mismatch} {MISMATCH_REMEDY}")
        caller.warnings.append(mismatch)
    elif gives_images and current.architecture == "" and source.is_arch_assumed and not current.is_the_graphs(in_graph):
        caller.warnings.append(ASSUMED_ARCHITECTURE)


def _hop_result(hop: Waypoint, want: str, caller: Caller) -> object:
    if is_dated(hop.version):
        caller.warnings.append(f"OKD's service does not say whether {hop.version} is stable or a nightly. Check it.")
    if want == "path":
        return hop.as_result()
    return {"version": hop.version, "image": hop.image} if want == "details" else hop.version


def _current(given: object, want: str, caller: Caller) -> Optional[Current]:
    if is_unset(given) and want in ("version", "details"):
        if given is not None:
            caller.warnings.append("current is empty, so the version may be one that the cluster cannot reach.")
        return None
    return read_current(given)


def _own_release(channel: str) -> Version:
    numbers = re.search(r"-([0-9]+)(?:\.([0-9]+))?$", channel)
    if not numbers:
        raise OcpError("the channel's name has no release. Give `target`.")
    return Version(tuple(int(number) for number in numbers.groups() if number))
