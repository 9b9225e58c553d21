"""`hd.compare`, which needs both the readers' way to match rows and the maths."""

from collections.abc import Sequence
from dataclasses import replace

from numpy.typing import ArrayLike

from highdims.base.columns import column_of
from highdims.base.space import Space
from highdims.base.work import finish
from highdims.maths.compare import Compared, comparing
from highdims.maths.neighbors import Index
from highdims.numerics.checks import as_vectors
from highdims.readers.pairing import pair

_INDEX = "index"


def compare(
    first: ArrayLike,
    second: ArrayLike,
    k: int = 10,
    *,
    metric: str = "euclidean",
    classes: str | Sequence[object] | None = None,
    match: str | None = None,
    sample: int | None = None,
) -> Compared:
    """How many of its `k` neighbors in `first` each row has in `second`, of any dimensions.

    Two `Space`s are matched by a key that they share, such as their labels; `match` names it in
    `second`, or is "" for the order. `classes` is as for `audit`. The time grows with the square
    of the rows, unless only a `sample` of them is scored.
    """
    ours, theirs = _as_space(first, "first"), _as_space(second, "second")
    names = None if classes is None else column_of(first, "classes", classes, len(ours))
    if match is None and not (isinstance(first, Space) or isinstance(second, Space)):
        # As in pandas, two frames are aligned by their indexes, even if one only counts.
        match = _INDEX if set() < set(ours.labels) <= set(theirs.labels) else None
        ours, theirs = (
            replace(each, metadata={_INDEX: each.labels} if match else {})
            for each in (ours, theirs)
        )
    vectors, how = pair(ours, theirs, "second", match)
    found = finish(comparing(Index(ours.vectors, metric), Index(vectors, metric), k, sample))
    return replace(found.with_classes(names), notes=(how,)).labelled_by(first)


def _as_space(given: ArrayLike, name: str) -> Space:
    vectors = as_vectors(given, name)
    if isinstance(given, Space):
        return replace(given, vectors=vectors)
    # A data frame's index names its rows.
    index = getattr(given, "index", ()) if hasattr(given, "columns") else ()
    return Space(vectors, list(map(str, index)))
