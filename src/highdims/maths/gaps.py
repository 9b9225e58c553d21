"""Whether a gap sets some points apart in the full space.

Line the points up by their distance from the set's center, or along an axis through it, and count
them in three windows of equal width and spacing. In one smooth cloud, Gaussian, uniform or any
other that is log-concave, the middle count is at least the geometric mean of the outer two. A gap
is a middle count far below that, with the set's own points on one side of it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Work, in_parts
from highdims.maths.distinct import Among, marked
from highdims.maths.statistics import median
from highdims.numerics.centered import Centered, squared_lengths
from highdims.numerics.checks import sample_of
from highdims.numerics.products import dots

MOST_POINTS = 20_000
_THIN = 0.5  # Of the geometric mean.
_SURE = 5.0  # Standard errors. The map chose the set, and on noise its best reach 4.
_OWN = 0.75


def has_gap(values: Floats, is_own: np.ndarray) -> bool:
    """Whether the points that are `is_own` have the lowest `values`, and then a gap follows."""
    own, others = np.sort(values[is_own]), np.sort(values[~is_own])
    if not len(own) or not len(others):
        return False
    start, every = median(own), np.sort(values)
    ranks = np.minimum(len(own) * 2.0 ** np.arange(-3, 8), len(others) // 2).astype(np.intp)
    for step in set((others[ranks] - start) / 2):
        middles = start + step * np.arange(3)
        mine, theirs = (side.searchsorted(start + step * 0.6) for side in (own, others))
        if step <= 0 or mine < _OWN * max(len(own), mine + theirs):
            continue
        for half in (step / 2, step / 4):
            near, between, far = every.searchsorted(middles + half) - every.searchsorted(
                middles - half
            )
            smooth = (float(near) * far) ** 0.5
            # The square root of a count has a standard error of one half.
            error = (1 + (smooth / max(near, 1) + smooth / max(far, 1)) / 4) ** 0.5 / 2
            if between <= _THIN * smooth and smooth**0.5 - (between + 0.5) ** 0.5 >= _SURE * error:
                return True
    return False


class Centers:
    """Where the points lie as seen from the means of some `sets` of their places.

    Of very many points, a sample takes part.
    """

    def __init__(self, among: Among, sets: Sequence[Integers]) -> None:
        self._among, self._seen = among, sample_of(np.arange(len(among.rows)), MOST_POINTS, 0)
        self._cloud = Centered(among.index.metric.vectors, only=among.rows[self._seen])
        self._sets = np.array([marked(places, len(among.rows))[self._seen] for places in sets])
        self._sizes = self._sets.sum(axis=1)
        drift = self._cloud.drift
        self._from_mean = self._cloud.squares - 2 * self._cloud.project(drift[None])[0]
        self._from_mean -= drift @ drift
        self._means = np.zeros((len(sets), len(drift)))
        self._along = np.zeros(self._sets.shape, self._cloud.dtype)

    def measuring(self) -> Work[None]:
        def measure(part: slice) -> None:
            self._means[part] = self._cloud.combine(self._sets[part] / self._sizes[part, None])
            self._along[part] = self._cloud.project(self._means[part])

        yield from in_parts("Judging regions", len(self._sets), 32, measure)

    def likeness(self) -> float:
        """The highest correlation of points with their neighbors, along the line to any mean."""
        rows, vectors = self._among.rows, self._among.index.metric.vectors
        some = sample_of(self._seen, 1000, 0)
        near = self._among.graph.indices[some, 1:10:3]
        steps = (vectors[rows[near]] - vectors[rows[some], None]) / self._cloud.unit
        is_part = self._sizes < len(self._seen)
        means = self._means[is_part].astype(steps.dtype)
        moved = (dots(steps.reshape(-1, steps.shape[2]), means) ** 2).mean(axis=0, dtype=float) / 2
        spreads = self._along[is_part].var(axis=1, dtype=float)
        return float((1 - moved / np.where(spreads > 0, spreads, np.inf)).max(initial=0))

    def stands_apart(self, number: int, is_inside: np.ndarray) -> bool:
        """Whether a gap surrounds a set, both among all points and among those that are inside."""
        is_own, is_inside = self._sets[number], is_inside[self._seen]
        return any(
            has_gap(values[seen], is_own[seen])
            and has_gap(values[seen & is_inside], is_own[seen & is_inside])
            for values, seen in self._views(number, is_own)
        )

    def _views(self, number: int, is_own: np.ndarray) -> Iterator[tuple[Floats, np.ndarray]]:
        """Ways to line the points up, each with the points that take part."""
        size, count, own = self._sizes[number], self._cloud.count, self._means[number]
        if size > count - 2:
            return
        along = self._along[number]
        to_own, everyone = self._squares(along, own, is_own), np.ones(count, bool)
        # By distance from its center, which serves in few dimensions.
        yield np.sqrt(to_own.clip(0)), everyone
        # Toward the center of all the rest, which leaves out the other dimensions' noise.
        rest = -size / (count - size)
        yield to_own - self._squares(rest * along, rest * own, ~is_own), everyone
        # Toward the nearest set, within a ball around both: clouds far off would blur it.
        if (rival := self._rival_of(number)) is not None:
            is_rival = self._sets[rival]
            to_rival = self._squares(self._along[rival], self._means[rival], is_rival)
            both = to_own + to_rival
            edges = (np.sort(both[side])[-1 - side.sum() // 20] for side in (is_own, is_rival))
            yield to_own - to_rival, both <= max(edges)

    def _squares(self, along: Floats, mean: Floats, is_part: np.ndarray) -> Floats:
        """A point pulls a mean that it is part of its own way, so it meets that of the others."""
        squares: Floats = self._from_mean - 2 * along + mean @ mean
        size = np.count_nonzero(is_part)
        squares[is_part] *= (size / (size - 1)) ** 2
        return squares

    def _rival_of(self, number: int) -> int | None:
        """The nearest set that shares no point with it, and is no mere speck beside it."""
        is_fit = 3 * self._sizes >= self._sizes[number]
        order = np.argsort(squared_lengths(self._means - self._means[number]))
        own = self._sets[number]
        return next((n for n in order[is_fit[order]] if not (own & self._sets[n]).any()), None)
