"""Sets of directions, each a row."""

import numpy as np

from highdims.base.space import Floats
from highdims.numerics.products import dots


def perpendicular(rows: Floats) -> Floats:
    """Each row at length 1 and at right angles to those before it; for a row of zeros, any such."""
    return np.ascontiguousarray(np.linalg.qr(rows.T)[0].T)


def apart_from(directions: Floats, rows: Floats) -> Floats:
    """`rows` without their parts along the perpendicular `directions`."""
    return rows - dots(dots(rows, directions), directions.T) if len(directions) else rows


def eigenpairs(symmetric: Floats) -> tuple[Floats, Floats]:
    """All eigenvalues, largest first, and their eigenvectors as rows."""
    values, vectors = np.linalg.eigh(symmetric)
    return np.maximum(values[::-1], 0), np.ascontiguousarray(vectors.T[::-1])


def signs(rows: Floats) -> Floats:
    """(k, 1): what makes each row's largest entry positive, so that pictures never flip.

    Of entries that tie but for rounding, the first counts.
    """
    sizes = np.abs(rows)
    largest = (sizes >= (1 - 1e-6) * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    found: Floats = np.sign(rows[np.arange(len(rows)), largest, None])
    return found


def at_length_one(points: Floats) -> Floats:
    """A vector, or each row. Zeros stay zeros."""
    squares = np.einsum("...j,...j->...", points, points, dtype=np.float64)  # Or 1e20 overflows.
    lengths = np.sqrt(np.where(squares > 0, squares, 1))[..., None]
    units: Floats = points / lengths.astype(np.result_type(points, np.float32))
    return units
