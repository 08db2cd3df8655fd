"""The files of a folder or a tarball as text, and errors that name the file. None is opened unless it is asked for."""

import gzip
import json
import os
import re
import tarfile
from contextlib import contextmanager
from functools import partial
from typing import IO, Callable, Iterator, NamedTuple

from ...archives import Header, OversizedArchive, entries_in
from ...arguments import path_text
from ...errors import OcpError, quote
from ...kubernetes.text import Budget

# A tarball can only be read from end to end, logs and all.
MAX_UNPACKED_GB, MAX_FILES = 20, 1000000

# The pods' logs, hidden folders such as .git, and the files in which macOS keeps other files' attributes.
_NEVER_READ = re.compile(r"/namespaces/[^/]+/pods/|/\.[^/]*/|/\._[^/]*$")

_LONGEST_NAME = 190  # a message shows the end of a longer one
_START_LENGTH = 4096
_START_OF_AN_ARCHIVE = re.compile(
    rb"""(?xs)
      .{257} ustar | PK\x03\x04 | 7z\xbc\xaf | Rar!\x1a                  # tar, zip, 7-Zip and RAR
    | \x1f\x8b | BZh[1-9] | \xfd7zXZ | \x28\xb5\x2f\xfd | \x04\x22M\x18   # gzip, bzip2, xz, zstd and lz4
    """
)
_UNPACKERS = ("tarfile", "gzip", "zlib", "_lzma", "compression.zstd")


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
        if count > MAX_FILES:
            raise OcpError(f"It has more than {MAX_FILES:,} files. Name the folder of one must-gather.")
        if is_passed_over:
            continue
        for name in sorted(names):
            path = os.path.join(parent, name)
            if not _NEVER_READ.search("/" + name):
                yield file_at(path)


def file_at(path: str) -> File:
    return File(path=path, open=partial(_open_file, path))


def files_in_tarball(path: str) -> Iterator[File]:
    try:
        with tarfile.open(path, tarinfo=Header) as archive:
            for member in entries_in(archive, MAX_UNPACKED_GB * 10**9, MAX_FILES, needs_its_end=True):
                name = os.path.normpath("/" + member.name.lstrip("/"))
                if not member.isdir() and not _NEVER_READ.search(name):
                    yield File(path=path + name, open=partial(_open_member, archive, member))
    except OversizedArchive:
        limit = f"{MAX_UNPACKED_GB} GB or {MAX_FILES:,} files"
        raise OcpError(
            f"It unpacks to more than {limit}. Extract it, and name the folder of one must-gather."
        ) from None


def _open_file(path: str) -> IO[bytes]:
    if not os.path.isfile(path):
        raise OcpError("It is not a regular file. Remove it, or copy the folder again.")
    return open(path, "rb")


def _open_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    file = archive.extractfile(member) if member.isfile() else None
    if file is None:
        raise OcpError("It is a link or a device. Extract the archive, and name the folder.")
    return file


def _raise(error: OSError) -> None:
    """A folder that cannot be listed must not pass for an empty one."""
    raise error


class FileError(OcpError):
    """It names its file already."""


def content_of(file: File, budget: Budget) -> bytes:
    content = _first_bytes(file, budget.left + 1)
    budget.check(len(content))
    return content


def start_of(file: File) -> str:
    """Enough of its text to tell what it holds."""
    return _decoded(_first_bytes(file, _START_LENGTH))


def text_of(content: bytes, budget: Budget) -> str:
    text = _decoded(content)
    budget.spend(text)
    return text


def _first_bytes(file: File, count: int) -> bytes:
    with file.open() as stream:
        content = (gzip.GzipFile(fileobj=stream) if file.path.lower().endswith(".gz") else stream).read(count)
    if _START_OF_AN_ARCHIVE.match(content):
        raise OcpError(
            "It is an archive or a compressed file that cannot be read here, or is damaged. Extract it, and name the "
            "result. A tarball with gzip, bzip2 or xz is read only if ocp_cluster_file names it."
        )
    return content


def _decoded(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Whatever goes wrong inside is told of this file."""
    try:
        yield
    except FileError:
        raise
    except OcpError as error:
        raise FileError(f"Cannot use {shown(path)}. {error}") from None
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise FileError(f"Cannot read {shown(path)} ({error.strerror}). Check ocp_cluster_file.") from None
        # A Python may be built without some of these modules, so their errors are known by name.
        if isinstance(error, (OSError, EOFError)) or type(error).__module__ in _UNPACKERS:
            raise FileError(f"Cannot unpack {shown(path)}, which is truncated or damaged. Copy it again.") from None
        raise


def shown(path: str) -> str:
    text = path_text(path)
    return quote(text if len(text) <= _LONGEST_NAME else "..." + text[-_LONGEST_NAME:])
