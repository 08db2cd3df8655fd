"""Loading a catalog from an image, a file or a folder."""

import os
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Callable, Optional, Union
from urllib.parse import unquote

from ...arguments import find_path, is_unset, may_be_a_path
from ...caller import Caller
from ...errors import OcpError
from ...net.deadline import Deadline
from ...net.errors import RemoteError
from ...net.shared_answers import SharedAnswers
from ...net.wire import MIB
from ...registry.client import Layout, RegistryClient
from ...registry.image_reader import ImageReader
from ...registry.options import RegistrySettings
from ...registry.references import Image, names_a_host, parse_image
from ...registry.routes import InventoryRegistries, question_about
from .contents import Catalog, Slimmed
from .folder import LocalFiles
from .image import catalog_root, slim_image
from .kept import KeptPackages, keep_once

if TYPE_CHECKING:
    from ...registry.mirror_rules import MirrorRules

LARGE_DOWNLOAD = 10 * MIB

# An image, or the absolute path of a file or folder.
CatalogLocation = Union[Image, str]


def find_source(value: object, playbook_dir: str) -> CatalogLocation:
    """What a user's text names. It is an image only if it has a host or a tag, so a mistyped path stays local."""
    if is_unset(value) or not may_be_a_path(value):
        raise OcpError("catalog must name a catalog image, or a file or folder on the controller.")
    text = str(value).strip()
    scheme, is_url, rest = text.partition("://")
    if is_url and scheme.lower() != "file":
        return parse_image(text)
    name = unquote(rest) if is_url else text
    path = find_path(name, playbook_dir)
    if os.path.exists(path):
        return path
    is_spelled_as_a_path = is_url or name.startswith(("/", ".", "~")) or name.endswith((".json", ".yaml", ".yml", "/"))
    if not is_spelled_as_a_path and (names_a_host(name) or ":" in name):
        return parse_image(name)
    return path


def load_catalog(
    source: CatalogLocation, caller: Caller, settings: RegistrySettings, rules: "Optional[MirrorRules]" = None
) -> Catalog:
    """A catalog is read once for the whole run, and a file or folder again if it has changed.

    It raises Missing if the catalog is absent, and another RemoteError if it could not be asked for or read. Their
    messages start in lower case, to follow the source's name and a colon.
    """
    shared = SharedAnswers(caller.folder if settings.cache else None, caller.host)

    def once(
        origin: object, content: object, slim: Callable[[], Slimmed], image: str = "", digest: str = ""
    ) -> Catalog:
        """Hosts share the `content` whichever mirror they have it from, but a failure only with the same `origin`."""
        if not (settings.cache and caller.folder):
            return Catalog(slim(), image, digest)
        key, deadline = ("catalog", origin, content), Deadline(settings.timeout)
        record = shared.once(key, lambda: keep_once(caller.folder, content, slim), deadline, is_a_download=True)
        packages = KeptPackages(record)
        return caller.once(("catalog", record["file"], image, digest), lambda: Catalog(packages, image, digest))

    if not isinstance(source, Image):
        files = LocalFiles(source)
        return once(source, files.fingerprint(), files.slim)
    question = question_about(source, "layout", settings, InventoryRegistries(caller.variable), rules)
    with closing(RegistryClient(shared, caller.log)) as client:
        (layout,) = client.ask([question])
        if isinstance(layout, RemoteError):
            raise layout
        content = (catalog_root(layout), [layer.digest for layer in layout.layers])
        download = partial(_download, layout, client, caller, settings.timeout)
        return once(layout.route, content, download, image=layout.route.image.name, digest=layout.digest)


def _download(layout: Layout, client: RegistryClient, caller: Caller, timeout: float) -> Slimmed:
    image, size = layout.route.image, sum(layer.size for layer in layout.layers)
    if size >= LARGE_DOWNLOAD:
        caller.notify(f"Downloading the operator catalog {image} (up to {size // MIB} MiB). This can take a while.")
    return slim_image(ImageReader(image, client.repositories.api(layout.route), Deadline(timeout)), layout)
