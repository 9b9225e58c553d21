"""Images in place of dots. The page is told where each row's image lies, and decodes it."""

import math
import os
import struct
from base64 import b64encode
from collections import deque
from typing import Any, NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers
from highdims.explorer.sources import Given
from highdims.numerics.centered import row_slices
from highdims.readers import images
from highdims.readers.formats import archives, npy
from highdims.readers.formats import workspace as stored
from highdims.readers.source import from_path
from highdims.readers.vectors import Opened
from highdims.readers.wording import megabytes

MOST_PIXELS = 64_000_000
MOST_BYTES = 200_000_000  # where they must pass through Python
_BYTES, _TABLE = "images", "images_table"
_LEAST_SIDE = 4
_PAGES_OWN = "/files/"  # where a page's files are mounted: those it can read by itself


class Packed(NamedTuple):
    """A zip or a sprite, as `size` bytes of a file."""

    path: str
    start: int
    size: int
    table: Integers  # as in `readers.images.Found`

    def read(self) -> bytes:
        source = from_path(self.path)
        if self.size > MOST_BYTES:
            raise source.error(
                f"a workspace or a notebook holds up to {megabytes(MOST_BYTES)} of images, not "
                f"{megabytes(self.size)}. Remove them, or make them smaller."
            )
        with source.open() as stream:
            stream.seek(self.start)
            return stream.read(self.size)


class Images(NamedTuple):
    sent: dict[str, Any]  # as JSON data
    how: str
    packed: Packed | None = None

    def arrays(self) -> dict[str, np.ndarray]:
        """For a saved workspace."""
        if not self.packed:
            return {}
        return {_BYTES: np.frombuffer(self.packed.read(), np.uint8), _TABLE: self.packed.table}


def _sent(**fields: object) -> dict[str, Any]:
    return {"key": os.urandom(8).hex(), **fields}


def in_files(given: Given, opened: Opened) -> Images:
    if given.choices.array:
        packed, how = _saved(given.paths[0], len(opened.space)), ""
    else:
        paths = sorted(given.paths, key=lambda path: not images.holds_images(from_path(path)))
        table, how = images.read(list(map(from_path, paths)), len(opened.space), opened.texts)
        packed = Packed(paths[0], 0, from_path(paths[0]).size, table)
    path, start, size, table = packed
    if path.startswith(_PAGES_OWN):
        sent = _sent(path=path, span=[start, start + size])
    else:
        sent = _sent(bytes=_text(packed.read()))
    if table.ndim == 1:
        sent |= {"kind": "sprite", "cell": table[:2].tolist(), "across": int(table[2])}
    else:
        sent |= {"kind": "zip", "entries": _text(table.astype("<f8").tobytes())}
    return Images(sent, how, packed)


def _saved(path: str, count: int) -> Packed:
    """A workspace stores the bytes as they are, so the page reads them where they lie."""
    source = from_path(path)
    member, listed = (stored.member(source, f"{name}.npy") for name in (_BYTES, _TABLE))
    entry = next(each for each in archives.entries(source) if each.filename == f"{_BYTES}.npy")
    size = math.prod(npy.header_of(member).shape)
    shape = npy.header_of(listed).shape
    content = b"".join(listed.chunks()) if shape in ((3,), (count, 4)) else b""
    if entry.compress_type or size > member.size or len(content) <= 8 * math.prod(shape):
        raise stored.damaged(source, "its images are wrong")
    # Reading to the end tests the checksum, which the page does not.
    deque(member.chunks(), maxlen=0)
    with source.open() as stream:
        stream.seek(entry.header_offset + 26)
        end = entry.header_offset + 30 + sum(struct.unpack("<HH", stream.read(4))) + member.size
    table = np.frombuffer(content[-8 * math.prod(shape) :], "<i8").reshape(shape)
    return Packed(path, end - size, size, table)


def side_of(width: int) -> int | None:
    """Of the square image that has so many numbers, in gray or in color."""
    sides = (math.isqrt(width // channels) for channels in (1, 3))
    return next((s for s in sides if width in (s * s, 3 * s * s) and s >= _LEAST_SIDE), None)


def _as_images(vectors: Floats, side: int) -> Floats:
    """(n, side, side, channels). Colors come pixel by pixel or plane by plane: the smoother."""
    by_pixel = vectors.reshape(len(vectors), side, side, -1)
    by_plane = vectors.reshape(len(vectors), -1, side, side).transpose(0, 2, 3, 1)
    return min(by_pixel, by_plane, key=lambda each: _roughness(_some(each), 1, axis=2))


def _some(array: Floats) -> Floats:
    return array[:: len(array) // 100 + 1].astype(float)


def _roughness(pixels: Floats, step: int, axis: int) -> float:
    """The mean difference between numbers `step` apart."""
    along = np.moveaxis(pixels, axis, 0)
    return float(np.abs(along[step:] - along[:-step]).mean())


def are_pixels(vectors: Floats) -> bool:
    """Whether a number is plainly nearer to the one a line below than to one half a line on."""
    side = side_of(vectors.shape[1])
    if side is None or side < 8 or vectors.size > MOST_PIXELS:
        return False
    lines = _as_images(_some(vectors), side).mean(axis=3).reshape(-1, side * side)
    return _roughness(lines, side, 1) < 0.7 * _roughness(lines, side // 2, 1)


def in_rows(vectors: Floats) -> Images:
    side = side_of(vectors.shape[1])
    assert side
    if vectors.size > MOST_PIXELS:
        raise InputError(
            f"Rows are drawn as pixels up to {MOST_PIXELS:,} numbers, not {vectors.size:,}. "
            "Add the images as a zip."
        )
    low, high = float(vectors.min()), float(vectors.max())
    shaped = _as_images(vectors, side)
    pixels = np.empty(shaped.shape, np.uint8)
    for part in row_slices(vectors):
        pixels[part] = np.rint((shaped[part] - low) / (high - low or 1) * 255)
    how = f"Each row is drawn as an image of {side} × {side} pixels."
    channels = shaped.shape[3]
    return Images(
        _sent(kind="pixels", side=side, channels=channels, bytes=_text(pixels.tobytes())), how
    )


def _text(data: bytes) -> str:
    return b64encode(data).decode()
