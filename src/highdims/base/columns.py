"""A caller's own values for each row, as the texts that a `Space` holds."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.base.work import slices


def as_texts(name: str, values: Any, count: int) -> Sequence[str]:
    """A list, an array or a data frame's column, by position. What is missing becomes ""."""
    if isinstance(values, str) or not hasattr(values, "__len__"):
        raise InputError(f"{name} must hold a value for each row, not be {values!r:.40}.")
    if len(values) != count:
        raise InputError(f"{name} has {len(values):,} values, but there are {count:,} rows.")
    array = _array(values)
    if array.dtype.kind in "iufmM":
        return _Numbers(array.copy())
    return [value if type(value) is str else _text(value) for value in array.tolist()]


def column_of(vectors: object, name: str, values: Any, count: int) -> Sequence[str]:
    """As `as_texts`, but a text names a column of the metadata of `vectors`, if that is a Space."""
    if not (isinstance(values, str) and isinstance(vectors, Space)):
        return as_texts(name, values, count)
    if values not in vectors.metadata:
        known = ", ".join(map(repr, vectors.metadata)) or "none"
        raise InputError(f"{name}: the metadata has no column {values!r:.40}. It has {known:.200}.")
    return vectors.metadata[values]


class _Numbers(Sequence[str]):
    """Written out only when they are read: a million take a second, and few columns ever are."""

    def __init__(self, values: np.ndarray) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[str]: ...
    def __getitem__(self, place: int | slice) -> str | Sequence[str]:
        found = self._values[place]
        return list(_Numbers(found)) if isinstance(place, slice) else _text(found)

    def __iter__(self) -> Iterator[str]:
        for part in slices(len(self), 20_000):
            distinct, places = np.unique(self._values[part], return_inverse=True)
            yield from np.array(list(map(_text, distinct)), object)[places]


def _array(values: Any) -> np.ndarray:
    """Left to itself, NumPy would pad every text to the longest."""
    if hasattr(values, "__array__") and (array := np.asarray(values)).ndim == 1:
        return array
    return np.fromiter(values, object, len(values))


def _text(value: object) -> str:
    text = str(value)
    if value is None or text in ("nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, np.datetime64):
        return str(np.datetime_as_string(value, "auto"))
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text
