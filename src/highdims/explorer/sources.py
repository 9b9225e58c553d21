"""Where vectors, labels and layouts come from. A file is known by its content alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import PurePath

from highdims.base.errors import InputError
from highdims.base.work import Progress, Work
from highdims.readers.choices import AUTOMATIC, Choices
from highdims.readers.source import CHUNK_BYTES, from_path
from highdims.readers.vectors import Opened


@dataclass(frozen=True)
class File:
    size: int
    digest: bytes
    path: str = field(compare=False)

    @property
    def name(self) -> str:
        return PurePath(self.path).name


@dataclass(frozen=True)
class Given:
    """Files that were chosen together, and how to take them."""

    files: frozenset[File]
    choices: Choices = AUTOMATIC
    labels: str = field(default="", compare=False)  # the path of the one said to hold labels

    @property
    def ordered(self) -> list[File]:
        """The largest first, in whatever order they were chosen."""
        return sorted(self.files, key=lambda file: (-file.size, file.digest))

    @property
    def paths(self) -> list[str]:
        return [file.path for file in self.ordered if file.path != self.labels]

    def unmatched(self) -> "Given":
        return replace(self, choices=replace(self.choices, match=None))


@dataclass(frozen=True)
class Example:
    name: str


@dataclass(frozen=True, eq=False)
class Held:
    """Vectors that are in memory already, as a notebook's are."""

    opened: Opened


Vectors = Given | Example | Held


def sizes_of(paths: Sequence[str]) -> list[int]:
    """The largest first. Nothing is read, and a file past the limit is refused."""
    return sorted((from_path(path).size for path in paths), reverse=True)


def given(paths: Sequence[str], choices: Choices = AUTOMATIC) -> Work[Given]:
    files = []
    for path in paths:
        files.append((yield from _identify(path)))
    return Given(frozenset(files), choices)


def check_unchanged(source: Given) -> Work[None]:
    """Before reading files once more: they may have been saved anew under the same names."""
    for file in source.files:
        # A browser refuses to read such a file at all.
        with suppress(InputError):
            if (yield from _identify(file.path)) == file:
                continue
        raise InputError(
            f"{file.name}: it has changed or moved since it was opened. Open it again."
        )


def _identify(path: str) -> Work[File]:
    # Of the hashes that a browser's Python has, this is the quickest.
    source, digest, size = from_path(path), blake2b(digest_size=16), 0
    with source.open() as stream:
        while chunk := stream.read(CHUNK_BYTES):
            digest.update(chunk)
            size += len(chunk)
            yield Progress(f"Checking {source.name}", size / max(size, source.size))
    return File(size, digest.digest(), path)
