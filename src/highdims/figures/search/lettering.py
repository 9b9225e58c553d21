"""Passages written into a sketch, which does not break lines by itself."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.sketch_names import text_width
from highdims.figures.kit.tags import join, tag
from highdims.maths.keywords import stems
from highdims.readers.passages import passages

LINE = 13.5
WAITING = "A query of your own needs the model."


class Line(NamedTuple):
    key: str
    place: tuple[float, float]
    drop: float
    text: str
    color: str


def wrapped(text: str, fits: Callable[[str], bool]) -> list[str]:
    first, *words = text.split()
    lines = [first]
    for word in words:
        longer = f"{lines[-1]} {word}"
        lines[-1:] = [longer] if fits(longer) else [lines[-1], word]
    return lines


def write_passages(
    sketch: Sketch,
    rows: Sequence[int],
    places: Sequence[tuple[float, float]],
    colors: Sequence[str],
    width: float,
    bold: Collection[str] = (),
) -> None:
    """Each is centered in height on its place, and travels by its row. `bold` holds stems."""
    lines = []
    for row, place, color in zip(rows, places, colors, strict=False):
        texts = wrapped(passages().labels[row], lambda line: text_width(line) <= width)
        for at, text in enumerate(texts):
            drop = LINE * (at - (len(texts) - 1) / 2)
            lines.append(Line(f"{row}-{at}", place, drop, _stressed(text, bold), color))
    sketch.texts(
        [line.place for line in lines],
        [line.text for line in lines],
        "start",
        np.outer([line.drop for line in lines], [0, 1]),
        keys=[line.key for line in lines],
        color=[line.color for line in lines],
        name="passages",
    )


def write_remark(sketch: Sketch, place: tuple[float, float], remark: str) -> None:
    sketch.texts(place, [remark], color=MUTED, name="remark")


def _stressed(text: str, bold: Collection[str]) -> str:
    if not bold:
        return text
    look = {"font_weight": 700, "text_decoration": "underline"}
    return join(
        [
            " " * bool(at),
            word if stems(word).keys().isdisjoint(bold) else tag("tspan", word, **look),
        ]
        for at, word in enumerate(text.split())
    )
