"""The words as this lesson's figures take them: as directions, and some of them by name."""

from collections.abc import Sequence
from functools import lru_cache

from highdims.base.space import Floats
from highdims.figures.kit.sketch import Sketch
from highdims.figures.kit.view import Grid, View
from highdims.numerics.directions import at_length_one
from highdims.readers.words import Vocabulary


@lru_cache(2)
def directions(vocabulary: Vocabulary, dimensions: int | str) -> Floats:
    """Every word at length 1, which a teacher's need not be."""
    return at_length_one(vocabulary.space(dimensions).vectors)


def among(vocabulary: Vocabulary, words: Sequence[str]) -> list[str]:
    """Those of `words` that the vocabulary has, in its own spelling."""
    return [word for word in map(vocabulary.spelled, words) if word in vocabulary.rows]


def has(vocabulary: Vocabulary, words: Sequence[str]) -> bool:
    return len(among(vocabulary, words)) == len(words)


def lacking(what: str) -> View:
    """In place of a figure that is about certain English words, for a course without them."""
    message = f"This figure needs {what}, which are not among this course’s words."
    blank = Sketch((0, 1), (0, 1), (340, 120)).panel("Nothing to draw")
    return View(message, Grid("The words shown", ["Word"], []), charts=[blank], notes=[message])
