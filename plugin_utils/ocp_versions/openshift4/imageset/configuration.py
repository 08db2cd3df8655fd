"""Which ImageSetConfigurations a fleet needs, and their text."""

import hashlib
import re
from itertools import count
from typing import Dict, Iterator, List, Mapping, NamedTuple, Optional, Sequence

from .. import semver
from ..upgrade_plan.publishers import is_okd
from ..upgrade_plan.releases import sigstore_demands
from ..upgrade_plan.to_mirror import ToMirror, WantedPackage, WantedRelease
from .operators import destination_of, operators_of
from .releases import ReleaseGroup, group_releases, platform_of
from .yaml_text import comment, lines_of

# Where oc-mirror puts release images, below the destination that it is given.
_RELEASES_PATH = "/openshift/release-images"

_ONE_CHANNEL = "Add no other release channel: oc-mirror would then choose releases of its own, or fail."
_ADD_OTHER_OPERATORS = (
    "Before you run it, add to `operators` what other clusters need of the same catalogs. oc-mirror overwrites a "
    "catalog's tag with only the packages and channels that are listed, so they would lose theirs. A catalog and a "
    "package may each be listed once."
)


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
        return any(sigstore_demands(semver.release_of(version), version).of_release for version in self.versions)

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
        text="\n".join([*header, *kind, *lines_of({"mirror": mirror})]) + "\n",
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
