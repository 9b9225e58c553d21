"""The words that have one word among their nearest, and how unevenly that is shared out."""

from dataclasses import dataclass, replace

import numpy as np

from highdims.base.space import Integers
from highdims.figures.kit.controls import Choice, Switch, setting
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.figure import FULL_WORDS, Figure
from highdims.figures.kit.numbers import counted, listed, shortened
from highdims.figures.kit.palette import ACCENT
from highdims.figures.kit.sketch import MUTED, Anchor, Sketch
from highdims.figures.kit.sketch_names import text_width
from highdims.figures.kit.view import Button, Drawing, Grid, Panel, Picks, Readout, View
from highdims.figures.search.collection import (
    FIND,
    Collection,
    Query,
    asked_word,
    collection,
    graph,
    in_order,
)
from highdims.maths.graph import Graph
from highdims.maths.hubs import HUB, Hubs, hubs, listing
from highdims.readers.words import Vocabulary

MUTUAL, ONE_WAY = KIND_COLORS["real"], ACCENT
_ROWS, _ROW, _REACH, _OFFERED = 19, 13, 78, 6


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    word: str = setting(Choice("Word", "", hidden=True))  # by default, the biggest hub
    find: str = setting(FIND)
    centered: bool = setting(Switch("Center the words", False))


def draw(settings: Settings) -> Drawing:
    words = collection(settings.vocabulary, "centered" if settings.centered else "real")
    near = yield from graph(words)
    found, labels = hubs(near.indices), words.labels
    top = labels[found.ranked[0]]
    word, notes = asked_word(settings, top)
    query = words.query(word)
    own = in_order(query.distances(words.points))[: words.k]
    admirers = _admirers(words, near, query)
    if not query.own:
        notes.append(f"“{word}” is not among these {len(labels):,}: here it is added to them.")

    def picks(name: str, label: str, rows: Integers, counts: bool = False) -> Picks:
        details = [str(found.counts[row]) * counts for row in rows]
        pairs = zip((labels[row] for row in rows), details, strict=True)
        return Picks(name, label, [Button(each, {"word": each}, n) for each, n in pairs])

    return View(
        description=(
            f"Each of {len(labels):,} words lists its {words.k} nearest. “{word}” is in "
            f"{counted(len(admirers), 'list')}. It lists {listed([labels[r] for r in own])}. "
            f"“{top}” is in the most, and {counted(len(found.unlisted), 'word')} in none."
        ),
        data=Grid(
            f"The words that list “{word}”",
            ["Word", "Listed in return"],
            [[labels[row], "yes" if row in own else "no"] for row in admirers],
        ),
        charts=[_fan(words, word, admirers, own), _histogram(found, word, len(admirers))],
        readouts=[
            Readout("lists", "Times listed", str(len(admirers))),
            Readout("hubs", "Hubs", str(len(found.rows)), f"in over {HUB * words.k} lists"),
            Readout("unlisted", "In no list", str(len(found.unlisted))),
        ],
        picks=[
            picks("own", "Its own nearest", own)._replace(folded=True),
            picks("biggest", "Most listed", found.ranked[:_OFFERED], counts=True),
            picks("lonely", "Never listed", found.unlisted[:_OFFERED]),
        ],
        notes=notes,
        settings=replace(settings, word=word if settings.word or settings.find else ""),
    )


def _admirers(words: Collection, near: Graph, query: Query) -> Integers:
    """The words that list the query or, were it added, would: it is nearer than their last."""
    if query.own:
        return listing(near.indices, query.own[0])
    distances = query.distances(words.points)
    lasts = 1 - np.einsum("ij,ij->i", words.points, words.points[near.indices[:, -1]])
    order = in_order(distances)
    admirers: Integers = order[(distances < lasts)[order]]
    return admirers


def _fan(words: Collection, word: str, admirers: Integers, own: Integers) -> Panel:
    """Arrows in from those that list it and, while there is room, out to the rest of its list."""
    sketch = Sketch((-170, 170), (-130, 130), (340, 260))
    shown = list(dict.fromkeys([*admirers.tolist(), *own.tolist()]))[: 2 * _ROWS]
    turns = np.arange(len(shown))
    sides, rows = 2 * (turns % 2) - 1, (len(shown) + 1) // 2
    pitch = min(24, _ROW * _ROWS / rows)
    places = np.column_stack([sides * _REACH, 5 + pitch * ((rows - 1) / 2 - turns // 2)])
    names, inward = [words.labels[row] for row in shown], turns[:, None] < len(admirers)
    colors = [MUTED if r not in admirers else MUTUAL if r in own else ONE_WAY for r in shown]
    anchors: list[Anchor] = ["start" if side > 0 else "end" for side in sides]
    middle = shortened(word, 14)
    ways, half = places - (0, 5), min(max(32, 0.6 * text_width(middle)), _REACH - 20)
    rim = (0, 5) + ways / np.hypot(*(ways / (half + 12, 15)).T)[:, None]
    tails, heads = np.where(inward, places, rim), np.where(inward, rim, places)
    sketch.lines(tails, heads, 0.7, arrow=True, color=colors, opacity=0.7, keys=names)
    sketch.texts(
        places,
        [shortened(name, 13) for name in names],
        anchors,
        np.outer(sides, [4, 0]),
        color=colors,
        keys=names,
        taps=[{"word": name} for name in names],
    )
    sketch.texts((0, 5), [middle], size=13, bold=True)
    left_out = len(admirers) - len(shown)
    remark = (
        f"and {left_out:,} more" if left_out > 0 else "" if len(admirers) else "No word lists it."
    )
    sketch.texts((0, -123 if len(admirers) else -85), [remark], color=MUTED)
    return sketch.panel(f"Who lists “{shortened(word, 24)}”", "fan")


def _histogram(found: Hubs, word: str, count: int) -> Panel:
    tally = np.bincount(found.counts)
    end, tallest = max(len(tally), count + 1, 2 * found.k), int(tally.max())
    sketch = Sketch((-1, end), (0, tallest), (340, 260), (34, 8, 40, 8), to_scale=False)
    lists = np.flatnonzero(tally)
    heights = np.maximum(tally[lists], -1.5 / sketch.scale[1])  # One word is still to be seen.
    sketch.rects(
        np.column_stack([lists - 0.42, 0 * lists]),
        np.column_stack([lists + 0.42, heights]),
        color=[ONE_WAY if each > HUB * found.k else MUTUAL for each in lists],
        keys=lists.tolist(),
        hover=[f"{counted(tally[each], 'word')} in {counted(int(each), 'list')}" for each in lists],
    )
    sketch.texts(
        (int(tally.argmax()), tallest), [counted(tallest, "word")], offset=(0, -8), color=MUTED
    )
    sketch.lines((count, 0), (count, 1.09 * tallest), 1, dash=True, color=MUTED)
    side: Anchor = "end" if count > end / 2 else "start"
    sketch.texts((count, 1.13 * tallest), [shortened(word, 20)], side, bold=True)
    step = max(1, round(end / 6, -int(np.log10(max(1, end / 3)))))
    ticks = {at: f"{at:,.0f}" for at in np.arange(0, end, step).tolist()}
    sketch.axis(0, (-1, end), ticks, "Lists that a word is in")
    return sketch.panel("All the words", "histogram")


FIGURE = Figure(
    title="Hubs among words",
    caption="An arrow means “lists among its nearest”. Blue words are listed in return.",
    settings=Settings,
    draw=draw,
    needs=[FULL_WORDS],
)
