"""The ImageSetConfigurations for oc-mirror v2 that a mirror registry needs, for all of its clusters together.

oc-mirror is exact for one channel with one release, and with shortestPath for two that a recommended update joins. With
several channels it adds a path of its own between them, and on some days fails to find one. (Its source is
internal/pkg/release/core-cincinnati.go.) So each file has one channel, and at most two releases.

oc-mirror lets a catalog, a package and a channel each be listed once (internal/pkg/config/validate.go). The filter that
it uses keeps only a channel's head unless there is a minVersion, and fails if the default channel is left out.
"""

import hashlib
import re
import textwrap
from itertools import count
from typing import Dict, Iterator, List, Mapping, NamedTuple, Optional, Sequence, Set, Tuple

from ...errors import one_line
from ...registry.references import parse_image
from ...versions.releases import release_of
from ...yaml_text import write_document
from .. import semver
from ..catalog.ranges import parse_version, version_order
from ..mirror_survey import is_okd
from ..releases.table import sigstore_demands
from ..upgrade_plan.to_mirror import ToMirror, WantedPackage, WantedRelease

# Where oc-mirror puts release images, below the destination that it is given.
_RELEASES_PATH = "/openshift/release-images"

_ONE_CHANNEL = "Add no other release channel: oc-mirror would then choose releases of its own, or fail."
_ADD_OTHER_OPERATORS = (
    "Before you run it, add to `operators` what other clusters need of the same catalogs. oc-mirror overwrites a "
    "catalog's tag with only the packages and channels that are listed, so they would lose theirs. A catalog and a "
    "package may each be listed once."
)

Versions = Tuple[str, ...]  # one, or two with the older first

YamlMapping = Dict[str, object]

# With a higher bound on a whole package, its default channel may end below it. With none, only the heads are kept.
_EVERY_VERSION = "0.0.0-0"

_WIDTH = 116


class ImageSet(NamedTuple):
    name: str  # of its file
    text: str
    hosts: Sequence[str]  # those whose plans need it
    destinations: Sequence[str]  # what oc-mirror must be given for its copies to land where the clusters look
    versions: Sequence[str]
    has_operators: bool
    has_graph_image: bool

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()[:8]

    @property
    def needs_sigstore(self) -> bool:
        return any(sigstore_demands(release_of(version), version).of_release for version in self.versions)

    @property
    def is_okd(self) -> bool:
        return any(map(is_okd, self.versions))


def image_sets(plans: Mapping[str, ToMirror]) -> List[ImageSet]:
    """`plans` are by host. A registry's first file has its operators and its oldest releases."""
    mirrors = [release.mirror for plan in plans.values() for release in plan.releases]
    mirrors += [package.mirror for plan in plans.values() for package in plan.packages]
    registries = sorted(set(map(_registry, mirrors)))
    files = []
    for registry in registries:
        parts = {host: _part_in(registry, plan) for host, plan in sorted(plans.items())}
        releases = [release for part in parts.values() for release in part.releases]
        packages = [package for part in parts.values() for package in part.packages]
        groups, names = group_releases(releases), _file_names(registry, registries)
        destinations = _destinations(registry, releases, packages)
        files.append(_image_set(next(names), parts, groups[0] if groups else None, destinations))
        others = {host: part._replace(packages=(), needs_graph_image=False) for host, part in parts.items()}
        of_releases = _release_destinations(releases) or destinations[:1]
        files += [_image_set(next(names), others, group, of_releases) for group in groups[1:]]
    return [each for each in files if each.hosts]


def _file_name(stem: str) -> str:
    return "imageset-{}.yaml".format(re.sub(r"[^a-z0-9.-]", "_", stem))


def _file_names(registry: str, registries: Sequence[str]) -> Iterator[str]:
    """A number is left out if another registry's own name ends in it."""
    yield _file_name(registry)
    numbered = (_file_name(f"{registry}-{number}") for number in count(2))
    yield from (name for name in numbered if name not in map(_file_name, registries))


def _registry(mirror: str) -> str:
    return mirror.partition("/")[0]


def _part_in(registry: str, plan: ToMirror) -> ToMirror:
    releases = tuple(each for each in plan.releases if _registry(each.mirror) == registry)
    return plan._replace(
        releases=releases,
        packages=tuple(each for each in plan.packages if _registry(each.mirror) == registry),
        needs_graph_image=plan.needs_graph_image and bool(releases),
    )


class ReleaseGroup(NamedTuple):
    channel: str
    versions: Versions
    architectures: Tuple[str, ...]

    def holds(self, release: WantedRelease) -> bool:
        return release.version in self.versions and release.arch in self.architectures


def _image_set(
    name: str, parts: Mapping[str, ToMirror], group: Optional[ReleaseGroup], destinations: Sequence[str]
) -> ImageSet:
    """It has all the packages of these parts, and the releases of the group."""
    packages = [package for part in parts.values() for package in part.packages]
    hosts = [host for host, part in parts.items() if _needs(part, group)]
    has_graph_image = any(part.needs_graph_image for part in parts.values())
    operators, doubts = operators_of(packages, destinations)
    mirror: Dict[str, object] = {}
    paragraphs = [f"For oc-mirror v2. The runbooks of {', '.join(hosts)} have the commands that use this file."]
    if group:
        mirror["platform"] = platform_of(group, has_graph_image)
        paragraphs.append(f"It copies exactly {' and '.join(group.versions)}. {_ONE_CHANNEL}")
    if operators:
        mirror["operators"] = operators
        paragraphs.append(_ADD_OTHER_OPERATORS)
    unread = [host for host in hosts if not parts[host].has_operators]
    if unread:
        doubts.append(f"No file has the operators of {', '.join(unread)}. To include them, set ocp_catalogs.")
    header = [line for paragraph in (*paragraphs, *doubts) for line in ("#", *comment(paragraph))][1:]
    kind = ["apiVersion: mirror.openshift.io/v2alpha1", "kind: ImageSetConfiguration"]
    return ImageSet(
        name=name,
        text="\n".join([*header, *kind, write_document({"mirror": mirror})]),
        hosts=hosts,
        destinations=destinations,
        versions=group.versions if group else (),
        has_operators=bool(operators),
        has_graph_image=has_graph_image,
    )


