"""From a notebook's values to what the explorer opens."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from highdims.base.columns import as_texts
from highdims.base.errors import InputError
from highdims.base.space import Integers, Space
from highdims.numerics.checks import as_vectors
from highdims.readers import limits, naming
from highdims.readers.vectors import Opened, from_columns


def opened(vectors: Any, metadata: Any) -> Opened:
    """Float32 and float64 vectors are not copied."""
    points = as_vectors(vectors)
    if len(points) > limits.ROWS:
        raise InputError(f"{len(points):,} vectors are past the limit of {limits.ROWS:,}.")
    given = _columns(metadata)
    if not isinstance(vectors, Space):
        texts = {name: as_texts(f"metadata “{name}”", given[name], len(points)) for name in given}
        return from_columns(Space(points, ()), texts)
    own = {"label": vectors.labels, **vectors.metadata} if len(vectors.labels) else {}
    columns = own | dict(zip(naming.unique(given, own), given.values(), strict=True))
    texts = {name: as_texts(f"metadata “{name}”", columns[name], len(points)) for name in columns}
    return from_columns(replace(vectors, vectors=points), texts, "label" if own else None)


def _columns(metadata: Any) -> dict[str, Any]:
    if metadata is None:
        return {}
    if isinstance(metadata, Mapping):
        pairs = list(metadata.items())
    elif hasattr(metadata, "column_names"):  # Arrow
        pairs = [(name, metadata[name].to_pylist()) for name in metadata.column_names]
    elif hasattr(metadata, "index") and hasattr(metadata, "columns"):  # pandas
        pairs = [*_index_of(metadata), *metadata.items()]
    elif hasattr(metadata, "columns"):  # Polars
        pairs = [(name, metadata[name]) for name in metadata.columns]
    else:
        pairs = [(getattr(metadata, "name", None) or "label", metadata)]
    # A frame often still holds the column that the vectors were stacked from.
    pairs = [(name, values) for name, values in pairs if not _holds_vectors(values)]
    names = naming.unique(str(name) for name, _ in pairs)
    return dict(zip(names, (values for _, values in pairs), strict=True))


def _index_of(frame: Any) -> list[tuple[str, Any]]:
    """An index that has a name, or names the rows, is a column too."""
    index = frame.index
    only_counts = index.name is None and index.dtype.kind in "iu"
    return [] if only_counts else [(index.name or "index", index)]


def _holds_vectors(values: Any) -> bool:
    first = next(iter(values), None) if hasattr(values, "__len__") else None
    if not isinstance(first, list | np.ndarray) or len(first) < 4:
        return False
    return isinstance(first[0], float | np.floating)


def rows_in(selection: Any, count: int) -> Integers:
    """Row numbers, or a truth for each row, as rising row numbers."""
    if selection is None:
        selection = []
    rows = np.atleast_1d(list(selection) if isinstance(selection, set) else selection)
    if rows.dtype == bool and rows.shape == (count,):
        return np.flatnonzero(rows)
    if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
        raise InputError(
            f"selection must be row numbers, or {count:,} truth values; got {selection!r:.60}"
        )
    for row in rows[(rows < 0) | (rows >= count)]:
        raise InputError(f"selection holds {row}, but the rows run from 0 to {count - 1:,}.")
    return np.unique(rows).astype(np.intp)
