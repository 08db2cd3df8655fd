"""Whether a node could pull an image from its mirrors.

A node takes the first mirror that has the image's manifest, and then asks only that one: for the child of a manifest
list, and for the Sigstore signature, which is the child's. It tries neither another mirror nor the source for those.
"""

from typing import Dict, List, NamedTuple, Sequence, Tuple

from ..arguments import is_architecture
from ..net.deadline import Deadline
from ..net.errors import Missing, RemoteError
from .client import RegistryClient
from .image_reader import Head, ImageReader
from .routes import Question


class Needs(NamedTuple):
    """What the cluster's nodes need of an image."""

    architectures: Sequence[str]  # empty if they are not known
    signature: bool


class Pull(NamedTuple):
    """It holds only what JSON can, since a run shares it between processes."""

    mirror: str = ""  # the repository that serves the image
    is_missing: bool = False  # every mirror denies it
    missing_architectures: Sequence[str] = ()  # the mirror has the manifest list, but not these children
    is_unsigned: bool = False
    doubt: str = ""  # why the answer is not known
    components: Sequence[Dict[str, str]] = ()  # of a release image, if they were asked for and could be read

    @property
    def succeeds(self) -> bool:
        return not (self.is_missing or self.missing_architectures or self.is_unsigned or self.doubt)


def try_pull(client: RegistryClient, question: Question, needs: Needs, is_release: bool = False) -> Pull:
    outages: List[str] = []
    for route in question.routes:
        reader = ImageReader(route.image, client.repositories.api(route), Deadline(question.timeout))
        try:
            head = _top(reader, is_release)
        except Missing:
            continue
        except RemoteError as error:
            outages.append(str(error))
            continue
        try:
            pull = _pull_from_mirror(reader, head, needs, is_release)
        except RemoteError as error:
            return Pull(mirror=route.image.name, doubt=str(error))
        if outages and (needs.signature or not pull.succeeds):
            # A node may reach the earlier mirror, and then only what that one has counts.
            return Pull(mirror=pull.mirror, doubt=" ".join(outages), components=pull.components)
        return pull
    return Pull(is_missing=not outages, doubt=" ".join(outages))


def _top(reader: ImageReader, is_release: bool) -> Head:
    """A component that is a single image costs one HEAD. A release's manifest is needed anyway, for its top layer."""
    if is_release:
        digest = reader.top_digest(with_manifest=True)
        return Head(digest, reader.settled_manifest(digest))
    head = reader.head(reader.image.reference)
    return head if head.is_single_image or head.manifest else head._replace(manifest=reader.manifest(head.digest))


def _pull_from_mirror(reader: ImageReader, head: Head, needs: Needs, is_release: bool) -> Pull:
    missing: List[str] = []
    present = [head.digest]
    if head.manifest and head.manifest.children is not None:
        needed = _children_for(needs.architectures, head.manifest.children)
        missing = sorted(name for name, child in needed.items() if not _has(reader, child))
        present = [child for name, child in needed.items() if name not in missing]
    pull = Pull(
        mirror=reader.image.name,
        missing_architectures=missing,
        is_unsigned=needs.signature and not all(_has(reader, _signature_tag(digest)) for digest in present),
        components=reader.components(present[0], platform="") if is_release and present else (),
    )
    if missing and present and not needs.architectures:
        doubt = f"it lacks the images for {', '.join(missing)}, and no Node shows if they are needed."
        return pull._replace(missing_architectures=(), doubt=doubt)
    if is_release and not present and not missing:
        return pull._replace(doubt="the release image's manifest list has no image for the architecture of any node.")
    return pull


def _children_for(architectures: Sequence[str], children: List[Tuple[str, str]]) -> Dict[str, str]:
    """The digests of the children that are needed, by architecture. With no architecture known, that is all."""
    by_architecture: Dict[str, str] = {}
    for platform, digest in children:
        system, _, rest = platform.partition("/")
        architecture = rest.partition("/")[0]
        if system == "linux" and is_architecture(architecture) and (architecture in architectures or not architectures):
            by_architecture.setdefault(architecture, digest)
    return by_architecture


def _has(reader: ImageReader, reference: str) -> bool:
    try:
        reader.head(reference)
    except Missing:
        return False
    return True


def _signature_tag(digest: str) -> str:
    return digest.replace(":", "-") + ".sig"
