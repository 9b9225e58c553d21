"""The labels and metadata of the vectors: finding rows by them, and grouping rows."""

from functools import cached_property

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Integers
from highdims.explorer.actions import Pair
from highdims.explorer.work import Recent
from highdims.figures.kit.groups import FEW_GROUPS, Groups, groups_of
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.search import matches
from highdims.readers.vectors import Opened

COLUMN = "column:"
"""Comes before a column's name among a control's other options."""

_SEPARATORS = (",", "→", "->", " to ", ";", " ")


class Names:
    def __init__(self, opened: Opened) -> None:
        self.opened, self.labels = opened, opened.space.labels
        self.label_column = opened.taken.label_column or ""
        own = {self.label_column: self.labels} if self.label_column else {}
        self.columns = own | dict(opened.space.metadata)
        self._groups: Recent[Groups] = Recent(8)
        self._found: Recent[Integers] = Recent(2)

    def groups(self, column: str) -> Groups:
        return self._groups.get(column, lambda: groups_of(self.columns[column]))

    @cached_property
    def natural_color(self) -> str | None:
        """The first column that sorts the rows into a few groups."""
        for name, column in self.opened.space.metadata.items():
            some = column[:: len(column) // 500 + 1]
            if 1 < len(set(some)) <= min(FEW_GROUPS, len(some) - 1):
                return name
        return None

    @cached_property
    def _folded(self) -> list[str]:
        return [label.casefold() for label in self.labels]

    def find(self, typed: str) -> Integers:
        """The rows whose label holds `typed`, best first; letter case only settles ties."""
        wanted = typed.strip()

        def search() -> Integers:
            rows = matches(wanted, self._folded) if wanted else []
            return np.array(sorted(rows, key=lambda row: self.labels[row] != wanted), np.intp)

        return self._found.get(wanted, search)

    def pair(self, typed: str) -> Pair:
        """The rows of two labels. These may hold commas and spaces, so each split is tried."""
        for separator in _SEPARATORS:
            pieces = typed.split(separator)[:20]
            for cut in range(1, len(pieces)):
                halves = [separator.join(pieces[:cut]), separator.join(pieces[cut:])]
                start, end = (self._row_of(half.strip()) for half in halves)
                if start is not None and end is not None:
                    return Pair(start, end)
        halves = [half.strip() for half in typed.split(",")]
        unknown = [f"“{shortened(half)}”" for half in halves if self._row_of(half) is None]
        if len(halves) == 2 and all(halves):
            raise InputError(
                f"An axis needs two of the labels, and none is {' or '.join(unknown)}."
            )
        raise InputError(
            f"An axis needs two of the labels with a comma between them, not “{shortened(typed)}”."
        )

    def _row_of(self, label: str) -> int | None:
        if label in self.labels:
            return self.labels.index(label)
        return self._folded.index(label.casefold()) if label.casefold() in self._folded else None
