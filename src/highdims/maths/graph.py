"""The neighbor graph: each point's nearest others. Maps are made from it, and judged by it."""

from dataclasses import dataclass, replace

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Work
from highdims.maths.neighbors import Index
from highdims.numerics.cells import nearest_by_cells
from highdims.numerics.centered import Centered, row_slices
from highdims.numerics.comparison import Comparison
from highdims.numerics.metrics import Cosine

EXACT_UP_TO = 12_000
_CANDIDATES = 6000, 16_000  # Above that, each point meets an eighth of the others, within these.
_ONE_BY_ONE = 1000  # So few are put in the very order of `neighbors`, on any machine.
_CHECKED = 100
_IN_A_PICTURE = 2000


@dataclass(frozen=True, eq=False)
class Graph:
    """(n, k) rows and their Euclidean distances, nearest first, in any one unit.

    `recall` is the share of them that are true neighbors: measured on a sample, unless `is_exact`.
    """

    indices: Integers
    distances: Floats
    recall: float = 1.0
    is_exact: bool = True

    def nearest(self, k: int) -> "Graph":
        return replace(self, indices=self.indices[:, :k], distances=self.distances[:, :k])


def as_drawn_from(vectors: Floats, metric: str) -> Floats:
    """Points whose straight-line distances are in the order of `metric`'s."""
    if metric != "cosine":
        return vectors
    cosine = Cosine(vectors)
    # Rows of zeros get an axis of their own, which puts them at right angles to all others.
    points = np.zeros((len(vectors), vectors.shape[1] + (not cosine.usable.all())), cosine.dtype)
    for part in row_slices(vectors):
        points[part, : vectors.shape[1]] = cosine.directions(part)
    points[~cosine.usable, -1] = 1
    return points


def neighbor_graph(points: Floats, k: int, seed: int = 0) -> Work[Graph]:
    """Of at least two points. `k` is cut to n - 1."""
    count, k = len(points), min(k, len(points) - 1)
    if count <= _ONE_BY_ONE:
        index = Index(points, "euclidean")
        table = yield from index.listing(k)
        distances = index.metric.exact(np.arange(count).repeat(k), table.ravel())
        return Graph(table, distances.reshape(count, k) / (distances.max() or 1))
    candidates = count if count <= EXACT_UP_TO else int(np.clip(count // 8, *_CANDIDATES))
    table, squares = yield from nearest_by_cells(_in_float32(points), k, candidates, seed)
    graph = Graph(table, np.sqrt(squares))
    if candidates >= count:
        return graph
    check = Comparison(Index(points, "euclidean").metric, k, 0, _CHECKED, seed)
    are_true = yield from check.are_neighbors(table[check.queries])
    return replace(graph, recall=float(are_true.mean()), is_exact=False)


def drawn_neighbors(layout: Floats, k: int) -> Work[Integers]:
    """Each point's `k` nearest in a picture, where the few nearest cells hold them all."""
    table, _ = yield from nearest_by_cells(_in_float32(layout), k, _IN_A_PICTURE, seed=0)
    return table


def _in_float32(points: Floats) -> Floats:
    cloud = Centered(points)
    if points.dtype == np.float32 and cloud.origin is None and cloud.unit == 1:
        return points
    narrow = np.empty(points.shape, np.float32)
    for rows, block in cloud.row_blocks():
        narrow[rows] = block
    return narrow
