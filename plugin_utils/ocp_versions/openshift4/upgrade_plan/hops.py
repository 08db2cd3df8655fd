"""The hops of an upgrade, and what the cluster's mirrors have of them."""

from contextlib import closing
from typing import List, Optional, Tuple

from ...caller import Caller
from ...errors import OcpError
from ...kubernetes import inputs, kinds
from ...kubernetes.cluster import NotSeen
from ...kubernetes.cluster_version import node_architectures
from ...net.deadline import Deadline
from ...net.shared_answers import SharedAnswers
from ...registry.client import RegistryClient
from ...registry.mirror_rules import MirrorRules
from ...registry.node_pull import Needs
from ...versions.releases import dotted, release_of
from .. import semver
from ..mirror_survey import (
    Connection,
    Mirrors,
    MirrorSurvey,
    Wanted,
    connection_of,
    release_mirror_hosts,
    repositories_of,
)
from ..releases.table import sigstore_demands
from ..steps.control_plane_only import is_eus
from ..update_graph.candidates import available_in, offered_by
from ..update_graph.channels import Channels, channels_on_the_way, load_channels
from ..update_graph.options import ASSUMED_ARCHITECTURE, Current
from ..update_graph.planner import ClosedHop, Limits, NoPath, NotInGraph, Planner, UpdatePath, spelled
from ..upgrade import Hop, UnknownVersions, Upgrade
from .request import PlanRequest


def find_upgrade(request: PlanRequest, caller: Caller) -> Upgrade:
    cluster, current, target = request.cluster, request.current, request.target
    without_hops = Upgrade(cluster, hops=[], mirrors=MirrorSurvey(_connection_without_hops(request)))
    if cluster.version.is_updating or str(target) == str(current):
        return without_hops
    if target.is_below(current):
        return without_hops._replace(no_path=NoPath(current=str(current), target=target, is_downgrade=True))
    channels = load_channels(_channel_names(request), bool(request.channels), request.graph_options, cluster, caller)
    caller.warnings += request.graph_options.warnings_about_risks([channels.graph])
    upgrade = _follow_the_graph(request, channels, without_hops, caller)
    return upgrade._replace(unknown_among=_unknown_among(request, channels), channels=channels)


def _connection_without_hops(request: PlanRequest) -> Connection:
    """There are no hops' images to survey, so the rules for the running release have to tell."""
    cluster = request.cluster
    try:
        rules = MirrorRules(cluster.objects)
    except OcpError:
        return connection_of(cluster, request.disconnected, rules=None)
    connection = connection_of(cluster, request.disconnected, rules)
    if connection is Connection.UNKNOWN and release_mirror_hosts(rules, cluster.version):
        return Connection.DISCONNECTED
    return connection


def _unknown_among(request: PlanRequest, channels: Channels) -> UnknownVersions:
    """Versions that are listed before the cluster's own are hops that it has taken, in channels that it has left."""
    listed, current = request.typed_among, str(request.current)
    ahead = listed[listed.index(current) + 1 :] if current in listed else listed
    known = {spelled(node.version) for node in channels.graph.nodes} if ahead else set()
    return UnknownVersions(
        versions=[version for version in ahead if version not in known],
        are_meant_as_hops=listed[-1:] == [str(request.target)],
    )


def _follow_the_graph(request: PlanRequest, channels: Channels, without_hops: Upgrade, caller: Caller) -> Upgrade:
    cluster, current, target = request.cluster, request.current, request.target
    planner, closed_hop = _planner(request, channels), None
    try:
        approved = planner.follow(current, request.approved_path) if request.approved_path else None
        if isinstance(approved, ClosedHop):
            closed_hop = approved
        route = approved if isinstance(approved, UpdatePath) else planner.route(current, target)
    except NotInGraph as absence:
        return without_hops._replace(not_in_graph=f"{', '.join(channels.by_name)}: {absence}", closed_hop=closed_hop)
    if isinstance(route, NoPath):
        return without_hops._replace(no_path=route, closed_hop=closed_hop)
    running = Current(current, image=cluster.version.running.image)
    mismatch = running.image_mismatch(route.start) or ""
    if not route.hops:
        out_of_reach = planner.newer_out_of_reach(current, target)
        return without_hops._replace(out_of_reach=out_of_reach, image_mismatch=mismatch)
    if channels.is_arch_assumed and not mismatch and not running.is_the_graphs(route.start):
        caller.warnings.append(ASSUMED_ARCHITECTURE)
    # The survey shares whole answers with the run, so the client need not share each request's.
    with closing(RegistryClient(SharedAnswers(None, None), caller.log)) as client:
        upgrade = _survey_the_mirrors(request, channels, route, client, caller)
    return upgrade._replace(
        image_mismatch=mismatch, closed_hop=closed_hop, is_off_the_approved_path=_is_off_the_approved_path(request)
    )


def _channel_names(request: PlanRequest) -> List[str]:
    """A Control Plane Only update is documented for the target's EUS channel, so its hops prefer that one."""
    if request.channels:
        return request.channels
    target = request.target.release
    names = channels_on_the_way(request.cluster.version.channel, request.current.release, target)
    spans_every_release = names == [request.cluster.version.channel] and "." not in names[0]
    if request.control_plane_only and is_eus(target) and not spans_every_release:
        return list(dict.fromkeys([f"eus-{dotted(target)}", *names]))
    return names


