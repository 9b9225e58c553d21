"""One analogy: the parallelogram that it draws, and the words that are nearest to its corner."""

from dataclasses import dataclass, replace

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.figures.kit import word_controls
from highdims.figures.kit.controls import Choice, Entry, Slider, Switch, setting, word_setting
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.numbers import listed, ordinal, shortened, signed
from highdims.figures.kit.palette import ACCENT, COLORS, NEUTRAL
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.sketch_names import name_dots
from highdims.figures.kit.view import Changes, Grid, Readout, View
from highdims.figures.meaning.drawing import cosine_bars
from highdims.figures.meaning.sums import Sum, read_sum
from highdims.figures.meaning.words import among, directions, has
from highdims.maths.meaning import analogy_scores, corners, ranks
from highdims.numerics.directions import at_length_one
from highdims.readers.words import Vocabulary

INPUT, STEP, WANTED = COLORS[0], ACCENT, COLORS[1]
EXAMPLES = (
    ("king", "man", "woman", "queen"),
    ("puppy", "dog", "cat", "kitten"),
    ("teacher", "teach", "sing", "singer"),
    ("cold", "hot", "rich", "poor"),
    ("glove", "hand", "head", "hat"),
    ("doctor", "man", "woman"),
)
LEAVE_OUT = "Leave out the three inputs"

_LISTED = 6


def examples(vocabulary: Vocabulary) -> dict[Sum, str]:
    """Each with the word that people expect, if any. Failing all, the first words of the groups."""
    found = [among(vocabulary, words) for words in EXAMPLES if has(vocabulary, words)]
    grouped = [word for members in vocabulary.groups.values() for word in members]
    return {Sum(*words[:3]): "".join(words[3:]) for words in found or [grouped[:3]]}


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    leave_out: bool = setting(Switch(LEAVE_OUT, False))
    step: int = setting(Slider("Step", 100, 0, 200, 10, "%"))
    sum: str = word_setting(lambda words: Choice("Sum", str(next(iter(examples(words))))))
    own: str = setting(Entry("Your own sum", "Add up"))
    dimensions: str = word_setting(word_controls.dimensions, folded=True)


def draw(settings: Settings) -> View:
    vocabulary, offered = settings.vocabulary, examples(settings.vocabulary)
    asked, notes = _asked(settings, offered)
    words, rows = directions(vocabulary, settings.dimensions), np.array([asked.rows(vocabulary)])
    (scores,) = analogy_scores(words, rows, settings.leave_out, settings.step / 100)
    best = [row for row in np.argsort(-scores, kind="stable")[:_LISTED] if scores[row] > -np.inf]
    found, wanted = [vocabulary.labels[row] for row in best], offered.get(asked, "")
    # With no word to expect, the picture shows the best that is new.
    fourth = wanted or next(word for word in found if word not in asked)
    points = np.vstack(
        [words[[*rows[0], vocabulary.rows[fourth]]], corners(words, rows, settings.step / 100)]
    )
    rank = ranks(scores[None], np.array([vocabulary.rows[fourth]]))[0]
    colors = [INPUT if word in asked else WANTED if word == fourth else NEUTRAL for word in found]
    labels = [shortened(word, 12) for word in found]
    bars = cosine_bars((124, 225), labels, scores[best], color=colors, keys=found)
    return View(
        description=f"The words nearest to {asked} are {listed(found)}.",
        data=Grid(
            f"Nearest to {asked}",
            ["Word", "Cosine"],
            [[word, signed(score)] for word, score in zip(found, scores[best], strict=True)],
        ),
        charts=[
            _parallelogram(points, [*asked, fourth]).panel(shortened(str(asked), 60)),
            bars.panel("By cosine", "nearest"),
        ],
        readouts=[
            Readout("answer", "Answer", found[0]),
            Readout("rank", f"Place of {shortened(fourth, 20)}", ordinal(rank)),
            Readout(
                "miss",
                f"From {shortened(fourth, 20)} to the sum",
                signed(float(np.linalg.norm(points[3] - points[4]))),
            ),
        ],
        notes=notes,
        options={"sum": {str(each): str(each) for each in [*offered, asked]}},
        settings=replace(settings, sum=str(asked)),
    )


def _asked(settings: Settings, offered: dict[Sum, str]) -> tuple[Sum, list[str]]:
    if settings.own:
        return read_sum(settings.vocabulary, settings.own), []
    if asked := {str(each): each for each in offered}.get(settings.sum):
        return asked, []
    try:
        return read_sum(settings.vocabulary, settings.sum), []
    except InputError as error:
        first = next(iter(offered))
        return first, [f"{error} Showing {first} instead."]


def in_plane(points: Floats) -> Floats:
    """Shadows on the plane of the first three points, with the second at 0 and the third across."""
    arrows = points.astype(np.float64) - points[1]
    across = at_length_one(arrows[2])
    up = at_length_one(arrows[0] - (arrows[0] @ across) * across)
    places: Floats = arrows @ np.column_stack([across, up])
    return places


def _parallelogram(points: Floats, names: list[str]) -> Sketch:
    """`points` are the three inputs, the fourth word, and the end of the step."""
    plus, minus, base, fourth, corner = places = in_plane(points)
    held = np.vstack([places, base + plus - minus])
    x, y = zip(held.min(axis=0) - 0.02, held.max(axis=0) + 0.02, strict=True)
    sketch = Sketch(x, y, (212, 225), margin=(26, 18, 26, 18))
    sketch.lines([minus, plus], [base, held[-1]], 1, dash=True, color=MUTED)
    sketch.lines([minus, base], [plus, corner], 2, arrow=True, color=STEP)
    sketch.dots(places[:3], 4, color=INPUT)
    sketch.dots(corner, 5, hollow=True, color=INK)
    sketch.dots(fourth, 4, "diamond", color=WANTED, name="fourth")
    edges = np.linspace([minus, base, minus, plus], [plus, corner, base, held[-1]], 12)[2:-2]
    texts = [*(shortened(name, 14) for name in names), "the sum"]
    name_dots(
        sketch,
        np.vstack([places, *edges]),
        texts,
        [5] * len(places) + [0] * (edges.size // 2),
        [INPUT] * 3 + [WANTED, INK],
        keys=range(len(texts)),
        layers=["names"] * 3 + ["fourth", "names"],
    )
    return sketch


def _states(vocabulary: Vocabulary) -> list[Changes]:
    return [{"sum": each, "leave_out": on} for each in examples(vocabulary) for on in ("on", "off")]


FIGURE = Figure(
    title="An analogy as a parallelogram",
    caption="The inputs and their sum lie exactly in this plane. The fourth word is a shadow.",
    settings=Settings,
    draw=draw,
    prerendered=_states,
    needs=[WORDS],
)
