"""Which catalog image serves each release, and reading those catalogs from their registries or from a folder."""

import os
import re
from typing import Dict, Iterator, NamedTuple, Optional, Sequence

from ...caller import Caller
from ...errors import OcpError, quote
from ...kubernetes.fields import excerpt
from ...kubernetes.objects import Objects
from ...kubernetes.olm import CatalogSource
from ...net.errors import Missing
from ...registry.mirror_rules import MirrorRules
from ...registry.options import RegistrySettings
from ...registry.references import Image, parse_image
from ...versions.releases import Numbers, dotted
from ..catalog.contents import Catalog
from ..catalog.source import load_catalog
from ..releases.table import RELEASES
from ..replay import replayed_file
from .images import OperatorMirrors

# Such as v4.16 or v4.16-amd64. A version such as 4.16.3 is a product's, and names no release.
_RELEASE_IN_A_TAG = r"(v?)([45])\.([0-9]{1,3})((?:[-_].*)?)"
_RED_HATS_CATALOGS = (
    "redhat-operator-index",
    "certified-operator-index",
    "community-operator-index",
    "redhat-marketplace-index",
)

_EXTENSIONS = ("", ".json", ".yaml", ".yml")


class CatalogInUse(NamedTuple):
    """The catalog that a Subscription is to use while the cluster runs one release."""

    release: Numbers
    image: Image
    source: CatalogSource  # as it is when the cluster reaches the release
    repointed: Optional[CatalogSource]  # the same with the new image, or another that has it; None if nothing changes

    @property
    def moves_subscription(self) -> bool:
        return self.repointed is not None and self.repointed.name != self.source.name


def catalogs_on_the_way(
    first: CatalogSource, sources: Sequence[CatalogSource], releases: Sequence[Numbers]
) -> Iterator[CatalogInUse]:
    """`releases` begin with the running one. It raises OcpError at the first whose image is not known."""
    source = first
    for release in releases:
        image = image_for(first, releases[0], release)
        repointed = _repointed(source, image, sources)
        yield CatalogInUse(release, image, source, repointed)
        source = repointed or source


def image_for(source: CatalogSource, running: Numbers, release: Numbers) -> Image:
    """It raises OcpError if that cannot be known."""
    if not source.image:
        raise OcpError(f"The CatalogSource {excerpt(str(source))} has no spec.image, so its catalog cannot be read.")
    image = parse_image(source.image)
    if source.image_template:
        return image if release == running else _fill_image_template(source, release)
    tagged = release_in_tag(image)
    if tagged == release or not (tagged == running or is_one_release_behind(tagged, running)):
        return image
    return image._replace(tag=re.sub(r"[0-9]+\.[0-9]+", dotted(release), image.tag or "", count=1), digest=None)


def is_one_release_behind(tagged: Optional[Numbers], running: Numbers) -> bool:
    """Every CatalogSource is so between a hop and its repointing. An older tag is taken for a pin."""
    major, minor = running
    return tagged is not None and (tagged == (major, minor - 1) or (minor == 0 and tagged[0] == major - 1))


def release_in_tag(image: Image) -> Optional[Numbers]:
    match = re.fullmatch(_RELEASE_IN_A_TAG, image.tag or "")
    return (int(match.group(2)), int(match.group(3))) if match else None


def may_have_another_tag(image: Image) -> bool:
    """What follows the release in a tag may be a date, which the next release's catalog does not share."""
    match = re.fullmatch(_RELEASE_IN_A_TAG, image.tag or "")
    return bool(match and match.group(4))


def _repointed(source: CatalogSource, image: Image, sources: Sequence[CatalogSource]) -> Optional[CatalogSource]:
    """None if `source` has that image already, or gets it by itself."""
    if source.is_default or source.image_template or parse_image(source.image) == image:
        return None
    others = (other for other in sources if other.namespace == source.namespace and other.image == str(image))
    return next(others, source._replace(image=str(image)))


def repository_name(image: Image) -> str:
    return image.path.rpartition("/")[2]


def original_of(image: Image, rules: MirrorRules) -> str:
    """Where a catalog that a CatalogSource names in a mirror registry came from. It is empty if nothing shows that."""
    if repository_name(image) in _RED_HATS_CATALOGS and release_in_tag(image) and not may_have_another_tag(image):
        return f"registry.redhat.io/redhat/{repository_name(image)}:{image.tag}"
    sources = rules.sources_of(str(image))
    return sources[0] if len(sources) == 1 else ""


