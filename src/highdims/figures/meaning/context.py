"""One word in several sentences, placed on an axis between its two senses."""

import re
from dataclasses import dataclass, replace

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.base.work import Work
from highdims.figures.kit.controls import Choice, Entry, Switch, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import signed
from highdims.figures.kit.palette import ACCENT, COLORS
from highdims.figures.kit.sketch import INK, MUTED, RULE, Sketch
from highdims.figures.kit.view import Button, Drawing, Grid, ModelOffer, Readout, View
from highdims.figures.meaning.prepared import NO_MODEL, files, on_one_line, prepared, same_encoder
from highdims.maths.meaning import along
from highdims.readers.words import Vocabulary, tidy

WORDS = ("bank", "bat", "mouse")
SENSES = COLORS[0], COLORS[1]

_HEIGHT = 265


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    word: str = setting(Choice("Word", WORDS[0], {word: word for word in WORDS}))
    hard: bool = setting(Switch("Hard cases", False))
    sentence: str = setting(Choice("Your sentence", "", hidden=True, own="record"))
    own: str = setting(Entry("Your sentence", "Place it"))


def draw(settings: Settings) -> Drawing:
    entries, every = prepared("contexts")
    entry, (start, end, *vectors) = entries[settings.word], every[[*entries].index(settings.word)]
    sentences = entry["clear"] + entry["hard"] * settings.hard
    vectors = vectors[: 1 + len(sentences)]
    settings = replace(settings, sentence=tidy(settings.own or settings.sentence))
    own, notes, offer = yield from _own(settings)
    if own is not None:
        sentences, vectors = [*sentences, settings.sentence], [*vectors, own]
    alone, *places = along(np.array(vectors), start, end)
    scores = np.array(vectors[1:]) @ vectors[0]
    left, right = entry["ends"]
    readouts = [Readout("least", "Lowest cosine with the word alone", signed(scores.min()))]
    if own is not None:
        readouts.append(Readout("yours", "Yours leans to", right if places[-1] > 0 else left))
    return View(
        description=(
            f"From {left}, at −1, to {right}, at 1, “{settings.word}” alone is at {signed(alone)}. "
            f"In sentences it lies between {signed(min(places))} and {signed(max(places))}."
        ),
        data=Grid(
            f"“{settings.word}” from {left}, at −1, to {right}, at 1",
            ["Sentence", "Place", "Cosine with the word alone"],
            [[t, signed(p), signed(s)] for t, p, s in zip(sentences, places, scores, strict=True)],
        ),
        charts=[_picture(settings.word, [left, right], sentences, alone, places, own).panel("")],
        readouts=readouts,
        buttons=[Button("Remove your sentence", {"sentence": ""})] * bool(settings.sentence),
        notes=notes,
        wants_model=offer,
        unused=[] if same_encoder(settings.vocabulary) else ["own"],
        settings=settings,
    )


def _own(settings: Settings) -> Work[tuple[Floats | None, list[str], ModelOffer | None]]:
    """The word's vector in the reader's sentence, and what must be said of it."""
    if not settings.sentence:
        return None, [], None
    if not (encoder := same_encoder(settings.vocabulary)):
        return None, [NO_MODEL], None
    try:
        if not re.search(rf"\b{settings.word}\b", settings.sentence, re.IGNORECASE):
            raise InputError(f"Your sentence needs the word “{settings.word}” in it.")
        vector = yield from encoder.in_context(settings.word, settings.sentence)
    except InputError as error:
        # A sentence that was written for another word is kept, for when that word comes back.
        if settings.own:
            raise
        return None, [str(error)], None
    if vector is None:
        return None, [], ModelOffer("To place your sentence", control="own")
    found = yield from encoder.embed([settings.sentence])
    return vector, found.warnings if found else [], None


def _picture(
    word: str,
    ends: list[str],
    sentences: list[str],
    alone: float,
    places: list[float],
    own: Floats | None,
) -> Sketch:
    """Under each sentence, an arrow from where the word lies alone to where it lies there."""
    reach, count = max(1.5, *np.abs(places) + 0.1), len(sentences)
    sketch = Sketch((-reach, reach), (0, count), (340, _HEIGHT), (16, 4, 36, 4), to_scale=False)
    levels = np.arange(count, 0, -1) - 0.65
    starts, tips = (np.column_stack(np.broadcast_arrays(x, levels)) for x in (alone, places))
    colors = [SENSES[int(place > 0)] for place in places]
    keys = range(count)
    sketch.lines(starts * [0, 1] - [reach, 0], starts * [0, 1] + [reach, 0], 1, color=RULE)
    sketch.lines((alone, 0), (alone, count), 1, dash=True, color=MUTED, opacity=0.6)
    sketch.texts((alone, count), [f"“{word}” alone"], offset=(0, -9), color=MUTED)
    sketch.lines(starts, tips, 2, color=colors, keys=keys)
    sketch.dots(tips, 4, color=colors, keys=keys, enter=starts)
    inks = [INK] * (count - 1) + [INK if own is None else ACCENT]
    lines = [on_one_line(each) for each in sentences]
    sketch.texts(starts * [0, 1], lines, offset=(0, -13), color=inks, keys=sentences)
    sketch.axis(0, (-reach, reach), {-1: "−1", 0: "0", 1: "1"})
    sketch.texts([(-1, 0), (1, 0)], ends, offset=(0, 27), bold=True, color=SENSES)
    return sketch


FIGURE = Figure(
    title="A word moves with its context",
    caption="Each dot is the vector of one word, as the model has it inside that sentence.",
    settings=Settings,
    embeds_text=True,
    draw=draw,
    prerendered=[{"word": word, "hard": hard} for word in WORDS for hard in ("on", "off")],
    needs=files("contexts"),
)
