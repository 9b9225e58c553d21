"""Maps that keep neighbors and give up distances: what t-SNE and UMAP share."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.errors import InputError
from highdims.base.result import Labelled
from highdims.base.space import Floats
from highdims.base.work import Progress, Work, finish
from highdims.maths import tsne as tsne_method
from highdims.maths import umap as umap_method
from highdims.maths.graph import Graph, as_drawn_from, neighbor_graph
from highdims.maths.neighbors import NEIGHBOR_METRICS
from highdims.maths.pca import principal_components
from highdims.numerics.centered import Centered
from highdims.numerics.checks import as_vectors, number_between, one_of, whole_number
from highdims.numerics.covariance import Covariance

MOST_PERPLEXITY, MOST_NEIGHBORS = 200, 500
USUAL_LINKS = 30


@dataclass(frozen=True, eq=False, repr=False)
class Map(Labelled):
    """`coordinates` is (n, 2 or 3), in units that mean nothing.

    `recall` is the share of true neighbors among those that the map was made from.
    """

    coordinates: Floats
    method: str
    recall: float

    def __repr__(self) -> str:
        count, axes = self.coordinates.shape
        found = f"; made from about {self.recall:.0%} of true neighbors" * (self.recall < 1)
        return f"Map({self.method} of {count:,} points in {axes}D{found})"


@dataclass(frozen=True)
class Tsne:
    perplexity: float = tsne_method.PERPLEXITY
    name, steps = "t-SNE", tsne_method.STEPS

    @property
    def links(self) -> int:
        return tsne_method.neighbors_for(self.perplexity)

    def forming(self, graph: Graph, start: Floats, seed: int) -> Iterator[Floats]:
        return tsne_method.tsne_steps(graph, start, self.perplexity)


@dataclass(frozen=True)
class Umap:
    neighbors: int = umap_method.NEIGHBORS
    min_dist: float = umap_method.MIN_DIST
    name, steps = "UMAP", umap_method.STEPS

    @property
    def links(self) -> int:
        return self.neighbors - 1

    def forming(self, graph: Graph, start: Floats, seed: int) -> Iterator[Floats]:
        return umap_method.umap_steps(graph, start, self.neighbors, self.min_dist, seed)


Method = Tsne | Umap
"""It needs a graph of `links` neighbors for each point, and is `forming` for so many `steps`."""


def tsne(
    vectors: ArrayLike,
    k: int = 2,
    *,
    perplexity: float | None = None,
    metric: str = "euclidean",
    seed: int = 0,
) -> Map:
    """A t-SNE map in `k` dimensions. The usual `perplexity` is 10, or less for a few points."""
    points = map_points(vectors, metric)
    method = usual_tsne(len(points))
    if perplexity is not None:
        most = min(MOST_PERPLEXITY, len(points) - 1)
        method = Tsne(number_between(perplexity, "perplexity", 1, most))
    return finish(mapping(points, method, k, seed)).labelled_by(vectors)


def umap(
    vectors: ArrayLike,
    k: int = 2,
    *,
    neighbors: int = umap_method.NEIGHBORS,
    min_dist: float = umap_method.MIN_DIST,
    metric: str = "euclidean",
    seed: int = 0,
) -> Map:
    """A UMAP map in `k` dimensions. `neighbors` counts the point itself, and is cut to n."""
    neighbors = whole_number(neighbors, "neighbors", 2, MOST_NEIGHBORS)
    method = Umap(neighbors, number_between(min_dist, "min_dist", 0, 1))
    return finish(mapping(map_points(vectors, metric), method, k, seed)).labelled_by(vectors)


def usual_tsne(count: int, perplexity: float = tsne_method.PERPLEXITY) -> Tsne:
    """With `perplexity` cut to what so few points allow."""
    return Tsne(max(1, min(perplexity, (count - 1) / 3)))


def mapping(points: Floats, method: Method, k: int = 2, seed: int = 0) -> Work[Map]:
    """The whole of making a map, for a caller who need not see it form."""
    k, seed = whole_number(k, "k", 2, 3), whole_number(seed, "seed", 0)
    found = yield from principal_components(Covariance(Centered(points)), 3)
    graph = yield from neighbor_graph(points, links_for(method))
    places = start = start_from(found.coordinates, k, seed)
    for step, moved in enumerate(method.forming(graph, start, seed), 1):
        places = moved
        yield Progress(f"Forming the {method.name} map", step / method.steps)
    return Map(centered(places), method.name, graph.recall)


def links_for(method: Method) -> int:
    """With their usual settings, both methods ask for the same graph."""
    return max(method.links, USUAL_LINKS)


def start_from(coordinates: Floats, k: int, seed: int) -> Floats:
    """The first `k` of PCA's coordinates at a usual size of about 1, shaken a little."""
    start = np.zeros((len(coordinates), k))
    start[:, : min(k, coordinates.shape[1])] = coordinates[:, :k]
    # By medians and with a bound, or one far outlier would press all the others into a dot.
    start -= np.sort(start, axis=0)[len(start) // 2]
    usual = np.sort(np.abs(start).max(axis=1))[3 * len(start) // 4]
    start = np.clip(start / (usual or np.abs(start).max() or 1), -4, 4)
    # Rounded, so that the last digits of one machine's PCA do not lead to another map.
    shake = np.random.default_rng(seed).uniform(-0.05, 0.05, start.shape)
    return np.round(start * 256) / 256 + shake


def centered(places: Floats) -> Floats:
    return np.ascontiguousarray(places - places.mean(axis=0, dtype=np.float64))


def map_points(vectors: ArrayLike, metric: str) -> Floats:
    """Checked, and such that straight lines measure them by `metric`."""
    points = as_vectors(vectors)
    if len(points) < 2:
        raise InputError("a map needs at least 2 points; got 1")
    return as_drawn_from(points, one_of(metric, "metric", NEIGHBOR_METRICS))
