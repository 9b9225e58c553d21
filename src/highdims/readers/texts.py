"""A file of texts with no vectors: a text on each line, or a table with a column of them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from highdims.base.errors import InputError
from highdims.base.work import Work
from highdims.readers import formats, naming, numerals
from highdims.readers.choices import Answer, Choices, Question, check_names
from highdims.readers.columns import SAMPLE_ROWS, Column, Columns, Texts
from highdims.readers.formats import cells, text
from highdims.readers.formats.header import has_words_over_data, open_sheet
from highdims.readers.formats.sheet import Sheet
from highdims.readers.source import Source
from highdims.readers.wording import listed, quoted

MOST_TEXTS = 100_000
LINES = "text"  # what the one column of a plain list is called
WIDE = 16  # So many columns of numbers are vectors.

_PROSE_WORDS = 4
_NAME = re.compile(
    r"(text|sentence|passage|paragraph|document|content|title|review|comment|answer|response"
    r"|question|prompt|message|description|abstract|summary|feedback|tweet|phrase|word|label)s?"
    r"|id|category|query|body",
    re.IGNORECASE,
)


class TextTable(NamedTuple):
    columns: Texts
    column: str  # the one to embed
    header: bool | None


def is_prose(texts: Sequence[str]) -> bool:
    """Whether they are sentences rather than names."""
    some = [each for each in texts[:: len(texts) // 200 + 1] if each]
    return bool(some) and sum(len(each.split()) for each in some) >= _PROSE_WORDS * len(some)


def worded(columns: Mapping[str, Sequence[str]]) -> list[str]:
    """The columns that hold words, those with the most letters first."""
    letters = {}
    for name, column in columns.items():
        some = column[:: len(column) // 200 + 1]
        if Column(name, some).kind == "text" and not naming.suggests(name, "index", "vector"):
            # Ids and addresses have letters, but no words.
            words = (word for each in some for word in each[:1000].split())
            letters[name] = sum(len(word) for word in words if word.strip(".,;:!?").isalpha())
    return sorted(filter(letters.__getitem__, letters), key=lambda name: -letters[name])


def number_columns(source: Source, choices: Choices) -> Work[list[str] | None]:
    """Those that could be measurements, in a file of texts. None if it is no such file."""
    if formats.format_of(source) not in ("text", "json", "parquet"):
        return None
    table = yield from _table(source, choices, sure=False)
    if table is None:
        words = re.split(r"[\s,;|]+", " ".join(text.opening(source).texts)[:50_000].strip())
        is_worded = 2 * sum(any(map(str.isalpha, w)) and not numerals.is_number(w) for w in words)
        return [] if is_worded > len(words) else None
    kinds = {name: column.kind for name, column in table.opening.items()}
    numbers = [name for name, kind in kinds.items() if kind == "number"]
    is_vectors = len(numbers) >= WIDE or any(
        kind == "vector" or naming.suggests(name, "vector") for name, kind in kinds.items()
    )
    numbers = [name for name in numbers if not naming.suggests(name, "index", "id", "class")]
    has_prose = any(is_prose(table.sample[name]) for name in worded(table.sample))
    is_texts = has_prose or (worded(table.sample) and len(numbers) < 2)
    return numbers if is_texts and not is_vectors else None


def read(source: Source, choices: Choices) -> Work[TextTable]:
    if table := (yield from _table(source, choices, sure=True)):
        columns, header = (yield from table.load([]))[1], table.header
        _check_count(source, len(next(iter(columns.values()), [])))
    else:
        lines = yield from _lines(source)
        header = _is_name(lines[0]) and len(lines) > 1 if choices.header is None else choices.header
        if header:
            source.note(f"{quoted(lines[0])} is taken as a heading.")
        columns = {lines[0] if header else LINES: lines[header:]}
    if choices.embed and len(columns) > 1:
        check_names("embed", [choices.embed], columns)
        return TextTable(columns, choices.embed, header)
    return TextTable(columns, _best(source, columns), header)


def _best(source: Source, columns: Texts) -> str:
    names = list(columns) if len(columns) == 1 else worded(columns)
    if not names:
        raise source.error(f"none of the columns {listed(list(columns))} holds words.")
    likely = [name for name in names if is_prose(columns[name])] or [
        name for name in names if 2 * len(set(columns[name])) > len(columns[name])
    ]
    if len(likely := likely or names) == 1:
        return likely[0]
    answers = [Answer(f"Embed {quoted(name)}", {"embed": name}) for name in names[:8]]
    raise Question(source.at(f"it has no vectors, and texts in {listed(likely)}."), answers)


def _check_count(source: Source, count: int) -> None:
    if count > MOST_TEXTS:
        raise source.error(
            f"at most {MOST_TEXTS:,} texts are embedded here. For more, use hd.encode in Python."
        )


def _lines(source: Source) -> Work[list[str]]:
    lines: list[str] = []
    # A spreadsheet puts quotes around a cell that holds a comma or a line break.
    is_sheet = source.suffix in (".csv", ".tsv")
    for block in cells.rows_of(source, ",") if is_sheet else map(text.filled, text.blocks(source)):
        for line in block.texts:
            line = line.strip(" \t\x1a")
            row = [*filter(None, cells.split(line, ","))] if is_sheet else ()
            lines.append(row[0] if len(row) == 1 else line)
        _check_count(source, len(lines) - 1)
        yield source.progress
    if not lines:
        raise source.error("the file is empty.")
    return lines


def _is_name(cell: str) -> bool:
    return " " not in cell and bool(_NAME.fullmatch(cell.rpartition("_")[2]))


def _table(source: Source, choices: Choices, sure: bool) -> Work[Columns | None]:
    """None for a plain list. Unless it must be `sure`, a doubtful first row is taken as names."""
    source.encoding = choices.encoding or source.encoding
    if formats.format_of(source) != "text":
        table = yield from formats.read(source, choices)
        if not isinstance(table, Columns):
            raise source.error("texts must be in a text, CSV, TSV, JSON or Parquet file.")
        return table
    if not (sheet := _sheet(source)):
        return None
    header = _is_header(sheet) if choices.header is None else choices.header
    if header is None and sure:
        answers = [
            Answer("They are names", {"header": True}),
            Answer("They are data", {"header": False}),
        ]
        doubt = f"{listed(sheet.top)} could be the names of the columns, or a row of data."
        raise Question(source.at(doubt, sheet.start), answers)
    return sheet.columns(header is not False)


def _sheet(source: Source) -> Sheet | None:
    top = text.opening(source).texts[:5]
    separators = (mark for mark in "\t;,|" if any(mark in line for line in top))
    found = next((mark for mark in separators if _separates(source, mark, top[0])), None)
    return open_sheet(source, found) if found else None


def _separates(source: Source, mark: str, first: str) -> bool:
    """Sentences hold commas, so a mark counts only under names, or where it cuts all rows alike."""
    # People put a space after a comma, and programs do not.
    is_packed = f"{mark} " not in re.sub('"[^"]*"', "", first)
    names = cells.split(first, mark)
    if is_packed and len(names) > 1 and any(map(_is_name, names)) and not is_prose(names):
        return True
    try:
        lines = next(cells.rows_of(source, mark)).texts[: 8 * SAMPLE_ROWS]
    except (InputError, StopIteration):  # A sentence may well open a quote that never closes.
        return False
    rows = [cells.split(line, mark) for line in lines]
    width = numerals.usual(map(len, rows))
    even = [row for row in rows if len(row) == width]
    if width < 2 or len(even) < max(2, len(rows) - 3):
        return False
    is_sheet = source.suffix in (".csv", ".tsv")
    return mark == "\t" or any(map(_is_name, even[0])) or (is_sheet and is_packed)


def _is_header(sheet: Sheet) -> bool | None:
    """None if it may be or not."""
    top, below = sheet.top, sheet.below
    if any(map(numerals.is_number, top)) or any(len(cell.split()) > _PROSE_WORDS for cell in top):
        return has_words_over_data(top, below)
    columns = list(zip(*below, strict=True))
    if has_words_over_data(top, below) or any(map(_is_name, top)):
        return True
    # A class comes again further down, and a name does not.
    if any(cell in column for cell, column in zip(top, columns, strict=True)):
        return False
    return any(is_prose(column) for column in columns) or None
