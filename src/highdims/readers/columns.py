"""What formats hand back: plain arrays as Contents, and tables as Columns that await roles."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.base.work import Work, slices
from highdims.readers import matrix, naming, numerals
from highdims.readers.choices import Answer, Kind, Preview, Question, Role
from highdims.readers.source import Source

Texts = dict[str, list[str]]

SAMPLE_ROWS = 25
_PREVIEW_ROWS = 5
_JUDGED_CELLS = 1000
_JSON = json.JSONEncoder(ensure_ascii=False, default=lambda v: getattr(v, "tolist", v.__str__)())
_SIDES: list[Role] = ["row names", "column names"]


@dataclass(frozen=True)
class Contents:
    """`texts` holds the columns that are not dimensions. `kinds` lists all named columns."""

    vectors: Floats
    texts: Texts = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    dimensions: tuple[str, ...] | None = None
    arrays: tuple[str, ...] = ()
    array: str | None = None
    header: bool | None = None
    notes: tuple[str, ...] = ()
    labels: Source | None = None  # a second file that came with it
    label_column: str | None = None  # if the file itself says which
    model: str = ""


def as_text(value: Any) -> str:
    """The cell for a value of JSON or Parquet."""
    text = "" if value is None else value if isinstance(value, str) else _JSON.encode(value)
    # JSON can spell half a character, which nothing can show or save.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


class BadCell(InputError):
    """A cell is no number, in a column that was loaded as numbers."""

    def __init__(self, message: str, column: str = "") -> None:
        super().__init__(message)
        self.column = column


class Column:
    """`cells` are all its texts, or only the first if it was loaded as numbers, into `values`."""

    def __init__(self, name: str, cells: Sequence[str], values: Floats | None = None) -> None:
        self.name, self.cells = name, cells
        if values is not None:
            self.values, self.kind = values, "number"

    @cached_property
    def kind(self) -> Kind:
        """What most cells are. A few odd ones are damage, to be reported when they matter."""
        spread = self.cells[:: len(self.cells) // _JUDGED_CELLS + 1]
        # Codes such as 007 are names.
        if "".join(spread).isdigit() and re.search(r" 0\d", " ".join(["", *spread])):
            return "text"
        if numerals.plain(spread) is not None:
            return "number"
        cells = [cell for cell in spread if not numerals.is_gap(cell)]
        if 2 * sum(map(numerals.is_number, cells)) >= len(cells):
            return "number" if any(spread) else "text"
        return "vector" if 2 * sum(map(numerals.is_list, cells)) >= len(cells) else "text"

    @cached_property
    def values(self) -> Floats | None:
        """None if it holds words too."""
        return numerals.numbers_in(self.cells)

    @cached_property
    def distinct(self) -> Floats:
        return (
            np.empty(0) if self.values is None else np.unique(self.values[~np.isnan(self.values)])
        )

    @cached_property
    def is_whole(self) -> bool:
        if self.values is None:
            return all(map(numerals.is_whole, filter(numerals.is_number, self.cells)))
        return not (self.values % 1 > 0).any()

    @property
    def is_typed_whole(self) -> bool:
        """Whether it says 3, and not 3.0 as a program writes a measurement."""
        return not any(re.search(r"[.,]0+$|[eE]", cell) for cell in self.cells[:SAMPLE_ROWS])

    @property
    def is_unique(self) -> bool:
        return self.values is not None and len(self.distinct) == len(self.values)

    @property
    def is_run(self) -> bool:
        """Whether it holds consecutive whole numbers, each once, in any order."""
        first = self.cells[:SAMPLE_ROWS]
        if self.values is None or len(set(first)) < len(first) or not self.is_whole:
            return False
        return bool(np.ptp(self.values) == len(self.values) - 1 > 1) and self.is_unique

    @property
    def numbers_rows(self) -> bool:
        return self.is_run and self.distinct[0] in (0, 1)

    @property
    def holds_years(self) -> bool:
        is_within = len(self.distinct) and 1800 <= self.distinct[0] <= self.distinct[-1] <= 2100
        return bool(is_within) and self.is_whole


class Wanted(NamedTuple):
    """What to load: the array's columns, or its one column of lists, and what not to make text."""

    numbers: Sequence[str]
    in_lists: bool
    width: int
    skipped: set[str]


