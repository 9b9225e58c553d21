"""Coordinates and neighbors as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Work, in_parts
from highdims.explorer.scores import Picture
from highdims.explorer.shown import Shown
from highdims.figures.kit.view import Download
from highdims.numerics.products import STEP

Lines = Iterable[Sequence[object]]

_CELLS_AT_ONCE = 20_000
_MOST_PRODUCTS = 60_000_000_000  # Some twenty seconds in a browser.

# A spreadsheet set to other separators starts a new cell after any of these.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*+[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[-+]?[0-9]++[.,]?[0-9]*+([eE][-+]?[0-9]+)?")


def inert(text: str) -> str:
    """`text` with an apostrophe wherever a spreadsheet would begin a formula."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text)


def saving(what: str, shown: Shown) -> Work[Download | None]:
    if what == "coordinates":
        return (yield from _coordinates("coordinates.csv", shown, shown.picture.shown))
    if what == "selection":
        return (yield from _selection(shown))
    if what == "neighbors":
        return (yield from _neighbors(shown, shown.picture.index.usable))
    if what == "nearest" and shown.has_neighbors:
        return (yield from _neighbors(shown, np.array([shown.selected])))
    return None


def can_list_all(picture: Picture) -> bool:
    return picture.usable_count * _query_cost(picture) <= _MOST_PRODUCTS


def _query_cost(picture: Picture) -> int:
    count, dimensions = map(int, picture.subset.vectors.shape)
    return count * (dimensions + 50)


def _selection(shown: Shown) -> Work[Download]:
    """With the share of neighbors that each keeps, unless they are too many to score."""
    kept = shown.picture.kept
    is_scored = shown.picture.can_be_scored and len(shown.chosen) <= kept.most
    for task in kept.tasks(shown.chosen) if is_scored else ():
        yield from task.completing()
    shares = kept.known if is_scored else None
    return (yield from _coordinates("selection.csv", shown, shown.chosen, shares))


def _coordinates(
    name: str, shown: Shown, places: Integers, kept: Floats | None = None
) -> Work[Download]:
    """Of `places`, drawn or not, with their labels and metadata."""
    picture, columns = shown.picture, shown.names.columns

    def lines(part: slice) -> Lines:
        numbers = picture.placement.coordinates[places[part]].tolist()
        for line, share in zip(numbers, [] if kept is None else kept[places[part]], strict=False):
            line.append("" if np.isnan(share) else float(share))
        for row, place in zip(picture.subset.rows[places[part]].tolist(), numbers, strict=True):
            yield [row, *(inert(column[row]) for column in columns.values()), *place]

    header = ["row", *columns, *picture.placement.axes, *["neighbors kept"] * (kept is not None)]
    at_once = _CELLS_AT_ONCE // len(header)
    return (yield from written(name, header, lines, len(places), at_once))


def _neighbors(shown: Shown, queries: Integers) -> Work[Download]:
    """The true neighbors of each of `queries`, one a line."""
    picture, labels, k = shown.picture, shown.names.labels, shown.workspace.neighbors

    def lines(part: slice) -> Lines:
        table = picture.index.table(k, queries[part])
        points, near = queries[part].repeat(table.shape[1]), table.ravel()
        ranks = np.tile(np.arange(1, table.shape[1] + 1), len(table))
        rows, distances = picture.subset.rows, picture.index.metric.exact(points, near)
        columns = (column.tolist() for column in (rows[points], ranks, rows[near], distances))
        for row, rank, other, distance in zip(*columns, strict=True):
            yield [row, inert(labels[row]), rank, other, inert(labels[other]), distance]

    header = ["row", "label", "rank", "neighbor row", "neighbor", f"{picture.metric} distance"]
    at_once = min(4 * STEP // _query_cost(picture), _CELLS_AT_ONCE // (k * len(header)))
    return (yield from written("neighbors.csv", header, lines, len(queries), at_once))


def written(
    name: str, header: Sequence[str], lines: Callable[[slice], Lines], count: int, at_once: int
) -> Work[Download]:
    """The `lines` of `count` points, `at_once` of them in each step."""
    text = io.StringIO()
    # The byte-order mark tells Excel that this is UTF-8.
    text.write("\ufeff")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(inert, header))
    yield from in_parts(
        f"Writing {name}", count, at_once, lambda part: writer.writerows(lines(part))
    )
    return Download(name, text.getvalue())
