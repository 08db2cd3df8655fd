"""Saved files as text, and errors that name the file."""

import gzip
import json
import re
from contextlib import contextmanager
from typing import Iterator

from ...arguments import path_text
from ...errors import OcpError, quote
from ...kubernetes.text import Budget
from .archives import File

_LONGEST_NAME = 190  # a message shows the end of a longer one
_START_LENGTH = 4096
_START_OF_AN_ARCHIVE = re.compile(
    rb"""(?xs)
      .{257} ustar | PK\x03\x04 | 7z\xbc\xaf | Rar!\x1a                  # tar, zip, 7-Zip and RAR
    | \x1f\x8b | BZh[1-9] | \xfd7zXZ | \x28\xb5\x2f\xfd | \x04\x22M\x18   # gzip, bzip2, xz, zstd and lz4
    """
)
_UNPACKERS = ("tarfile", "gzip", "zlib", "_lzma", "compression.zstd")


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
