"""The files of a folder or a tarball, one after another. None is opened unless it is asked for, or extracted."""

import os
import re
import tarfile
from functools import partial
from typing import IO, Callable, Iterator, NamedTuple

from ...errors import OcpError

# A tarball can only be read from end to end, logs and all.
MAX_UNPACKED_GB, MAX_FILES = 20, 1000000

# The pods' logs, hidden folders such as .git, and the files in which macOS keeps other files' attributes.
_NEVER_READ = re.compile(r"/namespaces/[^/]+/pods/|/\.[^/]*/|/\._[^/]*$")


class File(NamedTuple):
    path: str  # in a tarball, the tarball's own path is before it
    open: Callable[[], IO[bytes]]  # it works only until the next file is taken


def files_in_folder(folder: str) -> Iterator[File]:
    count, visited = 0, set()
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        real_path = os.path.realpath(parent)
        is_passed_over = _NEVER_READ.search(parent[len(folder) :] + "/") or real_path in visited
        visited.add(real_path)
        folders[:] = [] if is_passed_over else sorted(folders)
        count += len(names) + len(folders)
        _check_limits(count, size=0)
        if is_passed_over:
            continue
        for name in sorted(names):
            path = os.path.join(parent, name)
            if not _NEVER_READ.search("/" + name):
                yield file_at(path)


def file_at(path: str) -> File:
    return File(path=path, open=partial(_open_file, path))


def files_in_tarball(path: str) -> Iterator[File]:
    with tarfile.open(path) as archive:
        for count, member in enumerate(iter(archive.next, None), 1):
            vars(archive)["members"].clear()  # or it would remember every file
            _check_limits(count, size=member.offset_data + member.size)
            name = os.path.normpath("/" + member.name.lstrip("/"))
            if not member.isdir() and not _NEVER_READ.search(name):
                yield File(path=path + name, open=partial(_open_member, archive, member))
        # tarfile stops without an error at a missing or damaged header. A whole archive ends in two empty blocks.
        if archive.fileobj and archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError
        # The checksum of a compressed archive is verified only at its very end.
        while archive.fileobj and archive.fileobj.read(tarfile.RECORDSIZE):
            _check_limits(count=0, size=archive.fileobj.tell())


def _open_file(path: str) -> IO[bytes]:
    if not os.path.isfile(path):
        raise OcpError("It is not a regular file. Remove it, or copy the folder again.")
    return open(path, "rb")


def _open_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    file = archive.extractfile(member) if member.isfile() else None
    if file is None:
        raise OcpError("It is a link or a device. Extract the archive, and name the folder.")
    return file


def _check_limits(count: int, size: int) -> None:
    if count > MAX_FILES:
        raise OcpError(f"It has more than {MAX_FILES:,} files. Name the folder of one must-gather.")
    if size > MAX_UNPACKED_GB * 10**9:
        raise OcpError(f"It unpacks to more than {MAX_UNPACKED_GB} GB. Extract it, and name the folder.")


def _raise(error: OSError) -> None:
    """A folder that cannot be listed must not pass for an empty one."""
    raise error
