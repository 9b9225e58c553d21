"""What a teacher's groups of words must be like, in a course or in a link."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.readers.wording import quoted
from highdims.readers.words import OPENING_GROUPS, first_by_folded, folded, tidy

MOST_GROUPS = 16
MOST_GROUPED = 300
FEWEST_IN_GROUP = 2
FEWEST_OPENING = 5  # a word, its three neighbors, and one that is not

Groups = Mapping[str, Sequence[str]]


def words_of(groups: Groups) -> list[str]:
    return [word for members in groups.values() for word in members]


def usable_rows(space: Space) -> dict[str, int]:
    """Each word's first row. Rows that are all zero, or have no word, are left out."""
    rows: dict[str, int] = {}
    for row in np.flatnonzero(space.vectors.any(axis=1)).tolist():
        rows.setdefault(tidy(space.labels[row]), row)
    rows.pop("", None)
    return rows


def spellings(typed: Sequence[str], labels: Mapping[str, object]) -> dict[str, str]:
    """The label that each word means: itself, or else one in another letter case, or else ""."""
    loose = {} if all(word in labels for word in typed) else first_by_folded([*labels])
    return {word: word if word in labels else loose.get(folded(word), "") for word in typed}


def check_groups(groups: Groups) -> None:
    """All that can be told before a large file of vectors is read."""
    if not 1 <= len(groups) <= MOST_GROUPS:
        raise InputError(f"“groups” must have 1 to {MOST_GROUPS} groups, not {len(groups):,}.")
    names = Counter(map(folded, groups))
    for name, members in groups.items():
        key = quoted(f"groups.{name}")
        if "," in name or not name.strip():
            raise InputError(f"{key} needs a name that is not blank and has no comma.")
        if names[folded(name)] > 1:
            raise InputError(f"{key} differs from another group's name only in case or spacing.")
        if len(members) < FEWEST_IN_GROUP:
            raise InputError(f"{key} needs at least {FEWEST_IN_GROUP} words, not {len(members)}.")
    sizes = [len(members) for members in groups.values()]
    if sum(sizes) > MOST_GROUPED:
        raise InputError(f"“groups” may hold {MOST_GROUPED} words in all, not {sum(sizes):,}.")
    if (opening := sum(sizes[:OPENING_GROUPS])) < FEWEST_OPENING:
        raise InputError(f"“groups” needs at least {FEWEST_OPENING} words in all, not {opening}.")
