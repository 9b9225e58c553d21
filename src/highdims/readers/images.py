"""An image for each vector: a Projector sprite, or a zip of images.

Nothing is decoded here. This only says where each row's image lies, and a browser draws it.
"""

import math
import re
import struct
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Integers
from highdims.readers import limits
from highdims.readers.formats import archives, text
from highdims.readers.source import Source
from highdims.readers.wording import counted, megabytes, quoted

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".avif"}
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class Found(NamedTuple):
    """A sprite's `table` is its cells' width and height, and how many stand in a line.

    A zip's has a line for each row: its entry's offset, packed size, size and whether it is
    deflated; or zeros.
    """

    table: Integers
    how: str


def holds_images(source: Source) -> bool:
    if source.head.startswith(archives.ZIP):
        names = [entry.filename for entry in archives.entries(source)]
        return 2 * sum(map(_is_image, names)) > len(names)
    return source.head.startswith((_PNG, _JPEG))


def read(sources: Sequence[Source], count: int, columns: Mapping[str, Sequence[str]]) -> Found:
    """The images are the first of `sources`. A second is a Projector config."""
    images, *configs = sources
    if images.head.startswith(archives.ZIP):
        return _zipped(images, count, columns)
    if not holds_images(images):
        raise images.error("images come as a zip, or as one sprite in PNG or JPEG.")
    return _sprite(images, count, _cell_in(configs[0], images.name) if configs else None)


def _sprite(source: Source, count: int, cell: tuple[int, int] | None) -> Found:
    width, height = _size_of(source)
    size, side = f"{width:,} × {height:,} pixels", limits.SPRITE_SIDE
    if max(width, height) > side or source.size > limits.SPRITE_BYTES:
        raise source.error(
            f"a sprite may have {side:,} × {side:,} pixels and {megabytes(limits.SPRITE_BYTES)}, "
            f"but this has {size} and {megabytes(source.size)}. Make its images smaller."
        )
    if cell is None:
        # The Projector's own arrangement: the smallest square of cells, perhaps less empty lines.
        across = math.isqrt(count - 1) + 1
        wide = width // across
        if width % across or height not in (width, wide * -(-count // across)):
            raise source.error(
                f"{size} are not {count:,} square images, {across:,} to a line. Add it together "
                "with the Projector config that gives its single_image_dim."
            )
        cell = wide, wide
    if (cells := (width // cell[0]) * (height // cell[1])) < count:
        raise source.error(f"it holds {counted(cells, 'image')}, but there are {count:,} vectors.")
    how = f"a sprite of images of {cell[0]} × {cell[1]} pixels, taken in the vectors’ order."
    return Found(np.array([*cell, width // cell[0]], np.int64), source.at(how))


def _size_of(source: Source) -> tuple[int, int]:
    try:
        if source.head.startswith(_PNG):
            width, height = struct.unpack(">II", source.head[16:24])
        else:
            width, height = _jpeg_size(source)
    except struct.error:
        width = height = 0
    if not width * height:
        raise source.error("the image is damaged or cut short.")
    return width, height


def _jpeg_size(source: Source) -> tuple[int, int]:
    with source.open() as stream:
        stream.seek(2)
        while True:
            marker, length = struct.unpack(">xBH", stream.read(4))
            if marker in _JPEG_FRAMES:
                height, width = struct.unpack(">xHH", stream.read(5))
                return width, height
            stream.seek(max(0, length - 2), 1)


def _cell_in(config: Source, name: str) -> tuple[int, int] | None:
    """That of the sprite called `name`, or of the only one."""
    sprites = re.findall(r'sprite"?\s*:?\s*\{([^{}]*)\}', text.whole(config, limits.HEADER_BYTES))
    sprite = next((each for each in sprites if name in each or len(sprites) == 1), "")
    sizes = re.findall(r'single_?[iI]mage_?[dD]im"?\s*:\s*(\[[^\]]*|[0-9]+)', sprite)
    numbers = [int(number) for number in re.findall("[1-9][0-9]{0,8}", " ".join(sizes))]
    return (numbers[0], numbers[-1]) if numbers else None


def _is_image(name: str) -> bool:
    return name[name.rfind(".") :].lower() in _SUFFIXES


def _zipped(source: Source, count: int, columns: Mapping[str, Sequence[str]]) -> Found:
    entries = [entry for entry in archives.entries(source) if _is_image(entry.filename)]
    if not entries:
        raise source.error("it holds no image in PNG, JPEG, GIF, WebP, BMP or AVIF.")
    for entry in entries:
        archives.check_entry(source, entry)
        if entry.file_size > limits.IMAGE_BYTES:
            raise source.error(
                f"{quoted(entry.filename)} has {megabytes(entry.file_size)}; the limit for one "
                f"image is {megabytes(limits.IMAGE_BYTES)}."
            )
    names = [entry.filename for entry in entries]
    try:
        chosen, how = _by_name(names, count, columns) or _by_order(names, count)
    except InputError as error:
        raise source.error(
            f"{error} Add labels with a column that holds each row’s file name."
        ) from None
    table = [(e.header_offset, e.compress_size, e.file_size, e.compress_type > 0) for e in entries]
    missing = f" {counted(chosen.count(-1), 'row')} got none." * (-1 in chosen)
    found = np.array([*table, (0, 0, 0, 0)], np.int64)[chosen]
    return Found(found, source.at(f"its images were matched to the vectors by {how}.{missing}"))


def _endings(path: str) -> list[str]:
    """`a/b.png` as `a/b.png` and `b.png`."""
    parts = path.replace("\\", "/").split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _by_name(
    names: list[str], count: int, columns: Mapping[str, Sequence[str]]
) -> tuple[list[int], str] | None:
    """A cell names the one file whose path ends as it does, with or without the suffix."""
    known: dict[str, int] = {}
    for number, name in enumerate(names):
        for ending in _endings(name):
            for key in (ending, ending.rpartition(".")[0]):
                known[key] = -1 if key in known else number

    def named(cell: str) -> int:
        return next((known[ending] for ending in _endings(cell) if ending in known), -1)

    def found(cells: Sequence[str]) -> int:
        return len({named(cell) for cell in cells} - {-1})

    some = slice(None, None, count // 200 + 1)
    column = max(columns, key=lambda name: found(columns[name][some]), default=None)
    if column is None or 2 * found(columns[column]) < min(count, len(names)):
        return None
    return [named(cell) for cell in columns[column]], f"the names in {quoted(column)}"


def _by_order(names: list[str], count: int) -> tuple[list[int], str]:
    if len(names) != count:
        raise InputError(f"it holds {counted(len(names), 'image')} for {count:,} vectors.")
    pieces = [re.split("([0-9]{1,18})", str(PurePosixPath(name).with_suffix(""))) for name in names]
    last = [int(each[-2]) if len(each) > 1 else -1 for each in pieces]
    if min(last) in (0, 1) and len(set(last)) == count == max(last) - min(last) + 1:
        return np.argsort(last).tolist(), "the numbers in their names"
    by_letters = sorted(range(count), key=names.__getitem__)
    by_numbers = sorted(
        by_letters, key=lambda i: [int(p) if at % 2 else p for at, p in enumerate(pieces[i])]
    )
    if by_letters != by_numbers:
        raise InputError("its names have two orders, for 10 may come before or after 2.")
    return by_letters, "the order of their names"
