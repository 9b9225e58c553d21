"""A line from one word to another, and where other words' shadows fall on it."""

from dataclasses import dataclass, replace

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.figures.kit import palette, word_controls
from highdims.figures.kit.controls import Choice, Entry, setting, word_setting
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.numbers import percent, shortened, signed
from highdims.figures.kit.search import known
from highdims.figures.kit.sketch import INK, MUTED, Sketch
from highdims.figures.kit.view import Button, Grid, Readout, View
from highdims.figures.kit.word_controls import WordList
from highdims.figures.kit.word_map import looks
from highdims.figures.meaning.drawing import ladder
from highdims.figures.meaning.words import among, directions, has
from highdims.maths.meaning import along
from highdims.readers.words import Vocabulary

USUAL = 0.95  # the share of all words in the gray band

_MOST_SHOWN, _MOST_ADDED = 14, 4


def opening_ends(vocabulary: Vocabulary) -> list[str]:
    if has(vocabulary, ["land", "sea"]):
        return among(vocabulary, ["land", "sea"])
    grouped = vocabulary.shown(tuple(vocabulary.groups)).labels
    return [grouped[0], grouped[-1]]


def _group(vocabulary: Vocabulary) -> Choice:
    options = {name: name for name in vocabulary.groups}
    return Choice("Words", next(iter(options)), options, chips=False)


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    start: str = word_setting(lambda words: Choice("From", opening_ends(words)[0], hidden=True))
    end: str = word_setting(lambda words: Choice("To", opening_ends(words)[1], hidden=True))
    left: str = setting(Entry("Left end", "Set"))
    right: str = setting(Entry("Right end", "Set"))
    group: str = word_setting(_group)
    added: tuple[str, ...] = setting(WordList("Added words", (), hidden=True, own="data"))
    add: str = setting(Entry("Your word", "Add"))
    dimensions: str = word_setting(word_controls.dimensions, folded=True)


def draw(settings: Settings) -> View:
    settings, notes = _checked(settings)
    vocabulary, rows = settings.vocabulary, settings.vocabulary.rows
    vectors = directions(vocabulary, settings.dimensions)
    start, end = vectors[rows[settings.start]], vectors[rows[settings.end]]
    every = along(vectors, start, end)
    members = vocabulary.groups[settings.group][:_MOST_SHOWN]
    words = sorted(dict.fromkeys([*members, *settings.added]), key=lambda w: -every[rows[w]])
    places = every[[rows[word] for word in words]]
    # Places are in units of half the line's length.
    variance = every.var() * np.square(end - start).sum() / 4
    whole = 1 - np.square(vectors.mean(axis=0)).sum()
    low, high = np.quantile(every, [(1 - USUAL) / 2, (1 + USUAL) / 2])
    outside = ((places < low) | (places > high)).sum()
    return View(
        description=(
            f"On the axis from {settings.start} to {settings.end}, {words[-1]} lies most toward "
            f"{settings.start}, and {words[0]} most toward {settings.end}."
        ),
        data=Grid(
            f"From {settings.start}, at −1, to {settings.end}, at 1",
            ["Word", "Place"],
            [[word, signed(place)] for word, place in zip(words, places, strict=True)],
        ),
        charts=[_picture(settings, words, places, (low, high)).panel("")],
        readouts=[
            Readout("leftmost", "Leftmost", words[-1]),
            Readout("rightmost", "Rightmost", words[0]),
            Readout("outside", "Outside the band", f"{outside} of {len(words)}"),
            Readout("share", "Variance on the axis", percent(variance / max(whole, 1e-12))),
        ],
        buttons=[Button("Remove your words", {"added": ""})] * bool(settings.added),
        notes=notes,
        settings=settings,
    )


def _checked(settings: Settings) -> tuple[Settings, list[str]]:
    """What was typed is taken or refused. What a link names wrongly gets a note."""
    vocabulary, notes = settings.vocabulary, []
    ends = among(vocabulary, [settings.start, settings.end])
    if len(set(ends)) < 2:
        ends = opening_ends(vocabulary)
        notes.append(
            "The ends must be two different words of ours. Showing {} and {}.".format(*ends)
        )
    start, end = (
        known(vocabulary, typed) if typed else word
        for typed, word in zip((settings.left, settings.right), ends, strict=True)
    )
    if start == end:
        raise InputError(f"“{shortened(start)}” is the other end. An axis needs two words.")
    added = among(vocabulary, settings.added)
    if len(added) < len(settings.added):
        notes.append("Some of the added words are not among ours, and are left out.")
    added += [known(vocabulary, settings.add)] if settings.add else []
    if len(set(added)) > _MOST_ADDED:
        notes.append(f"There is room for your latest {_MOST_ADDED} words.")
    latest = tuple(dict.fromkeys(reversed(added)))[:_MOST_ADDED][::-1]
    return replace(settings, start=start, end=end, added=latest), notes


def _picture(
    settings: Settings, words: list[str], places: Floats, band: tuple[float, float]
) -> Sketch:
    reach = max(1, *np.abs(places), *np.abs(band))
    sketch, rungs = ladder(reach, len(words), band, f"{percent(USUAL, 0)} of all words")
    points = np.column_stack([places, rungs])
    look = looks(settings.vocabulary)[settings.group]
    colors, shapes = zip(
        *((palette.ACCENT, "star") if word in settings.added else look for word in words),
        strict=True,
    )
    sketch.lines(points, points * [1, 0], 0.5, color=MUTED, opacity=0.35, keys=words)
    sketch.dots(points, 3, shapes, color=colors, keys=words)
    sketch.dots(points * [1, 0], 2, color=colors, keys=words)
    # Stems fall to the right of the names under them, so the left is free.
    cramped = places < -0.5 * reach
    sketch.texts(
        points,
        [shortened(word, 14) for word in words],
        ["start" if each else "end" for each in cramped],
        np.outer(np.where(cramped, 1, -1), [7, 0]),
        color=colors,
        keys=words,
    )
    sketch.axis(0, (-reach, reach), {-1: "−1", 0: "0", 1: "1"})
    ends = [shortened(word, 20) for word in (settings.start, settings.end)]
    sketch.dots([(-1, 0), (1, 0)], 4, color=INK)
    sketch.texts([(-1, 0), (1, 0)], ends, ["start", "end"], [(-8, 27), (8, 27)], bold=True)
    return sketch


FIGURE = Figure(
    title="An axis between two words",
    caption="Each word casts its shadow on the line from one word to another.",
    settings=Settings,
    draw=draw,
    needs=[WORDS],
)
