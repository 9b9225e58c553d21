"""Search: the rows nearest to a vector that is not one of them."""

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.maths.neighbors import Index, Neighbors
from highdims.numerics.checks import as_vectors, whole_number


def nearest(vectors: ArrayLike, query: ArrayLike, k: int = 10, metric: str = "cosine") -> Neighbors:
    """The `k` rows of `vectors` (n, d) nearest to `query` (d,), or all of them if there are fewer.

    It is exact, and ties go to the lower index. A row that equals the query is not left out.
    """
    found = nearest_in(Index(vectors, metric), query, k)
    return found.labelled_by(vectors, found.indices)


def nearest_in(index: Index, query: ArrayLike, k: int = 10) -> Neighbors:
    """`nearest`, in a single pass over vectors that are already checked and measured."""
    metric = index.metric
    point = _as_query(query, metric.vectors.shape[1])
    if not type(metric)(point).usable[0]:
        raise InputError(
            "query is all zeros, so it has no direction and no cosine neighbors; "
            "the euclidean metric can measure it"
        )
    k = whole_number(k, "k", 1)
    rows = metric.maybe_nearest(point, k)
    distances = metric.exact_from(point, rows)
    order = np.argsort(distances, kind="stable")[:k]
    return Neighbors(rows[order], distances[order])


def _as_query(query: ArrayLike, dimensions: int) -> Floats:
    """As (1, d), from one vector or a table of one row, which is what `encode` gives."""
    if isinstance(query, str):
        raise InputError("query is text; it must be a vector, such as hd.encode([text]) gives")
    if isinstance(query, int | np.integer):
        raise InputError("query must be a vector; for the neighbors of a row, use hd.neighbors")
    try:
        is_flat = np.ndim(query) == 1
    except ValueError:  # It is ragged, as `as_vectors` will say.
        is_flat = False
    point = as_vectors([query] if is_flat else query, "query")  # type: ignore[arg-type]
    if point.shape != (1, dimensions):
        raise InputError(
            f"query must be one vector of {dimensions:,} numbers, like a row of vectors; "
            f"got shape {np.shape(query)}"
        )
    return point
