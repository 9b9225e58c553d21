"""A word as its strip of numbers, beside a similar word and a different one."""

from dataclasses import dataclass, replace

import numpy as np

from highdims.base.space import Floats, Space
from highdims.figures.kit import word_controls
from highdims.figures.kit.controls import Choice, Switch, setting, word_setting
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.view import Grid, Readout, View
from highdims.figures.kit.word_map import looks, shown_word, too_few
from highdims.readers.words import Vocabulary

MOST_NUMBERS = 128  # With more, a bar on a phone would be under three pixels wide.
_WRITTEN_OUT = 3
_HEIGHT = 0.36  # of the tallest bar, in rows


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    word: str = word_setting(word_controls.word)
    sort: bool = setting(Switch("Sort by the top word’s numbers", False))
    other: str = setting(Choice("Third word", "", folded=True))
    groups: tuple[str, ...] = word_setting(word_controls.groups, folded=True)


def draw(settings: Settings) -> View:
    vocabulary = settings.vocabulary
    words = vocabulary.shown(settings.groups)
    if refusal := too_few(vocabulary, words):
        return refusal
    notes: list[str] = []
    word = shown_word(vocabulary, settings.word, words, notes)
    other = vocabulary.spelled(settings.other)
    settings = replace(settings, word=word, other=other if other in words.labels else "")
    rows = compared(words, word, settings.other)
    names, vectors = [words.labels[row] for row in rows], words.vectors[rows].astype(np.float64)
    _, near, far = (_written(each) for each in np.linalg.norm(vectors - vectors[0], axis=1))
    count, drawn = vectors.shape[1], vectors[:, :MOST_NUMBERS]
    some = f"The first {MOST_NUMBERS} of " if count > MOST_NUMBERS else ""
    colors = [looks(vocabulary)[words.metadata["group"][row]][0] for row in rows]
    options = {each: each for each in sorted(words.labels)}
    return View(
        description=(
            f"The {count} numbers of {names[0]}, {names[1]} and {names[2]}, as bars. "
            f"From {word} it is {near} to {names[1]} and {far} to {names[2]}."
        ),
        data=Grid(
            "The numbers that are drawn",
            ["Dimension", *names],
            [[str(place), *map(_written, column)] for place, column in enumerate(drawn.T, 1)],
        ),
        charts=[
            _strips(drawn, names, colors, settings.sort).panel(f"{some}{count:,} numbers a word")
        ],
        readouts=[
            Readout("to-similar", f"Distance to {names[1]}", near),
            Readout("to-different", f"Distance to {names[2]}", far),
        ],
        notes=notes,
        options={"word": options, "other": {"": "the farthest"} | options},
        settings=settings,
    )


def compared(words: Space, word: str, other: str = "") -> list[int]:
    """The rows of `word`, of the nearest to it, and of `other` or else the farthest."""
    row = words.labels.index(word)
    distances = np.linalg.norm(words.vectors.astype(np.float64) - words.vectors[row], axis=1)
    order = [each for each in distances.argsort(kind="stable").tolist() if each != row]
    return [row, order[0], words.labels.index(other) if other else order[-1]]


def _written(number: float) -> str:
    return format(number, "z.2f" if 0.001 < abs(number) < 1000 else "z.2g").replace("-", "−")


def _strips(vectors: Floats, names: list[str], colors: list[str], sort: bool) -> Sketch:
    count = vectors.shape[1]
    order = (-vectors[0]).argsort(kind="stable") if sort else np.arange(count)
    lefts, heights = order.argsort(), vectors * (_HEIGHT / (np.abs(vectors).max() or 1))
    sketch = Sketch((0, count), (-2.4, 0.6), (340, 270), margin=(0, 2, 0, 2), to_scale=False)
    for row, (name, color) in enumerate(zip(names, colors, strict=True)):
        sketch.lines((0, -row), (count, -row), 0.5, color=MUTED)
        feet = np.column_stack([lefts + 0.1, np.full(count, -row)])
        sketch.rects(feet, feet + np.column_stack([np.full(count, 0.8), heights[row]]), color=color)
        first = ", ".join(map(_written, vectors[row, order[:_WRITTEN_OUT]]))
        more = ", …" * (count > _WRITTEN_OUT)
        sketch.texts((0, 0.48 - row), [name[:24]], "start", size=14, bold=True)
        sketch.texts((count, 0.48 - row), [first + more], "end", color=MUTED)
    return sketch


FIGURE = Figure(
    title="A word is a list of numbers",
    caption="Each bar is one number: up if it is positive, down if it is negative.",
    settings=Settings,
    draw=draw,
    prerendered=[{"sort": "on"}],
    needs=[WORDS],
    by_coordinate=True,
)
