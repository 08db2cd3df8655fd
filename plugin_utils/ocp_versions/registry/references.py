"""Image references. Whatever passes this grammar is safe to put in a URL."""

import re
from typing import NamedTuple, Optional

from ..errors import OcpError, quote

DOCKER_HUB = "docker.io"
MAX_REFERENCE = 1024
MAX_NAME = 255

_TAG = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}"
_DIGEST = r"sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}"
_HOST = r"(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?"
_PATH = r"[a-z0-9]+(?:(?:[./_]|__|-+)[a-z0-9]+)*"
HUB_ALIASES = ("index.docker.io", "registry-1.docker.io")


class Registry(NamedTuple):
    host: str  # with its port, if it has one
    prefix: str = ""  # a namespace that search_registries puts before every name
    plain_http: bool = False


class Image(NamedTuple):
    registry: Optional[Registry]
    path: str
    tag: Optional[str] = None
    digest: Optional[str] = None

    def __str__(self) -> str:
        return self.name + (f":{self.tag}" if self.tag else "") + (f"@{self.digest}" if self.digest else "")

    @property
    def name(self) -> str:
        return f"{self.registry.host}/{self.path}" if self.registry else self.path

    @property
    def reference(self) -> str:
        return self.digest or self.tag or "latest"

    def on(self, registry: Registry) -> "Image":
        """The same image, as that registry names it."""
        path = f"{registry.prefix}/{self.path}" if registry.prefix else self.path
        if registry.host == DOCKER_HUB and "/" not in path:
            path = "library/" + path
        return self._replace(registry=registry._replace(prefix=""), path=path)


def parse_image(value: object) -> Image:
    if not isinstance(value, str) or len(value) > MAX_REFERENCE:
        raise _refusal(value, f"it must be text of at most {MAX_REFERENCE} characters")
    scheme, separator, rest = value.strip().rpartition("://")
    rest, at, digest = rest.partition("@")
    if at and not is_digest(digest):
        raise _refusal(
            value, "only a sha256 or sha512 digest may follow @, and credentials go in username and password"
        )
    registry = None
    if scheme.lower() in ("http", "https") or names_a_host(rest):
        host, _, rest = rest.partition("/")
        registry = parse_registry(scheme + separator + host)
    elif separator and scheme != "docker":
        raise _refusal(value, "its scheme must be http, https or docker")
    path, colon, tag = rest.partition(":")
    if len(path) > MAX_NAME or not re.fullmatch(_PATH, path):
        raise _refusal(value, f"its name must be up to {MAX_NAME} lower-case letters and digits, joined by . _ - or /")
    if colon and not is_tag(tag):
        raise _refusal(value, "its tag must be up to 128 letters, digits, dots, dashes and underscores")
    image = Image(None, path, tag or None, digest or None)
    return image.on(registry) if registry else image


def is_tag(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(_TAG, value) is not None


def is_digest(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(_DIGEST, value) is not None


def names_a_host(reference: str) -> bool:
    first, slash, _ = reference.partition("/")
    return bool(slash) and (first.lower() == "localhost" or "." in first or ":" in first)


def parse_registry(value: object) -> Registry:
    """`host[:port][/namespace]`, with or without a scheme."""
    text = str(value).strip().lower().rstrip("/")
    scheme, _, rest = text.rpartition("://")
    host, _, prefix = rest.partition("/")
    match = re.fullmatch(_HOST, host) if len(text) <= MAX_REFERENCE else None
    if (
        not match
        or not 0 < int(match.group(1) or 1) < 65536
        or scheme not in ("", "http", "https", "docker")
        or (prefix and not re.fullmatch(_PATH, prefix))
    ):
        raise OcpError(
            f"{quote(value)} is not a registry. Write a host with an optional port: registry.example.com:5000."
        )
    return Registry(DOCKER_HUB if host in HUB_ALIASES else host, prefix, scheme == "http")


def fill_template(template: object, tag: str, component: Optional[str]) -> str:
    """Fill in an `oreg_url`."""
    if not isinstance(template, str) or not template.strip():
        raise OcpError(
            f"{quote(template)} is not an image name. Write one like host/openshift3/ose-${{component}}:${{version}}."
        )
    text = template.strip().replace("${version}", tag)
    if component is None:
        text = text.replace("-${component}", "")
        if "${component}" in text:
            raise OcpError(f"{quote(template)} has no name without its component. Pass one, such as 'node'.")
    elif re.fullmatch(_PATH, component):
        text = text.replace("${component}", component)
    else:
        raise OcpError(f"The component {quote(component)} cannot be part of an image name. Use one such as 'node'.")
    image = parse_image(text)
    return text if image.tag or image.digest else f"{text}:{tag}"


def _refusal(value: object, rule: str) -> OcpError:
    return OcpError(f"{quote(value)} is not an image reference: {rule}. Write it as [host/]name[:tag].")


def digest_in(image: str) -> str:
    """An image's digest, which names it wherever it is mirrored. It is empty for an image that is named by a tag."""
    return image.partition("@")[2]
