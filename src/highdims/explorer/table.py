"""The selection as a table that sorts, a page at a time."""

from typing import Any

import numpy as np

from highdims.base.space import Integers
from highdims.explorer.names import COLUMN
from highdims.explorer.shown import Shown
from highdims.explorer.tab import Part
from highdims.explorer.work import Task
from highdims.figures.kit.markup import button_markup
from highdims.figures.kit.numbers import percent, shortened
from highdims.figures.kit.tags import Html, join, tag
from highdims.figures.kit.view import Button, Grid, Picks

PAGE = 25
KEPT = "kept"
_MOST_COLUMNS = 20
_LONGEST_CELL = 120


def parts(shown: Shown) -> list[Part]:
    order, page, columns = _order(shown), _page(shown), _columns(shown)
    places = order[page]
    kept = shown.picture.kept.known[places].tolist()
    waiting = "…" if shown.picture.can_be_scored else "–"
    rows: list[list[str | Button]] = []
    for place, share in zip(places.tolist(), kept, strict=True):
        row = shown.row(place)
        is_usable = shown.picture.index.metric.usable[place]
        score = (waiting if is_usable else "–") if np.isnan(share) else percent(share, 0)
        cells = (shortened(shown.names.columns[name][row], _LONGEST_CELL) for name in columns)
        button = shown.painted.button(place)
        rows.append(
            [button._replace(label=shortened(button.label, _LONGEST_CELL)), score, *cells, str(row)]
        )
    keys = {COLUMN + shown.names.label_column: shown.names.label_column or "Label", KEPT: "Kept"}
    keys |= {COLUMN + name: name for name in columns} | {"": "Row"}
    header = [_heading(shown, key, title) for key, title in keys.items()]
    title = "Kept: how many of a point’s true neighbors are nearest in the picture too"
    if not _can_score_all(shown) and shown.picture.can_be_scored:
        title += f". To sort or save that, select up to {shown.picture.kept.most:,}"
    return [Grid(title, header, rows, "selection-table"), *_paging(page, len(order))]


def tasks(shown: Shown) -> list[Task[Any]]:
    """The rows in sight are scored, or all of them to sort by that."""
    is_by_score = shown.workspace.table.sorted_by == KEPT and _can_score_all(shown)
    return shown.picture.kept.tasks(shown.chosen if is_by_score else _order(shown)[_page(shown)])


def _can_score_all(shown: Shown) -> bool:
    return shown.picture.can_be_scored and len(shown.chosen) <= shown.picture.kept.most


def _columns(shown: Shown) -> list[str]:
    names = shown.names
    return [name for name in names.columns if name != names.label_column][:_MOST_COLUMNS]


def _order(shown: Shown) -> Integers:
    """The places selected. Gaps come last in either direction, and ties in the rows' order."""
    table, places = shown.workspace.table, shown.chosen
    column = table.sorted_by.removeprefix(COLUMN)
    if table.sorted_by == KEPT and _can_score_all(shown):
        keys = shown.picture.kept.known[places]
    elif table.sorted_by.startswith(COLUMN) and column in shown.names.columns:
        keys = shown.names.sort_keys(column)[shown.picture.subset.rows[places]]
    else:
        return places[::-1] if table.descending else places
    return places[np.argsort(-keys if table.descending else keys, kind="stable")]


def _page(shown: Shown) -> slice:
    start = PAGE * min(shown.workspace.table.page, (len(shown.chosen) - 1) // PAGE)
    return slice(start, min(start + PAGE, len(shown.chosen)))


def _heading(shown: Shown, key: str, title: str) -> Html:
    if key == KEPT and not _can_score_all(shown):
        return join(title)
    table = shown.workspace.table
    is_sorted = key == table.sorted_by
    changes = {"order": "-" * (is_sorted and not table.descending) + key}
    arrow, way = ("↓", "falling") if table.descending else ("↑", "rising")
    mark = [tag("span", arrow, aria_hidden="true"), tag("span", f", {way}", class_="unseen")]
    return button_markup(Button(join([shortened(title), mark if is_sorted else None]), changes))


def _paging(page: slice, count: int) -> list[Picks]:
    if count <= PAGE:
        return []
    number = page.start // PAGE
    buttons = [
        Button("Previous", {"table_page": max(0, number - 1)}, disabled=not number),
        Button("Next", {"table_page": number + 1}, disabled=page.stop == count),
    ]
    return [Picks("pages", f"{page.start + 1:,} to {page.stop:,} of {count:,}", buttons)]
