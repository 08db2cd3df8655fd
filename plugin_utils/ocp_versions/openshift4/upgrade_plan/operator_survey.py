"""The plan of every Subscription of a cluster, from the catalogs of the releases on the way."""

from contextlib import closing
from itertools import chain, repeat, takewhile
from typing import Dict, Iterator, List, NamedTuple, Optional, Sequence

from ...caller import Caller
from ...errors import OcpError
from ...kubernetes import kinds
from ...kubernetes.cluster_version import node_architectures
from ...kubernetes.fields import excerpt
from ...kubernetes.objects import Objects
from ...kubernetes.olm import CatalogSource, Subscription, read_catalog_sources, read_subscriptions
from ...net.shared_answers import SharedAnswers
from ...registry.client import RegistryClient
from ...registry.mirror_rules import MirrorRules
from ...registry.references import Image, parse_image
from ...versions.releases import dotted
from ..catalog.contents import Catalog
from ..catalog.upgrades import Installed, channels_in_order
from ..mirror_survey import Mirrors, release_mirror_hosts
from ..operators.catalogs import CatalogInUse, CatalogReader, catalogs_on_the_way, original_of
from ..operators.dependencies import Dependencies, Needed
from ..operators.images import OperatorMirrors
from ..operators.records import (
    Install,
    MissingDependency,
    OperatorPlan,
    OperatorStep,
    ReleaseCatalog,
    Stage,
    SurveyedOperator,
    manager_of,
)
from ..operators.search import Cause, Move, Offer, OperatorRoute, Position, best_route, family_of
from ..upgrade import Hop, Upgrade
from .request import PlanRequest


class Survey(NamedTuple):
    """Both are None if catalogs were not requested."""

    operators: Optional[List[SurveyedOperator]]
    catalogs: Optional[Dict[Image, Catalog]]  # those that could be read


def survey_operators(upgrade: Upgrade, request: PlanRequest, caller: Caller) -> Survey:
    """What cannot be read becomes a doubt, and never an error."""
    if request.catalogs is None:
        return Survey(operators=None, catalogs=None)
    if upgrade.has_no_path:
        return Survey(operators=[], catalogs={})
    with closing(RegistryClient(SharedAnswers(None, None), caller.log)) as client:
        return _Surveyor(upgrade, request, caller, client).survey()


