"""A walk on the neighbor graph of points in a plane, where every link can be seen."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np

from highdims.base.space import Floats
from highdims.figures.kit.controls import Action, Slider, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import counted, ordinal
from highdims.figures.kit.palette import ACCENT, COLORS, NEUTRAL
from highdims.figures.kit.sketch import INK, Sketch
from highdims.figures.kit.view import Button, Grid, Panel, Readout, View
from highdims.maths.neighbors import Index
from highdims.maths.walk import Links, Step, links, measured, walk

POINTS, LINKS, STEPS = 120, 4, 30
_WIDTH, _HEIGHT = 130, 100
_SEED = 9  # Its opening walk meets a dead end.


@dataclass(frozen=True)
class Settings:
    steps: int = setting(Slider("Steps", 0, 0, STEPS))
    x: int = setting(Slider("Query, across", 112, 0, _WIDTH, folded=True))
    y: int = setting(Slider("Query, up", 78, 0, _HEIGHT, folded=True))
    aim: str = setting(Action("Move the query"))


@cache
def network() -> tuple[Floats, Links]:
    """The walk starts from the first point, which is at the lower left."""
    points = np.random.default_rng(_SEED).random((POINTS, 2)) * (_WIDTH, _HEIGHT)
    points = points[points.sum(axis=1).argsort()]
    return points, links(Index(points, "euclidean").table(LINKS))


def walked(settings: Settings) -> tuple[list[Step], list[int]]:
    """The start and each step after it, and each point's true rank."""
    points, leads = network()
    distances = np.hypot(*(points - (settings.x, settings.y)).T)
    steps = islice(walk(leads, distances.tolist().__getitem__, 0), settings.steps + 1)
    return list(steps), (distances.argsort().argsort() + 1).tolist()


def draw(settings: Settings) -> View:
    settings = _aimed(settings)
    steps, ranks = walked(settings)
    seen, here = list(measured(steps)), ordinal(ranks[steps[-1].point])
    rows = [
        [str(number), ordinal(ranks[step.point]), str(len(step.measured))]
        for number, step in enumerate(steps)
    ]
    return View(
        description=(
            f"After {counted(settings.steps, 'step')} the walk stands on the point that is {here} "
            f"nearest to the query. It has measured {len(seen)} of the {POINTS} points."
        ),
        data=Grid("The walk", ["Step", "True rank", "Newly measured"], rows),
        charts=[_picture(settings, steps, seen, ranks.index(1))],
        readouts=[
            Readout("measured", "Measured", f"{len(seen)} of {POINTS}"),
            Readout("rank", "Stands on the", f"{here} nearest".removeprefix("1st ")),
        ],
        buttons=[
            Button("Step", {"steps": min(STEPS, settings.steps + 1)}, disabled=len(steps) > STEPS)
        ],
        settings=settings,
    )


def _aimed(settings: Settings) -> Settings:
    with suppress(ValueError, OverflowError):
        x, y = (round(float(text)) for text in settings.aim.split(","))
        return replace(settings, x=min(max(x, 0), _WIDTH), y=min(max(y, 0), _HEIGHT))
    return settings


def _picture(settings: Settings, steps: list[Step], seen: list[int], nearest: int) -> Panel:
    points, leads = network()
    sketch = Sketch((0, _WIDTH), (0, _HEIGHT), (340, 264), (7, 7, 7, 7))
    pairs = [[one, other] for one, others in enumerate(leads) for other in others if one < other]
    sketch.paths(points[pairs], 0.6, color=NEUTRAL, opacity=0.45)
    visited, here = [step.point for step in steps], steps[-1].point
    came_from = {other: step.point for step in steps for other in step.measured}
    sources = points[[came_from[point] for point in visited[1:]]]
    sketch.lines(points[here], points[steps[-1].measured], 1.5, color=COLORS[0], name="looking")
    sketch.lines(sources, points[visited[1:]], 2, color=ACCENT, keys=visited[1:], name="path")
    colors = dict.fromkeys(seen, COLORS[0]) | dict.fromkeys(visited, ACCENT)
    radii = [3 if point in colors else 1.8 for point in range(POINTS)]
    sketch.dots(points, radii, color=[colors.get(point, NEUTRAL) for point in range(POINTS)])
    sketch.dots(points[here], 5.5, color=ACCENT)
    sketch.dots(points[nearest], 7.5, hollow=True, color=INK)
    sketch.dots((settings.x, settings.y), 5, "cross", color=INK)
    return sketch.panel("", aim="aim")


FIGURE = Figure(
    title="A walk to the nearest point",
    caption="The cross is the query: tap to move it. The ring is its nearest, unknown to the walk.",
    settings=Settings,
    draw=draw,
    prerendered=[{"steps": steps} for steps in range(1, 18)],
)
