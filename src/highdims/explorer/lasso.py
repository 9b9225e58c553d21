"""Which points lie inside an outline that was drawn on the picture."""

import json

import numpy as np

from highdims.base.space import Floats
from highdims.explorer.rows import Rows
from highdims.explorer.shown import Shown
from highdims.maths.views import on_screen


def inside(points: Floats, corners: Floats) -> np.ndarray:
    """By the winding number, so a loop that overshoots its start loses nothing.

    With the points in order of height each edge meets only a run of them, and an outline of any
    length costs about two passes.
    """
    x, y = points.T
    (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
    near = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
    near = near[np.argsort(y[near])]
    x, y, windings = x[near], y[near], np.zeros(len(near), np.int32)
    stops = list(zip(corners.tolist(), y.searchsorted(corners[:, 1]).tolist(), strict=True))
    for ((x0, y0), first), ((x1, y1), last) in zip(stops, [*stops[1:], stops[0]], strict=True):
        if first != last:
            run = slice(min(first, last), max(first, last))
            is_left = x[run] < x0 + (y[run] - y0) * ((x1 - x0) / (y1 - y0))
            windings[run] += is_left if first < last else -is_left.astype(np.int32)
    found = np.zeros(len(points), bool)
    found[near] = windings != 0
    return found


def selection_by(text: str, shown: Shown) -> Rows:
    """Of all rows shown, drawn or not. `text` is the page's: corners, camera, and how to join."""
    outline, picture = json.loads(text), shown.picture
    is_twin = outline["twin"] and shown.twin
    positions = shown.painted.twin_positions if is_twin else picture.positions
    flat = (
        positions[:, :2] if outline["camera"] == [0, 0] else on_screen(positions, outline["camera"])
    )
    caught = picture.subset.rows[inside(flat, np.array(outline["corners"])) & picture.is_shown]
    before = shown.workspace.chosen.numbers
    match outline["how"]:
        case "add":
            return Rows.of(np.concatenate([before, caught]))
        case "remove":
            return Rows.of(before[~np.isin(before, caught)])
    return Rows.of(caught)