class _Surveyor:
    def __init__(self, upgrade: Upgrade, request: PlanRequest, caller: Caller, client: RegistryClient) -> None:
        objects, self._caller = upgrade.cluster.objects, caller
        self._running, self._updates = request.current.release, upgrade.minor_updates
        self._subscriptions, self._sources = read_subscriptions(objects), read_catalog_sources(objects)
        self._doubts: List[str] = []  # of the Subscription that is being surveyed
        try:
            self._rules, self._rejected = MirrorRules(objects), ""
        except OcpError as error:
            self._rules, self._rejected = MirrorRules(Objects([])), str(error)
        # Whoever can create a CatalogSource chooses its registry, and so must not get the password.
        release_mirrors = release_mirror_hosts(
            self._rules, upgrade.cluster.version, [hop.image for hop in upgrade.hops]
        )
        settings = request.registry_settings._replace(login_hosts=release_mirrors)
        is_disconnected = upgrade.mirrors.is_disconnected
        shared = SharedAnswers(caller.folder if settings.cache else None, caller.host)
        self._mirrors = OperatorMirrors(
            Mirrors(self._rules, not is_disconnected, settings, client, shared),
            is_disconnected=is_disconnected,
            architectures=node_architectures(objects.of(kinds.NODE)),
        )
        self._reader = CatalogReader(request.catalogs or "", objects, caller, settings, self._rules, self._mirrors)
        self._dependencies = Dependencies(self._subscriptions, self._sources, self._running, self._reader)

    def survey(self) -> Survey:
        """An operator that another one manages follows that one's channels, and so is planned after it."""
        planned: Dict[Subscription, SurveyedOperator] = {}
        for subscription in sorted(self._subscriptions, key=lambda each: bool(each.manager)):
            planned[subscription] = self._survey_subscription(subscription, manager_of(subscription, planned.values()))
        return Survey(operators=[planned[each] for each in self._subscriptions], catalogs=self._reader.catalogs())

    def _survey_subscription(self, subscription: Subscription, manager: Optional[SurveyedOperator]) -> SurveyedOperator:
        self._doubts = []
        stages: List[Stage] = []
        route = None
        try:
            stages.extend(self._stages(subscription))
        except OcpError as error:  # the stages before it still count
            self._doubts.append(str(error))
        try:
            route = _route(subscription, stages, manager and manager.route, self._caller)
        except OcpError as error:
            self._doubts.append(f"The steps of {excerpt(subscription.package)} could not be planned: {error}")
        moves = route.moves if route else ()
        needs = [self._dependencies.needed_by(move.installs, subscription, stages[move.stage]) for move in moves]
        steps = [step_of(move, route, stages, subscription, needed) for move, needed in zip(moves, needs) if route]
        surveyed = SurveyedOperator(
            plan=OperatorPlan(
                namespace=subscription.namespace,
                subscription=subscription.name,
                package=subscription.package,
                installed=subscription.installed,
                installed_version=subscription.version,
                channel=subscription.channel,
                manager=subscription.manager,
                is_in_git=subscription.is_in_git,
                catalogs=tuple(stage.catalog for stage in stages),
                steps=tuple(steps),
            ),
            subscription=subscription,
            stages=stages,
            route=route,
            doubts=self._doubts,
        )
        if not steps:
            return surveyed
        bundles = [[*move.installs, *(each for _, each in needed.added)] for move, needed in zip(moves, needs)]
        unpullable, unasked = self._mirrors.unpullable(list(zip(steps, bundles)), stages[0].source)
        missing: Dict[str, MissingDependency] = {}  # each package once, at the first step that lacks it
        for step, needed in zip(steps, needs):
            for bundle, required in needed.missing:
                missing.setdefault(required.name, MissingDependency(step, needed_by=bundle.name, required=required))
        unread = [doubt for needed in needs for doubt in needed.doubts]
        about = f"The mirrors could not be asked about all images of {surveyed.plan.subject}"
        doubts = [*self._doubts, *(f"{about}: {cause}" for cause in unasked), *unread]
        return surveyed._replace(unpullable=unpullable, missing_dependencies=list(missing.values()), doubts=doubts)

    def _stages(self, subscription: Subscription) -> Iterator[Stage]:
        if self._rejected:
            raise OcpError(f"It is not known where the cluster pulls its catalogs from. {self._rejected}")
        first = self._source_of(subscription)
        catalogs = catalogs_on_the_way(first, self._sources, [self._running, *(hop.enters for hop in self._updates)])
        for catalog, entering, leaving in zip(catalogs, [None, *self._updates], [*self._updates, None]):
            own_image = parse_image(first.image)
            if catalog.image != own_image and not (self._updates or self._serves_all(catalog.image, first)):
                catalog = catalog._replace(image=own_image, repointed=None)
            yield self._stage(subscription, catalog, entering, leaving)

    def _serves_all(self, image: Image, source: CatalogSource) -> bool:
        """If the running release's catalog does not, an older one may have been kept on purpose."""
        catalog = self._reader.read(image).catalog
        packages = [each.package for each in self._subscriptions if each.source == str(source)]
        return catalog is not None and all(map(catalog.package, packages))

    def _source_of(self, subscription: Subscription) -> CatalogSource:
        wanted = subscription.source
        for source in self._sources:
            if str(source) == wanted:
                return source
        raise OcpError(
            f"The CatalogSource {excerpt(wanted)}, which the Subscription for {excerpt(subscription.package)} names, "
            "is not among the cluster's objects."
        )

    def _stage(
        self, subscription: Subscription, catalog: CatalogInUse, entering: Optional[Hop], leaving: Optional[Hop]
    ) -> Stage:
        release, image, source, repointed = catalog
        reading = self._reader.read(image)
        package, unread = None, reading.unread
        try:
            package = reading.catalog.package(subscription.package) if reading.catalog else None
        except OcpError as error:
            unread = f"The catalog {image} could not be read: {error}"
        if unread:
            self._doubts.append(unread)
        if reading.doubt:
            self._doubts.append(f"The mirrors could not be asked about the catalog {image}: {excerpt(reading.doubt)}")
        mirror = self._mirrors.first_for(str(image))
        return Stage(
            release=release,
            next_release=leaving.enters if leaving else None,
            catalog=ReleaseCatalog(
                release=dotted(release),
                after_hop=entering.version if entering else None,
                before_hop=leaving.version if leaving else None,
                image=str(image),
                original=original_of(image, self._rules) if mirror == image.name else str(image),
                mirror=mirror,
                default_channel=package.default_channel if package else "",
            ),
            image=image,
            source=source,
            repointed=repointed,
            contents=reading.catalog,
            package=package,
            unread=unread,
            is_unmirrored=reading.is_unmirrored,
            is_disconnected=self._mirrors.is_disconnected,
        )


