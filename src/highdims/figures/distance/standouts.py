"""A word's distance to every other word: a crowd, and the few that stand out from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats
from highdims.base.work import Progress, Work, in_parts, remembered
from highdims.figures.distance import word_samples
from highdims.figures.distance.word_samples import SAMPLE
from highdims.figures.kit import numbers, word_controls
from highdims.figures.kit.controls import Choice, Entry, Stops, setting, word_setting
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.search import suggestions
from highdims.figures.kit.sketch import Anchor, Look, Sketch
from highdims.figures.kit.view import (
    NOTHING,
    Button,
    Changes,
    Drawing,
    Grid,
    Panel,
    Picks,
    Readout,
    View,
)
from highdims.maths.distance_tables import nearest
from highdims.numerics.directions import at_length_one
from highdims.numerics.products import STEP, dots
from highdims.readers.words import Vocabulary

MOST = 20_000  # Three clouds of more would take too much of a phone's memory.
NAMED = 5

_COUNTS = (30, 100, SAMPLE, 1000, 3000)
_QUERIES = 500
_LETTER = 7
_BIN = 0.0125
_ROW, _STRIP = 16, 46  # The heights, in pixels, of a named word and of a histogram.
_SAME = 4e-6  # Squared distances below this are rounding, in 32 bits.


def _count(vocabulary: Vocabulary) -> Stops:
    most = min(MOST, len(vocabulary.labels))
    return Stops("Words", most, [*(count for count in _COUNTS if count < most), most])


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    words: int = word_setting(_count)
    word: str = word_setting(lambda words: Choice("Query", words.opening_word, hidden=True))
    find: str = setting(Entry("Your word", "Show"))
    dimensions: str = word_setting(word_controls.dimensions, folded=True)


class Crowd(NamedTuple):
    """`typical` is the distance to a point's nearest over its mean distance, on average."""

    points: Floats
    typical: float


class Said(NamedTuple):
    """The word to show, and what there is to say of one that is not in the vocabulary."""

    word: str
    notes: Sequence[str] = ()
    refused: Mapping[str, str] = NOTHING
    offers: Sequence[Picks] = ()


def draw(settings: Settings) -> Drawing:
    vocabulary, said = settings.vocabulary, _looked_up(settings)
    crowds = yield from gathering(vocabulary, settings.dimensions, settings.words)
    rows, own = word_samples.sample(vocabulary, settings.words), vocabulary.rows[said.word]
    query = at_length_one(vocabulary.space(settings.dimensions).vectors[[own]])
    distances = {"real": _distances(query, crowds["real"].points)[0, rows != own]}
    for kind in ("shuffled", "random"):
        distances[kind] = _distances(crowds[kind].points[:1], crowds[kind].points)[0, 1:]
    ratios = {kind: each / (each.mean() or 1) for kind, each in distances.items()}
    others, closest = rows[rows != own], ratios["real"].argsort(kind="stable")[:NAMED]
    named = {vocabulary.labels[others[at]]: float(ratios["real"][at]) for at in closest}
    listed = [[label, numbers.percent(ratio, 0)] for label, ratio in named.items()]
    typical = {kind: numbers.percent(crowd.typical, 0) for kind, crowd in crowds.items()}
    return View(
        description=(
            f"Among {len(rows):,} words, the nearest to “{said.word}” is “{listed[0][0]}”, at "
            f"{listed[0][1]} of its mean distance. On average, a point’s nearest lies at: "
            f"{', '.join(f'{kind} {share}' for kind, share in typical.items())}."
        ),
        data=Grid(f"The nearest to “{said.word}”", ["Word", "Distance ÷ mean"], listed),
        charts=[_picture(said.word, named, ratios)],
        readouts=[
            Readout(f"{kind}-nearest", kind.capitalize(), share, "average nearest")
            for kind, share in typical.items()
        ],
        picks=said.offers,
        notes=said.notes,
        refused=said.refused,
        settings=replace(settings, word=said.word),
    )


def _looked_up(settings: Settings) -> Said:
    vocabulary = settings.vocabulary
    typed, linked = vocabulary.spelled(settings.find), vocabulary.spelled(settings.word)
    word = next(w for w in (typed, linked, vocabulary.opening_word) if w in vocabulary.rows)
    wanted = typed or linked or word
    if wanted == word:
        return Said(word)
    message = (
        f"“{numbers.shortened(wanted, 40)}” is not among the {len(vocabulary.labels):,} words."
    )
    close = [vocabulary.by_folded[each] for each in suggestions(wanted, vocabulary.by_folded)]
    offers = [Picks("suggestions", "Did you mean", [Button(w, {"word": w}) for w in close])]
    said = Said(word, offers=offers if close else [])
    return said._replace(refused={"find": message}) if typed else said._replace(notes=[message])


