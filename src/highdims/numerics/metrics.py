"""Ways to measure how far apart two points are.

Each metric measures twice. `rough` gives a whole table quickly, as scores that grow with distance
and are off by at most `slack`. `exact` measures chosen pairs one by one, in float64.
"""

import math
import operator
from abc import ABC, abstractmethod
from copy import copy
from functools import cached_property, reduce
from typing import Self

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work, slices
from highdims.numerics.centered import (
    Centered,
    is_safe,
    power_of_two,
    row_slices,
    squared_lengths,
    widened,
)
from highdims.numerics.products import STEP, dots

Rows = slice | Integers


class Metric(ABC):
    """Distances among the rows of `vectors`. `precise` makes the rough table in float64 too."""

    unit = 1.0
    _is_as_stored = True

    def __init__(self, vectors: Floats, *, precise: bool = False) -> None:
        self.vectors = widened(vectors, precise)
        self.dtype = np.dtype(np.float64) if precise else self.vectors.dtype
        self.usable = np.ones(len(vectors), bool)

    @abstractmethod
    def rough(self, rows: Rows, columns: slice) -> Floats:
        """Scores from each of `rows` to each of `columns`; half the work if they are one object."""

    @abstractmethod
    def slack(self, rows: Rows, scores: Floats) -> Floats | float:
        """The most that rounding moves `scores`, which has a line for each of `rows`."""

    @abstractmethod
    def _between(self, first: Integers, second: Integers) -> Floats: ...

    def among(self, allowed: np.ndarray) -> Self:
        """With only the `allowed` rows usable. It shares the vectors."""
        narrowed = copy(self)
        narrowed.usable = self.usable & allowed
        return narrowed

    @property
    def precise(self) -> "Metric":
        """The same, with its rough table in float64."""
        return self if self.dtype == np.float64 else self._in_float64.among(self.usable)

    @cached_property
    def _in_float64(self) -> "Metric":
        return type(self)(self.vectors, precise=True)

    def rough_to_all(self, rows: Integers, progress: Progress) -> Work[Floats]:
        """Scores from each of `rows` to every row; infinite to itself and to the unusable."""
        count, dimensions = self.vectors.shape
        in_place = self._is_as_stored and self.dtype == self.vectors.dtype
        most = STEP // len(rows) if in_place and self.vectors.flags.c_contiguous else 1 << 20
        parts = []
        for part in slices(count, max(8, min(most, STEP // len(rows)) // dimensions)):
            parts.append(self.rough(rows, part))
            yield progress
        scores = np.hstack(parts) if len(parts) > 1 else parts[0]
        scores[:, np.flatnonzero(~self.usable)] = np.inf
        scores[np.arange(len(rows)), rows] = np.inf
        return scores

    def maybe_nearest(self, point: Floats, k: int) -> Integers:
        """Usable rows, in order, that hold the `k` nearest to an outside `point` (1, d)."""
        rows = np.flatnonzero(self.usable)
        if len(rows) <= k:
            return rows
        with np.errstate(over="ignore", invalid="ignore"):
            scores, slack = self._rough_from(point)
            reach = np.partition((scores + slack)[rows], k - 1)[k - 1]
            # A score that overflowed rules nothing out.
            return np.flatnonzero(self.usable & ~(scores - slack > reach))

    def _rough_from(self, point: Floats) -> tuple[Floats, Floats | float]:
        """Each row's score from an outside point, and the most that rounding moves it."""
        return self.exact_from(point, np.arange(len(self.vectors))), 0.0

    def exact_from(self, point: Floats, rows: Integers) -> Floats:
        """The distance from an outside `point` (1, d) to each of `rows`."""
        distances = np.empty(len(rows))
        for part in slices(len(rows), (1 << 17) // point.size):
            joined = type(self)(np.vstack([point, self.vectors[rows[part]]]))
            others = np.arange(1, len(joined.vectors))
            distances[part] = joined.exact(np.zeros_like(others), others)
        return distances

    def blur(self, rows: Rows) -> Floats:
        """For each of `rows`, the score below which rounding takes half of the digits."""
        at_zero = np.zeros((len(self.usable[rows]), 1))
        usual = (at_zero + self.slack(rows, at_zero)) / 8
        return usual / math.sqrt(np.finfo(self.dtype).eps)

    def mend(self, scores: Floats, rows: Integers, columns: Integers) -> None:
        """Measure exactly those of `scores` that are blurred. Copies of a point are 0 apart."""
        blurred = scores < self.blur(rows)
        # Unless they are known for what they are, many copies would cost a measurement each.
        if np.count_nonzero(blurred) > 4 * len(rows):
            copies = blurred & (self._originals[rows, None] == self._originals[columns])
            scores[copies] = 0
            blurred ^= copies
        first, second = places(blurred)
        scores[first, second] = self.to_scores(self.exact(rows[first], columns[second]))

    @cached_property
    def _originals(self) -> Integers:
        """For each row, the first row that equals it."""
        weights = 2 + np.sin(np.arange(self.vectors.shape[1]) ** 2.0)
        parts = [*row_slices(self.vectors)]
        marks = np.concatenate([np.einsum("ij,j->i", self.vectors[p], weights) for p in parts])
        _, firsts, which = np.unique(marks, return_index=True, return_inverse=True)
        alike = firsts[which]
        same = [(self.vectors[alike[part]] == self.vectors[part]).all(axis=1) for part in parts]
        return np.where(np.concatenate(same), alike, np.arange(len(alike)))

    def to_distances(self, scores: Floats) -> Floats:
        """The distances that `scores` stand for, in `unit`s."""
        return scores

    def to_scores(self, distances: Floats) -> Floats:
        """The scores of `exact` distances."""
        return distances

    def exact(self, first: Integers, second: Integers) -> Floats:
        """The distance from each row of `first` to the matching row of `second`."""
        distances = np.empty(len(first))
        for part in slices(len(first), (1 << 16) // self.vectors.shape[1]):
            distances[part] = self._between(first[part], second[part])
        return distances

    def _differences(self, first: Rows, second: Rows) -> Floats:
        steps: Floats = np.subtract(self.vectors[first], self.vectors[second], dtype=np.float64)
        return steps

    @property
    def _rounding(self) -> float:
        """A generous bound on the error of a dot product of unit vectors."""
        return float(np.finfo(self.dtype).eps * (8 + 2 * np.sqrt(self.vectors.shape[1])))


class Euclidean(Metric):
    """The straight line. Its score is the square, |a|² + |b|² - 2 a·b."""

    def __init__(self, vectors: Floats, *, precise: bool = False) -> None:
        super().__init__(vectors, precise=precise)
        self.cloud = Centered(self.vectors, precise=precise)
        self.dtype, self.unit = self.cloud.dtype, self.cloud.unit
        self._is_as_stored = self.cloud.origin is None and self.unit == 1

    def rough(self, rows: Rows, columns: slice) -> Floats:
        left = self.cloud.block(rows)
        if rows is columns:
            scores: Floats = -2 * dots(left, left)
        else:
            scores = dots(-2 * left, self.cloud.block(columns))
        scores += self.cloud.squares[columns]
        scores += self.cloud.squares[rows, None]
        return scores

    def slack(self, rows: Rows, scores: Floats) -> Floats:
        # The error grows with |a|² + |b|², and |b|² is at most 2|a|² + 2|a - b|².
        squares = 3 * self.cloud.squares[rows, None] + 2 * np.abs(scores)
        slack: Floats = 2 * self._rounding * squares + np.finfo(self.dtype).tiny
        return slack

    def _rough_from(self, point: Floats) -> tuple[Floats, Floats]:
        cloud = self.cloud
        moved = np.subtract(point, 0 if cloud.origin is None else cloud.origin, dtype=np.float64)
        left = (moved / self.unit).astype(self.dtype)
        products = np.concatenate([dots(left, block)[0] for _, block in cloud.row_blocks()])
        slack = 2 * self._rounding * (cloud.squares + squared_lengths(left))
        return cloud.squares - 2 * products, slack + np.finfo(self.dtype).tiny

    def to_distances(self, scores: Floats) -> Floats:
        return np.sqrt(np.maximum(scores, 0))

    def to_scores(self, distances: Floats) -> Floats:
        return _squared(distances / self.unit)

    def _between(self, first: Integers, second: Integers) -> Floats:
        steps = self._differences(first, second)
        squares = squared_lengths(steps)
        lengths = np.sqrt(squares)
        if (odd := ~is_safe(squares)).any():
            units = _row_units(steps[odd])
            lengths[odd] = np.sqrt(squared_lengths(steps[odd] / units[:, None])) * units
        return lengths


class Drawn(Euclidean):
    """The straight line in a picture, whose few axes can be subtracted one by one."""

    def __init__(self, vectors: Floats, *, precise: bool = True) -> None:
        Metric.__init__(self, np.ascontiguousarray(vectors, np.float64))
        self.unit = float(power_of_two(np.abs(vectors).max()))
        self._axes = np.divide(self.vectors.T, self.unit, order="C")

    def rough(self, rows: Rows, columns: slice) -> Floats:
        squares = (_squared(axis[rows, None] - axis[columns]) for axis in self._axes)
        scores: Floats = reduce(operator.iadd, squares)
        return scores

    def slack(self, rows: Rows, scores: Floats) -> Floats:
        return np.zeros_like(scores)


class Cosine(Metric):
    """One minus the cosine of the angle. An all-zero row has no direction and is not `usable`."""

    def __init__(self, vectors: Floats, *, precise: bool = False) -> None:
        super().__init__(vectors, precise=precise)
        vectors = self.vectors
        self._units: Floats | None = None
        squares = self._squares()
        odd = ~is_safe(squares)
        if any(vectors[rows][odd[rows]].any() for rows in row_slices(vectors)):
            self.dtype, self._is_as_stored = np.dtype(np.float64), False
            self._units = np.concatenate([_row_units(vectors[r]) for r in row_slices(vectors)])
            squares = self._squares()
        self.usable = squares > 0
        self._shrink = 1 / np.sqrt(np.where(self.usable, squares, np.inf))

    def _squares(self) -> Floats:
        parts = [squared_lengths(self._block(rows)) for rows in row_slices(self.vectors)]
        with np.errstate(over="ignore"):
            return np.concatenate(parts, dtype=self.dtype)

    def _block(self, rows: Rows) -> Floats:
        block = self.vectors[rows].astype(self.dtype, copy=False)
        return block if self._units is None else block / self._units[rows, None]

    def directions(self, rows: Rows) -> Floats:
        """These rows at length one."""
        return self._block(rows) * self._shrink[rows, None]

    def rough(self, rows: Rows, columns: slice) -> Floats:
        if rows is columns:
            directions = self.directions(rows)
            return 1 - dots(directions, directions)
        scores = dots(-self.directions(rows), self._block(columns))
        scores *= self._shrink[columns]
        scores += 1
        return scores

    def slack(self, rows: Rows, scores: Floats) -> float:
        return self._rounding

    def _rough_from(self, point: Floats) -> tuple[Floats, float]:
        left = Cosine(point).directions(slice(None)).astype(self.dtype)
        products = [dots(left, self._block(rows))[0] for rows in row_slices(self.vectors)]
        return 1 - np.concatenate(products) * self._shrink, self._rounding

    def _between(self, first: Integers, second: Integers) -> Floats:
        a, b = (np.ascontiguousarray(self._block(rows), np.float64) for rows in (first, second))
        aa, bb, ab = squared_lengths(a), squared_lengths(b), np.einsum("ij,ij->i", a, b)
        # With a single division, equal angles between whole-number vectors tie exactly.
        distances: Floats = 1 - np.sign(ab) * np.sqrt(np.minimum(ab * ab / (aa * bb), 1))
        if (close := distances < 1e-4).any():
            # Half the squared chord is the same number, and keeps its digits near zero.
            chords = a[close] / np.sqrt(aa[close, None]) - b[close] / np.sqrt(bb[close, None])
            halves = squared_lengths(chords) / 2
            distances[close] = np.where(halves < 1e-30, 0, halves)
        return distances


class _AxisByAxis(Metric):
    """A distance gathered from each axis's difference. No product gives it: its table is exact."""

    _gather: np.ufunc

    def __init__(self, vectors: Floats, *, precise: bool = False) -> None:
        super().__init__(np.ascontiguousarray(vectors), precise=precise)

    def rough(self, rows: Rows, columns: slice) -> Floats:
        first, last, _ = columns.indices(len(self.vectors))
        queries = np.arange(len(self.vectors))[rows]
        scores = np.zeros((len(queries), last - first))
        size = max(1, (1 << 15) // self.vectors.shape[1])  # Differences that stay in the cache.
        for line, row in enumerate(queries):
            for start in range(row + 1 if rows is columns else first, last, size):
                stop = min(start + size, last)
                distances = self._between(slice(row, row + 1), slice(start, stop))
                scores[line, start - first : stop - first] = distances
        return scores + scores.T if rows is columns else scores

    def slack(self, rows: Rows, scores: Floats) -> float:
        return 0.0

    def _between(self, first: Rows, second: Rows) -> Floats:
        steps = self._differences(first, second)
        distances: Floats = self._gather.reduce(np.abs(steps, out=steps), axis=1)
        return distances


class Manhattan(_AxisByAxis):
    """The sum of the differences along each axis."""

    _gather = np.add


class Maximum(_AxisByAxis):
    """The largest difference along any one axis."""

    _gather = np.maximum


METRICS: dict[str, type[Metric]] = {
    "euclidean": Euclidean,
    "manhattan": Manhattan,
    "maximum": Maximum,
    "cosine": Cosine,
}


def _squared(values: Floats) -> Floats:
    values *= values
    return values


def _row_units(rows: Floats) -> Floats:
    return power_of_two(np.abs(rows).max(axis=1))


def places(mask: np.ndarray) -> tuple[Integers, Integers]:
    """The same as `np.nonzero`, which is much slower on a table than on a line."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])
