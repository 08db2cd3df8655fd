"""Registry calls for one image: digests, manifests, configs and tags. Everything fetched is verified."""

import hashlib
from typing import Callable, Dict, Iterator, List, NamedTuple, Optional, Tuple, TypeVar

from ..net.client import ATTEMPTS, is_worth_retrying
from ..net.deadline import Deadline
from ..net.errors import Missing, RemoteError
from ..net.wire import MIB, Receiver, Response
from .manifests import (
    ACCEPT,
    SINGLE_TYPES,
    Config,
    Layer,
    Manifest,
    digest_of,
    is_platform,
    parse_config,
    parse_manifest,
)
from .references import Image, is_digest
from .release_layer import MAX_LAYER, components_in, no_release
from .repository_api import RepositoryApi, list_tags

MAX_MANIFEST = 4 * MIB

T = TypeVar("T")


class Head(NamedTuple):
    digest: str
    manifest: Optional[Manifest]  # if it had to be fetched
    is_single_image: bool = False  # the registry says that it is no index


class ImageReader:
    def __init__(self, image: Image, api: RepositoryApi, deadline: Deadline) -> None:
        self.image = image
        self.redacted = api.redacted
        self._api = api
        self._deadline = deadline
        self._settled: Dict[str, Manifest] = {}

    def top_digest(self, with_manifest: bool) -> str:
        """The digest behind the image's own reference. A manifest that is fetched is kept for `settled_manifest`."""
        manifest = self.manifest(self.image.reference) if with_manifest else None
        head = Head(manifest.digest, manifest) if manifest else self.head(self.image.reference)
        if head.manifest:
            self._settled[head.digest] = head.manifest
        return head.digest

    def head(self, reference: str) -> Head:
        """HEAD first, since Docker Hub counts a GET as a pull."""
        attempts = ATTEMPTS
        tries_head = self._api.head_works and not self._api.prefers_get()
        if tries_head:
            response = self._api.send("HEAD", "manifests/" + reference, ACCEPT, MAX_MANIFEST, self._deadline)
            claimed = _claimed_digest(response)
            if response.status == 200 and is_digest(claimed) and (claimed == reference or not is_digest(reference)):
                return Head(claimed, None, response.headers.get_content_type() in SINGLE_TYPES)
            if is_worth_retrying(response.status) and not self._api.prefers_get():
                attempts = 1  # the retries are spent, but only a GET brings the registry's message
        # Old Nexus fails HEAD, and Red Hat's registries leave out the digest.
        manifest = self.manifest(reference, attempts)
        if tries_head and not is_worth_retrying(response.status):
            self._api.head_works = False
        return Head(manifest.digest, manifest)

    def manifest(self, reference: str, attempts: int = ATTEMPTS) -> Manifest:
        response = self._api.send("GET", "manifests/" + reference, ACCEPT, MAX_MANIFEST, self._deadline, attempts)
        if response.status != 200:
            kind = Missing if response.status == 404 else RemoteError
            raise kind(self._api.refusal(response, "Check the name and the tag; want='tags' lists the tags."))
        expected = reference if is_digest(reference) else _claimed_digest(response)
        manifest = parse_manifest(response.body, expected)
        if manifest is None:
            raise RemoteError(
                f"{response.request} returned a malformed manifest. "
                "Check that this is a registry, not a proxy's login page."
            )
        if expected and expected != manifest.digest:
            raise self._mismatch(response, expected, manifest.digest)
        return manifest

    def settled_manifest(self, digest: str) -> Manifest:
        """The manifest that this run has settled on for the image, even if the tag has moved since."""
        if digest not in self._settled:
            try:
                manifest = self.manifest(digest)
            except Missing:  # a schema 1 that the registry converted is served by tag alone
                manifest = self._required(self.image.reference)
            if manifest.digest != digest:
                raise RemoteError(
                    f"the tag moved during this run, and the registry no longer has {digest}. "
                    "Run again, or pin a precise tag."
                )
            self._settled[digest] = manifest
        return self._settled[digest]

    def platform_digest(self, digest: str, platform: str) -> str:
        manifest = self.settled_manifest(digest)
        if manifest.children is None:
            has = [self.config(manifest).platform]
            found = [digest] if is_platform(has[0], platform) else []
        else:
            has = [name for name, _ in manifest.children]
            found = list(dict.fromkeys(manifest.children_for(platform)))
        if len(found) != 1:
            raise RemoteError(
                f"it has {'more than one' if found else 'no'} image for the platform {platform}. "
                f"Choose one that it has: {self.redacted(', '.join(filter(None, has))) or 'it names none'}."
            )
        return found[0]

    def single_manifest(self, digest: str, platform: str) -> Manifest:
        """A manifest for content that every platform shares. An index gives its amd64 image or its first by default."""
        manifest = self.settled_manifest(digest)
        if platform:
            return self.settled_manifest(self.platform_digest(digest, platform))
        if manifest.children:
            return self.settled_manifest((manifest.children_for("linux/amd64") or [manifest.children[0][1]])[0])
        return manifest

    def config(self, manifest: Manifest, is_required: bool = False) -> Config:
        """Empty where there is none to be had. If it is required, a registry that has lost it is an error."""
        if manifest.config or not manifest.config_digest:
            return manifest.config or Config("", {})
        body = self._blob(manifest.config_digest, MAX_MANIFEST)
        if body is None and is_required:
            raise RemoteError(f"the registry lacks its config, {manifest.config_digest}. Mirror the image again.")
        return parse_config(body or b"")

    def components(self, digest: str, platform: str) -> List[Dict[str, str]]:
        """The images of an OpenShift 4 release. In a multi-architecture one, every platform lists the same."""
        manifest = self.single_manifest(digest, platform)
        if not manifest.layers:
            raise no_release("it has no layers, or only a schema 1 manifest")
        top = manifest.layers[-1]
        if top.size > MAX_LAYER:
            raise no_release(f"its top layer is too large; the limit is {MAX_LAYER // MIB} MiB")
        layer = self._blob(top.digest, MAX_LAYER)
        if layer is None:
            raise RemoteError(f"the registry lacks its top layer, {top.digest}. Mirror the image again.")
        return components_in(layer, self._deadline)

    def tags(self) -> List[str]:
        return list_tags(self._api, self._deadline)

    def stream_layer(self, layer: Layer, limit: int, read: Callable[[Iterator[bytes]], T]) -> T:
        """What `read` makes of the layer's bytes, once they have proved to have its digest.

        It is called anew if the connection breaks. The time-out applies to each wait, and not to the whole download.
        """
        algorithm = layer.digest.partition(":")[0]
        outcomes: List[Tuple[T, str]] = []

        def receive(pieces: Iterator[bytes]) -> None:
            checksum = hashlib.new(algorithm)

            def hashed() -> Iterator[bytes]:
                for piece in pieces:
                    checksum.update(piece)
                    yield piece

            result = read(hashed())
            for unread in pieces:
                checksum.update(unread)
            outcomes.append((result, f"{algorithm}:{checksum.hexdigest()}"))

        self._deadline.renew()
        response = self._get_blob(layer.digest, limit, receive)
        if response is None:
            raise RemoteError(f"the registry lacks its layer {layer.digest}. Mirror the image again.")
        result, actual = outcomes[-1]
        if actual != layer.digest:
            raise self._mismatch(response, layer.digest, actual)
        return result

    def _blob(self, digest: str, limit: int) -> Optional[bytes]:
        """None if the registry does not have it."""
        response = self._get_blob(digest, limit)
        if response is None:
            return None
        actual = digest_of(response.body, digest)
        if actual != digest:
            raise self._mismatch(response, digest, actual)
        return response.body

    def _get_blob(self, digest: str, limit: int, receiver: Optional[Receiver] = None) -> Optional[Response]:
        response = self._api.send("GET", "blobs/" + digest, "*/*", limit, self._deadline, receiver=receiver)
        if response.status == 404:
            return None
        if response.status != 200:
            raise RemoteError(self._api.refusal(response, "Check that the controller may fetch this registry's blobs."))
        return response

    def _required(self, reference: str) -> Manifest:
        try:
            return self.manifest(reference)
        except Missing as absence:
            raise RemoteError(f"it was there earlier in this run, but now {absence}") from None

    def _mismatch(self, response: Response, expected: str, actual: str) -> RemoteError:
        return RemoteError(
            f"{response.request} returned content with the digest {actual}, "
            f"which does not match {self.redacted(expected)}. "
            "Check the registry's storage and any proxy in front of it."
        )


def _claimed_digest(response: Response) -> str:
    return response.headers.get("Docker-Content-Digest", "").strip()
