"""What two unrelated words score in cosine similarity, and how centering moves that."""

from dataclasses import dataclass

import numpy as np

from highdims.base.space import Floats
from highdims.figures.distance.word_samples import (
    SAMPLE,
    centering_remarks,
    sample,
)
from highdims.figures.kit import numbers, word_controls
from highdims.figures.kit.controls import Switch, setting, word_setting
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.palette import ACCENT, COLORS
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.view import Changes, Grid, Readout, View
from highdims.maths.distance_tables import pairs
from highdims.numerics.directions import at_length_one
from highdims.numerics.products import dots
from highdims.readers.words import Vocabulary

SEEMS_RELATED = 0.2

_BINS_PER_UNIT = 50
_EXAMPLES = 3
_ROW, _BARS = 17, 110  # Heights in pixels.


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    dimensions: str = word_setting(word_controls.dimensions)
    centered: bool = setting(Switch("Subtract the mean vector", False))


def draw(settings: Settings) -> View:
    vocabulary = settings.vocabulary
    vectors, rows = vocabulary.space(settings.dimensions).vectors, sample(vocabulary, SAMPLE)
    center = vectors.mean(axis=0, dtype=np.float64) * settings.centered
    directions = at_length_one(vectors[rows] - center)
    table = dots(directions, directions).clip(-1, 1)
    cosines = pairs(table)
    drawn = np.random.default_rng(0).permutation(len(rows))[: 2 * min(_EXAMPLES, len(rows) // 2)]
    examples = [
        (
            " · ".join(numbers.shortened(vocabulary.labels[row], 12) for row in rows[[a, b]]),
            table[a, b],
        )
        for a, b in drawn.reshape(-1, 2)
    ]
    mean = numbers.signed(float(cosines.mean()))
    high = numbers.percent(float(np.mean(cosines >= SEEMS_RELATED)), 0)
    return View(
        description=(
            f"Among {len(rows)} words drawn by lot, in {settings.dimensions} dimensions, the mean "
            f"cosine is {mean}, and {high} of the pairs score {SEEMS_RELATED} or more."
        ),
        data=Grid(
            "Some pairs", ["Words", "Cosine"], [[name, numbers.signed(c)] for name, c in examples]
        ),
        charts=[_sketch(cosines, examples).panel(f"Every pair among {len(rows)} words")],
        readouts=[
            Readout("mean", "Mean cosine", mean),
            Readout("high", f"Pairs at {SEEMS_RELATED} or more", high),
        ],
        sentences=centering_remarks(vocabulary, settings.dimensions),
    )


def _sketch(cosines: Floats, examples: list[tuple[str, float]]) -> Sketch:
    start = -0.5 if cosines.min() >= -0.5 else -1
    top = _BARS + _ROW * _EXAMPLES
    sketch = Sketch((start, 1), (0, top), (340, top + 48), (10, 12, 38, 14), to_scale=False)
    edges = np.arange(start * _BINS_PER_UNIT, _BINS_PER_UNIT + 1) / _BINS_PER_UNIT
    counts = np.histogram(cosines, edges)[0]
    sketch.rects(
        np.outer(edges[:-1], [1, 0]),
        np.column_stack([edges[1:] - 0.002, _BARS * counts / counts.max()]),
        color=[ACCENT if edge >= SEEMS_RELATED else COLORS[0] for edge in edges[:-1]],
        opacity=0.7,
    )
    # The highest score stands lowest, so that no stem crosses a name on its right.
    names, scores = zip(*sorted(examples, key=lambda example: -example[1]), strict=True)
    heads = np.column_stack([scores, _BARS + _ROW * np.arange(1, len(names) + 1)])
    sketch.lines(heads, heads * [1, 0], 0.7, color=MUTED, keys=names)
    sketch.dots(heads, 2, color=INK, keys=names)
    side = -1 if max(scores) > (start + 1) / 2 + 0.1 else 1
    sketch.texts(heads, names, "start" if side > 0 else "end", (8 * side, 0), keys=names)
    ticks = {
        at: f"{at:g}".replace("-", "−")
        for at in (-1, -0.5, 0, SEEMS_RELATED, 0.5, 1)
        if at >= start
    }
    sketch.axis(0, (start, 1), ticks, "Cosine similarity")
    return sketch


def _states(vocabulary: Vocabulary) -> list[Changes]:
    return [{"dimensions": d, "centered": on} for d in vocabulary.notes for on in ("on", "off")]


FIGURE = Figure(
    title="What unrelated words score",
    caption="Every pair among some words drawn by lot, with three of the pairs named.",
    settings=Settings,
    draw=draw,
    prerendered=_states,
    needs=[WORDS],
)
