"""What the findings' tabs share: lists whose entries select their points, and a CSV of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from highdims.base.space import Integers
from highdims.base.work import Work
from highdims.explorer import actions as do
from highdims.explorer import exports
from highdims.explorer.actions import Column
from highdims.explorer.findings import measuring
from highdims.explorer.rows import Rows
from highdims.explorer.settings import Settings
from highdims.explorer.shown import Shown
from highdims.explorer.tab import Part, Tab
from highdims.explorer.work import Task
from highdims.explorer.workspace import OVERVIEW
from highdims.figures.kit.markup import button_markup, picks_markup
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.tags import Html, tag
from highdims.figures.kit.view import Button, Changes, Download, Picks
from highdims.maths.distinct import Distinct

T = TypeVar("T")

_IN_SIGHT, _MOST_LISTED, _LONGEST = 4, 60, 90
_LINES_AT_ONCE = 2000


class Listing(NamedTuple):
    """Each of `groups` holds places in the subset. `entry` gives a label and detail for each."""

    name: str
    title: str
    about: str
    groups: Sequence[Integers] | Integers  # (n, 1), for single points
    entry: Callable[[int], tuple[str, str]]
    is_whole: bool = True  # whether all its points together are worth selecting

    def selecting(self, number: int | str) -> Changes:
        """The rows stay here: a button that held them would be long, and written on each click."""
        return {"finding": f"{self.name}:{number}"}

    def parts(self) -> Iterator[Part]:
        count = len(self.groups)
        whole = Button("Select all", self.selecting("all"))
        yield tag(
            "div",
            tag("p", tag("b", self.title), " ", tag("small", f"{count:,}" if count else "none")),
            button_markup(whole) if count > 1 and self.is_whole else None,
            class_="found-title",
            role="group",
            aria_label=self.title,
        )
        if not count:
            return
        yield remark(self.about)
        buttons = [
            Button(shortened(label, _LONGEST), self.selecting(number), detail)
            for number in range(min(count, _MOST_LISTED))
            for label, detail in [self.entry(number)]
        ]
        first, rest = buttons[:_IN_SIGHT], buttons[_IN_SIGHT:]
        yield Picks(f"found-{self.name}", self.title, first)
        if rest:
            saved = f"; the CSV has all {count:,}" * (count > len(buttons))
            more = picks_markup("explorer", Picks(f"found-more-{self.name}", self.title, rest))
            summary = tag("summary", f"{len(rest)} more{saved}")
            yield tag("details", summary, more, class_="found-more", id=f"more-{self.name}")


class FindingTab(Tab):
    def listings(self, shown: Shown) -> Sequence[Listing]:
        """There are none until its work is finished."""
        raise NotImplementedError

    def table(self, shown: Shown) -> Sequence[Sequence[object]]:
        """What it saves, under a header."""
        raise NotImplementedError

    def actions(self, settings: Settings, shown: Shown) -> Work[Sequence[do.Action]]:
        yield from ()
        name, _, number = settings.finding.rpartition(":")
        for listing in self.listings(shown) if name and self.is_open(shown) else ():
            if listing.name == name and (groups := _picked(listing.groups, number)):
                rows = shown.picture.subset.rows[np.concatenate(groups)]
                return [do.SelectRows(Rows.of(rows))]
        return ()

    def download(self, what: str, shown: Shown) -> Work[Download | None]:
        if what != self.name or not self.listings(shown):
            return None
        header, *lines = self.table(shown)

        def some(part: slice) -> exports.Lines:
            for line in lines[part]:
                yield [exports.inert(cell) if isinstance(cell, str) else cell for cell in line]

        names = list(map(str, header))
        return (yield from exports.written(f"{what}.csv", names, some, len(lines), _LINES_AT_ONCE))

    def is_open(self, shown: Shown) -> bool:
        return shown.workspace.tab == self.name

    def buttons(self, *others: Button) -> Picks:
        saving = Button("Save as CSV", {"save": self.name})
        return Picks("finding-actions", "Actions", [saving, *others])


def _picked(groups: Sequence[Integers] | Integers, number: str) -> list[Integers]:
    if number == "all":
        return list(groups)
    return list(groups[int(number) : int(number) + 1]) if number.isdecimal() else []


def remark(text: str) -> Html:
    return tag("p", text, class_="found-remark")


def waiting(text: str) -> list[Part]:
    """A tab works only while it is open, and goes on from where it was left."""
    return [
        tag("p", text, class_="found-remark", role="status"),
        Button("Cancel", {"tab": OVERVIEW}),
    ]


def task_of(shown: Shown, key: Hashable, work: Callable[[], Work[T | None]]) -> Task[T]:
    """Kept for as long as the same rows are shown."""
    task: Task[T] = shown.picture.portion.findings.get(
        (key, shown.picture.metric), lambda: Task(work())
    )
    return task


def result_of(task: Task[T]) -> Work[T]:
    yield from task.completing()
    assert task.result is not None
    return task.result


def distinct_task(shown: Shown) -> Task[Distinct]:
    picture = shown.picture
    return task_of(
        shown,
        "distinct",
        lambda: measuring.distinct_in(picture.subset, picture.shown, picture.metric),
    )


def obstacle(shown: Shown, needs_graph: bool = True) -> str:
    """Why nothing can be found among the rows shown, if so."""
    picture = shown.picture
    if needs_graph and len(picture.subset) > measuring.MOST_ROWS:
        return (
            f"This takes up to {measuring.MOST_ROWS:,} rows, hidden ones included, and there are "
            f"{len(picture.subset):,}. Isolate some, or use highdims in Python."
        )
    return "This needs at least 2 points." * (picture.usable_count < 2)


def class_column(shown: Shown) -> str | None:
    """The one that colors the points, unless that is a quantity."""
    color = shown.workspace.color
    is_class = isinstance(color, Column) and color.taken_as == "groups"
    return color.name if is_class and isinstance(color, Column) else shown.names.natural_color


def texts_in(shown: Shown, column: Sequence[str]) -> Sequence[str]:
    """For the places of the subset."""
    rows = shown.picture.subset.rows
    return column if len(rows) == len(column) else [column[row] for row in rows.tolist()]
