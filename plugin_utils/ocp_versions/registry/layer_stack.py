"""Which files under one folder an image ends up with, when its layers are read from the top down.

A layer hides what lower layers have at the same path. It also deletes with whiteouts: an entry `.wh.NAME` deletes NAME
from the lower layers, and `.wh..wh..opq` deletes all that they have in its folder.
"""

import posixpath
from typing import Set, Tuple

Path = Tuple[str, ...]

_WHITEOUT = ".wh."
_OPAQUE = ".wh..wh..opq"


def split_path(name: str) -> Path:
    """Archives spell one path as `configs/a`, `./configs/a` or `/configs/a`."""
    return tuple(filter(None, posixpath.normpath("/" + name).split("/")))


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


def is_whiteout(path: Path) -> bool:
    return path[-1].startswith(_WHITEOUT)
