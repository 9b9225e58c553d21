"""A search among changed vectors, made a block at a time, so that no changed copy is ever held."""

from collections.abc import Callable

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work, slices
from highdims.numerics.centered import Centered, squared_lengths
from highdims.numerics.metrics import Cosine, Metric, Rows, places
from highdims.numerics.products import STEP, dots


class Points:
    """A metric's rows in float32: at length one under cosine, and else from near their center."""

    def __init__(self, metric: Metric) -> None:
        self.usable, self.dimensions = metric.usable, metric.vectors.shape[1]
        self.by_angle = isinstance(metric, Cosine)
        self._read: Callable[[Rows], Floats] = (
            metric.directions if isinstance(metric, Cosine) else Centered(metric.vectors).block
        )

    def block(self, rows: Rows) -> Floats:
        return self._read(rows).astype(np.float32, copy=False)


def scanning(
    points: Points,
    change: Callable[[Floats], Floats],
    queries: Integers,
    k: int,
    progress: Progress,
) -> Work[Integers]:
    """Each query's `k` nearest other rows once all are changed, as (q, k), nearest first.

    Scores are in float32, and ties go to the lower index.
    """
    asked = np.ascontiguousarray(-2 * change(points.block(queries)), np.float32)
    best = np.full((len(queries), k), np.inf, np.float32)
    table = np.zeros((len(queries), k), np.intp)
    size = min(STEP // points.dimensions, 1 << 19) // max(len(queries), 128)
    for part in slices(len(points.usable), max(k + 1, 512, size)):
        block = np.ascontiguousarray(change(points.block(part)), np.float32)
        scores, squares = dots(asked, block), squared_lengths(block)
        if points.by_angle:
            scores /= np.sqrt(np.where(squares > 0, squares, 1))
        else:
            scores += squares
        scores[:, np.flatnonzero(~points.usable[part])] = np.inf
        own = np.flatnonzero((queries >= part.start) & (queries < part.stop))
        scores[own, queries[own] - part.start] = np.inf
        # After the first block few scores beat those in hand, and only those few are sorted.
        if part.start:
            lines, columns = places(scores < best[:, -1:])
        else:
            lines, columns = places(scores <= np.partition(scores, k - 1, axis=1)[:, k - 1 : k])
        owners = np.concatenate([np.arange(len(queries)).repeat(k), lines])
        keys = np.concatenate([best.ravel(), scores[lines, columns]])
        rows = np.concatenate([table.ravel(), columns + part.start])
        counts = np.bincount(owners)
        kept = np.lexsort((keys, owners))[(counts.cumsum() - counts)[:, None] + np.arange(k)]
        best, table = keys[kept], rows[kept]
        yield progress
    return table
