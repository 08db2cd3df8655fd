"""Loading a catalog from an image, a file or a folder. One worker of a run reads it, and keeps it for the others."""

import math
import os
import tempfile
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Callable, Dict, Iterator, List, Mapping, Optional, Tuple, Union
from urllib.parse import unquote

from ...arguments import find_path, is_unset, may_be_a_path, path_text
from ...caller import Caller
from ...errors import OcpError, quote
from ...net.deadline import Deadline
from ...net.errors import Missing, RemoteError
from ...net.shared_answers import SharedAnswers
from ...net.wire import MIB
from ...registry.client import Layout, RegistryClient
from ...registry.image_reader import ImageReader
from ...registry.options import RegistrySettings
from ...registry.references import Image, names_a_host, parse_image
from ...registry.routes import InventoryRegistries, question_about
from ...run_cache import RunCache
from . import index_ignore
from .contents import Catalog, Slimmed, merged, slim_file
from .image import catalog_root, slim_image
from .index_ignore import Path, split_path
from .model import DamagedCatalog, unreadable

if TYPE_CHECKING:
    from ...registry.mirror_rules import MirrorRules


LARGE_DOWNLOAD = 10 * MIB

# An image, or the absolute path of a file or folder.
CatalogLocation = Union[Image, str]

# JSON: either `file` and the `places` of the packages in it, or the `damage` that makes the catalog unusable.
Record = Dict[str, Any]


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


class LocalFiles:
    """One file, or every file under a folder that no .indexignore excludes."""

    def __init__(self, path: str) -> None:
        if not os.path.exists(path):
            raise Missing("there is no such file or folder on the controller. Check the path.")
        self._root = path if os.path.isdir(path) else os.path.dirname(path)
        with _explained():
            self._names = _names_under(path) if os.path.isdir(path) else [os.path.basename(path)]

    def fingerprint(self) -> List[Tuple[object, ...]]:
        """It changes when a play rewrites the catalog."""
        with _explained():
            states = {name: os.stat(os.path.join(self._root, name)) for name in self._names}
        return [(name, state.st_dev, state.st_ino, state.st_size, state.st_ctime_ns) for name, state in states.items()]

    def slim(self) -> Slimmed:
        with _explained():
            return merged(map(self._slim, self._names))

    def _slim(self, name: str) -> Slimmed:
        path = os.path.join(self._root, name)
        if not os.path.isfile(path):
            raise unreadable(path_text(name), "is not a regular file")
        with open(path, "rb") as file:
            return slim_file(path_text(name), file.read)


def _names_under(root: str) -> List[str]:
    names: List[str] = []
    patterns: Dict[Path, str] = {}
    for folder, folders, files in os.walk(root, onerror=_raise):
        # The walk does not follow a link to a folder. Passing over one would make its packages seem absent.
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        for name in files + links:
            path = os.path.join(folder, name)
            relative = os.path.relpath(path, root)
            if name == index_ignore.NAME and os.path.isfile(path):
                with open(path, "rb") as file:
                    patterns[split_path(relative)[:-1]] = index_ignore.read_patterns(path_text(relative), file.read)
            else:
                names.append(relative)
    rules = index_ignore.IndexIgnore(patterns)
    return [name for name in sorted(names) if not rules.ignores(split_path(name))]


def _raise(error: OSError) -> None:
    raise error


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RemoteError(
            f"{quote(error.filename)} cannot be read: {error.strerror}. Check it and its permissions on the controller."
        ) from None


def keep_once(folder: str, content: object, slim: Callable[[], Slimmed]) -> Record:
    """`content` identifies the catalog's bytes, wherever they come from. So no failure to fetch them is kept here."""

    def new_record() -> Record:
        try:
            slimmed = slim()
        except DamagedCatalog as damage:
            return {"damage": str(damage)}
        places = {}
        with tempfile.NamedTemporaryFile(prefix="ocp-catalog-", dir=folder, delete=False) as file:
            for package, text in slimmed.items():
                start = file.tell()
                places[package] = [start, file.write(text.encode())]
        return {"file": file.name, "places": places}

    return RunCache(folder).once(("catalog", content), new_record, patience=math.inf) or new_record()


class KeptPackages(Mapping[str, str]):
    def __init__(self, record: Record) -> None:
        if "damage" in record:
            raise DamagedCatalog(record["damage"])
        self._file: str = record["file"]
        self._places: Dict[str, List[int]] = record["places"]

    def __getitem__(self, package: str) -> str:
        start, length = self._places[package]
        with open(self._file, "rb") as file:
            file.seek(start)
            return file.read(length).decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
