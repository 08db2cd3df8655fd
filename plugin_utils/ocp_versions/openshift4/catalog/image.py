"""The files of a catalog image.

The layers are read from the top down, and only until one hides all that lower layers have of the catalog. So the
full catalog under one that oc-mirror has filtered is never downloaded. Nothing is written to disk.

A layer hides what lower layers have at the same path. It also deletes with whiteouts: an entry `.wh.NAME` deletes NAME
from the lower layers, and `.wh..wh..opq` deletes all that they have in its folder.
"""

from functools import partial
from typing import Dict, Iterator, Optional, Set

from ...archives import DamagedLayer, OtherCompression, OversizedArchive, entries_in, open_layer
from ...net.wire import MIB
from ...registry.client import Layout
from ...registry.image_reader import ImageReader
from ...registry.manifests import Layer
from . import index_ignore
from .contents import Slimmed, check_size, merged, slim_file
from .index_ignore import Path, split_path
from .model import DamagedCatalog, Read, needs_rendering, sqlite_refusal, unreadable

MAX_LAYER, MAX_UNPACKED, MAX_ENTRIES = 2048 * MIB, 8192 * MIB, 1000000

_ROOT_LABEL = "operators.operatorframework.io.index.configs.v1"
_DATABASE_LABEL = "operators.operatorframework.io.index.database.v1"

_WHITEOUT = ".wh."
_OPAQUE = ".wh..wh..opq"


def catalog_root(layout: Layout) -> Path:
    """The folder that holds the catalog."""
    if not layout.labels.get(_ROOT_LABEL):
        if _DATABASE_LABEL in layout.labels:
            raise sqlite_refusal()
        raise DamagedCatalog(
            f"it is not a catalog image: it has no label {_ROOT_LABEL}. Name the image of a CatalogSource."
        )
    if not layout.layers:
        raise needs_rendering("it has no layers, or only a schema 1 manifest")
    for layer in layout.layers:
        if layer.size > MAX_LAYER:
            raise _oversized(layer)
    return split_path(layout.labels[_ROOT_LABEL])


def slim_image(reader: ImageReader, layout: Layout) -> Slimmed:
    root = catalog_root(layout)
    found = _CatalogFiles(root)
    for layer in reversed(layout.layers):
        found.extend(_files_of(layer, reader, root, found.cover))
        if found.cover.hides_the_root:
            break
    return found.catalog()


class _CatalogFiles:
    """The catalog's files in some layers, by their paths from its root."""

    def __init__(self, root: Path) -> None:
        self.cover = Cover(root)
        self._slimmed: Dict[Path, Slimmed] = {}
        self._faults: Dict[Path, DamagedCatalog] = {}  # an .indexignore that comes later may yet excuse them
        self._patterns: Dict[Path, str] = {}
        self._size = 0

    def add(self, path: Path, read: Optional[Read]) -> None:
        """`read` is None unless it is a regular file. If an archive has a path twice, the later entry counts."""
        name = "/".join(path)
        self._slimmed.pop(path, None)
        self._faults.pop(path, None)
        try:
            if read is None:
                raise unreadable(name, "is not a regular file")
            if path[-1] == index_ignore.NAME:
                self._patterns[path[:-1]] = index_ignore.read_patterns(name, read)
            else:
                self._slimmed[path] = slim_file(name, read)
        except DamagedCatalog as fault:
            self._faults[path] = DamagedCatalog(str(fault))  # the original's traceback would keep the file's text
        self._grow(sum(map(len, self._slimmed.get(path, {}).values())))

    def extend(self, lower: "_CatalogFiles") -> None:
        self.cover.extend(lower.cover)
        self._slimmed.update(lower._slimmed)
        self._faults.update(lower._faults)
        self._patterns.update(lower._patterns)
        self._grow(lower._size)

    def catalog(self) -> Slimmed:
        rules = index_ignore.IndexIgnore(self._patterns)
        for path, fault in self._faults.items():
            if not rules.ignores(path):
                raise fault
        return merged(self._slimmed[path] for path in sorted(self._slimmed) if not rules.ignores(path))

    def _grow(self, size: int) -> None:
        self._size += size
        check_size(self._size)


class Cover:
    """What some layers hide of the layers below them, as far as it concerns `root`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._replaced: Set[Path] = set()  # with everything under them
        self._emptied: Set[Path] = set()
        self._folders: Set[Path] = set()  # they hide a file of the same name, and merge with a folder

    @property
    def hides_the_root(self) -> bool:
        """Whether the root is hidden, so that no lower layer needs to be read."""
        return self._hides_all_under(self._root)

    def hides_file(self, path: Path) -> bool:
        return path in self._replaced or path in self._folders or self._hides_all_under(path[:-1])

    def add(self, path: Path, is_folder: bool) -> None:
        folder, name = path[:-1], path[-1]
        if folder[: len(self._root)] != self._root[: len(folder)]:
            return
        if name == _OPAQUE:
            self._emptied.add(folder)
        elif is_whiteout(path):
            self._replaced.add((*folder, name[len(_WHITEOUT) :]))
        elif is_folder:
            self._folders.add(path)
        else:
            self._replaced.add(path)

    def extend(self, lower: "Cover") -> None:
        self._replaced |= lower._replaced
        self._emptied |= lower._emptied
        self._folders |= lower._folders

    def _hides_all_under(self, folder: Path) -> bool:
        above = (folder[:length] for length in range(len(folder) + 1))
        return any(path in self._replaced or path in self._emptied for path in above)


def _files_of(layer: Layer, reader: ImageReader, root: Path, above: Cover) -> _CatalogFiles:
    if layer.media_type.endswith("zstd"):
        raise _other_compression("zstd")
    try:
        files = reader.stream_layer(layer, MAX_LAYER, partial(_read_layer, root, above))
    except OtherCompression as error:
        raise _other_compression(str(error)) from None
    except OversizedArchive:
        raise _oversized(layer) from None
    if files is None:
        raise DamagedCatalog(f"its layer {layer.digest} is damaged, or is neither tar nor gzip. Rebuild the image.")
    return files


def _read_layer(root: Path, above: Cover, pieces: Iterator[bytes]) -> Optional[_CatalogFiles]:
    """None if it is damaged. Its digest then tells whether that happened on the way here."""
    files = _CatalogFiles(root)
    try:
        with open_layer(pieces) as archive:
            for entry in entries_in(archive, MAX_UNPACKED, MAX_ENTRIES):
                path = split_path(entry.name)
                if path:
                    files.cover.add(path, entry.isdir())
                is_under_the_root = len(path) > len(root) and path[: len(root)] == root
                if is_under_the_root and not (entry.isdir() or is_whiteout(path) or above.hides_file(path)):
                    is_regular = entry.isfile() and not entry.issparse()
                    files.add(path[len(root) :], archive.extractfile(entry).read if is_regular else None)
    except DamagedLayer:
        return None
    return files


def _other_compression(compression: str) -> DamagedCatalog:
    return needs_rendering(f"it has a layer that is compressed with {compression}, and only gzip can be read")


def _oversized(layer: Layer) -> DamagedCatalog:
    return needs_rendering(
        f"its layer {layer.digest} is too large; the limit is {MAX_LAYER // MIB:,} MiB, "
        f"or {MAX_UNPACKED // MIB:,} MiB and {MAX_ENTRIES:,} files when unpacked"
    )


def is_whiteout(path: Path) -> bool:
    return path[-1].startswith(_WHITEOUT)
