"""Recall against bytes, for every way of storing the words."""

from dataclasses import dataclass

import numpy as np

from highdims.figures.kit.controls import Stops, Switch, setting, word_setting
from highdims.figures.kit.figure import FULL_WORDS, Figure
from highdims.figures.kit.numbers import counted
from highdims.figures.kit.palette import SHAPES
from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.view import Changes, Drawing, Grid, Panel, Readout, View
from highdims.figures.search.collection import collection
from highdims.figures.search.plots import recall_axis, write_key
from highdims.figures.search.trials import (
    METHOD_COLORS,
    SHORT_NAMES,
    SHORTLIST,
    share,
    stops,
    trial,
)
from highdims.maths.compression import METHODS, Trial, bytes_of
from highdims.readers.words import Vocabulary


def _budget(vocabulary: Vocabulary) -> Stops:
    dimensions = max(vocabulary.notes)
    floats = [4 * numbers for numbers in stops("cut", dimensions)]
    offered = sorted({*floats, *(bytes_of(method, dimensions) for method in ("byte", "bit"))})
    return Stops("Bytes a word", offered[-1], offered)


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    budget: int = word_setting(_budget)
    rescored: bool = setting(Switch(f"Rescore the best {SHORTLIST}", False))


def draw(settings: Settings) -> Drawing:
    words, recalls = collection(settings.vocabulary, "real"), {}
    for method in METHOD_COLORS:
        for numbers in stops(method, words.dimensions):
            tried = yield from trial(words, method, numbers)
            recalls[tried] = tried.rescored if settings.rescored else tried.recall
    affordable = [tried for tried in recalls if tried.bytes <= settings.budget]
    best = max(affordable, key=lambda tried: (recalls[tried], -tried.bytes))
    rows = [[METHODS[t.method], f"{t.bytes:,}", share(recall)] for t, recall in recalls.items()]
    sample = f"over {len(best.found):,} words"
    return View(
        description=(
            f"Within {counted(settings.budget, 'byte')} a word, the best is {METHODS[best.method]} "
            f"in {counted(best.bytes, 'byte')}, with a recall of {share(recalls[best])} {sample}."
        ),
        data=Grid(f"Recall at {words.k}, {sample}", ["Method", "Bytes", "Recall"], rows),
        charts=[_picture(recalls, best, settings.budget, 4 * words.dimensions)],
        readouts=[
            Readout("best", "Best that fits", METHODS[best.method]),
            Readout("recall", "Its recall", share(recalls[best]), sample),
        ],
    )


def _picture(recalls: dict[Trial, float], best: Trial, budget: int, full: int) -> Panel:
    span = (np.log2(min(tried.bytes for tried in recalls)) - 0.3, np.log2(full))
    sketch = Sketch(span, (0, 1), (340, 264), (28, 18, 38, 38), to_scale=False)
    recall_axis(sketch, span)
    sketch.lines((np.log2(budget), 0), (np.log2(budget), 1), 1, dash=True, color=MUTED)
    for (method, color), shape in zip(METHOD_COLORS.items(), SHAPES, strict=False):
        own = [tried for tried in recalls if tried.method == method]
        places = [(np.log2(tried.bytes), recalls[tried]) for tried in own]
        sketch.paths([places], 1.5, color=color)
        sketch.dots(
            places,
            3 if len(own) > 1 else 4.5,
            shape,
            color=color,
            taps=[{"budget": tried.bytes} for tried in own],
            hover=[f"{METHODS[method]}, {t.bytes:,} bytes: {share(recalls[t])}" for t in own],
        )
    sketch.dots((np.log2(best.bytes), recalls[best]), 8, hollow=True, color=MUTED)
    write_key(sketch, {SHORT_NAMES[method]: color for method, color in METHOD_COLORS.items()})
    powers = [power for power in range(0, full.bit_length(), 2) if span[0] < power < span[1] - 1]
    ticks = {float(power): f"{2**power:,}" for power in powers} | {span[1]: f"{full:,}"}
    sketch.axis(0, span, ticks, "Bytes a word (log scale)")
    return sketch.panel(f"Recall at {best.k}")


def _states(vocabulary: Vocabulary) -> list[Changes]:
    return [*({"budget": stop} for stop in _budget(vocabulary).stops), {"rescored": "on"}]


FIGURE = Figure(
    title="Recall against bytes",
    caption="Higher and farther left is better. A ring marks the best that fits the dashed limit.",
    settings=Settings,
    draw=draw,
    prerendered=_states,
    needs=[FULL_WORDS],
    by_coordinate=True,
)