def _is_off_the_approved_path(request: PlanRequest) -> bool:
    """The path does not say where it starts, so this shows only once the cluster is past the first hop."""
    path = request.approved_path
    if not path or str(request.current) in path:
        return False
    first, current = semver.parse(path[0]), semver.parse(str(request.current))
    return first is not None and current is not None and first < current


def _planner(request: PlanRequest, channels: Channels) -> Planner:
    limits = Limits(
        accepted_risks=request.graph_options.accepted_risks,
        cleared_first_hops=request.cluster.version.recommended,
        is_offered=offered_by(next(iter(channels.by_name)), channels.graph, request.target),
    )
    if request.among is not None:
        limits = limits._replace(is_available=available_in(request.among, channels.arch))
    return Planner(channels.graph, limits, Deadline(request.graph_options.timeout))


def _survey_the_mirrors(
    request: PlanRequest, channels: Channels, route: UpdatePath, client: RegistryClient, caller: Caller
) -> Upgrade:
    cluster, settings = request.cluster, request.registry_settings
    hops = _hops(route, channels)
    try:
        rules = MirrorRules(cluster.objects)
    except OcpError as error:
        connection = connection_of(cluster, request.disconnected, rules=None)
        return Upgrade(cluster, hops=hops, mirrors=MirrorSurvey(connection, rejected=str(error), arch=channels.arch))
    survey = MirrorSurvey(connection_of(cluster, request.disconnected, rules), arch=channels.arch)
    shared = SharedAnswers(caller.folder if settings.cache else None, caller.host)
    mirrors = Mirrors(rules, survey.connection.reaches_the_internet, settings, client, shared)
    survey = survey._replace(release_mirror=_release_mirror(request, hops, mirrors))
    if not survey.release_mirror:
        try:
            cluster.require(inputs.DIGEST_MIRROR_SETS)
            cluster.require(inputs.CONTENT_SOURCE_POLICIES)
        except NotSeen as unseen:
            return Upgrade(cluster, hops=hops, mirrors=survey._replace(unseen=str(unseen)))
        if not request.disconnected:
            return Upgrade(cluster, hops=hops, mirrors=survey)

    architectures = _architectures(request, channels)
    images = mirrors.survey([_wanted(hop, architectures) for hop in hops])
    newer_unmirrored = ""
    if any(each.lacks_the_release for each in images) and not request.approved_path:
        mirrored = _path_with_fewest_new_releases(request, channels, mirrors) or route
        if mirrored.end.version != route.end.version:
            newer_unmirrored = route.end.version
        if mirrored != route:
            hops = _hops(mirrored, channels)
            images = mirrors.survey([_wanted(hop, architectures) for hop in hops])
    if survey.connection is Connection.UNKNOWN:
        survey = survey._replace(connection=Connection.DISCONNECTED)
    return Upgrade(cluster, hops=hops, mirrors=survey._replace(hops=images), newer_unmirrored=newer_unmirrored)


def _release_mirror(request: PlanRequest, hops: List[Hop], mirrors: Mirrors) -> str:
    """The rules may cover the release that the cluster runs, and yet not the repository that the graph names."""
    of_images = map(mirrors.first_for, [*(hop.image for hop in hops), request.cluster.version.running.image])
    of_repositories = map(mirrors.first_for_repository, repositories_of(hops[0].version))
    return next(filter(None, (*of_images, *of_repositories)), "")


def _path_with_fewest_new_releases(request: PlanRequest, channels: Channels, mirrors: Mirrors) -> Optional[UpdatePath]:
    """It asks by digest, as a node would, since a mirror's tags may be named in any way or be absent."""
    candidates = _planner(request, channels).releases_on_the_way(request.current, request.target)
    unmirrored = mirrors.lacking([node.image for node in candidates])
    return _planner(request, channels).route_with_fewest(
        request.current, request.target, is_costly=lambda node: node.image in unmirrored
    )


def _architectures(request: PlanRequest, channels: Channels) -> Tuple[str, ...]:
    """The architectures that a manifest list must have children for. It is empty if they are not known."""
    if channels.arch == "multi":
        return node_architectures(request.cluster.objects.of(kinds.NODE))
    return (channels.arch,)


def _hops(route: UpdatePath, channels: Channels) -> List[Hop]:
    return [
        Hop(
            start=start.version,
            version=end.version,
            image=end.image,
            channel=channels.holding(start.version, end.version),
            risks=end.risks,
            leaves=release_of(start.version),
            enters=release_of(end.version),
        )
        for start, end in zip([route.start, *route.hops], route.hops)
    ]


def _wanted(hop: Hop, architectures: Tuple[str, ...]) -> Wanted:
    demands = sigstore_demands(hop.enters, hop.version)
    return Wanted(
        version=hop.version,
        image=hop.image,
        of_release=Needs(architectures, signature=demands.of_release),
        of_components=Needs(architectures, signature=demands.of_components),
    )
