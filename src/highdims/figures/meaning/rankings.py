"""Four words ranked against a query in three ways, which part as arrows and origin are dragged."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.space import Floats, Integers
from highdims.figures.kit.controls import Action, Slider, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import listed, signed
from highdims.figures.kit.palette import ACCENT, COLORS
from highdims.figures.kit.sketch import INK, MUTED, RULE, Sketch, dragged
from highdims.figures.kit.sketch_names import name_dots
from highdims.figures.kit.view import Button, Grid, Readout, View
from highdims.figures.meaning.drawing import ORIGIN, direction, snapped
from highdims.numerics.directions import at_length_one

QUERY = "tea"
ANGLES = {"coffee": 98, "milk": 38, "soup": 128, "brick": 170}
WORD_COLORS = dict(zip(ANGLES, (COLORS[0], COLORS[1], COLORS[2], COLORS[4]), strict=True))
MEASURES = {"dot": "Dot product", "cosine": "Cosine", "distance": "Distance"}

_LISTS = 80  # their height in pixels
QUERY_AT = direction(75)
_WAYS = direction(list(ANGLES.values()))
_LENGTHS = {word: Slider(f"Length of {word}", 1, 0.3, 1.8, 0.05, folded=True) for word in ANGLES}
_ACROSS = Slider("Origin across", 0, -2, 2, 0.05, folded=True)
_UP = Slider("Origin up", 0, -0.2, 1.8, 0.05, folded=True)


@dataclass(frozen=True)
class Settings:
    coffee: float = setting(_LENGTHS["coffee"])
    milk: float = setting(_LENGTHS["milk"])
    soup: float = setting(_LENGTHS["soup"])
    brick: float = setting(_LENGTHS["brick"])
    across: float = setting(_ACROSS)
    up: float = setting(_UP)
    drag: str = setting(Action("Where a word or the origin is dragged: origin:x,y"))


def draw(settings: Settings) -> View:
    settings = replace(settings, **_moved(settings.drag))
    points = _WAYS * [[getattr(settings, word)] for word in ANGLES]
    origin = np.array([settings.across, settings.up])
    arrows, query = points - origin, QUERY_AT - origin
    scores = np.array(
        [
            arrows @ query,
            at_length_one(arrows) @ at_length_one(query),
            np.linalg.norm(arrows - query, axis=1),
        ]
    )
    orders = (scores * [[-1], [-1], [1]]).round(9).argsort(axis=1, kind="stable")
    lists = dict(zip(MEASURES, np.array(list(ANGLES))[orders].tolist(), strict=True))
    home = dict.fromkeys(ANGLES, 1) | {"across": 0, "up": 0}
    return View(
        description=" ".join(
            f"By {MEASURES[name].lower()}, the most like {QUERY} are {listed(words)}."
            for name, words in lists.items()
        ),
        data=Grid(
            f"Each word against {QUERY}",
            ["Word", *MEASURES.values()],
            [[word, *map(signed, row)] for word, row in zip(ANGLES, scores.T, strict=True)],
        ),
        charts=[_picture(points, origin, scores, orders).panel("Drag a word, or the origin")],
        readouts=[
            Readout(f"{name}-first", f"First by {MEASURES[name].lower()}", words[0])
            for name, words in lists.items()
        ],
        buttons=[Button("Start again", home)],
        settings=settings,
    )


def _moved(text: str) -> dict[str, Any]:
    """A word slides along its own rail, and the origin goes anywhere."""
    handle, place = dragged(text)
    if handle in ANGLES:
        return {handle: snapped(_LENGTHS[handle], float(place @ direction(ANGLES[handle])))}
    if handle == "origin":
        return {"across": snapped(_ACROSS, place[0]), "up": snapped(_UP, place[1])}
    return {}


def _picture(points: Floats, origin: Floats, scores: Floats, orders: Integers) -> Sketch:
    """The lists stand on top, where a dragging finger does not cover them."""
    sketch = Sketch((-2.15, 2.15), (-0.35, 1.9), (340, 265), margin=(_LISTS, 0, 0, 0))
    _add_lists(sketch, scores, orders)
    colors, tips = [*WORD_COLORS.values(), INK], np.vstack([points, QUERY_AT])
    sketch.paths([direction(np.arange(0, 181, 5))], 1, color=RULE)
    sketch.lines(ORIGIN, 1.8 * _WAYS, 1, dash=True, color=RULE)
    sketch.lines(origin, tips, 1.8, arrow=True, color=colors)
    sketch.handles(points, "drag", keys=ANGLES, color=colors)
    sketch.dots(origin, 2.5, color=ACCENT)
    sketch.handles(origin, "drag", keys=["origin"], color=ACCENT)
    # Names keep off the arrows as they do off dots.
    shafts = np.linspace(origin, tips, 12)[2:-2].reshape(-1, 2)
    radii = [8] * len(points) + [3, 8] + [0] * len(shafts)
    names, marks = [*ANGLES, QUERY, "origin"], np.vstack([tips, origin, shafts])
    name_dots(sketch, marks, names, radii, [*colors, ACCENT], top=_LISTS)
    return sketch


def _add_lists(sketch: Sketch, scores: Floats, orders: Integers) -> None:
    """Three side by side. A line joins each word to itself, so disagreement is a crossing."""
    lefts, width, colors = (4, 128, 252), 84, list(WORD_COLORS.values())
    downs = 25 + 15 * orders.argsort(axis=1)

    def at(across: float, down: ArrayLike) -> Floats:
        return sketch.units(np.column_stack(np.broadcast_arrays(across, down)))

    for column, (left, title) in enumerate(zip(lefts, MEASURES.values(), strict=True)):
        values = [signed(each) for each in scores[column]]
        sketch.texts(at(left, 9), [title], "start", bold=True)
        sketch.texts(at(left, downs[column]), list(ANGLES), "start", color=colors)
        sketch.texts(at(left + width, downs[column]), values, "end", color=MUTED)
        if column:
            starts = at(lefts[column - 1] + width + 5, downs[column - 1])
            sketch.lines(starts, at(left - 5, downs[column]), 1.5, color=colors)


FIGURE = Figure(
    title="Three rankings",
    caption=f"Made-up words, ranked by how like {QUERY} they are. Lines cross where rankings part.",
    settings=Settings,
    draw=draw,
)
