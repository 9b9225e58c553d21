"""The files inside gzip and zip archives, read as streams and never written to disk."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING, cast

from highdims.base.errors import InputError
from highdims.readers import limits
from highdims.readers.source import Source
from highdims.readers.wording import listed, quoted

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

GZIP = b"\x1f\x8b\x08"
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
MANIFEST = "highdims-workspace.json"

# Deflate cannot shrink anything further than this.
_BEST_RATIO = 1032
_PACKAGING = re.compile(
    r"(^|/)(__MACOSX/|\.[^./]|(readme|licen[cs]e)([-_]\w+)?(\.(txt|md|rst|html|pdf))?$)|/$",
    re.IGNORECASE,
)


def unpack(source: Source, depth: int = 0) -> list[Source]:
    """The data files in `source`, or itself. An .npz or a workspace counts as one file."""
    if source.head.startswith(GZIP):
        inside = [_gunzipped(source)]
    elif source.head.startswith(ZIP):
        inside = members(source)
        is_npz = source.suffix != ".zip" and all(member.suffix == ".npy" for member in inside)
        if is_npz or is_workspace(source):
            return [source]
    else:
        return [source]
    if depth == limits.ARCHIVE_DEPTH:
        raise source.error("archives are nested too deeply. Unpack it first.")
    files: list[Source] = []
    for member in inside:
        files += unpack(member, depth + 1)
        _check_count(source, len(files), limits.ARCHIVE_FILES)
    return files


def is_workspace(source: Source) -> bool:
    return source.head.startswith(ZIP) and any(file.name == MANIFEST for file in members(source))


def only_file(source: Source) -> Source:
    first, *others = files = unpack(source)
    if others:
        names = listed([file.name for file in files])
        raise source.error(f"it holds several files ({names}). Unpack the one you want.")
    return first


def entries(source: Source) -> list["ZipInfo"]:
    """Of a zip, less its folders and packaging. Too long a list is refused before it is read."""
    with source.open() as stream:
        stream.seek(max(0, source.size - 1000))
        # Only a Zip64 record can count past 65,535.
        _, found, record = stream.read().rpartition(b"PK\x06\x06")
    claimed = int.from_bytes(record[28:36], "little") if found else 0
    _check_count(source, claimed, limits.ARCHIVE_ENTRIES)
    with _zip(source) as archive:
        return [entry for entry in archive.infolist() if not _PACKAGING.search(entry.filename)]


def check_entry(source: Source, entry: "ZipInfo") -> None:
    if entry.flag_bits & 1 or entry.compress_type not in (0, 8):
        raise source.error("it is encrypted, or not compressed by Deflate. Unpack it first.")
    if entry.file_size > _BEST_RATIO * min(entry.compress_size, source.most):
        raise source.error(f"{quoted(entry.filename)} claims more than the archive can hold.")


def members(source: Source) -> list[Source]:
    inside = entries(source)
    _check_count(source, len(inside), limits.ARCHIVE_FILES)
    if not inside:
        raise source.error("the archive holds no data file.")
    for entry in inside:
        if entry.filename in ("[Content_Types].xml", "mimetype"):
            raise source.error("this is a workbook or a document. Save the sheet as CSV.")
        if entry.filename.endswith("/data.pkl"):
            raise source.error(
                "this is a PyTorch pickle, which is never opened because it can run code. "
                "Save the tensor with numpy.save or as safetensors."
            )
        check_entry(source, entry)
    return [
        Source(
            PurePosixPath(entry.filename).name,
            entry.file_size,
            entry.file_size,
            partial(_member, source, entry.filename),
        )
        for entry in inside
    ]


def _check_count(source: Source, count: int, limit: int) -> None:
    if count > limit:
        raise source.error(f"it holds {count:,} files; the limit is {limit:,}.")


@contextmanager
def _zip(source: Source) -> Iterator["ZipFile"]:
    import zipfile

    try:
        with source.open() as stream, zipfile.ZipFile(stream) as archive:
            yield archive
    except InputError:
        raise
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise source.error("the archive is damaged or cut short.") from None


@contextmanager
def _member(source: Source, name: str) -> Iterator[IO[bytes]]:
    with _zip(source) as archive, archive.open(name) as stream:
        # From Python 3.12 on, a seek past what is buffered turns off the test of the checksum.
        stream.peek()  # type: ignore[attr-defined]
        yield stream


def _gunzipped(source: Source) -> Source:
    import gzip

    @contextmanager
    def opener() -> Iterator[IO[bytes]]:
        with source.open() as stream, gzip.GzipFile(fileobj=stream) as unpacked:
            yield cast(IO[bytes], unpacked)

    with source.open() as stream:
        stream.seek(-4, io.SEEK_END)
        claimed = int.from_bytes(stream.read(4), "little")
    # The claim wraps at 4 GB and is noise in a file cut short, so it only guides.
    most = _BEST_RATIO * source.most
    return Source(source.name, claimed if claimed <= most else source.size, most, opener)
