"""The start of a list of word vectors that is too long for a browser, as fastText's are."""

import gzip
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase
from itertools import islice
from pathlib import Path
from typing import IO, cast
from zlib import error as ZlibError

from highdims.base.space import Space
from highdims.base.work import Work
from highdims.readers import limits
from highdims.readers.formats import word2vec
from highdims.readers.formats.archives import GZIP
from highdims.readers.source import CHUNK_BYTES, Source

FIRST_WORDS = 100_000


def start_of(path: Path) -> Work[Space | None]:
    """None unless the file is text, and its first line declares more than the readers take."""
    header, head = None, b""
    # The readers have better words for a file that cannot be read.
    with suppress(OSError, EOFError, ZlibError), _opened(path) as stream:
        header = re.fullmatch(rb"(\d{1,12}) (\d{1,6})\s+", stream.readline(100))
        head = stream.read(CHUNK_BYTES)
    count, width = map(int, header.groups()) if header else (0, 0)
    # As text, a number takes about eight bytes.
    most = min(limits.ARRAY_BYTES / 4, limits.FILE_BYTES / 8)
    if count <= FIRST_WORDS or count * width <= most or b"\0" in head:
        return None

    @contextmanager
    def first_lines() -> Iterator[IO[bytes]]:
        with _opened(path) as stream:
            yield cast(IO[bytes], _Lines(islice(stream, 1, FIRST_WORDS + 1)))

    size = FIRST_WORDS * len(head) // max(head.count(b"\n"), 1)
    source = Source(path.name, min(size, limits.FILE_BYTES), limits.FILE_BYTES, first_lines)
    found = yield from word2vec.read(source, width)
    note = f"It has {count:,} words in all, too many for a browser, so only the first were read."
    return Space(found.vectors, found.texts["word"], notes=(note,))


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb", buffering=CHUNK_BYTES) as file:
        is_packed = file.read(len(GZIP)) == GZIP
        file.seek(0)
        yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if is_packed else file


class _Lines(BufferedIOBase):
    """Reads whole lines, and so a little more than it is asked for."""

    def __init__(self, lines: Iterator[bytes]) -> None:
        self._lines = lines

    def read(self, size: int | None = -1) -> bytes:
        taken = bytearray()
        while len(taken) < (size or 0) and (line := next(self._lines, b"")):
            taken += line
        return bytes(taken)
