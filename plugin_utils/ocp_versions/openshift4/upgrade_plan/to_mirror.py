"""What one cluster's plan needs in its mirror registries, whether or not they have it already."""

from typing import Iterator, List, NamedTuple, Optional, Sequence, Tuple

from ...errors import OcpError
from ..catalog.model import Bundle, Package
from ..catalog.upgrades import head
from ..mirror_survey import is_okd, uses_a_public_service
from ..operators.dependencies import choose_dependency, requirements_of
from ..operators.records import OperatorStep, Stage, SurveyedOperator
from ..update_graph.channels import Channels
from ..upgrade import Upgrade


class WantedRelease(NamedTuple):
    mirror: str  # the repository
    version: str
    arch: str
    channel: str  # one that has it
    channels: Channels  # all that the plan was made from, which show the updates between releases


class WantedPackage(NamedTuple):
    """One channel of a package in one catalog, or all its channels if it is not known which are needed."""

    mirror: str  # the catalog's repository
    catalog: str  # the image where it is published, and empty if that is not known
    image: str  # as the CatalogSource names it
    package: str
    channel: str
    versions: Tuple[str, ...]  # the filtered catalog must reach from the lowest of these to the head
    default_channel: str
    is_changing: bool  # otherwise it is only to be kept, should the catalog be mirrored again for another's sake
    doubt: str = ""  # a sentence on what the entry may lack
    is_listed: bool = True  # otherwise only the doubt is written


class ToMirror(NamedTuple):
    releases: Tuple[WantedRelease, ...] = ()
    packages: Tuple[WantedPackage, ...] = ()
    has_operators: bool = False  # catalogs were requested
    needs_graph_image: bool = False  # the cluster has an OpenShift Update Service of its own


def find_what_to_mirror(upgrade: Upgrade) -> ToMirror:
    packages = [wanted for operator in upgrade.operators or () for wanted in _wanted_packages(operator)]
    plan = ToMirror(packages=tuple(dict.fromkeys(packages)), has_operators=upgrade.operators is not None)
    mirrors, channels, running = upgrade.mirrors, upgrade.channels, upgrade.cluster.version
    if not (mirrors.release_mirror and channels and upgrade.hops):
        return plan
    held = [(hop.version, hop.channel) for hop in upgrade.hops]
    has_own_service = not uses_a_public_service(running) and not is_okd(upgrade.hops[0].version)
    if has_own_service:  # it offers updates only from a release that is in the same repository
        held.append((upgrade.hops[0].start, upgrade.hops[0].channel))
    releases = [
        WantedRelease(mirrors.release_mirror, version, mirrors.arch, channel, channels) for version, channel in held
    ]
    return plan._replace(releases=tuple(releases), needs_graph_image=has_own_service)


def _wanted_packages(operator: SurveyedOperator) -> Iterator[WantedPackage]:
    plan = operator.plan
    channel, version = plan.channel, plan.installed_version
    stop = _stop_in_a_mirrored_catalog(operator)
    is_planned = operator.route is not None and stop is None
    for stage in operator.stages:
        steps = [step for step in plan.steps if step.catalog == stage.catalog]
        is_planned = is_planned and not stage.unread
        whole = WantedPackage(
            mirror=stage.catalog.mirror,
            catalog=stage.catalog.original,
            image=stage.catalog.image,
            package=plan.package,
            channel="",
            versions=(version,) if version else (),
            default_channel=stage.catalog.default_channel,
            is_changing=bool(steps) or stage is stop or stage.is_unmirrored or stage.image != operator.stages[0].image,
        )
        if whole.mirror:
            yield from _wanted_in_catalog(whole, stage, channel, steps if is_planned else None)
        for step in steps:
            channel = step.channel
            version = step.installs[-1].version if step.installs else version


def _stop_in_a_mirrored_catalog(operator: SurveyedOperator) -> Optional[Stage]:
    """Where no channel leads past the operator's limit, though one that was never mirrored may."""
    route = operator.route
    if route is None or not route.is_stopped:
        return None
    stage = operator.stages[len(route.stage_ends) - 1]
    return stage if _was_read_from_the_mirror(stage) else None


