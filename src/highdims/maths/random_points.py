"""How concentrated Gaussian random points are, found without making the points.

Turn space so that a point a lies along the first axis. Another point b then matters only through
its first coordinate, which is Gaussian, and the squared length of its other d − 1, which is
chi-squared. So a distance takes two random numbers, however many dimensions there are.
"""

from collections.abc import Iterator

import numpy as np

from highdims.base.space import Floats
from highdims.base.work import Work, slices
from highdims.maths.concentration import Concentration, measuring
from highdims.numerics.pairs import Pairs, Tile

_POINTS, _AT_ONCE = 400, 40


def concentration_of_random(count: int, dimensions: int, metric: str) -> Work[Concentration]:
    """What `concentration` finds among `count` such points, by "euclidean" or "cosine" distance."""
    return measuring(_Strangers(count - 1, dimensions, metric), metric)


class _OneSided(Tile):
    @property
    def sides(self) -> list[tuple[slice, Floats]]:
        return [(self.rows, self.table)]


class _Strangers(Pairs):
    """Some points, each with its distances to `others` of its own."""

    def __init__(self, others: int, dimensions: int, metric: str) -> None:
        self.points, self._others, self._dimensions, self._metric = (
            _POINTS,
            others,
            dimensions,
            metric,
        )

    @property
    def count(self) -> int:
        return self.points * self._others

    def tiles(self) -> Iterator[tuple[Tile, float]]:
        random = np.random.default_rng(0)
        # Evenly spread among many, since chance in these few lengths would show in the spread.
        lengths = np.sort(np.sqrt(random.chisquare(self._dimensions, 50 * self.points)))[25::50]
        for rows in slices(self.points, _AT_ONCE):
            along = random.standard_normal((_AT_ONCE, self._others))
            across = 2 * random.standard_gamma((self._dimensions - 1) / 2, along.shape)
            if self._metric == "cosine":
                table = 1 - along / np.sqrt(along**2 + across)
            else:
                table = np.sqrt((lengths[rows, None] - along) ** 2 + across)
            yield _OneSided(rows, slice(0), table), rows.stop / self.points


def cosines_of_random(count: int, dimensions: int, seed: int = 0) -> Floats:
    """The cosines of `count` such points with any one direction."""
    half = (dimensions - 1) / 2
    return 2 * np.random.default_rng(seed).beta(half, half, count) - 1


def best_of_random(count: int, dimensions: int, seed: int = 0) -> float:
    """The highest of `count` such cosines, drawn from its own law, so that billions cost nothing.

    With one seed it grows with `count`.
    """
    # The angles' density is sin^(d − 2), and all must be wider than the best: (1 − tail)^count.
    angles = np.linspace(0, np.pi, 20_001)
    density = np.sin((angles[1:] + angles[:-1]) / 2) ** (dimensions - 2)
    tails = np.append(0, density.cumsum() / density.sum())
    luck = np.random.default_rng([seed, 1]).exponential()
    return float(np.cos(np.interp(-np.expm1(-luck / count), tails, angles))) if count else -1.0
