"""The operator catalogs of an ImageSetConfiguration.

oc-mirror lets a catalog, a package and a channel each be listed once (internal/pkg/config/validate.go). The filter that
it uses keeps only a channel's head unless there is a minVersion, and fails if the default channel is left out.
"""

from typing import Dict, List, Sequence, Tuple

from ...registry.references import parse_image
from ..catalog.ranges import parse_version
from ..upgrade_plan.to_mirror import WantedPackage

YamlMapping = Dict[str, object]

# With a higher bound on a whole package, its default channel may end below it. With none, only the heads are kept.
_EVERY_VERSION = "0.0.0-0"


def operators_of(packages: Sequence[WantedPackage], destinations: Sequence[str]) -> Tuple[List[YamlMapping], List[str]]:
    """The `operators` list, and sentences on what it lacks. A catalog in which nothing changes is left out."""
    by_catalog: Dict[Tuple[str, str], List[WantedPackage]] = {}
    for wanted in packages:
        by_catalog.setdefault((wanted.catalog or wanted.image, _target_catalog(wanted, destinations)), []).append(
            wanted
        )
    entries: List[YamlMapping] = []
    sentences: List[str] = []
    for (catalog, target), alike in sorted(by_catalog.items()):
        if not any(wanted.is_changing for wanted in alike):
            continue
        sentences += dict.fromkeys(f"{catalog}: {wanted.doubt}" for wanted in alike if wanted.doubt)
        names = sorted({wanted.package for wanted in alike if wanted.is_listed})
        # With no packages, oc-mirror would copy the whole catalog.
        if not names:
            continue
        listed = [_package_entry([each for each in alike if each.package == name and each.is_listed]) for name in names]
        entries.append({"catalog": catalog, **({"targetCatalog": target} if target else {}), "packages": listed})
        if not alike[0].catalog:
            sentences.append(
                f"It is not known where {catalog} was mirrored from. "
                "Before you run oc-mirror, replace that `catalog` with the published image."
            )
        if parse_image(catalog).digest:
            sentences.append(f"Filtering {catalog} changes its digest, so its CatalogSource must be repointed.")
    return entries, sentences


def destination_of(wanted: WantedPackage) -> str:
    """What oc-mirror was given if it put the catalog under its published path. It is empty otherwise."""
    suffix = "/" + parse_image(wanted.catalog).path if wanted.catalog else ""
    return wanted.mirror[: -len(suffix)] if suffix and wanted.mirror.endswith(suffix) else ""


def _target_catalog(wanted: WantedPackage, destinations: Sequence[str]) -> str:
    """The targetCatalog that puts a catalog where its CatalogSource looks, and empty if none is needed."""
    if destination_of(wanted):
        return ""
    above = [destination for destination in destinations if wanted.mirror.startswith(destination + "/")]
    return wanted.mirror[len(max(above, key=len)) + 1 :]


def _package_entry(alike: List[WantedPackage]) -> YamlMapping:
    """oc-mirror takes a minVersion on the package or on its channels, but not on both."""
    entry: YamlMapping = {"name": alike[0].package}
    names = sorted({wanted.channel for wanted in alike})
    if "" in names:
        return {**entry, "minVersion": _EVERY_VERSION}
    defaults = [wanted.default_channel for wanted in alike if wanted.default_channel in names]
    entry["defaultChannel"] = defaults[0] if defaults else max(alike, key=_newest).channel
    entry["channels"] = [
        {"name": name, **_lower_bound([each for each in alike if each.channel == name])} for name in names
    ]
    return entry


def _newest(wanted: WantedPackage) -> Tuple[object, ...]:
    return max(filter(None, map(parse_version, wanted.versions)), default=())


def _lower_bound(alike: List[WantedPackage]) -> YamlMapping:
    """There is no maxVersion, with which the filter may cut off the channel's head."""
    orders = {version: parse_version(version) for wanted in alike for version in wanted.versions}
    versions = sorted((order, version) for version, order in orders.items() if order)
    if not versions:
        return {}
    order, lowest = versions[0]
    # A minVersion with no suffix excludes every version that has one, such as 4.16.9-rhodf.
    if order.is_final and not all(each.is_final for each, _ in versions):
        lowest = lowest.partition("+")[0] + "-0"
    return {"minVersion": lowest}
