"""A column of texts as a few groups, to color and to filter by."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.figures.kit import palette
from highdims.readers.numerals import numbers_in

FEW_GROUPS = 12
MOST_GROUPS = 50

# From low to high; each stands out on both themes.
_RAMP = ("#3b62d4", "#2397ad", "#17976f", "#b5832a", "#d0484f")


class Groups(NamedTuple):
    names: Sequence[str]
    looks: Sequence[tuple[str, str]]  # color and shape
    of_row: Integers  # for each row, an index into both

    def rows(self, group: int) -> Integers:
        return np.flatnonzero(self.of_row == group)


def groups_of(column: Sequence[str]) -> Groups:
    """Ranges, if the column holds a quantity; else its values, or the commonest of very many."""
    sizes = Counter(column)
    sizes.pop("", None)
    numbers = numbers_in(list(sizes))
    if numbers is not None and _is_quantity(numbers[np.isfinite(numbers)], sizes.total()):
        value_of = dict(zip(sizes, numbers.tolist(), strict=True))
        return _ranges(column, np.array([value_of.get(text, np.nan) for text in column]))
    if len(sizes) > MOST_GROUPS:
        names, rest = [name for name, _ in sizes.most_common(FEW_GROUPS)], "other"
    elif numbers is None:
        names, rest = [name for name, _ in sizes.most_common()], "(empty)"
    else:
        texts = list(sizes)
        names, rest = [texts[place] for place in np.argsort(numbers, kind="stable")], "(empty)"
    groups = {name: group for group, name in enumerate(names)}
    of_row = np.array([groups.get(text, len(names)) for text in column], np.intp)
    return Groups([*names, rest], [*palette.styles(len(names)), palette.OTHER], of_row)


def _is_quantity(values: Floats, rows: int) -> bool:
    """Numbers that name classes are whole, lie close together, and are each used many times."""
    if len(values) <= FEW_GROUPS:
        return False
    are_names = (values == values.round()).all() and values.max() < values.min() + 2 * len(values)
    return not (are_names and len(values) <= min(MOST_GROUPS, rows // 2))


def _ranges(column: Sequence[str], values: Floats) -> Groups:
    """Fifths of the rows, in order of value."""
    known = np.flatnonzero(np.isfinite(values))
    known = known[np.argsort(values[known], kind="stable")]
    ordered = values[known]
    lows = ordered[np.arange(len(_RAMP)) * len(known) // len(_RAMP)]
    starts = sorted(set(np.searchsorted(ordered, lows).tolist()))
    of_row = np.full(len(column), len(starts), np.intp)
    names = []
    for number, rows in enumerate(np.split(known, starts[1:])):
        of_row[rows] = number
        names.append(" to ".join(dict.fromkeys([column[rows[0]], column[rows[-1]]])))
    looks = list(zip(_RAMP[: len(starts)], palette.SHAPES, strict=False))
    return Groups([*names, "no number"], [*looks, palette.OTHER], of_row)
