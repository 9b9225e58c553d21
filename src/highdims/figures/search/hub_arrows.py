"""Random points, each with an arrow to its nearest. In many dimensions a few get most arrows."""

from dataclasses import dataclass

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.figures.kit.controls import Stops, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import counted, ordinal
from highdims.figures.kit.palette import ACCENT, COLORS, NEUTRAL
from highdims.figures.kit.seeds import SEED, next_seed
from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.view import Button, Grid, Panel, Readout, View
from highdims.maths.hubs import Hubs, hubs
from highdims.maths.neighbors import Index

POINTS = 100
_STOPS = (2, 3, 5, 10, 30, 100, 300, 1000)


@dataclass(frozen=True)
class Settings:
    dimensions: int = setting(Stops("Dimensions", 2, _STOPS))
    seed: int = setting(SEED)


def scattered(dimensions: int, seed: int) -> Floats:
    """Gaussian points. More dimensions leave the earlier coordinates as they were."""
    return np.random.default_rng(seed).standard_normal((dimensions, POINTS)).T.copy()


def draw(settings: Settings) -> View:
    points = scattered(settings.dimensions, settings.seed)
    table = Index(points, "euclidean").table(1)
    found = hubs(table)
    top, unlisted = int(found.ranked[0]), len(found.unlisted)
    inward = np.linalg.norm(points, axis=1).argsort().argsort()
    most, central = int(found.counts[top]), ordinal(int(inward[top]) + 1)
    tally = np.bincount(found.counts)
    rows = [[str(arrows), str(tally[arrows])] for arrows in np.flatnonzero(tally)]
    return View(
        description=(
            f"Among {POINTS} random points in {settings.dimensions:,} dimensions, one is the "
            f"nearest of {counted(most, 'other')}, and {unlisted} are the nearest of none. "
            f"By nearness to the center, that one is {central}."
        ),
        data=Grid("How the arrows are shared out", ["Arrows", "Points"], rows),
        charts=[_arrows(points[:, :2], table[:, 0], found), _by_center(inward, found)],
        readouts=[
            Readout("most", "Most arrows", str(most)),
            Readout("none", "Points with none", str(unlisted)),
            Readout("central", "Top hub, from the center", central),
        ],
        buttons=[Button("New points", {"seed": next_seed(settings.seed)})],
    )


def _colors(found: Hubs) -> list[str]:
    colors = [COLORS[0] if count else NEUTRAL for count in found.counts]
    colors[found.ranked[0]] = ACCENT
    return colors


def _arrows(places: Floats, nearest: Integers, found: Hubs) -> Panel:
    spans = zip(places.min(axis=0).tolist(), places.max(axis=0).tolist(), strict=True)
    sketch = Sketch(next(spans), next(spans), (250, 250), (8, 8, 8, 8))
    radii, colors = 1.5 * np.sqrt(found.counts + 1.0), _colors(found)
    ways = places[nearest] - places
    lengths = np.hypot(*ways.T) * sketch.scale[0]
    heads = places + ways * np.clip(1 - (radii[nearest] + 1) / lengths, 0, 1)[:, None]
    to_top = nearest == found.ranked[0]
    tints = [ACCENT if each else MUTED for each in to_top]
    sketch.lines(places, heads, 0.7, arrow=True, color=tints, opacity=np.where(to_top, 0.9, 0.4))
    sketch.dots(places, radii, color=colors)
    return sketch.panel("Arrows to the nearest")


def _by_center(inward: Integers, found: Hubs) -> Panel:
    longest = max(10, int(found.counts.max()))
    sketch = Sketch((0, longest), (POINTS, -1), (90, 250), (18, 4, 18, 6), to_scale=False)
    feet = np.column_stack([np.zeros(POINTS), inward])
    sketch.lines(feet, np.column_stack([found.counts, inward]), 1.5, color=_colors(found))
    ends = [(0, -1), (0, POINTS)]
    sketch.texts(ends, ["most central", "outermost"], "start", [(-2, -9), (-2, 9)], color=MUTED)
    return sketch.panel("Arrows in", "center")


FIGURE = Figure(
    title="Whose neighbor are you?",
    caption="Dots stand at their first two coordinates. Arrows lead to the nearest in all of them.",
    settings=Settings,
    draw=draw,
    prerendered=[{"dimensions": stop} for stop in _STOPS],
)