def _fill_image_template(source: CatalogSource, release: Numbers) -> Image:
    text = source.image_template.replace("{kube_major_version}", "1")
    if release in RELEASES:
        text = text.replace("{kube_minor_version}", str(RELEASES[release].kubernetes))
    if "{" in text:
        raise OcpError(
            f"It is not known which image the olm.catalogImageTemplate of the CatalogSource {excerpt(str(source))} "
            f"gives for {dotted(release)}. Only Kubernetes' major and minor version can be predicted."
        )
    return parse_image(text)


class Reading(NamedTuple):
    catalog: Optional[Catalog]
    unread: str = ""  # a sentence that says why there is no catalog
    is_unmirrored: bool = False  # the cluster must pull it from a mirror registry that lacks it
    doubt: str = ""  # why it is not known whether the mirror registry has a catalog that was read from a folder


class CatalogReader:
    """It reads each catalog once: from a folder of saved ones, or with no folder from where the cluster would."""

    def __init__(
        self,
        folder: str,
        objects: Objects,
        caller: Caller,
        settings: RegistrySettings,
        rules: MirrorRules,
        mirrors: OperatorMirrors,
    ) -> None:
        self._folder, self._objects = folder, objects
        self._caller, self._settings = caller, settings
        self._rules, self._mirrors = rules, mirrors
        self._readings: Dict[Image, Reading] = {}

    def read(self, image: Image) -> Reading:
        if image not in self._readings:
            self._readings[image] = (
                self._read_from_the_folder(image) if self._folder else self._read_from_a_registry(image)
            )
        return self._readings[image]

    def catalogs(self) -> Dict[Image, Catalog]:
        """Those that have been read."""
        return {image: reading.catalog for image, reading in self._readings.items() if reading.catalog}

    def _read_from_a_registry(self, image: Image) -> Reading:
        try:
            return Reading(self._pull_like_a_node(image))
        except Missing as error:
            return Reading(None, unread=_unread(image, error), is_unmirrored=self._mirrors.must_serve(str(image)))
        except OcpError as error:
            return Reading(None, unread=_unread(image, error))

    def _pull_like_a_node(self, image: Image) -> Catalog:
        try:
            return load_catalog(image, self._caller, self._settings, self._rules)
        except Missing:
            if self._mirrors.must_serve(str(image)) or not self._mirrors.first_for(str(image)):
                raise
        return load_catalog(image, self._caller, self._settings)

    def _read_from_the_folder(self, image: Image) -> Reading:
        reading = self._saved(image)
        if not self._mirrors.must_serve(str(image)):
            return reading
        pull = self._mirrors.failed_pulls([str(image)]).get(str(image))
        return reading._replace(is_unmirrored=pull.is_missing, doubt=pull.doubt) if pull else reading

    def _saved(self, image: Image) -> Reading:
        names = (full_saved_name(image), saved_name(image))
        paths = [os.path.join(self._folder, name + extension) for name in names for extension in _EXTENSIONS]
        try:
            path = replayed_file(str(image), self._folder, self._objects, self._caller)
        except OcpError as error:
            return Reading(None, unread=_unread(image, error))
        path = path or next(filter(os.path.exists, paths), "")
        if not path:
            cause = f"the folder {quote(self._folder)} has no {saved_name(image)}.json. Write it with `opm render`."
            return Reading(None, unread=_unread(image, cause))
        try:
            return Reading(load_catalog(path, self._caller, self._settings))
        except OcpError as error:
            return Reading(None, unread=_unread(quote(path), error))


def saved_name(image: Image) -> str:
    """NAME-TAG. An image with no tag has its digest there."""
    return f"{repository_name(image)}-{image.tag or image.reference.replace(':', '-')}"


def full_saved_name(image: Image) -> str:
    """For an image that shares its NAME-TAG with a different catalog, as those of two mirror registries do."""
    return re.sub(r"[/:@]", "_", str(image))


def _unread(name: object, cause: object) -> str:
    return f"The catalog {name} could not be read: {excerpt(str(cause))}"
