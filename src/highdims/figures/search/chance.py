"""One query against the passages, and against random points, among which nothing stands out."""

import zlib
from dataclasses import dataclass

import numpy as np

from highdims.base.space import Floats
from highdims.figures.kit.controls import Stops, setting
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import signed
from highdims.figures.kit.palette import ACCENT
from highdims.figures.kit.sketch import RULE, Sketch
from highdims.figures.kit.view import Drawing, Grid, Panel, Readout, View
from highdims.figures.search.asking import FILES, FIND, Asked, asking, completed, query_control
from highdims.figures.search.lettering import WAITING, write_passages, write_remark
from highdims.figures.search.passages import COUNT, HIGHEST, LOWEST
from highdims.maths.random_points import best_of_random, cosines_of_random
from highdims.readers.words import Vocabulary

_STOPS = (COUNT, *(10**power for power in range(3, 10)))
_REAL, _RANDOM, _THICKNESS = 106, 8, 60  # The strips' floors and height, in pixels.


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    points: int = setting(Stops("Random points", COUNT, _STOPS))
    query: str = setting(query_control("how does bread get fluffy"))
    find: str = setting(FIND)


def draw(settings: Settings) -> Drawing:
    asked = yield from asking(settings)
    chance: Floats = np.zeros(COUNT)
    best, scores = 0.0, ["–", "–"]
    if asked.vector is not None and asked.cosines is not None:
        seed, dimensions = zlib.crc32(asked.text.encode()), len(asked.vector)
        chance = cosines_of_random(COUNT, dimensions, seed)
        best = max(chance.max(), best_of_random(settings.points - COUNT, dimensions, seed))
        scores = [signed(asked.cosines.max()), signed(best)]
    names = [f"Best of {COUNT} passages", f"Best of {settings.points:,} random points"]
    said = f"Cosines with {asked.quoted}. {names[0]}: {scores[0]}. {names[1]}: {scores[1]}."
    view = View(
        description=WAITING if asked.cosines is None else said,
        data=Grid("The highest cosines", ["Among", "Cosine"], [*zip(names, scores, strict=True)]),
        charts=[_picture(asked, chance, best, settings.points)],
        readouts=[
            Readout("real-best", "Best passage", scores[0]),
            Readout("random-best", "Best random point", scores[1]),
        ],
    )
    return completed(view, settings, asked)


def _picture(asked: Asked, chance: Floats, best: float, count: int) -> Panel:
    sketch = Sketch((LOWEST, HIGHEST), (0, 220), (340, 260), (2, 6, 38, 4), to_scale=False)
    sketch.lines((0, 0), (0, _REAL + _THICKNESS + 4), 1, color=RULE)
    cosines = np.zeros(COUNT) if asked.cosines is None else asked.cosines
    lift = np.random.default_rng(0).uniform(0, _THICKNESS, COUNT)
    names = {"real": f"{COUNT} passages", "random": f"{count:,} random points"}
    # The points that are not drawn fill the stretch up to the best, and as far the other way.
    corners = (max(LOWEST, -best), _RANDOM), (best, _RANDOM + _THICKNESS)
    sketch.rects(*corners, color=KIND_COLORS["random"], opacity=0.2 * (count > COUNT))
    tops = []
    for kind, floor, values in [("real", _REAL, cosines), ("random", _RANDOM, chance)]:
        points, color = np.column_stack([values.clip(LOWEST), floor + lift]), KIND_COLORS[kind]
        sketch.dots(points, 1.7, color=color, opacity=0.6)
        title = (LOWEST, floor + _THICKNESS + (44 if kind == "real" else 14))
        sketch.texts(title, [names[kind]], "start", bold=True, color=color)
        tops.append(points[values.argmax()])
    if asked.cosines is None:
        write_remark(sketch, (0.375, _REAL + _THICKNESS + 21), WAITING)
    else:
        sketch.dots([tops[0], (best, tops[1][1])], 3.5, color=ACCENT, name="best")
        place = (LOWEST, _REAL + _THICKNESS + 21)
        write_passages(sketch, asked.ranking[:1], [place], [ACCENT], 330)
    ticks = {level: f"{level:g}" for level in (0, 0.25, 0.5, 0.75, 1)}
    sketch.axis(0, (LOWEST, HIGHEST), ticks, "Cosine with the query")
    return sketch.panel(asked.quoted)


FIGURE = Figure(
    title="Passages against chance",
    caption=f"Each row’s best is orange. Random points beyond the first {COUNT} are a gray band.",
    settings=Settings,
    embeds_text=True,
    draw=draw,
    needs=FILES,
)
