"""Search by meaning: every passage by its cosine with the query, and the best few in words."""

from dataclasses import dataclass

import numpy as np

from highdims.figures.kit.controls import Slider, setting
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import signed
from highdims.figures.kit.palette import ACCENT
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.view import Drawing, Grid, Panel, Readout, View
from highdims.figures.search.asking import FILES, FIND, Asked, asking, completed, query_control
from highdims.figures.search.lettering import WAITING, write_passages, write_remark
from highdims.maths.statistics import median
from highdims.readers.passages import passages, queries
from highdims.readers.words import Vocabulary

LISTED, COUNT = 5, 300
LOWEST, HIGHEST = -0.25, 1.0
_AXIS, _STRIP, _TEXT = 27, (33, 62), 88  # pixels from the left


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    query: str = setting(query_control("why do I cry when I chop vegetables"))
    find: str = setting(FIND)
    passage: int = setting(Slider("Read passage", 0, 0, COUNT, folded=True))


def draw(settings: Settings) -> Drawing:
    asked = yield from asking(settings)
    texts, best, cosines = passages().labels, asked.ranking[:LISTED], asked.cosines
    description, rows, scores = WAITING, [], ["–", "–"]
    if cosines is not None:
        rows = [[texts[row], signed(cosines[row])] for row in best]
        scores = [signed(cosines[best[0]]), signed(median(cosines))]
        description = (
            f"Of {len(texts)} passages, the nearest to {asked.quoted} has a cosine of "
            f"{scores[0]}, against a median of {scores[1]}. It is: {texts[best[0]]}"
        )
        if settings.passage:
            row = settings.passage - 1
            description += f" The passage that you chose has {signed(cosines[row])}: {texts[row]}"
    view = View(
        description=description,
        data=Grid("The nearest passages", ["Passage", "Cosine"], rows),
        charts=[_picture(asked, settings.passage - 1)],
        readouts=[
            Readout("best", "Best cosine", scores[0]),
            Readout("median", "Median", scores[1]),
        ],
    )
    return completed(view, settings, asked)


def _picture(asked: Asked, chosen: int) -> Panel:
    sketch = Sketch((0, 340), (LOWEST, HIGHEST), (340, 264), (7, 0, 5, 0), to_scale=False)
    ticks = [(_AXIS, level) for level in (0, 0.5, 1)]
    sketch.lines((_AXIS, LOWEST), (_AXIS, HIGHEST), 1, color=MUTED)
    sketch.lines(ticks, np.subtract(ticks, (3, 0)), 1, color=MUTED)
    sketch.texts(ticks, ["0", "0.5", "1"], "end", (-5, 0), color=MUTED)
    best, cosines = asked.ranking[:LISTED], asked.cosines
    is_best = np.isin(np.arange(COUNT), best)
    # A passage that the reader chose takes the last place, unless it is listed anyway.
    written = best if chosen < 0 or chosen in best or not best else [*best[:-1], chosen]
    heights = np.zeros(COUNT) if cosines is None else cosines.clip(LOWEST, HIGHEST)
    # A passage keeps its place across the strip, so that it only rises and falls.
    points = np.column_stack([np.random.default_rng(0).uniform(*_STRIP, COUNT), heights])
    levels = np.linspace(HIGHEST - 0.08, LOWEST + 0.09, LISTED)[: len(best)]
    leaders = (
        [points[row], (_STRIP[1] + 3, heights[row]), (_TEXT - 9, level), (_TEXT - 4, level)]
        for row, level in zip(written, levels, strict=True)
    )
    tints = [ACCENT if is_best[row] else KIND_COLORS["real"] for row in written]
    sketch.paths(leaders, 0.7, color=tints, opacity=0.7, keys=written)
    sketch.dots(
        points,
        np.where(is_best, 3, 1.6),
        color=[ACCENT if each else KIND_COLORS["real"] for each in is_best],
        opacity=np.where(is_best, 1, 0.55),
        taps=({"passage": 0 if row == chosen else row + 1} for row in range(COUNT)),
    )
    if chosen >= 0:
        sketch.dots(points[chosen], 5, hollow=True, color=INK, name="chosen")
    places = [(_TEXT, level) for level in levels]
    inks = [INK if at and tint == ACCENT else tint for at, tint in enumerate(tints)]
    write_passages(sketch, written, places, inks, 340 - _TEXT)
    if cosines is None:
        write_remark(sketch, (205, 0.5), WAITING)
    return sketch.panel(asked.quoted)


FIGURE = Figure(
    title="Search by meaning",
    caption="Each dot is a passage, as high as its cosine with the query. Tap one to read it.",
    settings=Settings,
    embeds_text=True,
    draw=draw,
    prerendered=lambda _: [{"query": text} for text in queries().labels[:6]],
    needs=FILES,
)
