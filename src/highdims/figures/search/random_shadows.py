"""What a random projection does to every distance, whatever the dimension that it starts from."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from highdims.base.space import Floats
from highdims.figures.kit.controls import Choice, Stops, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import percent, spread
from highdims.figures.kit.palette import ACCENT
from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.view import Grid, Panel, Readout, View
from highdims.figures.search.trials import METHOD_COLORS
from highdims.maths.compression import random_projection
from highdims.numerics.products import dots
from highdims.readers.passages import PASSAGE_FILES, passages

WIDE = 10_000
_STOPS = (4, 8, 16, 32, 64, 128, 256)
_EDGES = np.linspace(0, 2, 101)


@dataclass(frozen=True)
class Settings:
    numbers: int = setting(Stops("Numbers", 16, _STOPS))
    points: str = setting(
        Choice("Points", "passages", {"passages": "Passages", "wide": f"{WIDE:,} dimensions"})
    )


def draw(settings: Settings) -> View:
    true, shadows, dimensions = _projected(settings.points)
    numbers = settings.numbers
    # The first shadows of a larger projection are a smaller one, but for their scale.
    ratios = _distances(shadows[:, :numbers]) * (_STOPS[-1] / numbers) ** 0.5 / true
    typical, worst = float(np.sqrt(((ratios - 1) ** 2).mean())), float(abs(ratios - 1).max())
    readouts = [
        Readout("typical", "Typical error", spread(typical)),
        Readout("theory", "By theory", spread((2 * numbers) ** -0.5)),
        Readout("worst", "Worst pair", percent(worst, 0)),
    ]
    title = f"{len(true):,} distances, from {dimensions:,} numbers to {numbers}"
    return View(
        description=f"{title}. They change by {spread(typical)}, and at worst {readouts[2].value}.",
        data=Grid(title, ["Measure", "Value"], [[each.label, each.value] for each in readouts]),
        charts=[_histogram(ratios, typical, title)],
        readouts=readouts,
    )


@cache
def _projected(which: str) -> tuple[Floats, Floats, int]:
    points = passages().vectors
    if which == "wide":
        points = np.random.default_rng(1).standard_normal((len(points), WIDE), np.float32)
    dimensions = points.shape[1]
    return _distances(points), random_projection(dimensions, _STOPS[-1])(points), dimensions


def _distances(points: Floats) -> Floats:
    """Each pair's, once."""
    products = dots(points, points)
    squares = products.diagonal() + products.diagonal()[:, None] - 2 * products
    pairs: Floats = np.sqrt(squares[np.triu_indices(len(points), 1)].clip(0), dtype=np.float64)
    return pairs


def _histogram(ratios: Floats, typical: float, title: str) -> Panel:
    counts = np.histogram(ratios.clip(0, 2), _EDGES)[0]
    sketch = Sketch((0, 2), (0, 1), (340, 230), (26, 18, 40, 10), to_scale=False)
    heights = np.pad(counts.repeat(2), 1) / counts.max()
    outline = np.column_stack([_EDGES.repeat(2), heights])
    sketch.paths([outline], 1, fill=0.35, color=METHOD_COLORS["random"])
    sketch.lines((1, 0), (1, 1.04), 1, dash=True, color=MUTED)
    sketch.texts((1, 1.04), ["unchanged"], offset=(0, -9), color=MUTED)
    sketch.lines((1 - typical, 0.6), (1 + typical, 0.6), 2.5, color=ACCENT)
    ticks = {0: "0", 0.5: "half", 1: "same", 1.5: "1.5×", 2: "2×+"}
    sketch.axis(0, (0, 2), ticks, "Distance after ÷ distance before")
    return sketch.panel(title)


FIGURE = Figure(
    title="Distances in a random shadow",
    caption="A histogram of all pairs. The bar spans the typical error either way.",
    settings=Settings,
    draw=draw,
    prerendered=[{"numbers": stop} for stop in _STOPS],
    needs=PASSAGE_FILES,
)
