"""What the catalogs of the releases on the way, and a mirror registry, lack of the operators that are installed."""

from contextlib import suppress
from typing import Iterator, List

from ....errors import OcpError, listing
from ....kubernetes import inputs
from ....kubernetes.fields import excerpt
from ....kubernetes.olm import read_catalog_sources, read_subscriptions
from ... import semver
from ...findings import CheckResults, Due, Effect, Finding, Gap, Skipped, blocks_if, manual_step
from ...steps.operator_steps import Assurance, Family, repointing, what_is_due
from ...upgrade import Upgrade
from ..operators.advice import RESOLUTION_FAILS, warnings_about
from ..operators.catalog_sources import CatalogInUse, catalogs_on_the_way, may_have_another_tag
from ..operators.records import SurveyedOperator, Unpullable
from ..runner import Check

_NOT_REQUESTED = Skipped("Operator catalogs were not requested. Set catalogs or ocp_catalogs to true.")
_NOT_MODELLED = Skipped(
    "OLM's dependency resolution and minKubeVersion are not modelled, and an upgrade edge does not mean that the "
    "operator's vendor supports the move."
)


def check(upgrade: Upgrade) -> CheckResults:
    if upgrade.operators is None:
        yield from _check_unread_catalogs(upgrade)
        return
    if upgrade.has_no_path:
        return
    if upgrade.cluster.read(inputs.SUBSCRIPTIONS):
        upgrade.cluster.read(inputs.CATALOG_SOURCES)
        upgrade.cluster.read(inputs.CSVS)
        yield _NOT_MODELLED
    for operator in upgrade.operators:
        yield from _check_catalogs_are_mirrored(operator)
        yield from _check_package_is_listed(operator)
        yield from (_missing_images(operator, each) for each in operator.unpullable)
        yield from what_is_due(operator, upgrade.operators, upgrade.minor_updates)
        yield from warnings_about(operator, Family(operator, upgrade.operators))
        yield from map(Gap, operator.doubts)


def _check_unread_catalogs(upgrade: Upgrade) -> CheckResults:
    """A connected cluster finds each release's catalogs. A disconnected one has only those that were mirrored."""
    cluster, updates = upgrade.cluster, upgrade.minor_updates
    if not upgrade.mirrors.is_disconnected or upgrade.has_no_path:
        yield _NOT_REQUESTED
        return
    if updates and cluster.read(inputs.SUBSCRIPTIONS):
        cluster.read(inputs.CATALOG_SOURCES)
    sources = {str(source): source for source in read_catalog_sources(cluster.objects)}
    releases = [semver.release_of(cluster.version.running.version), *(hop.enters for hop in updates)]
    hops = [None, *(hop.version for hop in updates), None]
    changing = set()
    for subscription in (each for each in read_subscriptions(cluster.objects) if each.source in sources):
        source = sources[subscription.source]
        catalogs: List[CatalogInUse] = []
        with suppress(OcpError):  # the releases before one whose image is not known still count
            catalogs.extend(catalogs_on_the_way(source, list(sources.values()), releases))
        for catalog, after_hop, before_hop in zip(catalogs, hops, hops[1:]):
            yield from repointing(subscription, catalog, after_hop, before_hop, Assurance.NOT_REQUESTED)
        if updates and (source.image_template or len({catalog.image for catalog in catalogs}) > 1):
            changing.add(excerpt(str(source)))
    if changing:
        yield Gap(
            f"The cluster is disconnected, and needs each release's catalog for {listing(sorted(changing))}. It is not "
            "known whether the mirror registry has those. Set catalogs or ocp_catalogs to true."
        )
    else:
        yield _NOT_REQUESTED


def _check_catalogs_are_mirrored(operator: SurveyedOperator) -> Iterator[Finding]:
    for stage in (stage for stage in operator.stages if stage.is_unmirrored):
        catalog = stage.catalog
        is_a_guess = may_have_another_tag(stage.image) and stage.image != operator.stages[0].image
        yield Finding(
            subject=excerpt(str(operator.stages[0].source)),
            message=f"The mirror lacks the catalog {catalog.image}, which serves {catalog.release}.",
            fix=f"Mirror {catalog.original or 'it'} with oc-mirror, with each package that the cluster subscribes to.",
            hop=catalog.after_hop,
            effect=blocks_if(catalog.after_hop is not None and not is_a_guess),
            due=Due.MIRROR,
        )


def _check_package_is_listed(operator: SurveyedOperator) -> Iterator[Finding]:
    """A catalog that lacks it now stops no hop, but the same catalog does if it serves the next release too."""
    lacking = [stage for stage in operator.stages if stage.package is None and not stage.unread]
    for position, stage in enumerate(operator.stages):
        if stage not in lacking:
            continue
        later = operator.stages[position + 1 :]
        is_for_good = all(each in lacking for each in later)
        if stage.catalog.after_hop is None and later and later[0] in lacking:
            continue
        effect = Effect.BLOCKS_LATER_HOPS_TOO if is_for_good else Effect.BLOCKS
        remedy = "the operator, or subscribe to the package or catalog that its vendor names in its place."
        fix = f"Uninstall {remedy}"
        if stage.catalog.mirror:
            fix = f"Mirror the package with oc-mirror. If the original catalog lacks it too, uninstall {remedy}"
        yield Finding(
            subject=operator.plan.subject,
            message=(
                f"The catalog of {stage.catalog.release}, {stage.catalog.image}, has no package "
                f"{excerpt(operator.plan.package)}, which {excerpt(operator.plan.namespace)} subscribes to. "
                + RESOLUTION_FAILS
            ),
            fix=fix,
            hop=stage.catalog.after_hop,
            effect=effect if stage.catalog.after_hop else Effect.WARNS,
        )
        if is_for_good:
            return


def _missing_images(operator: SurveyedOperator, images: Unpullable) -> Finding:
    """An update that is pending now stops the first minor version update, and no z-stream update."""
    catalog, name = images.step.catalog, excerpt(images.bundle)
    hop = catalog.after_hop or catalog.before_hop
    faults, fixes = [], []
    if images.missing:
        faults.append(f"The mirror lacks images of {name}: {excerpt(listing(images.missing))}.")
        fixes.append(
            f"Mirror the package {excerpt(operator.plan.package)} of {catalog.original or catalog.image} with "
            f"oc-mirror, with the channel {excerpt(images.step.channel)} and the minVersion "
            f"{excerpt(images.step.installs[0].version)}."
        )
        if images.step.adds:
            fixes.append(f"Mirror what it needs too: {excerpt(listing(images.step.adds))}.")
    if images.without_rule:
        faults.append(f"No mirror rule covers {excerpt(listing(images.without_rule))}, which {name} is pulled from.")
        fixes.append("Apply the ImageDigestMirrorSet and ImageTagMirrorSet that oc-mirror writes for the operator.")
    finding = Finding(
        subject=operator.plan.subject,
        message=" ".join(faults),
        fix=" ".join(fixes),
        hop=hop,
        effect=blocks_if(images.stops_the_pull and hop is not None),
        due=Due.MIRROR if catalog.mirror else Due.FIX,
    )
    return finding._replace(remedy=(manual_step(finding, hop),)) if images.stops_the_pull else finding


CHECK = Check(check, reads=(inputs.SUBSCRIPTIONS, inputs.CATALOG_SOURCES, inputs.CSVS))
