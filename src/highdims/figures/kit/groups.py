"""A column of texts as a few groups, to color and to filter by."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.figures.kit import palette
from highdims.readers.numerals import numbers_in

FEW_GROUPS = 12
MOST_GROUPS = 50

Kind = Literal["groups", "quantity"]

_NUMERAL = re.compile(r"[-+−]?[0-9.,]+([eE][-+]?[0-9]+)?")

# From low to high; each stands out on both themes.
_RAMP = ("#3b62d4", "#2397ad", "#17976f", "#b5832a", "#d0484f")


class Groups(NamedTuple):
    names: Sequence[str]
    looks: Sequence[tuple[str, str]]  # color and shape
    of_row: Integers  # for each row, an index into both
    kind: Kind = "groups"

    def rows(self, group: int) -> Integers:
        return np.flatnonzero(self.of_row == group)


def groups_of(column: Sequence[str], kind: Kind | None = None) -> Groups:
    """Ranges, if the column holds a quantity; else its values, or the commonest of very many."""
    sizes = Counter(column)
    sizes.pop("", None)
    numbers = numbers_in(list(sizes))
    if kind is None and numbers is not None:
        kind = "quantity" if _is_quantity(numbers[np.isfinite(numbers)], sizes.total()) else None
    if kind == "quantity" and np.isfinite(values := values_of(column)).any():
        return _ranges(column, values)
    if len(sizes) > MOST_GROUPS:
        names, rest = [name for name, _ in sizes.most_common(FEW_GROUPS)], "other"
    elif numbers is None:
        names, rest = [name for name, _ in sizes.most_common()], "(empty)"
    else:
        texts = list(sizes)
        names, rest = [texts[place] for place in np.argsort(numbers, kind="stable")], "(empty)"
    groups = {name: group for group, name in enumerate(names)}
    of_row = np.array([groups.get(text, len(names)) for text in column], np.intp)
    return Groups([*names, rest], [*palette.many_styles(len(names)), palette.OTHER], of_row)


def values_of(column: Sequence[str]) -> Floats:
    """Its numbers, if most of its texts are such; else each text's place in the alphabet.

    Gaps, and words among numbers, are NaN.
    """
    texts = [text for text in dict.fromkeys(column) if text]
    numbers = numbers_in(texts)
    if numbers is None:
        numerals = [text for text in texts if _NUMERAL.fullmatch(text)]
        if 2 * len(numerals) > len(texts) and (numbers := numbers_in(numerals)) is not None:
            texts = numerals
    if numbers is None:
        texts, numbers = sorted(texts, key=str.casefold), np.arange(len(texts), dtype=float)
    value_of = dict(zip(texts, numbers.tolist(), strict=True))
    return np.array([value_of.get(text, np.nan) for text in column])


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
    return Groups([*names, "no number"], [*looks, palette.OTHER], of_row, "quantity")
