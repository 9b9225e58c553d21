"""Recall against cost for many walks, on real words and on shuffled ones."""

from dataclasses import dataclass

import numpy as np

from highdims.base.space import Floats
from highdims.base.work import Work, in_parts, remembered
from highdims.figures.kit.controls import Stops, setting
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.figure import FULL_WORDS, Figure
from highdims.figures.kit.palette import SHAPES
from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.view import Drawing, Grid, Panel, Readout, View
from highdims.figures.search.collection import Collection, collection, graph
from highdims.figures.search.plots import recall_axis, write_key
from highdims.figures.search.trials import share
from highdims.figures.search.walks import KINDS, linking, walk_to
from highdims.maths.walk import costs
from highdims.numerics.checks import sample_of
from highdims.numerics.products import dots
from highdims.readers.words import Vocabulary

WALKS, MOST = 100, 40
NAMES = KINDS | {"random": "Blind"}
_STOPS = (1, 2, 3, 5, 7, 10, 15, 20, 30, MOST)
_PERCENTS = np.linspace(0, MOST, 81)


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    cost: int = setting(Stops("Percent measured", 5, _STOPS))


def draw(settings: Settings) -> Drawing:
    needed = {}
    for kind in KINDS:
        needed[kind] = yield from percents_needed(collection(settings.vocabulary, kind))
    walks, k = needed["real"].shape

    def recalls(percents: Floats) -> dict[str, Floats]:
        found = {
            kind: (each.ravel() <= percents[:, None]).mean(axis=1) for kind, each in needed.items()
        }
        return found | {"random": percents / 100}

    now = {kind: float(each[0]) for kind, each in recalls(np.array([settings.cost])).items()}
    columns = recalls(np.array(_STOPS)).values()
    rows = [[f"{stop}%", *map(share, row)] for stop, *row in zip(_STOPS, *columns, strict=True)]
    return View(
        description=(
            f"A walk that measures {settings.cost}% of the points finds {share(now['real'])} of "
            f"the true neighbors among real words, and {share(now['shuffled'])} among shuffled."
        ),
        data=Grid(f"Recall at {k}, over {walks} walks", ["Measured", *NAMES.values()], rows),
        charts=[_picture(recalls(_PERCENTS), now, settings.cost, f"Recall at {k}")],
        readouts=[Readout(kind, KINDS[kind], share(now[kind]), f"{walks} walks") for kind in KINDS],
    )


@remembered(2)
def percents_needed(words: Collection) -> Work[Floats]:
    """(walks, k): how much of the other points a walk measures to meet 1, 2, … true neighbors."""
    leads, true = (yield from linking(words)), (yield from graph(words)).indices
    rows, others = sample_of(np.arange(len(leads)), WALKS, 0), len(leads) - 1
    table = -dots(words.points[rows], words.points)

    def needed(part: slice) -> list[Floats]:
        return [
            costs(walk_to(leads, distances, [row], row), true[row].tolist(), others * MOST // 100)
            for row, distances in zip(rows[part].tolist(), table[part], strict=True)
        ]

    parts = yield from in_parts("Walking", len(rows), 5, needed)
    return np.vstack(parts) * 100 / others


def _picture(curves: dict[str, Floats], now: dict[str, float], cost: int, title: str) -> Panel:
    sketch = Sketch((0, MOST), (0, 1), (340, 264), (28, 16, 38, 38), to_scale=False)
    recall_axis(sketch, (0, MOST))
    sketch.lines((cost, 0), (cost, 1), 1, dash=True, color=MUTED)
    colors = [KIND_COLORS[kind] for kind in curves]
    sketch.paths([np.column_stack([_PERCENTS, curve]) for curve in curves.values()], color=colors)
    sketch.dots([(cost, recall) for recall in now.values()], 4, SHAPES[: len(now)], color=colors)
    write_key(sketch, dict(zip(NAMES.values(), colors, strict=True)))
    ticks = {float(percent): f"{percent}%" for percent in range(0, MOST + 1, 10)}
    sketch.axis(0, (0, MOST), ticks, "Cost: the share of points measured")
    return sketch.panel(title)


FIGURE = Figure(
    title="Recall against cost",
    caption="Each curve is the mean of many walks. A blind search measures points drawn by lot.",
    settings=Settings,
    draw=draw,
    prerendered=[{"cost": stop} for stop in _STOPS],
    needs=[FULL_WORDS],
    by_coordinate=True,
)
