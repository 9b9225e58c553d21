"""Nearest neighbors in the full space: exact, with ties going to the lower index."""

from copy import copy
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.errors import InputError
from highdims.base.result import Labelled
from highdims.base.space import Floats, Integers
from highdims.base.work import Work, finish
from highdims.numerics.checks import as_vectors, one_of, whole_number
from highdims.numerics.metrics import METRICS
from highdims.numerics.ranking import nearest_first, query_blocks

NEIGHBOR_METRICS = ("cosine", "euclidean")


@dataclass(frozen=True, eq=False, repr=False)
class Neighbors(Labelled):
    """Row numbers and their distances from the query, nearest first."""

    indices: Integers
    distances: Floats

    def __repr__(self) -> str:
        pairs = zip(self.indices[:5], self.distances[:5], strict=True)
        listed = ", ".join(f"row {row} at {distance:.3g}" for row, distance in pairs)
        return f"Neighbors({listed}{', …' * (len(self.indices) > 5)})"


def neighbors(vectors: ArrayLike, index: int, k: int = 3, metric: str = "cosine") -> Neighbors:
    """The `k` rows of `vectors` nearest to row `index`, or all the others if there are fewer."""
    found = Index(vectors, metric).neighbors(index, k)
    return found.labelled_by(vectors, found.indices)


class Index:
    """Vectors checked and measured once, so that each query is a single pass over them.

    The array is not copied: do not change it while the index is in use.
    """

    def __init__(self, vectors: ArrayLike, metric: str = "cosine") -> None:
        self.metric = METRICS[one_of(metric, "metric", NEIGHBOR_METRICS)](as_vectors(vectors))

    def __len__(self) -> int:
        return len(self.metric.vectors)

    @property
    def usable(self) -> Integers:
        """The rows that can be or have a neighbor: under cosine, those that are not all zero."""
        return np.flatnonzero(self.metric.usable)

    def among(self, allowed: np.ndarray) -> "Index":
        """With only the `allowed` rows as neighbors. It shares the vectors."""
        narrowed = copy(self)
        narrowed.metric = self.metric.among(allowed)
        return narrowed

    def neighbors(self, index: int, k: int = 3) -> Neighbors:
        query = np.array([whole_number(index, "index", 0, len(self) - 1)])
        indices = self.table(k, query)[0]
        return Neighbors(indices, self.metric.exact(query.repeat(len(indices)), indices))

    def table(self, k: int, queries: ArrayLike | None = None) -> Integers:
        """The `k` nearest rows to each of `queries` (all `usable` rows by default), as (q, k)."""
        return finish(self.listing(k, queries))

    def listing(self, k: int, queries: ArrayLike | None = None) -> Work[Integers]:
        """`table`, as work."""
        usable = self.usable
        k = min(whole_number(k, "k", 1), max(0, len(usable) - 1))
        rows = usable if queries is None else self._checked(queries)
        table = np.empty((len(rows), k), np.intp)
        if k:
            for part, progress in query_blocks(len(rows), len(self), "Finding neighbors"):
                table[part] = yield from nearest_first(self.metric, rows[part], k, progress)
        return table

    def _checked(self, queries: ArrayLike) -> Integers:
        rows = np.asarray(queries)
        if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
            raise InputError(f"queries must be a list of row numbers; got {queries!r:.60}")
        for row in rows[(rows < 0) | (rows >= len(self))]:
            whole_number(int(row), "each query", 0, len(self) - 1)
        rows = rows.astype(np.intp)
        for row in rows[~self.metric.usable[rows]]:
            raise InputError(
                f"row {row} is all zeros, so it has no direction and no cosine neighbors; "
                "the euclidean metric can measure it"
            )
        return rows
