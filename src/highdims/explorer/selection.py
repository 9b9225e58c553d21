"""The first tab: what a search found, the selected point with its neighbors, or many points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from highdims.explorer import table
from highdims.explorer.findings.tabs import TABS
from highdims.explorer.meaning import Alike
from highdims.explorer.requests import NEIGHBORHOOD
from highdims.explorer.settings import MEANING
from highdims.explorer.shown import Shown
from highdims.explorer.tab import Part, Tab
from highdims.explorer.work import Task
from highdims.explorer.workspace import SELECTION
from highdims.figures.kit.numbers import counted, shortened, signed
from highdims.figures.kit.tags import tag
from highdims.figures.kit.view import Button, Picks

_MOST_MATCHES = 12
_MOST_COLUMNS = 60
_LONGEST_TEXT = 20_000

_HINT = tag(
    "div",
    tag("p", "Nothing is selected."),
    tag("p", "Tap a point to set its true neighbors beside those on screen."),
    tag("p", "Draw a lasso or a box around many to list, isolate or save them."),
    class_="hint",
)


class Selection(Tab):
    name, title = SELECTION, "Selection"

    def parts(self, shown: Shown) -> Sequence[Part]:
        return [*_matches(shown), *_point(shown), *_many(shown)] or [_HINT]

    def tasks(self, shown: Shown) -> Sequence[Task[Any]]:
        is_listed = open_tab(shown) is self and len(shown.chosen) > 1
        return table.tasks(shown) if is_listed else ()


EVERY_TAB: tuple[Tab, ...] = (Selection(), *TABS)


def open_tab(shown: Shown) -> Tab:
    """Where there is room, the first stands beside the overview."""
    return next((tab for tab in EVERY_TAB if tab.name == shown.workspace.tab), EVERY_TAB[0])


def _matches(shown: Shown) -> list[Part]:
    query = shown.workspace.query.strip()
    if not query:
        return []
    if shown.alike:
        return _alike(shown, shown.alike)
    found = shown.matches(query)
    buttons = [
        shown.painted.button(place, shown.names.found_in(query, shown.row(place)))
        for place in found[:_MOST_MATCHES].tolist()
    ]
    if len(found) > 1:
        buttons.append(Button(f"Select all {len(found):,}", {"go": "select-matches"}))
        buttons.append(Button(f"Isolate all {len(found):,}", {"go": "isolate-matches"}))
    if shown.has_meanings:
        buttons.append(Button("Search by meaning", {"within": MEANING}))
    title = f"“{shortened(query)}” is in {counted(len(found), 'row')} shown"
    return [Picks("matches", title, [*buttons, Button("Clear", {"query": ""})])]


def _alike(shown: Shown, alike: Alike) -> list[Part]:
    found = zip(alike.places.tolist(), alike.cosines, strict=True)
    buttons = [shown.painted.button(place, signed(cosine)) for place, cosine in found]
    if len(buttons) > 1:
        buttons.append(Button(f"Select these {len(buttons)}", {"go": "select-matches"}))
    buttons += [Button("Search by spelling", {"within": ""}), Button("Clear", {"query": ""})]
    title = f"Nearest in meaning to “{shortened(shown.workspace.query.strip())}”, by cosine"
    return [*alike.notes, Picks("matches", title, buttons)]


def _point(shown: Shown) -> list[Part]:
    if shown.selected is None:
        return []
    row, (nearest, distances, _) = shown.row(shown.selected), shown.neighborhood
    columns = list(shown.names.opened.space.metadata.items())[:_MOST_COLUMNS]
    facts = [(name, column[row]) for name, column in columns if column[row]] + [("row", str(row))]
    keys = [Button(shortened(name), {}, shortened(text, _LONGEST_TEXT)) for name, text in facts]
    form = ".3f" if 0.01 <= max(distances, default=1) < 1e4 else ".3g"
    neighbors = [
        shown.painted.button(place, format(distance, form))
        for place, distance in zip(nearest, distances, strict=True)
    ]
    has_many = shown.has_neighbors and shown.picture.usable_count > NEIGHBORHOOD + 1
    is_alone = len(shown.chosen) == 1
    offers = [
        (Button("Hide this point", {"go": "hide"}), True),
        (Button(f"Isolate its {NEIGHBORHOOD} nearest", {"go": "isolate-neighbors"}), has_many),
        (Button("Back to the table", {"go": "table"}), not is_alone),
        (Button("Deselect", {"go": "deselect"}), is_alone),
    ]
    return [
        Picks("details", shortened(shown.label(shown.selected), _LONGEST_TEXT), keys),
        Picks("point-actions", "This point", [button for button, offered in offers if offered]),
        Picks(
            "true-neighbors", f"Truly nearest, in {shown.reading.vectors.shape[1]:,}D", neighbors
        ),
        Picks("screen-neighbors", "Nearest on screen"),
    ]


def _many(shown: Shown) -> list[Part]:
    if len(shown.chosen) < 2:
        return []
    buttons = [
        Button("Isolate these", {"go": "isolate-selection"}),
        Button("Hide these", {"go": "hide-selection"}),
        Button("Save as CSV", {"save": "selection"}),
        Button("Deselect", {"go": "deselect"}),
    ]
    title = f"{len(shown.chosen):,} points selected"
    return [Picks("selection", title, buttons), *_made_of(shown), *table.parts(shown)]


def _made_of(shown: Shown) -> list[Picks]:
    """The largest of the legend's groups in the selection."""
    groups = shown.painted.groups
    sizes = np.bincount(groups.of_row[shown.chosen], minlength=len(groups.names))
    keys = [
        Button(shortened(groups.names[group]), {}, f"{sizes[group]:,}", color=color, shape=shape)
        for group in np.argsort(-sizes, kind="stable")[: min(6, np.count_nonzero(sizes))].tolist()
        for color, shape in [groups.looks[group]]
    ]
    return [Picks("selected-groups", "Their largest groups", keys)] if len(sizes) > 1 else []
