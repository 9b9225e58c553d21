"""The different rows and their neighbors. Copies would fill each other's lists: one stands in."""

from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work
from highdims.maths.graph import Graph, as_drawn_from, neighbor_graph
from highdims.maths.maps import USUAL_LINKS
from highdims.maths.neighbors import NEIGHBOR_METRICS, Index
from highdims.numerics.centered import row_slices
from highdims.numerics.checks import one_of

LINKS = 20
_WORTH_A_NEW_GRAPH = 2000  # It costs about as much as so many rows' neighbors, sought one by one.


@dataclass(frozen=True, eq=False)
class Among:
    """Some `rows` of an `index`, in order. `graph` links places in `rows`, in the data's units."""

    index: Index
    rows: Integers
    graph: Graph

    def only(self, keep: np.ndarray, k: int) -> Work["Among"]:
        """With `k` neighbors among the places to `keep`. Only lists that run short are redone."""
        rows = self.rows[keep]
        k = max(0, min(k, len(rows) - 1))
        links, distances = self.graph.indices[keep], self.graph.distances[keep]
        is_left = keep[links]
        short = np.flatnonzero(is_left.sum(axis=1) < k)
        if len(short) > _WORTH_A_NEW_GRAPH:
            return (yield from _anew(self.index, rows, k))
        first = np.argsort(~is_left, axis=1, kind="stable")[:, :k]
        table = np.take_along_axis(self.rows[links], first, axis=1)
        distances = np.take_along_axis(distances, first, axis=1)
        if len(short):
            table[short] = yield from self.index.among(marked(rows, len(self.index))).listing(
                k, rows[short]
            )
            found = self.index.metric.exact(rows[short].repeat(k), table[short].ravel())
            distances[short] = found.reshape(-1, k)
        places = np.zeros(len(self.index), np.intp)
        places[rows] = np.arange(len(rows))
        graph = replace(self.graph, indices=places[table], distances=distances)
        return Among(self.index, rows, graph)

    def sure(self, k: int) -> Integers:
        """Each place's `k` nearest, with -1 for one that ties with the next: its place is luck."""
        links, distances = self.graph.indices[:, :k], self.graph.distances
        if distances.shape[1] <= k:
            return links
        return np.where(distances[:, :k] < (1 - 1e-6) * distances[:, k : k + 1], links, -1)


@dataclass(frozen=True, eq=False)
class Distinct:
    """`originals[i]` is the first row that equals row i, or -1 if that takes no part."""

    among: Among
    originals: Integers
    zeros: Integers

    @property
    def rows(self) -> Integers:
        """All that take part, copies too."""
        return np.flatnonzero(self.originals >= 0)

    @property
    def places(self) -> Integers:
        """For each of `rows`, the place of its original."""
        return self.among.rows.searchsorted(self.originals[self.rows])


def distinct(vectors: Floats, metric: str) -> Work[Distinct]:
    points = as_drawn_from(vectors, one_of(metric, "metric", NEIGHBOR_METRICS))
    graph = neighbor_graph(points, USUAL_LINKS)
    return (yield from distinct_from(vectors, points, graph, np.arange(len(vectors))))


def distinct_from(
    vectors: Floats, points: Floats, graph: Work[Graph], rows: Integers
) -> Work[Distinct]:
    """Of `rows`, by the `graph` of all `points` that a map of `vectors` is drawn from.

    That work is left undone if under half of the points are wanted.
    """
    originals, is_zero = np.full(len(vectors), -1), np.zeros(len(vectors), bool)
    firsts: dict[bytes, int] = {}
    for part in row_slices(vectors[: len(rows)]):
        # Adding zero turns -0.0 into 0.0, so that equal rows have equal bytes.
        block = np.add(vectors[rows[part]], 0, order="C")
        is_zero[rows[part]] = ~block.any(axis=1)
        originals[rows[part]] = [
            firsts.setdefault(blake2b(numbers, digest_size=16).digest(), row)
            for row, numbers in zip(rows[part].tolist(), block, strict=True)
        ]
        yield Progress("Finding copies", part.stop / len(rows))
    every, index = np.arange(len(points)), Index(points, "euclidean")
    is_first = originals == every
    if 2 * np.count_nonzero(is_first) > max(2, len(points)):
        among = yield from _measured(index, every, (yield from graph)).only(is_first, LINKS)
    else:
        among = yield from _anew(index, every[is_first], LINKS)
    return Distinct(among, originals, np.flatnonzero(is_zero))


def _anew(index: Index, rows: Integers, k: int) -> Work[Among]:
    if len(rows) < 2:
        return Among(index, rows, Graph(np.zeros((1, 0), np.intp), np.zeros((1, 0))))
    return _measured(index, rows, (yield from neighbor_graph(index.metric.vectors[rows], k)))


def _measured(index: Index, rows: Integers, graph: Graph) -> Among:
    """A graph's distances come in any one unit. One of them, measured again, tells which."""
    farthest = graph.distances[:, -1]
    place = int(farthest.argmax())
    true = index.metric.exact(rows[[place]], rows[graph.indices[[place], -1]])[0]
    distances = graph.distances.astype(np.float64) * (true / float(farthest[place] or 1))
    return Among(index, rows, replace(graph, distances=distances))


def marked(places: Integers, count: int) -> np.ndarray:
    return np.bincount(places, minlength=count) > 0


def grouped(groups: Integers) -> list[Integers]:
    """The places that hold each different value of `groups`, from the lowest value up."""
    order = np.argsort(groups, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1) if len(order) else []
