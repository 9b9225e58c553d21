"""The true space beside a picture of it, seen from the same points a block at a time."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work
from highdims.numerics.checks import as_vectors, sample_of, whole_number
from highdims.numerics.metrics import Drawn, Metric, places
from highdims.numerics.ranking import Ranking, query_blocks, ranking

LIMIT = 5000
SAMPLE = 1000
_PAIRS = 20_000


def neighbors_among(count: int, k: int) -> int:
    """`k`, cut to under half: if most points were neighbors, any picture would keep them."""
    return max(1, min(k, (count - 1) // 2))


class _Truth(NamedTuple):
    """What a block of queries leaves behind, so that other pictures need not measure it again."""

    nearest: Integers  # (q, k)
    reach: Floats  # (q, 1) the k-th distance where further points tie with it, and else -1
    to_partners: Floats  # (q, m) distances


class Comparison:
    """The `count` usable rows of `metric` take part, and `queries` are judged on `k` neighbors."""

    def __init__(
        self, metric: Metric, k: int, limit: int = LIMIT, sample: int = SAMPLE, seed: int = 0
    ) -> None:
        rows = np.flatnonzero(metric.usable)
        self.count = len(rows)
        if self.count < 2:
            which = " that are not all zeros" * (self.count < len(metric.usable))
            raise InputError(f"neighbors need at least 2 points{which}; got {self.count}")
        self.k = neighbors_among(self.count, whole_number(k, "k", 1))
        limit, sample = whole_number(limit, "limit", 0), whole_number(sample, "sample", 2)
        self.queries = sample_of(rows, sample if self.count > limit else limit, seed)
        # Float32 is quicker, and its rounding is nothing beside a sample's margin of error.
        self._metric = metric if len(self.queries) < self.count else metric.precise
        steps = sample_of(np.arange(1, self.count), max(2, _PAIRS // len(self.queries)), seed)
        self._partners = rows[(rows.searchsorted(self.queries)[:, None] + steps) % self.count]
        self._truth: _Truth | None = None

    def with_k(self, k: int) -> Self:
        other = copy(self)
        other.k, other._truth = k, None
        return other

    def about(self, queries: Integers) -> Self:
        """To judge these usable rows, and no pairs."""
        other = copy(self)
        other.queries, other._truth = queries, None
        other._partners = np.empty((len(queries), 0), np.intp)
        return other

    def each(
        self, drawn: Metric, judge: Callable[[Ranking, Ranking], tuple[np.ndarray, ...]]
    ) -> Work[list[np.ndarray]]:
        """What `judge` makes of the true and the drawn ranking, for all queries."""
        found, truths = [], []
        for part, progress in self._blocks("Scoring the picture"):
            true = yield from ranking(self._metric, self.queries[part], self.k, progress)
            shown = yield from ranking(drawn, self.queries[part], self.k, progress)
            found.append(judge(true, shown))
            truths.append(self._remember(true, part))
            del true, shown  # Or two blocks of scores would meet in memory.
        self._truth = _Truth(*_joined(truths))
        return _joined(found)

    def kept(self, layout: ArrayLike) -> Work[Floats]:
        """Each query's share of neighbors kept. After one picture, others are quick."""
        drawn = self.drawn(layout)
        tables = []
        for part, progress in self._blocks("Scoring this view"):
            tables.append(
                (yield from ranking(drawn, self.queries[part], self.k, progress)).nearest()
            )
        kept: Floats = (yield from self.are_neighbors(np.vstack(tables))).mean(axis=1)
        return kept

    def are_neighbors(self, table: Integers) -> Work[np.ndarray]:
        """Whether each of `table` (queries, m) is as near as its query's k-th nearest."""
        nearest, reach, _ = yield from self._true()
        found: np.ndarray = (table[:, :, None] == nearest[:, None]).any(axis=2)
        lines, columns = places(~found & (reach >= 0))
        distances = self._metric.exact(self.queries[lines], table[lines, columns])
        found[lines, columns] = distances <= reach[lines, 0]
        return found

    def true_neighbors(self) -> Work[Integers]:
        """(queries, k), in no order."""
        return (yield from self._true()).nearest

    def _true(self) -> Work[_Truth]:
        if self._truth is None:
            truths = []
            for part, progress in self._blocks("Finding neighbors"):
                true = yield from ranking(self._metric, self.queries[part], self.k, progress)
                truths.append(self._remember(true, part))
            self._truth = _Truth(*_joined(truths))
        return self._truth

    def some_pairs(self, drawn: Metric) -> tuple[Floats, Floats]:
        """The true and the drawn distances of the same pairs: all, or a seeded choice of them."""
        assert self._truth, "A picture must be scored first."
        queries = self.queries.repeat(self._partners.shape[1])
        return self._truth.to_partners.ravel(), drawn.exact(queries, self._partners.ravel())

    def _blocks(self, task: str) -> Iterator[tuple[slice, Progress]]:
        return query_blocks(len(self.queries), len(self._metric.usable), task)

    def _remember(self, true: Ranking, part: slice) -> _Truth:
        reach = np.where(true.is_crowded[:, None], true.distances(true.reach), -1)
        partners = np.take_along_axis(true.scores, self._partners[part], axis=1)
        return _Truth(true.nearest(), reach, true.distances(partners))

    def drawn(self, layout: ArrayLike) -> Metric:
        """Distances in a picture of the vectors."""
        points, count = as_vectors(layout, "layout"), len(self._metric.usable)
        if len(points) != count:
            raise InputError(
                f"layout has {len(points):,} rows and vectors has {count:,}; "
                "each vector needs one place"
            )
        return Drawn(points).among(self._metric.usable)


def _joined(blocks: list[tuple[np.ndarray, ...]] | list[_Truth]) -> list[np.ndarray]:
    return [np.concatenate(arrays) for arrays in zip(*blocks, strict=True)]