@remembered(2)
def gathering(vocabulary: Vocabulary, dimensions: str, count: int) -> Work[dict[str, Crowd]]:
    yield Progress("Shuffling the words", 0)
    crowds = {}
    for kind, points in word_samples.clouds(vocabulary, dimensions, count).items():
        crowds[kind] = yield from _crowd(points.astype(np.float32), kind)
    return crowds


def _crowd(points: Floats, kind: str) -> Work[Crowd]:
    """Of many points, a sample gives the average to about half a percent."""
    # Real words differ much more from one another than fakes do, so it takes more of them.
    asked = len(points) if len(points) <= _QUERIES else _QUERIES // (1 if kind == "real" else 5)
    queries = points[np.linspace(0, len(points) - 1, asked).astype(np.intp)]

    def leads(part: slice) -> Floats:
        table = _distances(queries[part], points)
        means = table.sum(axis=1) / (len(points) - 1)
        return nearest(table) / np.where(means > 0, means, 1)

    task = f"Measuring the {kind} points"
    parts = yield from in_parts(task, len(queries), min(100, 2 * STEP // points.size), leads)
    return Crowd(points, float(np.concatenate(parts).mean()))


def _distances(queries: Floats, points: Floats) -> Floats:
    """Between directions, (queries, points): at length 1, |a - b|² = 2 - 2 a·b."""
    squares = 2 - 2 * dots(queries, points)
    squares[squares < _SAME] = 0
    return np.sqrt(squares, out=squares)


def _picture(word: str, named: dict[str, float], ratios: dict[str, Floats]) -> Panel:
    """A histogram for each kind, with dots for its nearest few. Heights are in pixels."""
    end = max(1.25, *(float(each.max()) + _BIN for each in ratios.values()))
    top = 3 * _STRIP + (NAMED - 1) * _ROW
    sketch = Sketch((0, end), (0, top), (340, top + 44), (4, 6, 40, 10), to_scale=False)
    edges = np.arange(0, end + _BIN, _BIN)
    floors = dict(zip(ratios, (2 * _STRIP + 6, _STRIP + 6, 6), strict=True))
    for kind, floor in floors.items():
        color, counts = KIND_COLORS[kind], np.histogram(ratios[kind], edges)[0]
        heights = floor + (_STRIP - 12) * np.pad(counts.repeat(2), 1) / counts.max()
        sketch.paths([np.column_stack([edges.repeat(2), heights])], 1, fill=0.3, color=color)
        few = np.sort(ratios[kind])[:NAMED]
        sketch.dots(np.column_stack(np.broadcast_arrays(few, floor)), 2.8, color=color)
        name = f"“{numbers.shortened(word, 14)}”" if kind == "real" else f"a {kind} point"
        sketch.texts((0, floor), [name], "start", (0, -10), bold=True, color=color)

    # The nearest stands lowest, so that no word's stem crosses the name of another.
    across = np.array(list(named.values()))
    heads = np.column_stack([across, floors["real"] + 26 + _ROW * np.arange(len(named))])
    look: Look = {"keys": list(named), "taps": [{"word": label} for label in named]}
    sketch.lines(heads, heads * [1, 0] + [0, floors["real"]], 0.7, opacity=0.6, keys=list(named))
    sketch.dots(heads, 2.8, **look)
    texts = [numbers.shortened(label, 20) for label in named]
    cramped = across * sketch.scale[0] < [_LETTER * len(text) for text in texts]
    anchors: list[Anchor] = ["start" if each else "end" for each in cramped]
    sketch.texts(heads, texts, anchors, np.outer(np.where(cramped, 1, -1), [8, 0]), **look)
    ticks = {
        at: numbers.percent(at, 0)
        for at in np.arange(0, end - 0.04, 0.25 if end < 2 else 1).tolist()
    }
    sketch.axis(0, (0, end), ticks, "Distance ÷ mean distance")
    return sketch.panel("Distances to all the others")


def _states(vocabulary: Vocabulary) -> list[Changes]:
    return [{"words": stop} for stop in _count(vocabulary).stops]


FIGURE = Figure(
    title="One word against the vocabulary",
    caption="A row holds one point’s distances to all others of its kind. Dots mark the nearest.",
    settings=Settings,
    draw=draw,
    prerendered=_states,
    needs=[WORDS],
    by_coordinate=True,
)
