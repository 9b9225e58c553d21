"""A user's own 2D or 3D coordinates, such as t-SNE's or UMAP's, for vectors that are open."""

from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.base.work import Work
from highdims.readers import files, join
from highdims.readers.choices import AUTOMATIC, Answer, Choices, Question, reading
from highdims.readers.columns import Column, Texts
from highdims.readers.formats import archives
from highdims.readers.naming import suggests
from highdims.readers.numerals import numbers_in
from highdims.readers.source import FilePath, Source, from_path
from highdims.readers.vectors import Opened
from highdims.readers.wording import listed, quoted


class Layout(NamedTuple):
    """In the order of its file. It finds its vectors anew whenever their labels change."""

    source: Source
    points: Floats
    texts: Texts


class Placed(NamedTuple):
    """`coordinates` is (n, 2 or 3), in the vectors' order. `how` says how rows were matched."""

    coordinates: Floats
    how: str


def open_layout(path: FilePath, choices: Choices = AUTOMATIC) -> Work[Layout]:
    with reading("layout"):
        source = archives.only_file(from_path(path))
        contents = yield from files.contents_of(source, choices, is_layout=True)
        names = list(contents.dimensions or ())
        if (width := contents.vectors.shape[1]) in (2, 3):
            axes = [name.lower() for name in names]
            order = np.argsort(axes) if axes and set(axes) <= set("xyz") else slice(None)
            return Layout(source, contents.vectors[:, order], contents.texts)
        origin = f" ({listed(names)})" if names else ""
        cause = f"a layout has 2 or 3 numbers a row, but this has {width:,}{origin}."
        if len(names) < 4 or not contents.header:
            raise source.error(cause)
        answers = [Answer(f"Read {listed(names[:n])}", {"dimensions": names[:n]}) for n in (2, 3)]
        raise Question(source.at(cause), answers)


def place(layout: Layout, opened: Opened, match: str | None = None) -> Placed:
    source, points, texts = layout
    with reading("layout"):
        found = join.match(source, opened.texts, len(opened.space), texts, match, len(points))
        for name, cells in texts.items() if match is None and not found.key else ():
            # Names that the vectors lack suggest a layout of other data, or labels yet to come.
            if _names_rows(Column(name, cells)):
                doubt = f"it names its rows in {quoted(name)}, but the vectors lack those labels."
                by_number = Answer("They are the vectors’ row numbers, from 0", {"match": name})
                is_numbered = set(cells) == set(map(str, range(len(cells))))
                answers = [by_number] * is_numbered + [join.BY_ORDER]
                raise Question(source.at(doubt), answers, join.preview(texts))
    return Placed(points[found.rows] if found.key else points, found.how)


def from_columns(opened: Opened, names: list[str]) -> Placed:
    """Columns that came with the vectors, or with their labels."""
    axes = []
    for name in names:
        cells = opened.space.metadata.get(name)
        numbers = None if cells is None else numbers_in(cells)
        if numbers is None:
            raise InputError(f"There is no column of numbers called {quoted(name)}.")
        for row in np.flatnonzero(~np.isfinite(numbers))[:1]:
            raise InputError(f"{quoted(name)} has no number in row {row}, counting from 0.")
        axes.append(numbers)
    return Placed(np.column_stack(axes), f"The layout is the columns {listed(names)}.")


def _names_rows(column: Column) -> bool:
    if column.values is None or column.kind == "text":
        return len(set(column.cells)) == len(column.cells)
    is_index = suggests(column.name, "index")
    only_counts = (is_index or column.numbers_rows) and (np.diff(column.values) > 0).all()
    return column.is_unique and (is_index or suggests(column.name, "id")) and not only_counts
