"""Which catalog image serves each release, and what must be repointed to it."""

import re
from typing import Iterator, NamedTuple, Optional, Sequence

from ....errors import OcpError
from ....kubernetes.fields import excerpt
from ....kubernetes.olm import CatalogSource
from ....registry.mirror_rules import MirrorRules
from ....registry.references import Image, parse_image
from ....versions.releases import Numbers, dotted
from ...releases.table import RELEASES

# Such as v4.16 or v4.16-amd64. A version such as 4.16.3 is a product's, and names no release.
_RELEASE_IN_A_TAG = r"(v?)([45])\.([0-9]{1,3})((?:[-_].*)?)"
_RED_HATS_CATALOGS = (
    "redhat-operator-index",
    "certified-operator-index",
    "community-operator-index",
    "redhat-marketplace-index",
)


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
