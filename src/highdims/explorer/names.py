"""The labels and metadata of the vectors: finding rows by them, and grouping rows."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers
from highdims.explorer.actions import Column, Pair
from highdims.explorer.work import Recent
from highdims.figures.kit.groups import FEW_GROUPS, MOST_GROUPS, Groups, groups_of, values_of
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.search import matches
from highdims.numerics.checks import sample_of
from highdims.readers.naming import suggests
from highdims.readers.numerals import numbers_in
from highdims.readers.vectors import Opened

COLUMN = "column:"
"""Comes before a column's name among a control's other options."""

_SEPARATORS = (",", "→", "->", " to ", ";", " ")
_LONG = 20  # letters in a label, on average


def _some(column: Sequence[str]) -> list[str]:
    """Not every n-th, which could fall in step with classes that take turns."""
    return [column[row] for row in sample_of(np.arange(len(column)), 500, 0).tolist()]


class Names:
    def __init__(self, opened: Opened) -> None:
        self.opened, self.labels = opened, opened.space.labels
        self.label_column = opened.taken.label_column or ""
        own = {self.label_column: self.labels} if self.label_column else {}
        self.columns = own | dict(opened.space.metadata)
        self._groups: Recent[Groups] = Recent(8)
        self._sort_keys: Recent[Floats] = Recent(4)
        self._found: Recent[Integers] = Recent(2)
        self._distinct: dict[str, tuple[list[str], Integers]] = {}

    def groups(self, column: Column) -> Groups:
        name, kind = column.name, column.taken_as
        groups = self._groups.get((name, None), lambda: groups_of(self.columns[name]))
        if kind in (None, groups.kind):
            return groups
        return self._groups.get((name, kind), lambda: groups_of(self.columns[name], kind))

    def sort_keys(self, column: str) -> Floats:
        return self._sort_keys.get(column, lambda: values_of(self.columns[column]))

    @cached_property
    def natural_color(self) -> str | None:
        """A column that sorts the rows into a few groups: one named like a class, or the first."""
        found: list[tuple[bool, bool, int, str]] = []
        for name, column in self.columns.items():
            some = _some(column)
            is_named = suggests(name, "class") and not suggests(name, "no class")
            is_few = name != self.label_column and len(set(some)) <= min(FEW_GROUPS, len(some) - 1)
            is_class = is_few or len(set(some)) <= min(MOST_GROUPS, len(some) // 2)
            if len(set(some)) > 1 and is_class and groups_of(some).kind == "groups":
                found.append((not is_named, not is_few, len(found), name))
        return min(found)[-1] if found else None

    @cached_property
    def numeric(self) -> list[str]:
        """The metadata that looks like numbers."""
        columns = self.opened.space.metadata.items()
        return [name for name, column in columns if numbers_in(_some(column)) is not None]

    @cached_property
    def axes(self) -> list[str]:
        """Columns that are named like a layout's: x and y, umap_1 and umap_2."""
        for ends in ("xyz", "012", "123"):
            for first in (name for name in self.numeric if name[-1:].lower() == ends[0]):
                stem = first[:-1]
                wanted = (stem + (end.upper() if first[-1].isupper() else end) for end in ends)
                names = list(takewhile(self.numeric.__contains__, wanted))
                if len(names) > 1 and (ends == "xyz" or suggests(stem, "axis")):
                    return names
        return []

    @cached_property
    def are_wordy(self) -> bool:
        """Whether the labels are sentences rather than names."""
        return sum(map(len, some := _some(self.labels))) > _LONG * len(some)

    @cached_property
    def _folded(self) -> list[str]:
        return [label.casefold() for label in self.labels]

    def find(self, typed: str, column: str | None = None) -> Integers:
        """The rows that hold `typed`, best first: by their labels, then by each other column.

        Letter case only settles ties.
        """
        wanted = typed.strip()

        def search() -> Integers:
            found: list[Integers] = []
            if column in (None, self.label_column):
                rows = matches(wanted, self._folded)
                found.append(
                    np.array(sorted(rows, key=lambda r: self.labels[r] != wanted), np.intp)
                )
            others = self.opened.space.metadata
            found += [self._find_in(name, wanted) for name in others if column in (None, name)]
            every = np.concatenate([np.empty(0, np.intp), *found])
            return every[np.sort(np.unique(every, return_index=True)[1])]

        return self._found.get((wanted, column), search)

    def _find_in(self, column: str, wanted: str) -> Integers:
        """Most columns repeat a few texts, and each is looked at once."""
        if column not in self._distinct:
            numbers: dict[str, int] = {}
            of_row = [numbers.setdefault(text, len(numbers)) for text in self.columns[column]]
            self._distinct[column] = [text.casefold() for text in numbers], np.array(of_row)
        texts, codes = self._distinct[column]
        found = matches(wanted, texts)
        ranks = np.full(len(texts), -1)
        ranks[found] = np.arange(len(found))
        rows = np.flatnonzero(ranks[codes] >= 0)
        return rows[np.argsort(ranks[codes[rows]], kind="stable")]

    def found_in(self, typed: str, row: int) -> str:
        """Why a row matches, if its label does not tell."""
        wanted = typed.strip().casefold()
        if wanted in self.labels[row].casefold():
            return ""
        cells = ((name, column[row]) for name, column in self.columns.items())
        found = (f"{name}: {text}" for name, text in cells if wanted in text.casefold())
        return shortened(next(found, ""), 80)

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
