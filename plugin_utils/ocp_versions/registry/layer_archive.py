"""A layer's tar archive, unpacked while it is downloaded. Only a few pieces of it are in memory at a time."""

import itertools
import tarfile
import zlib
from collections import deque
from functools import partial
from typing import Any, Callable, Deque, Iterator, Tuple

from ..net.threads import start_task
from ..net.wire import MIB

MAX_UNPACKED = 8192 * MIB
MAX_ENTRIES = 1000000

GZIP = b"\x1f\x8b"
OTHER_COMPRESSIONS = {b"\x28\xb5\x2f\xfd": "zstd", b"\xfd7zXZ\x00": "xz", b"BZh": "bzip2"}  # by their first bytes

# Given a size, it returns that many bytes, or fewer at the end of the file.
Read = Callable[[int], bytes]

_PACKED_PIECE = MIB
_UNPACKED_PIECE = 4 * MIB
_LONGEST_HEADER = MIB
_WITH_GZIP_HEADER = 16 + zlib.MAX_WBITS


class DamagedLayer(Exception):
    """The bytes are no whole tar archive, plain or in gzip."""


class OversizedLayer(Exception):
    """The archive is past a limit."""


class OtherCompression(Exception):
    def __init__(self, compression: str) -> None:
        super().__init__(compression)
        self.compression = compression


def entries_in(pieces: Iterator[bytes]) -> Iterator[Tuple[tarfile.TarInfo, Read]]:
    """Each entry, and a way to read its content until the next entry is asked for."""
    stream = _Stream(_unpacked(_in_larger_pieces(pieces)))
    file: Any = stream
    try:
        archive: Any = tarfile.TarFile(fileobj=file, encoding="utf-8")
        # Opening it has read the first entry. If there is none, asking again would make older Pythons seek backwards.
        entries = iter(archive.next, None) if archive.members else iter(())
        for count, entry in enumerate(entries, start=1):
            archive.members.clear()  # it would keep every entry
            end = entry.offset_data + entry.size
            if entry.size < 0 or archive.offset < entry.offset_data:
                raise DamagedLayer
            if end > MAX_UNPACKED or count > MAX_ENTRIES:
                raise OversizedLayer
            yield entry, stream.reader_up_to(end)
    except (tarfile.TarError, ValueError, OverflowError, IndexError, RecursionError):
        if stream.tell():  # a layer of no bytes at all is valid
            raise DamagedLayer from None
    if any(stream.last_header):  # tarfile takes a damaged header for the end of the archive
        raise DamagedLayer


def _in_larger_pieces(pieces: Iterator[bytes]) -> Iterator[bytes]:
    gathered, size = [], 0
    for piece in pieces:
        gathered.append(piece)
        size += len(piece)
        if size >= _PACKED_PIECE:
            yield b"".join(gathered)
            gathered, size = [], 0
    yield b"".join(gathered)


def _unpacked(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """As in container runtimes, the first bytes tell the compression, and the media type does not."""
    first = next(pieces)
    for start, compression in OTHER_COMPRESSIONS.items():
        if first.startswith(start):
            raise OtherCompression(compression)
    return _inflated(first, pieces) if first.startswith(GZIP) else itertools.chain([first], pieces)


def _inflated(first: bytes, pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Inflating is most of the work. Another core does it, while this one receives a piece and parses the last."""
    inflater = _Inflater()
    waiting: Deque[bytes] = deque([first])
    ready = b""
    while waiting:
        task = start_task(partial(inflater.inflate, waiting.popleft()))
        if not waiting:
            waiting.extend(itertools.islice(pieces, 1))
        yield ready
        ready, rest = task.result()
        if rest or len(ready) == _UNPACKED_PIECE:
            waiting.appendleft(rest)
    yield ready
    if not inflater.is_at_an_end:
        raise DamagedLayer


class _Inflater:
    """It reads a series of gzip streams as one. An eStargz layer has a stream for each file."""

    def __init__(self) -> None:
        self._stream = zlib.decompressobj(_WITH_GZIP_HEADER)

    @property
    def is_at_an_end(self) -> bool:
        return self._stream.eof

    def inflate(self, packed: bytes) -> Tuple[bytes, bytes]:
        """The next piece, and what is left of `packed`."""
        if self._stream.eof and packed:
            self._stream = zlib.decompressobj(_WITH_GZIP_HEADER)
        try:
            piece = self._stream.decompress(packed, _UNPACKED_PIECE)
        except zlib.error:
            raise DamagedLayer from None
        return piece, self._stream.unused_data if self._stream.eof else self._stream.unconsumed_tail


class _Stream:
    """Pieces as a file that can only be read forwards. Unlike tarfile's own stream, it skips without copying."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self.last_header = b""
        self._pieces = pieces
        self._piece = memoryview(b"")
        self._position = 0

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        for _ in self._take(position - self._position):
            pass

    def read(self, size: int) -> bytes:
        """This is for tarfile, which reads only headers."""
        if not 0 <= size <= _LONGEST_HEADER:
            raise DamagedLayer
        self.last_header = b"".join(self._take(size))
        return self.last_header

    def reader_up_to(self, end: int) -> Read:
        def read(size: int) -> bytes:
            wanted = min(size, end - self._position)
            content = b"".join(self._take(wanted))
            if len(content) < wanted:
                raise DamagedLayer
            return content

        return read

    def _take(self, size: int) -> Iterator[memoryview]:
        while size > 0:
            if not self._piece:
                piece = next(self._pieces, None)
                if piece is None:
                    return
                self._piece = memoryview(piece)
            part, self._piece = self._piece[:size], self._piece[size:]
            self._position += len(part)
            size -= len(part)
            yield part
