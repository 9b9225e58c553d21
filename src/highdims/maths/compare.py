"""Two embeddings of the same items, compared by the neighbors that each gives every row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from highdims.base.errors import InputError
from highdims.base.result import Labelled
from highdims.base.space import Floats, Integers
from highdims.base.work import Work
from highdims.maths.distinct import grouped
from highdims.maths.faithfulness import share_kept
from highdims.maths.mixing import numbered
from highdims.maths.neighbors import Index
from highdims.maths.statistics import margin, median
from highdims.numerics.checks import sample_of, whole_number
from highdims.numerics.metrics import Cosine, places

_TIED = 2e-6  # Of the usual distance: what float32 leaves between two runs of one model.


class OfClass(NamedTuple):
    """The mean share `kept` by the `rows` of a class that were scored."""

    name: str
    kept: float
    rows: Integers


@dataclass(frozen=True, eq=False, repr=False)
class Compared(Labelled):
    """`kept[i]` is the share of row i's `k` neighbors in the first that it has in the second.

    Those are `first[i]` and `second[i]`, nearest first. All rows are numbered as in the first.
    A row that was not scored has NaN and -1: it is outside a sample or, under cosine, all zeros.
    `margin` is the 95% margin of error of `shared`, which is 0 unless `sampled`.
    """

    kept: Floats
    first: Integers
    second: Integers
    k: int
    count: int
    margin: float
    by_class: Sequence[OfClass] = ()
    notes: tuple[str, ...] = ()

    @property
    def scored(self) -> Integers:
        return np.flatnonzero(~np.isnan(self.kept))

    @property
    def sampled(self) -> bool:
        return len(self.scored) < self.count

    @property
    def shared(self) -> float:
        return float(self.kept[self.scored].mean())

    @property
    def changed(self) -> Integers:
        """The rows that lost a neighbor, those that lost most first."""
        return np.argsort(self.kept, kind="stable")[: np.count_nonzero(self.kept < 1)]

    def with_classes(self, classes: Sequence[str] | None) -> Self:
        """With `by_class`, where the class that keeps least comes first."""
        if classes is None:
            return self
        names, numbers = numbered(classes)
        rows = self.scored[numbers[self.scored] >= 0]
        groups = (rows[group] for group in grouped(numbers[rows]))
        found = [OfClass(names[numbers[g[0]]], float(self.kept[g].mean()), g) for g in groups]
        return replace(self, by_class=sorted(found, key=lambda each: each.kept))

    def __repr__(self) -> str:
        error = f" ±{self.margin:.1%}" * self.sampled
        sample = f"a sample of {len(self.scored):,} of " * self.sampled
        return (
            f"Compared({self.shared:.1%}{error} of {self.k} neighbors shared; "
            f"{sample}{self.count:,} rows)"
        )


def comparing(first: Index, second: Index, k: int, sample: int | None = None) -> Work[Compared]:
    """Of rows in the same order. A `sample` of them is scored, each against all, exactly."""
    first, second = first.among(second.metric.usable), second.among(first.metric.usable)
    rows = first.usable
    if len(rows) < 2:
        which = " that are not all zeros" * (len(rows) < len(first))
        raise InputError(f"neighbors need at least 2 points{which}; got {len(rows)}")
    k = min(whole_number(k, "k", 1), len(rows) - 1)
    queries = rows if sample is None else sample_of(rows, whole_number(sample, "sample", 2), 0)
    kept, tables = np.full(len(first), np.nan), np.full((2, len(first), k), -1)
    tables[0, queries] = here = yield from first.listing(k, queries)
    tables[1, queries] = there = yield from second.listing(k, queries)
    # Among ties, which rows make a list is luck. A swap counts if it is a tie on both sides.
    swaps = np.minimum(_ties(first, queries, here, there), _ties(second, queries, there, here))
    kept[queries] = (np.rint(share_kept(here, there) * k) + swaps) / k
    return Compared(kept, tables[0], tables[1], k, len(rows), margin(kept[queries], len(rows)))


def _ties(index: Index, queries: Integers, own: Integers, other: Integers) -> Integers:
    """For each query, the rows only in its `other` list that tie with the last of its `own`."""

    def distances(lines: Integers, rows: Integers) -> Floats:
        found = index.metric.exact(queries[lines], rows)
        return np.sqrt(found) if isinstance(index.metric, Cosine) else found

    last = distances(np.arange(len(queries)), own[:, -1])
    is_new = np.transpose([(own != column[:, None]).all(axis=1) for column in other.T])
    lines, columns = places(is_new)
    is_tied = distances(lines, other[lines, columns]) <= last[lines] + _TIED * median(last)
    return np.bincount(lines[is_tied], minlength=len(queries))
