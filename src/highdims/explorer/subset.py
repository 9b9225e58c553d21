"""The vectors being looked at, and what is true of them in any picture."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Work
from highdims.explorer.shortlist import Shortlist, shortlisting
from highdims.explorer.work import Recent, Task, Underway
from highdims.maths.concentration import Concentration, sampling
from highdims.maths.faithfulness import agreement
from highdims.maths.graph import Graph, as_drawn_from, neighbor_graph
from highdims.maths.neighbors import Index
from highdims.maths.pca import PCA, principal_components, variance_shares
from highdims.maths.random_points import concentration_of_random
from highdims.numerics.centered import Centered, row_slices
from highdims.numerics.checks import sample_of
from highdims.numerics.covariance import Covariance
from highdims.numerics.metrics import Cosine

_LARGEST_MATRIX = 800  # Its eigenvalues are found in one step, which cannot be interrupted.
_MOST_IN_TWIN = 500  # Past that width, the matrix is that of so many points with each other.
_COMPARED, _NEIGHBORS = 100, 10


class Shares(NamedTuple):
    """Each component's share of the variance among `measured` rows."""

    shares: Floats
    measured: int


class Distances(NamedTuple):
    """These vectors beside as many Gaussian random points of as many dimensions."""

    own: Concentration
    random: Concentration


class Subset:
    """The `rows` of `whole`, in order. The vectors are copied once at most."""

    def __init__(self, whole: Floats, rows: Integers | None = None, normalize: bool = False):
        self.rows = np.arange(len(whole)) if rows is None else rows
        self.vectors = whole if rows is None else whole[rows]
        if normalize:
            cosine = Cosine(self.vectors)
            self.vectors = np.empty_like(whole) if rows is None else self.vectors
            for part in row_slices(self.vectors):
                self.vectors[part] = cosine.directions(part)
        self.is_normalized = normalize
        self._fits: Underway[PCA] = Underway(2)
        self._indexes: Recent[Index] = Recent(2)
        self._graphs: Underway[Graph] = Underway(2)
        self._shortlists: Recent[Task[Shortlist]] = Recent(1)
        self._by_cosine: Subset | None = None
        self.findings: Recent[Any] = Recent(2)  # what the tabs have worked out of these vectors

    def __len__(self) -> int:
        return len(self.rows)

    def components(self, k: int = 3) -> Work[PCA]:
        k = max(3, k)
        return self._fits.result(k, principal_components(self.covariance, k))

    def index(self, metric: str) -> Index:
        return self._indexes.get(metric, lambda: Index(self.vectors, metric))

    def shortlist(self, metric: str) -> Task[Shortlist]:
        return self._shortlists.get(metric, lambda: Task(shortlisting(self.vectors, metric)))

    def mapped(self, metric: str) -> "Subset":
        """The points that a map by `metric` is drawn from."""
        if metric != "cosine":
            return self
        self._by_cosine = self._by_cosine or Subset(as_drawn_from(self.vectors, metric))
        return self._by_cosine

    def graph(self, metric: str, links: int) -> Work[Graph]:
        return self._graphs.result(
            (metric, links), neighbor_graph(self.mapped(metric).vectors, links)
        )

    @cached_property
    def covariance(self) -> Covariance:
        return Covariance(Centered(self.vectors))


class Portion:
    """The rows of a subset that are marked in `is_shown`, and what is measured of them alone.

    Work that is paused must not refer to its owner, or a copy of the vectors would outlive its use.
    """

    def __init__(self, subset: Subset, is_shown: np.ndarray | None = None) -> None:
        self.subset = subset
        self.is_shown = np.ones(len(subset), bool) if is_shown is None else is_shown
        self.places = np.flatnonzero(self.is_shown)
        # Of no rows there is nothing to measure, and nobody asks.
        is_part = 0 < len(self) < len(subset)
        self.covariance = _covariance(subset, self.places) if is_part else subset.covariance
        self.is_one_point = len(self) < 2 or self.covariance.cloud.is_one_point
        self.spectrum = Task(_spectrum(subset, self.places, self.covariance))
        self.by_cosine_too = Task(_by_cosine_too(subset, self.is_shown))
        self._distances: Recent[Task[Distances]] = Recent(2)
        self.searches: Recent[Any] = Recent(2)  # by meaning
        self.findings: Recent[Any] = Recent(16)  # what the tabs have worked out of these rows

    def __len__(self) -> int:
        return len(self.places)

    def index(self, metric: str) -> Index:
        return self.subset.index(metric).among(self.is_shown)

    def distances(self, metric: str) -> Task[Distances]:
        return self._distances.get(metric, lambda: Task(_distances(self.index(metric), metric)))


def _covariance(subset: Subset, places: Integers) -> Covariance:
    return Covariance(Centered(subset.vectors, only=places))


def _spectrum(subset: Subset, places: Integers, covariance: Covariance) -> Work[Shares]:
    if covariance.size > _LARGEST_MATRIX:
        covariance = _covariance(subset, sample_of(places, _MOST_IN_TWIN, 0))
    return Shares((yield from variance_shares(covariance)), covariance.cloud.count)


def _distances(index: Index, metric: str) -> Work[Distances]:
    vectors = index.metric.vectors
    own = yield from sampling(vectors, index.usable, metric)
    random = yield from concentration_of_random(own.measured, vectors.shape[1], metric)
    return Distances(own, random)


def _by_cosine_too(subset: Subset, is_shown: np.ndarray) -> Work[float | None]:
    """The share of Euclidean neighbors that are cosine neighbors; None where that is moot."""
    if subset.is_normalized or subset.vectors.shape[1] == 1:
        return None
    by_cosine, by_line = (subset.index(name).among(is_shown) for name in ("cosine", "euclidean"))
    if len(by_cosine.usable) < 3:
        return None
    return (yield from agreement(by_cosine, by_line, _NEIGHBORS, _COMPARED))
