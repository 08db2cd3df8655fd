"""The files of a catalog on the controller."""

import os
from contextlib import contextmanager
from typing import Dict, Iterator, List, Tuple

from ...arguments import path_text
from ...errors import quote
from ...net.errors import Missing, RemoteError
from ...registry.layer_stack import Path, split_path
from . import index_ignore
from .contents import Slimmed, merged, slim_file
from .errors import unreadable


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
