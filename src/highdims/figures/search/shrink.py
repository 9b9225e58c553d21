"""One word stored in fewer bytes, and what becomes of its list of neighbors."""

from dataclasses import dataclass, replace

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Work, remembered
from highdims.figures.kit.controls import Choice, Stops, setting, word_setting
from highdims.figures.kit.figure import FULL_WORDS, Figure
from highdims.figures.kit.numbers import counted, listed, ordinal, shortened
from highdims.figures.kit.palette import ACCENT
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.view import Changes, Drawing, Grid, Readout, View
from highdims.figures.search.collection import (
    FIND,
    Collection,
    Query,
    asked_word,
    collection,
    in_order,
    word_control,
)
from highdims.figures.search.trials import (
    METHOD_COLORS,
    SHORT_NAMES,
    measured_on,
    share,
    stops,
    store,
    trial,
)
from highdims.maths.compression import BITS, METHODS, Shrink, bytes_of
from highdims.numerics.directions import at_length_one
from highdims.readers.words import Vocabulary

_LEFT, _RIGHT, _LISTS, _ROW, _STRIP = 100, 160, 162, 15.5, 11  # pixels


def _numbers(vocabulary: Vocabulary) -> Stops:
    offered = stops("pca", max(vocabulary.notes))
    return Stops("Numbers", offered[max(0, len(offered) - 3)], offered)


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    method: str = setting(Choice("Method", "cut", SHORT_NAMES, chips=True))
    numbers: int = word_setting(_numbers)
    word: str = word_setting(word_control)
    find: str = setting(FIND)


def draw(settings: Settings) -> Drawing:
    words, method = collection(settings.vocabulary, "real"), settings.method
    word, notes = asked_word(settings, settings.vocabulary.opening_word)
    coarser = BITS[method] < 32
    numbers = words.dimensions if coarser else settings.numbers
    shrink, stored = yield from _stored(words, method, numbers)
    query = words.query(word)
    small = shrink(query.vector[None])[0]
    order = in_order(query.distances(words.points))
    found = in_order(Query(at_length_one(small), query.own).distances(stored))[: words.k]
    ranks = np.argsort(order)[found] + 1
    kept, names = int((ranks <= words.k).sum()), [words.labels[row] for row in found]
    sketch = Sketch((0, 340), (0, 262), (340, 262))
    _strips(sketch, query.vector, small[-numbers:], method)
    _lists(sketch, [words.labels[row] for row in order[: words.k]], names, ranks)
    size = bytes_of(method, numbers)
    view = View(
        description=(
            f"{METHODS[method]}, in {counted(size, 'byte')} a word, finds {kept} of the "
            f"{words.k} true neighbors of “{word}”. It finds {listed(names)}."
        ),
        data=Grid(
            f"What the search finds for “{word}”",
            ["Word", "True rank"],
            [[name, f"{rank:,}"] for name, rank in zip(names, ranks, strict=True)],
        ),
        charts=[sketch.panel(f"“{shortened(word, 24)}”")],
        notes=notes,
        unused=["numbers"] * coarser,
        settings=replace(settings, word=word),
    )

    def with_recall(value: str, detail: str) -> View:
        readouts = [
            Readout("found", "Found", f"{kept} of {words.k}"),
            Readout("recall", "Recall", value, detail),
            Readout("bytes", "Bytes", f"{size:,}", f"of {4 * words.dimensions:,}"),
        ]
        return view._replace(readouts=readouts)

    # One word's lists need not wait for a trial of hundreds, unless that is done already.
    trying = trial(words, method, numbers)
    try:
        next(trying)
    except StopIteration as end:
        tried = end.value
    else:
        yield with_recall("…", "measuring")
        tried = yield from trying
    return with_recall(share(tried.recall), measured_on(tried))


@remembered(3)
def _stored(words: Collection, method: str, numbers: int) -> Work[tuple[Shrink, Floats]]:
    shrink = yield from store(words).shrink(method, numbers)
    return shrink, at_length_one(shrink(words.points))


def _strips(sketch: Sketch, whole: Floats, small: Floats, method: str) -> None:
    """Each number is a bar, and equally wide in both. A cut vector keeps the whole one's scale."""
    said = [
        f"{counted(len(whole), 'number')} of 32 bits",
        f"Stored: {counted(len(small), 'number')} of {counted(BITS[method], 'bit')}",
    ]
    tallest = float(np.abs(whole).max())
    own = tallest if method in ("cut", "byte") else float(np.abs(small).max())
    strips = [(whole, tallest, 235, MUTED), (small, own, 196, METHOD_COLORS[method])]
    for (values, unit, level, color), text in zip(strips, said, strict=True):
        edges = np.arange(len(values) + 1).repeat(2) * 340 / len(whole)
        heights = level + _STRIP * np.pad(values.repeat(2), 1) / (unit or 1)
        sketch.paths([np.column_stack([edges, heights])], 0.2, fill=1, color=color)
        sketch.texts((0, level + _STRIP + 9), [text], "start", color=color)


def _lists(sketch: Sketch, true: list[str], found: list[str], ranks: Integers) -> None:
    levels = _LISTS - _ROW * np.arange(1, len(true) + 1)
    lefts, rights = (np.column_stack(np.broadcast_arrays(x, levels)) for x in (_LEFT, _RIGHT))
    kept = ranks <= len(true)
    both = [name for name in found if name in true]
    sketch.lines(lefts[ranks[kept] - 1], rights[kept], 1, color=MUTED, keys=both)
    heads = [(_LEFT, _LISTS + 2), (_RIGHT, _LISTS + 2)]
    sketch.texts(heads, ["Truly nearest", "Found"], ["end", "start"], [(-5, 0), (5, 0)], bold=True)
    sketch.texts(
        lefts,
        [shortened(name, 14) for name in true],
        "end",
        (-5, 0),
        color=[INK if name in found else MUTED for name in true],
        keys=true,
        taps=[{"word": name} for name in true],
    )
    sketch.texts(
        rights,
        [
            shortened(name, 14) + f" · truly {ordinal(int(rank))}" * (name not in true)
            for name, rank in zip(found, ranks, strict=True)
        ],
        "start",
        (5, 0),
        color=[INK if each else ACCENT for each in kept],
        keys=found,
        taps=[{"word": name} for name in found],
    )


def _states(vocabulary: Vocabulary) -> list[Changes]:
    by_size: list[Changes] = [{"numbers": stop} for stop in _numbers(vocabulary).stops]
    return [*by_size, *({"method": method} for method in SHORT_NAMES)]


FIGURE = Figure(
    title="A word in fewer bytes",
    caption="Every word is stored the same way, and the search is run again. Tap a word to try it.",
    settings=Settings,
    draw=draw,
    prerendered=_states,
    needs=[FULL_WORDS],
    by_coordinate=True,
)
