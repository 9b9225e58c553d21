"""The words that this lesson searches, with their neighbor graph, and a word to search for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers
from highdims.base.work import Work, remembered
from highdims.figures.kit.controls import Choice, Entry
from highdims.figures.kit.fakes import shuffled
from highdims.figures.kit.search import known
from highdims.maths.graph import Graph, neighbor_graph
from highdims.numerics.comparison import neighbors_among
from highdims.numerics.directions import at_length_one
from highdims.numerics.products import dots
from highdims.readers.words import Vocabulary

MOST = 5_000  # Their exact graph takes a browser about a second; that of 10,000, four.
K = 10
FIND = Entry("Your word", "Show")


def word_control(vocabulary: Vocabulary) -> Choice:
    return Choice("Word", vocabulary.opening_word, hidden=True)


@dataclass(frozen=True, eq=False)
class Collection:
    """The first words and those of the groups, at length 1. `kind` tells what was done to them."""

    vocabulary: Vocabulary
    kind: str
    rows: Mapping[str, int]
    labels: tuple[str, ...]
    points: Floats
    origin: Floats | float = 0.0

    @property
    def k(self) -> int:
        return neighbors_among(len(self.labels), K)

    @property
    def dimensions(self) -> int:
        return int(self.points.shape[1])

    def query(self, word: str) -> "Query":
        """Any word of the vocabulary. Among shuffled points, one of those stands in for it."""
        row = self.vocabulary.rows[word]
        if self.kind == "shuffled":
            own = self.rows.get(word, row % len(self.labels))
            return Query(self.points[own], [own])
        if word in self.rows:
            return Query(self.points[self.rows[word]], [self.rows[word]])
        vector = at_length_one(_full(self.vocabulary)[row])
        return Query(at_length_one(vector - self.origin).astype(np.float32), [])


class Query(NamedTuple):
    vector: Floats
    own: list[int]  # its row, if it has one, which a search must leave out

    def distances(self, points: Floats) -> Floats:
        """By cosine, to `points` of length 1, and infinite to itself."""
        distances: Floats = 1 - dots(self.vector[None], points)[0]
        distances[self.own] = np.inf
        return distances


def in_order(distances: Floats) -> Integers:
    """Nearest first. Rounding lets equal ones tie on any machine."""
    return np.argsort(distances.round(5), kind="stable")


def _full(vocabulary: Vocabulary) -> Floats:
    return vocabulary.space(max(vocabulary.notes)).vectors


@lru_cache(3)
def collection(vocabulary: Vocabulary, kind: str) -> Collection:
    """`kind` is "real", "centered" or "shuffled"."""
    grouped = [word for group in vocabulary.groups.values() for word in group]
    labels = tuple(dict.fromkeys([*grouped, *vocabulary.labels[:MOST]]))[:MOST]
    rows = {word: row for row, word in enumerate(labels)}
    vectors = _full(vocabulary)[[vocabulary.rows[word] for word in labels]]
    points = at_length_one(vectors).astype(np.float32, copy=False)
    if kind == "centered":
        mean = points.mean(axis=0, dtype=np.float64).astype(np.float32)
        return Collection(vocabulary, kind, rows, labels, at_length_one(points - mean), mean)
    if kind == "shuffled":
        points = shuffled(points, np.random.default_rng(0))
    return Collection(vocabulary, kind, rows, labels, points)


@remembered(3)
def graph(words: Collection) -> Work[Graph]:
    return (yield from neighbor_graph(words.points, words.k))


def asked_word(settings: Any, otherwise: str) -> tuple[str, list[str]]:
    """For settings with `vocabulary`, `word` and `find`: the word, and a note on a bad link."""
    if settings.find.strip():
        return known(settings.vocabulary, settings.find), []
    try:
        return known(settings.vocabulary, settings.word or otherwise), []
    except InputError as error:
        return otherwise, [f"{error} Showing “{otherwise}” instead."]
