"""A click's neighbors among very many vectors, exact, for a fraction of a pass over them.

Split each vector into its shadow on the leading components and a rest. Two vectors are at least
as far apart as their shadows, with their rests' lengths as one more axis. Most rows are ruled out
by that alone, and only the others are measured.
"""

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work, slices
from highdims.maths.neighbors import Index
from highdims.numerics.centered import Centered, row_slices, squared_lengths
from highdims.numerics.checks import sample_of
from highdims.numerics.covariance import Covariance
from highdims.numerics.directions import eigenpairs
from highdims.numerics.metrics import Cosine
from highdims.numerics.products import IS_NATIVE, dots

LEAST_NUMBERS = float("inf") if IS_NATIVE else 8_000_000  # With fewer, a whole pass is quick.
_WIDTHS = range(128, 801)
_FITTED = 4000
_SLACK = 1e-3  # Far more than rounding, and than any tie.
_TRIED = 100


def is_worthwhile(vectors: Floats) -> bool:
    return vectors.size >= LEAST_NUMBERS and vectors.shape[1] in _WIDTHS


class Shortlist:
    """`sketches` (n, m) are the shadows and the rests' lengths, in `unit`s."""

    def __init__(self, sketches: Floats, unit: float) -> None:
        self._sketches, self._unit = sketches, unit
        self._squares = squared_lengths(sketches)

    def around(self, index: Index, place: int, k: int) -> Integers | None:
        """Places in order: `place`, its `k` nearest and all that tie. None if they are too many."""
        metric = index.metric
        # The slack is taken from the squares, so that no rounding lifts a bound.
        least = dots(-2 * self._sketches[[place]], self._sketches)[0]
        least += (1 - _SLACK) * (self._squares + self._squares[place])
        least[~metric.usable] = np.inf
        # The lowest bounds of a sample give a height that some hundred of all lie under.
        height = np.sort(least[::32])[min((_TRIED + 4 * k) // 32, len(least[::32]) - 1)]
        tried = np.flatnonzero((least <= height) & metric.usable)
        if not k < len(tried) <= len(least) // 8:
            return None
        reach = np.sort(metric.exact(np.full_like(tried, place), tried))[k]
        square = 2 * reach if isinstance(metric, Cosine) else (reach / self._unit) ** 2
        found = np.flatnonzero(least <= square * (1 + _SLACK))
        if len(found) > len(least) // 3:
            return None
        own = slice(place, place + 1)
        scores = np.concatenate(
            [metric.rough(found[part], own) for part in slices(len(found), 128)]
        )
        kth = np.partition(scores.T, k)[:, k : k + 1]
        close: Integers = found[
            scores[:, 0] <= (kth * (1 + _SLACK) + 4 * metric.slack(own, kth))[0]
        ]
        return close


def shortlisting(vectors: Floats, metric: str) -> Work[Shortlist]:
    """By cosine, of the directions: their squared distance is twice the cosine's."""
    cloud = Centered(vectors)
    block = Cosine(vectors).directions if metric == "cosine" else cloud.block
    some = block(sample_of(np.arange(len(vectors)), _FITTED, 0))
    matrix = yield from Covariance(Centered(some), allow_twin=False).forming()
    axes = eigenpairs(matrix)[1][: vectors.shape[1] // 4].astype(some.dtype)
    middle = some.mean(axis=0)
    sketches = np.empty((len(vectors), len(axes) + 1), np.float32)
    for rows in row_slices(vectors):
        centered = block(rows) - middle
        shadows = dots(centered, axes)
        sketches[rows, :-1] = shadows
        # From the rest itself: a difference of squares would lose half of the digits.
        sketches[rows, -1] = np.sqrt(squared_lengths(centered - dots(shadows, axes.T)))
        yield Progress("Preparing for quick clicks", rows.stop / len(vectors))
    return Shortlist(sketches, cloud.unit)
