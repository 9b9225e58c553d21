"""Turn what a caller gave into what the maths can use, or say why that is impossible."""

from collections.abc import Collection
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers

_LARGEST = 1e300  # Leaves room for differences and lengths in float64.


def as_vectors(values: ArrayLike, name: str = "vectors") -> Floats:
    """`values` as a finite (n, d) array. Float32 and float64 arrays are not copied."""
    array = as_table(values, name)
    require_finite(array, name)
    return array


def as_table(values: ArrayLike, name: str = "vectors") -> Floats:
    """As `as_vectors`, for a caller that will notice numbers that are not finite by itself."""
    # np.asarray drops a mask, also from rows in a list. Only subclasses make it import np.ma.
    rows = values if isinstance(values, list | tuple) else [values]
    if any(np.ndarray in type(row).__mro__[1:] and np.ma.is_masked(row) for row in rows):
        raise InputError(f"{name} has masked values; every number must be present")
    if hasattr(values, "toarray") and hasattr(values, "nnz"):
        raise InputError(f"{name} is a sparse matrix; pass {name}.toarray() instead")
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} is ragged: every row must have the same length") from None
    if array.ndim != 2 or not array.size:
        raise InputError(
            f"{name} must be a table with one row for each point, and at least one row and "
            f"one column; got {type(values).__name__} of shape {array.shape}"
        )
    return _as_floats(array, name)


def as_layout(layout: object, count: int) -> Floats:
    """Places for `count` points, as an array or as a result that has `coordinates`."""
    places = as_vectors(cast(ArrayLike, getattr(layout, "coordinates", layout)), "layout")
    if places.shape not in ((count, 2), (count, 3)):
        raise InputError(
            f"layout must have 2 or 3 numbers for each of the {count:,} vectors; "
            f"got shape {places.shape}"
        )
    return places


def require_finite(array: Floats, name: str = "vectors") -> None:
    # One quick pass clears ordinary data; only a suspect row is read number by number.
    for row in np.flatnonzero(~np.isfinite(np.einsum("ij,ij->i", array, array))):
        for column in np.flatnonzero(~(np.abs(array[row], dtype=np.float64) <= _LARGEST)):
            value = array[row, column]
            raise InputError(
                f"{name}[{row}, {column}] is {'NaN' if np.isnan(value) else value}; "
                f"every number must be finite, and within ±{_LARGEST:g}"
            )


def _as_floats(array: np.ndarray, name: str) -> Floats:
    if array.dtype.kind in "biuf":
        narrow = array.dtype.kind == "f" and array.itemsize <= 4
        return array.astype(np.float32 if narrow else np.float64, copy=False)
    if array.dtype.kind != "O":
        kind = {"c": "complex numbers", "U": "text", "S": "text", "T": "text"}
        raise InputError(
            f"{name} holds {kind.get(array.dtype.kind, array.dtype)}; it must hold real numbers"
        )
    floats = np.empty(array.shape)
    for place, value in np.ndenumerate(array):
        try:
            if isinstance(value, str | bytes | np.complexfloating):
                raise TypeError
            floats[place] = float(value)
        except (TypeError, ValueError, OverflowError):
            what = f"the text {value!r:.40}" if isinstance(value, str) else f"{value!r:.40}"
            raise InputError(f"{name}{list(place)} is {what}; it must be a real number") from None
    return floats


def whole_number(value: object, name: str, low: int, high: int | None = None) -> int:
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    allowed = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
    raise InputError(f"{name} must be a whole number {allowed}; got {value!r}")


def number_between(value: object, name: str, low: float, high: float) -> float:
    is_real = isinstance(value, int | float | np.integer | np.floating)
    if is_real and not isinstance(value, bool) and low <= (number := float(value)) <= high:  # type: ignore[arg-type]
        return number
    raise InputError(f"{name} must be a number from {low:,} to {high:,}; got {value!r}")


def one_of(value: object, name: str, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise InputError(f"{name} must be one of {', '.join(choices)}; got {value!r}")


def sample_of(rows: Integers, size: int, seed: int) -> Integers:
    """A seeded choice of `size` of the rows, in order; all of them if there are no more."""
    seed = whole_number(seed, "seed", 0)
    if len(rows) <= size:
        return rows
    return np.sort(np.random.default_rng(seed).choice(rows, size, replace=False))