def _needs(part: ToMirror, group: Optional[ReleaseGroup]) -> bool:
    has_a_release = group is not None and any(map(group.holds, part.releases))
    has_a_package = any(each.is_changing and each.is_listed for each in part.packages)
    return has_a_release or has_a_package or part.needs_graph_image


def _destinations(registry: str, releases: Sequence[WantedRelease], packages: Sequence[WantedPackage]) -> List[str]:
    """What oc-mirror must be given. The releases' destinations come first, and every catalog is below one."""
    found = list(
        dict.fromkeys([*_release_destinations(releases), *sorted(filter(None, map(destination_of, packages)))])
    )
    are_all_below = all(any(each.mirror.startswith(destination + "/") for destination in found) for each in packages)
    return found if found and are_all_below else [*found, registry]


def _release_destinations(releases: Sequence[WantedRelease]) -> List[str]:
    """There are none if the clusters' releases were not mirrored with oc-mirror's layout."""
    return sorted({each.mirror[: -len(_RELEASES_PATH)] for each in releases if each.mirror.endswith(_RELEASES_PATH)})


def group_releases(releases: Sequence[WantedRelease]) -> List[ReleaseGroup]:
    """The oldest come first. Each architecture has a graph of its own, and shares a group only where they agree."""
    architectures: Dict[Tuple[Versions, str], List[str]] = {}
    for arch in sorted({release.arch for release in releases}):
        own = [release for release in releases if release.arch == arch]
        channels = {(release.version,): release.channel for release in own}
        updates = _recommended_updates(own)
        for versions in _pair_up(sorted({release.version for release in own}, key=_order), list(updates)):
            channel = updates[versions] if len(versions) > 1 else channels[versions[0],]
            architectures.setdefault((versions, channel), []).append(arch)
    groups = [ReleaseGroup(channel, versions, tuple(each)) for (versions, channel), each in architectures.items()]
    return sorted(groups, key=lambda group: _order(group.versions[0]))


def platform_of(group: ReleaseGroup, has_graph_image: bool) -> Dict[str, object]:
    channel: Dict[str, object] = {
        "name": group.channel,
        "type": "okd" if is_okd(group.versions[0]) else "ocp",
        "minVersion": group.versions[0],
        "maxVersion": group.versions[-1],
    }
    if len(group.versions) > 1:
        channel["shortestPath"] = True
    platform: Dict[str, object] = {"architectures": list(group.architectures), "channels": [channel]}
    if has_graph_image:
        platform["graph"] = True
    return platform


def _order(version: str) -> Tuple[object, ...]:
    return semver.parse(version) or ()


def _recommended_updates(releases: Sequence[WantedRelease]) -> Dict[Versions, str]:
    """The updates between these releases in which no cluster's graph sees a risk, each with a channel that has it."""
    wanted = {release.version for release in releases}
    updates: Dict[Versions, str] = {}
    risky = set()
    for release in releases:
        nodes, moves = release.channels.graph
        positions = [position for position, node in enumerate(nodes) if node.version in wanted]
        for start, end in ((start, end) for start in positions for end in positions if end in moves[start]):
            update = (nodes[start].version, nodes[end].version)
            if moves[start][end]:
                risky.add(update)
            elif update not in updates:
                updates[update] = release.channels.holding(*update)
    return {update: channel for update, channel in updates.items() if update not in risky}


def _pair_up(versions: Sequence[str], pairs: Sequence[Versions]) -> List[Versions]:
    """Every version once, in one of these pairs or alone. An earlier pair is broken up if that makes one more."""
    neighbors = {one: [other for other in versions if {(one, other), (other, one)} & set(pairs)] for one in versions}
    partners: Dict[str, str] = {}
    for version in versions:
        if version not in partners:
            _find_partner(version, neighbors, partners, tried={version})
    groups = {tuple(sorted({version, partners.get(version, version)}, key=_order)): None for version in versions}
    return list(groups)


def _find_partner(version: str, neighbors: Mapping[str, List[str]], partners: Dict[str, str], tried: Set[str]) -> bool:
    """It takes a free neighbor, or else one whose partner can find another."""
    for other in sorted(neighbors[version], key=lambda other: other in partners):
        if other in tried:
            continue
        displaced = partners.get(other)
        tried.update(filter(None, (other, displaced)))
        if displaced is None or _find_partner(displaced, neighbors, partners, tried):
            partners[version], partners[other] = other, version
            return True
    return False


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
    return max(map(version_order, wanted.versions), default=())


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


def comment(paragraph: str) -> List[str]:
    lines = textwrap.wrap(one_line(paragraph), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return [f"# {line}" for line in lines]
