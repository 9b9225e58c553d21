"""Keyword search as search engines do it: BM25, on the stems of all but the commonest words."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import combining, normalize

import numpy as np

from highdims.base.space import Floats
from highdims.maths.stems import stem

SATURATION, LENGTH_WEIGHT = 1.2, 0.75  # BM25's usual k₁ and b.
FUSION = 60  # The usual constant of reciprocal rank fusion.

_COMMON = """
a about after all also am an and any are as at be because been before being both but by can could
did do does each for from get had has have he her him his how i if in into is it its many me more
most much my no not of on only or other our s she should so some such t than that the their them
then there these they this those to too very was we were what when where which while who why will
with would you your
"""
STOP_WORDS = frozenset(_COMMON.split())


def keywords(text: str) -> list[str]:
    """The words that count, in lower case and without accents."""
    plain = "".join(letter for letter in normalize("NFKD", text) if not combining(letter))
    return [word for word in re.findall(r"[^\W_]+", plain.casefold()) if word not in STOP_WORDS]


def stems(text: str) -> Counter[str]:
    return Counter(map(stem, keywords(text)))


def bm25(passages: Sequence[Counter[str]], query: Counter[str]) -> Floats:
    """Each passage's score. A shared stem counts more if it is rare, and the passage short."""
    lengths = np.array([passage.total() for passage in passages])
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths / lengths.mean())
    scores = np.zeros(len(passages))
    for term in query:
        counts = np.array([passage.get(term, 0) for passage in passages])
        holders = np.count_nonzero(counts)
        rarity = max(0, math.log((len(passages) - holders + 0.5) / (holders + 0.5)))
        scores += rarity * counts * (SATURATION + 1) / (counts + damping)
    return scores


def fused(*rankings: Sequence[int]) -> list[int]:
    """One ranking from several: in each that lists it, a passage earns 1 / (60 + its rank)."""
    scores: dict[int, float] = {}
    for ranking in rankings:
        for rank, row in enumerate(ranking, 1):
            scores[row] = scores.get(row, 0) + 1 / (FUSION + rank)
    return sorted(scores, key=lambda row: -scores[row])