@dataclass
class Columns:
    """A table whose columns have no roles yet. `sample` holds the first cells of each.

    `blocks` reads all rows anew. `header` is None where the format itself names the columns.
    """

    source: Source
    sample: Mapping[str, Sequence[str]]
    blocks: Callable[[Wanted], Iterator[tuple[Floats, Texts]]]
    header: bool | None = None
    exact: bool = False
    of_counts: bool = False

    def load(self, numbers: Sequence[str]) -> Work[tuple[Floats, Texts]]:
        """The given columns as an array, and the others as text."""
        of_lists = {name for name, column in self.opening.items() if column.kind == "vector"}
        of_lists = set() if self.of_counts else of_lists
        in_lists = not of_lists.isdisjoint(numbers)
        width = numerals.width_of(self.opening[numbers[0]].cells) if in_lists else len(numbers)
        wanted = Wanted(numbers, in_lists, width, {*numbers, *of_lists})
        values = matrix.Matrix(self.source, width, exact=self.exact or self.of_counts)
        texts: Texts = {}
        for rows, found in self.blocks(wanted):
            # Records that each bring new fields would fill a table of rows × rows.
            matrix.check_shape(self.source, values.count + len(rows), len(texts | found), 16)
            for name, cells in found.items():
                if name not in texts and (name in self.sample or any(cells)):
                    texts[name] = [""] * values.count
            for name, column in texts.items():
                column += found.get(name) or [""] * len(rows)
            values.extend(rows)
            yield self.source.progress
        return values.finish(), texts

    @cached_property
    def opening(self) -> dict[str, Column]:
        return {name: Column(name, cells[:SAMPLE_ROWS]) for name, cells in self.sample.items()}

    def whole(self, loaded: Sequence[str], values: Floats, texts: Texts) -> dict[str, Column]:
        """The columns with all their rows, from what `load` gave."""
        columns = self.opening | {name: Column(name, cells) for name, cells in texts.items()}
        if loaded and columns[loaded[0]].kind != "vector":
            for name, numbers, is_whole in zip(loaded, values.T, _whole(values), strict=True):
                columns[name] = Column(name, self.sample[name], numbers)
                columns[name].is_whole = is_whole
        return columns

    def question(
        self,
        doubt: str,
        answers: Sequence[Answer],
        numbers: Sequence[str],
        names: Sequence[str] = (),
    ) -> Question:
        """It proposes `numbers` as the dimensions or counts, and `names` as labels or sides."""
        kinds = {name: column.kind for name, column in self.opening.items()}
        roles: dict[str, Role] = dict.fromkeys(numbers, "counts" if self.of_counts else "dimension")
        rest = {
            name: kind for name, kind in kinds.items() if name not in roles and kind != "vector"
        }
        if self.of_counts:
            roles |= dict(zip(names, _SIDES, strict=False))
        else:
            label = names[0] if names else naming.best_label(rest)
            roles |= {name: "label" if name == label else "metadata" for name in rest}
        rows = list(zip(*(cells[:_PREVIEW_ROWS] for cells in self.sample.values()), strict=True))
        proposed = [roles.get(name, "unused") for name in kinds]
        return Question(doubt, answers, Preview(list(kinds), list(kinds.values()), proposed, rows))


def _whole(values: Floats) -> list[bool]:
    """For each column. Most data shows its fractions in the first block."""
    whole = np.ones(values.shape[1], bool)
    for part in slices(len(values), 100_000 // values.shape[1]):
        whole &= ~(values[part] > np.floor(values[part])).any(axis=0)
        if not whole.any():
            break
    return list(whole.tolist())
