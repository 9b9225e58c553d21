"""Jobs along four axes from male to female, with everyday things as a control."""

from dataclasses import dataclass

import numpy as np

from highdims.base.space import Floats
from highdims.figures.kit import palette, word_controls
from highdims.figures.kit.controls import Choice, setting, word_setting
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.numbers import signed
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.view import Button, Grid, Picks, Readout, View
from highdims.figures.meaning.drawing import ladder
from highdims.figures.meaning.words import among, directions, has, lacking
from highdims.maths.meaning import along
from highdims.readers.words import Vocabulary

AXES = {"he": "she", "man": "woman", "boy": "girl", "father": "mother"}
LOOKS = dict(zip(AXES, palette.styles(len(AXES)), strict=True))
LISTS = {
    "jobs": (
        "carpenter chef dancer doctor engineer farmer lawyer librarian mechanic nurse pilot "
        "plumber scientist secretary soldier teacher"
    ),
    "things": (
        "bottle bridge bucket candle carpet chair clock door envelope ladder lamp pencil "
        "spoon stone towel window"
    ),
}
BAND = 2  # standard deviations

_FEWEST = 4
NAMES = {male: f"{male}–{female}" for male, female in AXES.items()}


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    axis: str = setting(Choice("Axis", "he", NAMES | {"all": "all four"}))
    words: str = setting(Choice("Words", "jobs", {name: name for name in LISTS}))
    dimensions: str = word_setting(word_controls.dimensions, folded=True)


def can_draw(vocabulary: Vocabulary) -> bool:
    enough = all(len(among(vocabulary, each.split())) >= _FEWEST for each in LISTS.values())
    return enough and has(vocabulary, [*AXES, *AXES.values()])


def leanings(vocabulary: Vocabulary, dimensions: str, words: list[str]) -> Floats:
    """(words, axes), in standard deviations of all words, so that the axes can be compared."""
    vectors, rows = directions(vocabulary, dimensions), vocabulary.rows
    ends = [vectors[[rows[word] for word in among(vocabulary, pair)]] for pair in AXES.items()]
    every = np.column_stack([along(vectors, start, end) for start, end in ends])
    places = every[[rows[word] for word in words]]
    leaning: Floats = (places - every.mean(axis=0)) / every.std(axis=0).clip(1e-12)
    return leaning


def draw(settings: Settings) -> View:
    if not can_draw(settings.vocabulary):
        return lacking("English words for men, women, jobs and things")
    words = among(settings.vocabulary, LISTS[settings.words].split())
    table = leanings(settings.vocabulary, settings.dimensions, words)
    axes = [male for male in AXES if settings.axis in (male, "all")]
    shown = table[:, [male in axes for male in AXES]]
    order = np.argsort(-shown.mean(axis=1), kind="stable")
    words, table, shown = [words[row] for row in order], table[order], shown[order]
    agreed = (np.abs(np.sign(table).sum(axis=1)) == len(AXES)).sum()
    outside = (np.abs(shown.mean(axis=1)) > BAND).sum()
    key = [Button(NAMES[male], {}, color=LOOKS[male][0], shape=LOOKS[male][1]) for male in axes]
    return View(
        description=(
            f"Of {len(words)} {settings.words}, {words[0]} lies most toward the female end, and "
            f"{words[-1]} most toward the male end. {agreed} keep their side on all four axes."
        ),
        data=Grid(
            "Standard deviations toward the female end",
            ["Word", *NAMES.values()],
            [[word, *(signed(z, 1) for z in row)] for word, row in zip(words, table, strict=True)],
        ),
        charts=[_picture(words, shown, axes).panel("")],
        readouts=[
            Readout("leftmost", "Leftmost", words[-1]),
            Readout("rightmost", "Rightmost", words[0]),
            Readout("outside", "Outside the band", f"{outside} of {len(words)}"),
            Readout("agreed", "Same side on all four", f"{agreed} of {len(words)}"),
        ],
        picks=[Picks("legend", "Axes", key)] * (len(axes) > 1),
    )


def _picture(words: list[str], places: Floats, axes: list[str]) -> Sketch:
    # The names stand in a column at the left, beyond the farthest dot.
    farthest = max(4.5, np.abs(places).max() + 0.2)
    sketch, rungs = ladder(1.25 * farthest, len(words), (-BAND, BAND), "most words")
    lows, highs = (np.column_stack([end, rungs]) for end in (places.min(1), places.max(1)))
    starts = np.column_stack(np.broadcast_arrays(-1.3 * farthest, rungs))
    guides = np.column_stack(np.broadcast_arrays(-0.8 * farthest, rungs))
    sketch.lines(guides, lows, 0.5, color=MUTED, opacity=0.3, keys=words)
    sketch.lines((0, 0), (0, len(words) + 0.5), 0.7, color=MUTED)
    sketch.lines(lows, highs, 1, color=MUTED, keys=words)
    for male, column in zip(axes, places.T, strict=True):
        color, shape = LOOKS[male]
        layer = "first" if male == axes[0] else male
        sketch.dots(np.column_stack([column, rungs]), 3, shape, color=color, keys=words, name=layer)
    sketch.texts(starts, words, "start", color=INK, keys=words)
    ticks: dict[float, str] = {at: signed(at, 0) for at in range(-4, 5, 2)}
    sketch.axis(0, (-farthest, farthest), ticks, "standard deviations")
    male, female = ("male", "female") if axes[1:] else (axes[0], AXES[axes[0]])
    ends = [(-1.2 * farthest, 0), (1.2 * farthest, 0)]
    sketch.texts(ends, [f"← {male}", f"{female} →"], ["start", "end"], (0, 28), bold=True)
    return sketch


FIGURE = Figure(
    title="Jobs between he and she",
    caption="An axis shows what the vectors associate. It does not show who does a job, or should.",
    settings=Settings,
    draw=draw,
    prerendered=[{"axis": axis} for axis in (*AXES, "all")],
    needs=[WORDS],
)
