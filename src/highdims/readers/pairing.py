"""The rows of a second embedding, in the order of the first."""

from collections.abc import Sequence
from typing import NamedTuple

from highdims.base.space import Floats, Space
from highdims.readers import join
from highdims.readers.choices import Question, reading
from highdims.readers.source import from_text
from highdims.readers.wording import counted, quoted


class Paired(NamedTuple):
    """`how` says how rows were matched."""

    vectors: Floats
    how: str


def pair(first: Space, second: Space, name: str, match: str | None = None) -> Paired:
    """By a key that they share. `match` names it in `second`, or is "" for the order."""
    source, ours, theirs = from_text(name, ""), _cells(first), _cells(second)
    with reading("second"):
        found = join.match(source, ours, len(first), theirs, match, len(second))
        if match is None and not found.key:
            # Neither has a key, or they share none. Then all that both say of a row must agree.
            for column in (column for column in ours if column in theirs):
                if doubt := _disagreement(ours[column], theirs[column]):
                    raise Question(source.at(doubt), [join.BY_ORDER], join.preview(theirs))
    is_in_order = list(found.rows) == list(range(len(second)))
    return Paired(second.vectors if is_in_order else second.vectors[found.rows], found.how)


def _cells(space: Space) -> dict[str, Sequence[str]]:
    """Labels that only count the rows are none."""
    has_labels = any(label != str(row) for row, label in enumerate(space.labels))
    name = "labels" if "label" in space.metadata else "label"
    return ({name: space.labels} if has_labels else {}) | dict(space.metadata)


def _disagreement(ours: Sequence[str], theirs: Sequence[str]) -> str:
    rows = [row for row, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    if not rows:
        return ""
    return (
        f"it shares no key with the first, and they differ in {counted(len(rows), 'row')}: "
        f"row {rows[0]} is {quoted(ours[rows[0]])} there and {quoted(theirs[rows[0]])} here."
    )