def _was_read_from_the_mirror(stage: Stage) -> bool:
    mirror = stage.catalog.mirror
    return bool(mirror and stage.contents and stage.contents.image == mirror)


def _wanted_in_catalog(
    whole: WantedPackage, stage: Stage, channel: str, steps: Optional[Sequence[OperatorStep]]
) -> List[WantedPackage]:
    """`whole` is for all channels, `channel` is the Subscription's at first, and `steps` are None if not planned."""
    package = stage.package
    if package is None and not stage.unread:
        return [_lacking(whole, stage)]
    unplanned = whole._replace(
        doubt=f"The steps of {whole.package} are not known, so all its versions are listed, and none of its "
        "dependencies. For a shorter and complete list, save the published catalog with `opm render`, and name its "
        "folder in ocp_catalogs."
    )
    if package is None or steps is None:
        return [unplanned]
    try:
        bundles = _bundles_by_channel(package, channel, steps)
        if not bundles:
            doubt = f"The channel {channel} of {whole.package} is gone and no other leads on, so all are listed."
            return [whole._replace(doubt=doubt)]
        # If nothing leads on from what is installed, an earlier filter may have removed the way. So that is kept too.
        kept = () if steps else whole.versions
        wanted = [whole._replace(channel=name, versions=(*kept, bundle.version)) for name, bundle in bundles]
        return wanted + _dependencies(whole, stage, [bundle for _, bundle in bundles])
    except OcpError:  # the package or one that it requires is damaged
        return [unplanned]


def _bundles_by_channel(package: Package, channel: str, steps: Sequence[OperatorStep]) -> List[Tuple[str, Bundle]]:
    """The channel that is left counts too, since OLM resolves nothing in a namespace while one is missing."""
    bundles = [(step.channel, package.bundles[install.name]) for step in steps for install in step.installs]
    for name in (channel or package.default_channel, *(step.channel for step in steps)):
        if name in package.channels:
            bundles.append((name, head(package, package.channels[name])))
    return list(dict.fromkeys(bundles))


def _dependencies(whole: WantedPackage, stage: Stage, bundles: List[Bundle]) -> List[WantedPackage]:
    """oc-mirror adds none by itself. Those of a dependency are followed too."""
    wanted, queue = [], [(whole.package, bundle) for bundle in bundles]
    for name, bundle in queue:
        for required in requirements_of(name, bundle):
            entry = whole._replace(package=required.name, versions=(), default_channel="")
            package = stage.contents.package(required.name) if stage.contents else None
            choice = choose_dependency(package, required) if package else None
            if package is None or choice is None:
                wanted.append(_lacking(entry, stage, f", in a version that {whole.package} requires"))
                continue
            channel, chosen = choice
            versions = (chosen.version, head(package, package.channels[channel]).version)
            wanted.append(entry._replace(channel=channel, versions=versions, default_channel=package.default_channel))
            if (required.name, chosen) not in queue:
                queue.append((required.name, chosen))
    provided = {api for _, bundle in queue for api in bundle.provided_apis}
    if any(bundle.has_constraints or not provided.issuperset(bundle.required_apis) for _, bundle in queue):
        doubt = f"{whole.package} requires APIs or has constraints that name no package. Add what meets them."
        wanted.append(whole._replace(doubt=doubt, is_listed=False))
    return wanted


def _lacking(whole: WantedPackage, stage: Stage, which: str = "") -> WantedPackage:
    """A mirror's catalog is usually filtered, so the published one may well have the package."""
    if _was_read_from_the_mirror(stage):
        doubt = (
            f"The mirrored catalog lacks {whole.package}{which}. It is listed in case the published one has it. "
            "Run the preflight again once it is mirrored."
        )
        return whole._replace(doubt=doubt, is_changing=True)
    return whole._replace(doubt=f"The catalog lacks {whole.package}{which}, so that is not listed.", is_listed=False)
