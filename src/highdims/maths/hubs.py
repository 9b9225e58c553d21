"""Hubs: each point lists k neighbors, but some points are listed far more often than others."""

from dataclasses import dataclass

import numpy as np

from highdims.base.space import Integers

HUB = 3  # A hub is in over so many times the mean number of lists. In a plane, none is.


@dataclass(frozen=True, eq=False)
class Hubs:
    """`counts[i]` is the number of lists of `k` neighbors that point i is in. Their mean is k."""

    counts: Integers
    k: int

    @property
    def ranked(self) -> Integers:
        """All points, the most listed first."""
        return np.argsort(-self.counts, kind="stable")

    @property
    def rows(self) -> Integers:
        """The hubs, the most listed first."""
        return self.ranked[: np.count_nonzero(self.counts > HUB * self.k)]

    @property
    def unlisted(self) -> Integers:
        """The points that are no one's neighbor."""
        return np.flatnonzero(self.counts == 0)

    @property
    def skew(self) -> float:
        """The skewness of `counts`, the usual measure of hubness: about 0 in a plane."""
        spread = self.counts.std()
        return float((((self.counts - self.counts.mean()) / spread) ** 3).mean()) if spread else 0.0


def hubs(table: Integers) -> Hubs:
    """From every point's neighbors, as (n, k): `Index.table` or a `Graph`'s `indices`."""
    count, k = table.shape
    return Hubs(np.bincount(table.ravel(), minlength=count), k)


def listing(table: Integers, row: int) -> Integers:
    """The points that have `row` among their neighbors, those that rank it highest first."""
    return np.nonzero(np.equal(table.T, row))[1]
