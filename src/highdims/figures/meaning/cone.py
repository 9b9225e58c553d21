"""Real words lean toward their mean. Moving the origin there opens the cone."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats
from highdims.figures.kit.controls import Action, Slider, setting
from highdims.figures.kit.figure import FULL_WORDS, Figure
from highdims.figures.kit.numbers import percent, signed
from highdims.figures.kit.palette import ACCENT, COLORS
from highdims.figures.kit.sketch import INK, MUTED, Sketch, dragged
from highdims.figures.kit.view import Grid, Readout, View
from highdims.figures.meaning.drawing import snapped
from highdims.figures.meaning.words import directions
from highdims.maths.distance_tables import degrees, pairs
from highdims.numerics.checks import sample_of
from highdims.numerics.directions import at_length_one
from highdims.numerics.products import dots
from highdims.readers.words import Vocabulary

WORD, MEAN = COLORS[0], COLORS[1]

_SAMPLE = 200
_MOVED = Slider("Origin to the mean", 0, 0, 100, 5, "%")
_TILT = 0.2  # how far we look down into the cone
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
_EDGES = np.linspace(-1, 1, 101)


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    moved: int = setting(_MOVED)
    drag: str = setting(Action("Where the origin is dragged: origin:x,y"))


class Cone(NamedTuple):
    """Words drawn by lot, measured along the axis that runs to the mean of all, and out from it."""

    heights: Floats
    radii: Floats
    products: Floats  # (n, n), of what is left of the words without their heights
    mean_height: float


@lru_cache(2)
def cone_of(vocabulary: Vocabulary) -> Cone:
    every = directions(vocabulary, max(vocabulary.notes))
    mean = every.mean(axis=0, dtype=np.float64)
    words, axis = every[sample_of(np.arange(len(every)), _SAMPLE, 0)], at_length_one(mean)
    heights = dots(words, axis[None])[:, 0]
    rests = words - np.outer(heights, axis)
    radii = np.linalg.norm(rests, axis=1)
    return Cone(heights, radii, dots(rests, rests), float(np.linalg.norm(mean)))


def draw(settings: Settings) -> View:
    cone = cone_of(settings.vocabulary)
    handle, (_, height) = dragged(settings.drag)
    if handle == "origin" and cone.mean_height:
        settings = replace(settings, moved=int(snapped(_MOVED, 100 * height / cone.mean_height)))
    origin = cone.mean_height * settings.moved / 100
    scores, angles = seen_from(cone, origin)
    readouts = [
        Readout("mean", "Mean cosine", signed(scores.mean())),
        Readout("negative", "Pairs below 0", percent((scores < 0).mean())),
        Readout("angle", "Mean angle to the axis", f"{angles.mean():.0f}°"),
    ]
    tallest = max(_shares(seen_from(cone, at)[0]).max() for at in (0, cone.mean_height))
    return View(
        description=(
            f"{len(angles)} words, with the origin {settings.moved}% of the way to their mean. "
            + " ".join(f"{each.label}: {each.value}." for each in readouts)
        ),
        data=Grid("The cone", ["Measure", "Value"], [[r.label, r.value] for r in readouts]),
        charts=[
            _side_view(cone, origin).panel(f"{len(angles)} words drawn by lot", "cone"),
            _histogram(scores, tallest).panel("", "pairs"),
        ],
        readouts=readouts,
        settings=settings,
    )


def seen_from(cone: Cone, origin: float) -> tuple[Floats, Floats]:
    """From that height on the axis: each pair's cosine, and each word's angle to the axis."""
    heights = cone.heights - origin
    lengths = np.hypot(heights, cone.radii).clip(1e-12)
    table = (cone.products + np.outer(heights, heights)) / np.outer(lengths, lengths)
    return pairs(table.clip(-1, 1)), degrees(1 - heights / lengths)


def _side_view(cone: Cone, origin: float) -> Sketch:
    """Height and radius are true. A word's way round the axis would take all other dimensions."""
    turns = _GOLDEN_ANGLE * np.arange(len(cone.radii))
    depths = cone.radii * np.sin(turns)
    places = np.column_stack([cone.radii * np.cos(turns), cone.heights + _TILT * depths])
    span = (min(0, places[:, 1].min()), max(cone.mean_height, places[:, 1].max()))
    sketch = Sketch((-1, 1), span, (340, 160), margin=(5, 5, 14, 5))
    apex, mean = (0, origin), (0, cone.mean_height)
    sketch.lines(apex, places[::2], 0.5, color=WORD, opacity=0.3)
    sketch.dots(places, 2, color=WORD, opacity=0.65 - 0.3 * depths)
    sketch.lines((0, 0), (0, span[1]), 1, dash=True, color=INK)
    sketch.dots(mean, 3.5, "diamond", color=MEAN)
    sketch.texts(mean, ["mean"], "start", (12, -4), bold=True, color=MEAN)
    sketch.dots(apex, 2.5, color=ACCENT)
    sketch.texts(apex, ["origin"], "end", (-12, 5), bold=True, color=ACCENT)
    sketch.handles(apex, "drag", keys=["origin"], color=ACCENT)
    return sketch


def _shares(scores: Floats) -> Floats:
    shares: Floats = np.histogram(scores, _EDGES)[0] / len(scores)
    return shares


def _histogram(scores: Floats, tallest: float) -> Sketch:
    sketch = Sketch((-1, 1), (0, 1.05 * tallest), (340, 105), (2, 12, 36, 12), to_scale=False)
    tops = np.column_stack([_EDGES[1:] - 0.003, _shares(scores)])
    sketch.rects(np.outer(_EDGES[:-1], [1, 0]), tops, color=WORD, opacity=0.7)
    sketch.lines((0, 0), (0, 1.05 * tallest), 1, color=MUTED)
    ticks = {at: signed(at, int(at % 1 > 0)) for at in (-1, -0.5, 0, 0.5, 1)}
    sketch.axis(0, (-1, 1), ticks, "Cosine of each pair of words")
    return sketch


FIGURE = Figure(
    title="The cone of words",
    caption="Each word has its true height along the axis, and its true distance from it.",
    settings=Settings,
    draw=draw,
    prerendered=[{"moved": moved} for moved in (50, 100)],
    needs=[FULL_WORDS],
)
