"""A sentence against others that mean the same, something else, or the opposite."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.figures.kit.controls import Choice, Entry, Slider, Switch, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import signed
from highdims.figures.kit.palette import ACCENT, COLORS, NEUTRAL
from highdims.figures.kit.sketch import INK, RULE, Sketch
from highdims.figures.kit.sketch_names import text_width
from highdims.figures.kit.view import Button, Drawing, Grid, ModelOffer, Readout, View
from highdims.figures.meaning.prepared import NO_MODEL, files, on_one_line, prepared, same_encoder
from highdims.readers.words import Vocabulary, tidy

EXAMPLES = 12
KINDS = {
    "reworded": ("Same meaning", COLORS[1]),
    "topic": ("Same topic", COLORS[0]),
    "unrelated": ("Unrelated", NEUTRAL),
    "negated": ("Negated", COLORS[6]),
    "swapped": ("Roles swapped", COLORS[4]),
    "yours": ("Yours", ACCENT),
}

_LEFT = 42  # pixels, for the scores
_OPPOSITES = ("negated", "swapped")


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    opposites: bool = setting(Switch("Opposites", False))
    example: int = setting(Slider("Example", 1, 1, EXAMPLES))
    first: str = setting(Choice("First sentence", "", hidden=True, own="data"))
    second: str = setting(Choice("Second sentence", "", hidden=True, own="data"))
    own_first: str = setting(Entry("Start from", "Set"))
    own_second: str = setting(Entry("Compare with", "Score"))


class Row(NamedTuple):
    kind: str
    text: str
    score: float


def examples() -> tuple[list[dict[str, str]], dict[str, Floats]]:
    """The sets of sentences, and by kind their vectors. Each is unrelated to the next one."""
    sets, stored = prepared("sentences")
    vectors = dict(zip(sets[0], stored.swapaxes(0, 1), strict=True))
    pairs = zip(sets, sets[1:] + sets[:1], strict=True)
    texts = [each | {"unrelated": following["sentence"]} for each, following in pairs]
    return texts, vectors | {"unrelated": np.roll(vectors["sentence"], -1, axis=0)}


def all_scores() -> dict[str, Floats]:
    """By kind, each example's cosine with its first sentence."""
    _, vectors = examples()
    return {k: (vectors[k] * vectors["sentence"]).sum(axis=1) for k in KINDS if k in vectors}


def draw(settings: Settings) -> Drawing:
    first = tidy(settings.own_first or settings.first)
    second = tidy(settings.own_second or settings.second)
    settings = replace(settings, first=first, second=second)
    encoder, own = same_encoder(settings.vocabulary), [text for text in (first, second) if text]
    found = (yield from encoder.embed(own)) if encoder and own else None
    if found and found.refusal and (settings.own_first or settings.own_second):
        raise InputError(found.refusal)
    known = dict(zip(own, found.vectors, strict=True)) if found and not found.refusal else {}

    (texts, vectors), scores, at = examples(), all_scores(), settings.example - 1
    start = first if first in known else texts[at]["sentence"]
    origin = known.get(first, vectors["sentence"][at])
    kinds = [kind for kind in scores if settings.opposites or kind not in _OPPOSITES]
    # Our other sentences say nothing about the reader's first, but one can still be a yardstick.
    kinds = ["unrelated"] if first in known else kinds
    rows = [Row(kind, texts[at][kind], float(vectors[kind][at] @ origin)) for kind in kinds]
    rows += [Row("yours", second, float(known[second] @ origin))] if second in known else []
    crowds = {} if first in known else {kind: scores[kind] for kind in kinds}

    best = max(rows, key=lambda row: row.score)
    readouts = [Readout("nearest", "Nearest", KINDS[best.kind][0].lower(), signed(best.score))]
    readouts += [
        Readout(
            f"{kind}-wins",
            f"{KINDS[kind][0]} beats same meaning",
            f"{(scores[kind] > scores['reworded']).sum()} of {EXAMPLES}",
        )
        for kind in crowds
        if kind in _OPPOSITES
    ]
    return View(
        description=f"The nearest to “{start}” is “{best.text}”, at {signed(best.score)}.",
        data=Grid(
            f"Cosine with “{start}”",
            ["Kind", "Sentence", "Cosine"],
            [[KINDS[row.kind][0], row.text, signed(row.score)] for row in rows],
        ),
        charts=[_picture(rows, crowds).panel(on_one_line(start))],
        readouts=readouts,
        buttons=[Button("Remove your sentences", {"first": "", "second": ""})] * bool(own),
        notes=found.notes if found else [NO_MODEL] * bool(own and not encoder),
        wants_model=ModelOffer("To score your sentence", control="own_second")
        if encoder and own and not found
        else None,
        unused=["own_first", "own_second"] * (not encoder)
        + ["opposites", "example"] * (first in known),
        settings=settings,
    )


def _picture(rows: list[Row], crowds: dict[str, Floats]) -> Sketch:
    """Each sentence over a scale, on which it is a large dot among those of the other examples."""
    lowest = min([row.score for row in rows] + [each.min() for each in crowds.values()])
    low, count = min(0, lowest) - 0.03, max(3, len(rows))
    sketch = Sketch((low, 1), (0, count), (340, 255), (0, 8, 36, _LEFT), to_scale=False)
    levels = count - 0.78 - np.arange(len(rows))
    starts, ends, dots = (
        np.column_stack(np.broadcast_arrays(x, levels))
        for x in (low, 1, [row.score for row in rows])
    )
    kinds = [row.kind for row in rows]
    names, colors = zip(*(KINDS[kind] for kind in kinds), strict=True)
    sketch.lines(starts, ends, 1, color=RULE, keys=kinds)
    for kind, level, color in zip(kinds, levels, colors, strict=True):
        if kind in crowds:
            places = np.column_stack(np.broadcast_arrays(crowds[kind], level))
            taps = [{"example": number + 1} for number in range(EXAMPLES)]
            sketch.dots(places, 2.2, color=color, opacity=0.45, taps=taps, name="others")
    sketch.lines(dots * [0, 1], dots, 2, color=colors, keys=kinds)
    sketch.dots(dots, 4.5, color=colors, keys=kinds)
    lines = [on_one_line(row.text, 345 - text_width(KINDS[row.kind][0]) * 0.85) for row in rows]
    edges = starts - np.array([(_LEFT - 4) / sketch.scale[0], 0])
    sketch.texts(edges, lines, "start", (0, -14), color=INK, keys=kinds)
    values = [signed(row.score) for row in rows]
    sketch.texts(edges, values, "start", bold=True, color=colors, keys=kinds)
    sketch.texts(ends, names, "end", (6, -14), size=11, color=colors, keys=kinds)
    ticks = {at: f"{at:g}" for at in (0, 0.25, 0.5, 0.75, 1)}
    sketch.axis(0, (low, 1), ticks, "Cosine with the sentence at the top")
    return sketch


FIGURE = Figure(
    title="A sentence and its opposite",
    caption="Large dots score the sentences shown. Small ones are the other examples: tap one.",
    settings=Settings,
    embeds_text=True,
    draw=draw,
    prerendered=[{"opposites": "on"}],
    needs=files("sentences"),
)
