"""The rows of a second embedding, in the order of the first."""

from collections.abc import Sequence
from typing import NamedTuple

from highdims.base.space import Floats, Space
from highdims.readers import join
from highdims.readers.choices import Answer, Question, reading
from highdims.readers.source import Source, from_text
from highdims.readers.vectors import Opened
from highdims.readers.wording import counted, quoted


class Paired(NamedTuple):
    """`how` says how rows were matched."""

    vectors: Floats
    how: str


def pair(first: Opened | Space, second: Opened | Space, name: str, match: str | None) -> Paired:
    """By a key that they share. `match` names it in `second`, or is "" for the order."""
    source, (own, ours), (other, theirs) = from_text(name, ""), _parts(first), _parts(second)
    with reading("second"):
        found = join.match(source, ours, len(own), theirs, match, len(other))
        if match is None and not found.key:
            _check_order(source, own, ours, other, theirs)
    is_in_order = list(found.rows) == list(range(len(other)))
    return Paired(other.vectors if is_in_order else other.vectors[found.rows], found.how)


def _check_order(
    source: Source, own: Space, ours: join.Cells, other: Space, theirs: join.Cells
) -> None:
    """Their labels, and all columns of one name, must agree. Shuffled row numbers may be a key."""
    pairs = [(ours[column], theirs[column]) for column in ours if column in theirs]
    pairs += [(own.labels, other.labels)] * (_has_labels(own) and _has_labels(other))
    for doubt in filter(None, (_disagreement(*each) for each in pairs)):
        raise Question(source.at(doubt), [join.BY_ORDER], join.preview(theirs))
    numbers = list(map(str, range(len(own))))
    for name, cells in theirs.items():
        if name not in ours and list(cells) != numbers and set(cells) == set(numbers):
            doubt = f"its column {quoted(name)} could hold the first’s row numbers."
            answers = [Answer("Match the rows by it", {"match": name}), join.BY_ORDER]
            raise Question(source.at(doubt), answers, join.preview(theirs))


def _parts(given: Opened | Space) -> tuple[Space, join.Cells]:
    if isinstance(given, Opened):
        return given.space, given.texts
    name = "labels" if "label" in given.metadata else "label"
    return given, ({name: given.labels} if _has_labels(given) else {}) | dict(given.metadata)


def _has_labels(space: Space) -> bool:
    """Labels that only count the rows are none."""
    return any(label != str(row) for row, label in enumerate(space.labels))


def _disagreement(ours: Sequence[str], theirs: Sequence[str]) -> str:
    rows = [row for row, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    if not rows:
        return ""
    return (
        f"it shares no key with the first, and they differ in {counted(len(rows), 'row')}: "
        f"row {rows[0]} is {quoted(ours[rows[0]])} there and {quoted(theirs[rows[0]])} here."
    )
