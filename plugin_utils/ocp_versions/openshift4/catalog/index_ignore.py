"""The paths of a catalog's files, and .indexignore, whose .gitignore patterns opm matches against each path."""

import posixpath
import re
from fnmatch import fnmatchcase
from glob import escape as glob_escape
from typing import List, Mapping, NamedTuple, Sequence, Tuple

from ...net.wire import MIB
from .model import Read, unreadable

NAME = ".indexignore"

_MAX_SIZE = MIB

Path = Tuple[str, ...]


class _Pattern(NamedTuple):
    folder: Path  # where its file is
    parts: Sequence[str]
    is_anchored: bool  # it has a slash before its end, and so starts at `folder`
    is_for_folders: bool
    includes: bool


def read_patterns(file: str, read: Read) -> str:
    content = read(_MAX_SIZE + 1)
    if len(content) > _MAX_SIZE:
        raise unreadable(file, f"is too large; the limit is {_MAX_SIZE // MIB} MiB")
    return content.decode(errors="replace")


class IndexIgnore:
    def __init__(self, texts: Mapping[Path, str]) -> None:
        """`texts` are the files' contents, by their folders."""
        self._patterns = {folder: _patterns(folder, text) for folder, text in texts.items()}

    def ignores(self, path: Path) -> bool:
        """The last pattern that matches decides. Unlike in git, it may include a file of an excluded folder."""
        patterns = [pattern for length in range(len(path)) for pattern in self._patterns.get(path[:length], [])]
        return next((not pattern.includes for pattern in reversed(patterns) if _matches(pattern, path)), False)


def _patterns(folder: Path, text: str) -> List[_Pattern]:
    patterns = []
    for line in map(str.strip, text.splitlines()):
        if not line or line.startswith("#"):
            continue
        includes = line.startswith("!")
        glob = line[1:] if includes else line
        in_pythons_spelling = re.sub(r"\\(.)", lambda escaped: glob_escape(escaped.group(1)), glob.replace("[^", "[!"))
        patterns.append(
            _Pattern(
                folder=folder,
                parts=list(filter(None, in_pythons_spelling.split("/"))),
                is_anchored="/" in glob.rstrip("/"),
                is_for_folders=glob.endswith("/"),
                includes=includes,
            )
        )
    return patterns


def _matches(pattern: _Pattern, path: Path) -> bool:
    """A pattern that matches a folder matches every file under it."""
    names = path[len(pattern.folder) : -1 if pattern.is_for_folders else None]
    position, may_skip = 0, not pattern.is_anchored
    for part in pattern.parts:
        if part == "**" and pattern.is_anchored:
            may_skip = True
            continue
        places = range(position, len(names) if may_skip else min(position + 1, len(names)))
        found = next((place for place in places if fnmatchcase(names[place], part)), None)
        if found is None:
            return False
        position, may_skip = found + 1, False
    return position > 0


def split_path(name: str) -> Path:
    """Archives spell one path as `configs/a`, `./configs/a` or `/configs/a`."""
    return tuple(filter(None, posixpath.normpath("/" + name).split("/")))
