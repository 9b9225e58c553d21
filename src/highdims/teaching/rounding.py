"""Fits vectors into a link, and measures what that costs."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers
from highdims.figures.kit.word_link import (
    MOST_CHARACTERS,
    MOST_DIMENSIONS,
    Contents,
    Rounded,
    fingerprint,
    write_link,
)
from highdims.maths.distance_tables import euclidean_table
from highdims.numerics.products import dots
from highdims.readers.word_groups import Groups, words_of
from highdims.readers.words import Vocabulary
from highdims.text.encoder import projection, reduced

ROOM = 7_200
"""Characters for the words. The rest of 8,000 is for the site's address and the settings."""

FILE_TOLERANCE = 0.001

# From a step at which 40 long phrases fit, to one as fine as the eight bits of the site's words.
_ENCODER_STEPS = 0.04 * 2 ** -(np.arange(81) / 16)
# Shares of the longest vector's length, down to the last bit of a float32 among thousands.
_FILE_STEPS = 2 ** -(np.arange(16, 117) / 4)
_SPARE_STEPS = 25  # Six bits finer than needed. More would only make a link long.
# What an error costs along one of the words, and within the 100 dimensions, beside any other.
_ALONG_WORD, _WITHIN_REDUCED = 10, 2


class Errors(NamedTuple):
    """The largest changes between two words."""

    distance: float  # as a share of the median distance
    cosine: float


def errors(exact: Floats, rounded: Floats) -> Errors:
    (distances, cosines), (new_distances, new_cosines) = _tables(exact), _tables(rounded)
    usual = np.median(distances[distances > 0]) if distances.any() else 1
    moved = np.abs(new_distances - distances).max() / usual
    return Errors(float(moved), float(np.abs(new_cosines - cosines).max()))


def _tables(vectors: Floats) -> tuple[Floats, Floats]:
    vectors = vectors.astype(np.float64)
    centered, unit = vectors - vectors.mean(axis=0), _unit(vectors)
    return euclidean_table(dots(centered, centered)), dots(unit, unit)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)
    return unit


def site_link(
    site: Vocabulary, groups: Groups, encoded: dict[str, Floats], room: int = ROOM
) -> str:
    """A link to words of the site, which need only their names, and to the `encoded` ones."""
    named = [word for word in words_of(groups) if word not in encoded]
    carried = [word for word in words_of(groups) if word in encoded]
    contents = Contents(groups, carried, site=fingerprint(site, named))
    if not carried:
        return write_link(contents)
    vectors = np.array([encoded[word] for word in carried], np.float64)
    others = site.space(vectors.shape[1]).vectors[[site.rows[word] for word in named]]
    carry = _carry(_unit(np.vstack([vectors, others])))

    def link(step: float) -> str:
        return write_link(contents._replace(rounded=_as_given(vectors, step, carry)))

    return _within_limit(_finest(link, _ENCODER_STEPS.tolist(), room))


def file_link(groups: Groups, vectors: Floats, room: int = ROOM) -> str:
    """A link that holds all its words' `vectors`, as they are given if there is room for that."""
    exact, size = vectors.astype(np.float64), vectors.shape[1]
    if size > MOST_DIMENSIONS:
        raise InputError(f"A link takes up to {MOST_DIMENSIONS:,} dimensions, not {size:,}.")
    # n vectors span at most n dimensions, and the first of them need fewer still.
    triangle = np.linalg.qr(exact.T).R.T
    steps = (np.linalg.norm(exact, axis=1).max() * _FILE_STEPS).tolist()

    def link_by(form: Callable[[float], Rounded]) -> str:
        def link(step: float) -> str:
            return write_link(Contents(groups, words_of(groups), form(step)))

        def is_coarse(step: float) -> bool:
            return max(errors(triangle, form(step).coordinates)) > FILE_TOLERANCE

        fine = steps[_how_many(is_coarse, steps) :][:_SPARE_STEPS]
        if not fine:
            raise InputError("These vectors differ too much in length to be rounded for a link.")
        return _finest(link, fine, room)

    link = link_by(lambda step: _as_given(exact, step))
    if len(link) > room:
        turned = link_by(lambda step: Rounded(_nearest(triangle / step), step, size, turned=True))
        link = min(link, turned, key=len)
    return _within_limit(link)


def _finest(link: Callable[[float], str], steps: Sequence[float], room: int) -> str:
    """The link by the finest of `steps` that fits the `room`, or else by the coarsest."""
    return link(steps[max(_how_many(lambda step: len(link(step)) <= room, steps) - 1, 0)])


def _how_many(holds: Callable[[float], bool], steps: Sequence[float]) -> int:
    return bisect_left(steps, True, key=lambda step: not holds(step))


def _within_limit(link: str) -> str:
    if len(link) > MOST_CHARACTERS:
        raise InputError(
            f"These words’ vectors would take {len(link):,} characters, and a link holds "
            f"{MOST_CHARACTERS:,}. Use fewer words."
        )
    return link


def _nearest(numbers: Floats) -> Integers:
    return np.rint(numbers).astype(np.int64)


def _as_given(vectors: Floats, step: float, carry: Floats | None = None) -> Rounded:
    middle = np.rint(vectors.mean(axis=0) / step)
    left = vectors / step - middle
    if carry is not None:
        for at, shares in enumerate(carry):
            left[:, at:] -= np.outer(left[:, at] - np.rint(left[:, at]), shares[at:])
    return Rounded(_nearest(np.vstack([middle, left])), step, vectors.shape[1])


def _carry(words: Floats) -> Floats:
    """Row i: how much of coordinate i's rounding error each later one should make up for.

    So the errors point away from `words`, in both spaces, and leave the angles among them alone
    (Babai's nearest plane). Whoever reads the link need know nothing of this.
    """
    components = projection()[1:].astype(np.float64).T
    lifted = dots(np.array([reduced(word) for word in words], np.float64), components)
    # With many words, every direction is along one of them.
    weight = _ALONG_WORD * min(1, 40 / len(words))
    costly = np.vstack([words, lifted]).T * weight**0.5
    cost = (
        np.eye(len(costly)) + dots(costly, costly) + _WITHIN_REDUCED * dots(components, components)
    )
    factor = np.linalg.cholesky(np.linalg.inv(cost)).T
    shares: Floats = factor / factor.diagonal()[:, None]
    return shares
