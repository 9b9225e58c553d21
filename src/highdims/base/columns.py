"""A caller's own values for each row, as the texts that a `Space` holds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Space


def as_texts(name: str, values: Any, count: int) -> list[str]:
    """A list, an array or a data frame's column, by position. What is missing becomes ""."""
    if isinstance(values, str) or not hasattr(values, "__len__"):
        raise InputError(f"{name} must hold a value for each row, not be {values!r:.40}.")
    if len(values) != count:
        raise InputError(f"{name} has {len(values):,} values, but there are {count:,} rows.")
    if np.issubdtype((array := _array(values)).dtype, np.number):
        # Each different number is written once, and a float32 with its own few digits.
        distinct, places = np.unique(array, return_inverse=True)
        texts: list[str] = np.array(list(map(_text, distinct)), object)[places].tolist()
        return texts
    return [value if type(value) is str else _text(value) for value in array.tolist()]


def column_of(vectors: object, name: str, values: Any, count: int) -> Sequence[str]:
    """As `as_texts`, but a text names a column of the metadata of `vectors`, if that is a Space."""
    if not (isinstance(values, str) and isinstance(vectors, Space)):
        return as_texts(name, values, count)
    if values not in vectors.metadata:
        known = ", ".join(map(repr, vectors.metadata)) or "none"
        raise InputError(f"{name}: the metadata has no column {values!r:.40}. It has {known:.200}.")
    return vectors.metadata[values]


def _array(values: Any) -> np.ndarray:
    """Left to itself, NumPy would pad every text to the longest."""
    if hasattr(values, "__array__") and (array := np.asarray(values)).ndim == 1:
        return array.astype(str) if array.dtype.kind in "mM" else array
    return np.fromiter(values, object, len(values))


def _text(value: object) -> str:
    text = str(value)
    is_missing = value is None or text in ("nan", "NaT", "<NA>")
    return "" if is_missing else text.removesuffix(".0") if isinstance(value, _FLOATS) else text


_FLOATS = float, np.floating
