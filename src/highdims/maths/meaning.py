"""Sums with directions: cosines, analogies, and places along an axis between two words."""

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.numerics.directions import at_length_one
from highdims.numerics.products import dots


def cosines(queries: Floats, words: Floats) -> Floats:
    """(q, n): each query's cosine with each of the `words`, which have length 1."""
    return dots(at_length_one(queries), words)


def corners(words: Floats, sums: Integers, step: float = 1) -> Floats:
    """(q, d): king - man + woman, for each row (king, man, woman) of `sums`."""
    king, man, woman = words[sums.T]
    corner: Floats = woman + step * (king - man)
    return corner


def analogy_scores(words: Floats, sums: Integers, leave_out: bool, step: float = 1) -> Floats:
    """(q, n): how well each word answers each sum. The highest is the answer."""
    scores = cosines(corners(words, sums, step), words)
    if leave_out:
        np.put_along_axis(scores, sums, -np.inf, axis=1)
    return scores


def ranks(scores: Floats, wanted: Integers) -> Integers:
    """For each row of `scores`, the place of its `wanted` column: 1 if none is higher."""
    places: Integers = 1 + (scores > scores[np.arange(len(scores)), wanted, None]).sum(axis=1)
    return places


def along(vectors: Floats, start: Floats, end: Floats) -> Floats:
    """Where each vector's shadow falls on the line through `start`, at -1, and `end`, at 1."""
    middle, half = (start + end) / 2, (end - start) / 2
    places: Floats = (dots(vectors, half[None])[:, 0] - middle @ half) / (half @ half or 1)
    return places
