"""A whole list of analogies, each scored as right or wrong."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from highdims.base.work import Work, in_parts, remembered
from highdims.figures.kit import word_controls
from highdims.figures.kit.controls import Choice, Switch, setting, word_setting
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.numbers import ordinal, percent
from highdims.figures.kit.palette import ACCENT, COLORS, NEUTRAL
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.view import Changes, Drawing, Grid, Readout, View
from highdims.figures.meaning.analogy import LEAVE_OUT
from highdims.figures.meaning.sums import LIST, Analogy, analogies
from highdims.figures.meaning.words import directions, lacking
from highdims.maths.meaning import analogy_scores, ranks
from highdims.numerics.products import STEP
from highdims.readers.words import Vocabulary

LOOKS = {"right": (COLORS[1], "circle"), "input": (COLORS[0], "square"), "other": (NEUTRAL, "x")}

_KEY = {"right": "right", "input": "an input", "other": "another word"}
_ROW, _LEFT, _GAP = 24, 98, 10.8  # pixels


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    leave_out: bool = setting(Switch(LEAVE_OUT, False))
    step: bool = setting(Switch("Take the step", True))
    sum: str = setting(Choice("Sum", "", folded=True))
    dimensions: str = word_setting(word_controls.dimensions, folded=True)


class Result(NamedTuple):
    analogy: Analogy
    answer: str
    rank: int  # of the wanted word

    @property
    def outcome(self) -> str:
        if self.answer == self.analogy.wanted:
            return "right"
        return "input" if self.answer in self.analogy.sum else "other"

    def __str__(self) -> str:
        said = f"{self.analogy.sum} gives {self.answer}"
        if self.outcome == "right":
            return f"{said}, as we wanted."
        return f"{said}. We wanted {self.analogy.wanted}, which comes {ordinal(self.rank)}."


@remembered(8)
def scoring(
    vocabulary: Vocabulary, dimensions: str, leave_out: bool, step: bool
) -> Work[list[Result]]:
    words, asked = directions(vocabulary, dimensions), analogies(vocabulary)
    sums = np.array([each.sum.rows(vocabulary) for each in asked])
    wanted = np.array([vocabulary.rows[each.wanted] for each in asked])

    def score(part: slice) -> list[Result]:
        scores = analogy_scores(words, sums[part], leave_out, step)
        answers = [vocabulary.labels[row] for row in scores.argmax(axis=1)]
        return list(map(Result, asked[part], answers, ranks(scores, wanted[part]).tolist()))

    parts = yield from in_parts("Adding up words", len(asked), STEP // words.size, score)
    return [result for part in parts for result in part]


def draw(settings: Settings) -> Drawing:
    if not analogies(settings.vocabulary):
        return lacking("the words of our list of analogies")
    results = yield from scoring(
        settings.vocabulary, settings.dimensions, settings.leave_out, settings.step
    )
    by_sum = {str(result.analogy.sum): result for result in results}
    chosen = by_sum.get(settings.sum, results[0])
    notes = [f"“{settings.sum[:60]}” is not on the list."] * (settings.sum not in ("", *by_sum))
    outcomes = [result.outcome for result in results]
    right, inputs = (percent(outcomes.count(o) / len(results), 0) for o in ("right", "input"))
    return View(
        description=f"Of {len(results)} analogies, {right} are right, and {inputs} give an input.",
        data=Grid(
            "Every analogy",
            ["Sum", "Gives", "Wanted", "Its place"],
            [[text, r.answer, r.analogy.wanted, ordinal(r.rank)] for text, r in by_sum.items()],
        ),
        charts=[_board(results, chosen).panel("", under=str(chosen))],
        readouts=[
            Readout("right", "Right", right, f"{outcomes.count('right')} of {len(results)}"),
            Readout("inputs", "Gives back an input", inputs),
        ],
        notes=notes,
        options={"sum": {"": "The first"} | {text: text for text in by_sum}},
        settings=replace(settings, sum=settings.sum if settings.sum in by_sum else ""),
    )


def by_kind(results: list[Result]) -> dict[str, list[Result]]:
    kinds: dict[str, list[Result]] = {}
    for result in results:
        kinds.setdefault(result.analogy.kind, []).append(result)
    return kinds


def _board(results: list[Result], chosen: Result) -> Sketch:
    """A row for each kind and a mark for each analogy. Places are in pixels."""
    kinds = by_kind(results)
    height = _ROW * (len(kinds) + 1)
    sketch = Sketch((0, 340), (-height, 0), (340, height))
    levels = -_ROW * (np.arange(len(kinds)) + 1.5)
    places = [
        (_LEFT + _GAP * column, level)
        for level, row in zip(levels, kinds.values(), strict=True)
        for column in range(len(row))
    ]
    colors, shapes = zip(*(LOOKS[result.outcome] for result in results), strict=True)
    taps = ({"sum": result.analogy.sum} for result in results)
    sketch.dots(places, 3.5, shapes, color=colors, taps=taps)
    sketch.dots(places[results.index(chosen)], 6.5, hollow=True, color=ACCENT)
    starts = np.outer(levels, [0, 1])
    sketch.texts(starts, list(kinds), "start", color=INK)
    tallies = [str(sum(r.outcome == "right" for r in row)) for row in kinds.values()]
    sketch.texts(np.add(starts, (336, 0)), tallies, "end", bold=True, color=LOOKS["right"][0])

    keys = [(_LEFT + across, -_ROW / 2) for across in (0, 56, 134)]
    colors, shapes = zip(*LOOKS.values(), strict=True)
    sketch.dots(keys, 3.5, shapes, color=colors)
    sketch.texts(keys, list(_KEY.values()), "start", (9, 0), color=MUTED)
    sketch.texts((0, -_ROW / 2), ["The answer is"], "start", color=MUTED)
    return sketch


def _states(_: Vocabulary) -> list[Changes]:
    return [{"leave_out": out, "step": step} for out in ("on", "off") for step in ("on", "off")]


FIGURE = Figure(
    title="A whole list of analogies",
    caption="Each mark is one analogy. Tap it to see the sum, and what it gave.",
    settings=Settings,
    draw=draw,
    prerendered=_states,
    needs=[WORDS, LIST],
)
