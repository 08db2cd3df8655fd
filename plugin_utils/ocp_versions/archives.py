"""Reading a tar archive from end to end, within limits: an image's layer, or a tarball on the controller."""

import gzip
import io
import tarfile
import zlib
from contextlib import contextmanager
from typing import Any, Iterator, Optional

_GZIP = b"\x1f\x8b"
_OTHER_COMPRESSIONS = {b"\x28\xb5\x2f\xfd": "zstd", b"\xfd7zXZ\x00": "xz", b"BZh": "bzip2"}  # by their first bytes
_PIECE, _LONGEST_HEADER = 1 << 16, 1 << 20
_DAMAGE = (tarfile.TarError, zlib.error, OSError, EOFError, ValueError, OverflowError, IndexError, RecursionError)


class DamagedLayer(Exception):
    """The bytes are no whole tar archive, plain or in gzip."""


class OversizedArchive(Exception):
    """It unpacks to more bytes or files than the limit."""


class OtherCompression(Exception):
    """Its text is the name of a layer's compression, which is not gzip."""


class Header(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        """tarfile would read an extended header of any size into memory, and loop on a negative size."""
        if self.size < 0 or (self.type in b"xXgLK" and self.size > _LONGEST_HEADER):
            raise tarfile.ReadError
        return super()._proc_member(archive)  # type: ignore[misc]


def entries_in(archive: Any, max_bytes: int, max_files: int, needs_its_end: bool = False) -> Iterator[tarfile.TarInfo]:
    """A whole archive ends in two empty blocks, but container runtimes accept a layer without them."""
    for count, entry in enumerate(archive, start=1):
        archive.members.clear()  # or it would remember every entry
        if entry.size < 0:
            raise tarfile.ReadError
        if entry.offset_data + entry.size > max_bytes or count > max_files:
            raise OversizedArchive
        yield entry
    # tarfile stops without an error at a missing or damaged header.
    end = archive.fileobj.read(tarfile.BLOCKSIZE)
    if any(end) or archive.fileobj.tell() % tarfile.BLOCKSIZE or (needs_its_end and not end):
        raise tarfile.ReadError
    # The checksum of a compressed archive is verified only at its very end.
    while archive.fileobj.read(_PIECE):
        if archive.fileobj.tell() > max_bytes:
            raise OversizedArchive


@contextmanager
def open_layer(pieces: Iterator[bytes]) -> Iterator[Any]:
    """A layer as a TarFile, unpacked while it is downloaded. As in container runtimes, its first bytes tell how."""
    download = _Download(pieces)
    try:
        stream: Any = io.BufferedReader(download, _PIECE)
        for start, compression in _OTHER_COMPRESSIONS.items():
            if stream.peek().startswith(start):
                raise OtherCompression(compression)
        if stream.peek().startswith(_GZIP):
            stream = gzip.GzipFile(fileobj=stream)
        if not stream.peek(1):  # a layer of no bytes at all is valid
            stream = io.BytesIO(bytes(tarfile.BLOCKSIZE))
        yield tarfile.open(fileobj=stream, mode="r|", bufsize=_PIECE, tarinfo=Header, encoding="utf-8")  # noqa: SIM115
    except _DAMAGE:
        raise download.failure or DamagedLayer from None


class _Download(io.RawIOBase):
    """Pieces as a file. A connection that breaks must not pass for a damaged layer, so its error is kept."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self.failure: Optional[Exception] = None
        self._pieces, self._piece = pieces, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._piece.readinto(buffer)
        try:
            while size < len(buffer):
                self._piece = io.BytesIO(next(self._pieces))
                size += self._piece.readinto(buffer[size:])
        except StopIteration:
            pass
        except Exception as error:
            self.failure = error
            raise
        return size