def _route(
    subscription: Subscription, stages: Sequence[Stage], of_manager: Optional[OperatorRoute], caller: Caller
) -> Optional[OperatorRoute]:
    """It goes as far as the catalogs could be read. Equal Subscriptions of a fleet share one search."""
    channels = chain((end.channel for end in of_manager.stage_ends) if of_manager else (), repeat(""))
    offers = [
        Offer(release=stage.release, package=stage.package, next_release=stage.next_release, managers_channel=channel)
        for stage, channel in zip(takewhile(lambda stage: not stage.unread, stages), channels)
    ]
    if not offers or not subscription.installed:
        return None
    if not subscription.version:
        raise OcpError(f"the objects hold no ClusterServiceVersion {excerpt(subscription.installed)} with a version.")
    installed = Installed(name=subscription.installed, version=subscription.version)
    start = Position(
        installed=installed, limit=subscription.limit, channel=subscription.channel, chosen=subscription.chosen
    )
    offered = [(offer._replace(package=None), offer.package and offer.package.sha256) for offer in offers]
    return caller.once(("route", start, *offered), lambda: best_route(start, offers))


def step_of(
    move: Move, route: OperatorRoute, stages: Sequence[Stage], subscription: Subscription, needed: Needed
) -> OperatorStep:
    stage, goal = stages[move.stage], route.end.channel
    is_a_detour = move.channel != goal if goal == subscription.chosen else family_of(move.channel) != family_of(goal)
    return OperatorStep(
        catalog=stage.catalog,
        channel=move.channel or _channel_that_olm_uses(move, stage),
        changes_channel=move.changes_channel,
        installs=tuple(Install(name=bundle.name, version=bundle.version) for bundle in move.installs),
        adds=tuple(dict.fromkeys(package for package, _ in needed.added)),
        reason=_reason(move, stages, subscription) if move.changes_channel else "",
        returns_to=goal if is_a_detour else "",
        is_manual=subscription.is_manual,
    )


def _reason(move: Move, stages: Sequence[Stage], subscription: Subscription) -> str:
    if move.avoids is None:
        if subscription.manager:
            return f"It follows {excerpt(subscription.manager)}."
        return f"That leads back to the chosen channel, {excerpt(subscription.chosen)}, or to one of its family."
    cause, stage, position = move.avoids.cause, stages[move.avoids.stage], move.avoids.position
    channel = f"channel {excerpt(position.channel)}" if position.channel else "channel that OLM follows"
    installed = excerpt(position.installed.name)
    if cause is Cause.NO_CHANNEL:
        return f"The catalog of {stage.catalog.release} has no {channel}."
    if cause is Cause.LIMIT and stage.next_release:
        return f"The {channel} ends at {installed}, which does not allow OpenShift {dotted(stage.next_release)}."
    return f"In the catalog of {stage.catalog.release}, the {channel} has no upgrade edge from {installed}."


def _channel_that_olm_uses(move: Move, stage: Stage) -> str:
    """The channel that OLM follows for a Subscription that names none."""
    channels = [stage.package.channels[name] for name in channels_in_order(stage.package)] if stage.package else []
    return next(each.name for each in channels if any(entry.name == move.installs[-1].name for entry in each.entries))
