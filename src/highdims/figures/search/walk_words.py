"""A walk toward one word, step by step: where it stands, and how near all that it measures is."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from highdims.base.space import Integers
from highdims.figures.kit.controls import Choice, Stops, setting, word_setting
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.figure import FULL_WORDS, Figure
from highdims.figures.kit.numbers import counted, ordinal, shortened
from highdims.figures.kit.palette import ACCENT
from highdims.figures.kit.seeds import SEED, next_seed
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.view import Button, Drawing, Grid, Panel, Readout, View
from highdims.figures.search.collection import (
    FIND,
    Collection,
    asked_word,
    collection,
    in_order,
    word_control,
)
from highdims.figures.search.walks import KINDS, linking, walk_to
from highdims.maths.walk import Step, measured
from highdims.readers.words import Vocabulary

STEPS = 12
_STOPS = (*range(STEPS + 1), 15, 20, 30, 50, 100, 200)
_ROWS, _ROW, _NAMES = STEPS + 1, 16, 112


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    steps: int = setting(Stops("Steps", 1, _STOPS))
    kind: str = setting(Choice("Points", "real", KINDS))
    word: str = word_setting(word_control)
    find: str = setting(FIND)
    seed: int = setting(SEED)


def draw(settings: Settings) -> Drawing:
    words = collection(settings.vocabulary, settings.kind)
    word, notes = asked_word(settings, settings.vocabulary.opening_word)
    leads, query = (yield from linking(words)), words.query(word)
    distances = query.distances(words.points)
    ranks = np.argsort(in_order(distances)) + 1
    steps = list(islice(walk_to(leads, distances, query.own, settings.seed), settings.steps + 1))
    seen = list(measured(steps))
    found = int((ranks[seen] <= words.k).sum())
    real = settings.kind == "real"
    names = [words.labels[s.point] if real else f"point {s.point + 1:,}" for s in steps]
    goal = f"“{shortened(word, 24)}”" if real else "a shuffled point"
    rows = [
        [str(number), name, ordinal(int(ranks[step.point])), str(len(step.measured))]
        for number, (name, step) in enumerate(zip(names, steps, strict=True))
    ]
    ended = len(steps) <= settings.steps
    return View(
        description=(
            f"After {counted(len(steps) - 1, 'step')} toward {goal}, the walk stands on "
            f"{names[-1]}. It has measured {len(seen):,} of {len(leads):,} points, and met "
            f"{found} of the {words.k} true neighbors."
        ),
        data=Grid("The walk", ["Step", "Stands on", "True rank", "Newly measured"], rows),
        charts=[_picture(words, steps, names, ranks, f"Toward {goal}")],
        readouts=[
            Readout("measured", "Measured", f"{len(seen):,}", f"of {len(leads):,}"),
            Readout("found", "Found", f"{found} of {words.k}"),
        ],
        buttons=[Button("Another start", {"seed": next_seed(settings.seed)})],
        notes=[*notes, *["The walk has been everywhere that its links lead."] * ended],
        unused=[] if real else ["find"],
        settings=replace(settings, word=word),
    )


def _picture(
    words: Collection, steps: list[Step], names: list[str], ranks: Integers, title: str
) -> Panel:
    """A row for each of the latest steps. Across is the true rank, which falls to the right."""
    first, across, color = max(0, len(steps) - _ROWS), -np.log10(ranks), KIND_COLORS[words.kind]
    span, floor = (-np.log10(len(ranks)) - 0.1, 0.15), -(first + _ROWS - 0.4)
    size, margin = (340, _ROW * _ROWS + 54), (14, 2, 38, _NAMES)
    sketch = Sketch(span, (floor, 0.5 - first), size, margin, to_scale=False)
    edge, numbers = -np.log10(words.k + 0.5), range(first, len(steps))
    sketch.rects((edge, floor), (span[1], 0.5 - first), color=ACCENT, opacity=0.1)
    goal = [f"the true {words.k}"]
    sketch.texts((span[1], 0.5 - first), goal, "end", (0, -7), color=ACCENT)
    met = [(point, number) for number in numbers for point in steps[number].measured]
    sketch.dots(
        [(across[point], -number) for point, number in met],
        [2.8 if ranks[point] <= words.k else 1.7 for point, _ in met],
        color=[ACCENT if ranks[point] <= words.k else color for point, _ in met],
        opacity=0.75,
        keys=[point for point, _ in met],
    )
    path = np.array([(across[steps[number].point], -number) for number in numbers])
    sketch.lines(path[:-1], path[1:], 1, color=INK, keys=numbers)
    sketch.dots(path, 3.2, hollow=True, color=INK, keys=numbers)
    lefts = np.column_stack(np.broadcast_arrays(span[0], path[:, 1]))
    texts = [shortened(names[number], 13) for number in numbers]
    sketch.texts(lefts, texts, "end", (-4, 0), keys=numbers)
    counts = [str(number) for number in numbers]
    sketch.texts(lefts - (_NAMES / sketch.scale[0], 0), counts, "start", color=MUTED, keys=numbers)
    ticks = {-float(power): ordinal(10**power) for power in range(len(str(len(ranks))))}
    sketch.axis(floor, span, ticks, "True rank (log scale)")
    return sketch.panel(title)


FIGURE = Figure(
    title="A walk among words",
    caption="In each row the walk stands on the ring, and measures the dots from there.",
    settings=Settings,
    draw=draw,
    prerendered=[*({"steps": steps} for steps in range(STEPS + 1)), {"kind": "shuffled"}],
    needs=[FULL_WORDS],
    by_coordinate=True,
)
