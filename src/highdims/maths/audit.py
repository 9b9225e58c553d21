"""What may be wrong with some embeddings: duplicates, outliers, hubs and doubtful classes."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.columns import column_of
from highdims.base.result import Labelled
from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work, finish
from highdims.maths import mixing, oddities
from highdims.maths.distinct import Distinct, distinct, grouped, marked
from highdims.maths.hubs import Hubs
from highdims.maths.mixing import Mix
from highdims.numerics.checks import as_vectors

NEIGHBORS = 10


def _no_rows() -> Integers:
    return np.zeros(0, np.intp)


@dataclass(frozen=True, eq=False, repr=False)
class Audit(Labelled):
    """Each list has the worst first. A group of duplicates counts as one neighbor.

    `duplicates` are groups of equal or nearly equal rows, and `originals[i]` is the first row that
    equals row i exactly. `zeros` are rows of nothing but zeros.

    For every row, `isolation` is its mean distance to its `k` neighbors over the median of those,
    and `listed` the number of rows that have it as a neighbor.

    Of each of the `suspects`, a share `rival_shares` of the neighbors are of the class in `rivals`.
    `conflicts` are the groups of duplicates that hold several classes. `unjudged` rows have no
    class, one of their own, or only zeros. `recall` is the share of true neighbors among those
    used.
    """

    duplicates: list[Integers]
    outliers: Integers
    hubs: Integers
    zeros: Integers
    originals: Integers
    isolation: Floats
    listed: Integers
    k: int
    count: int
    recall: float
    classes: Sequence[str] | None = None
    suspects: Integers = field(default_factory=_no_rows)
    rivals: Sequence[str] = ()
    rival_shares: Floats = field(default_factory=lambda: np.zeros(0))
    mixed: Sequence[Mix] = ()
    conflicts: Sequence[Integers] = ()
    unjudged: Integers = field(default_factory=_no_rows)

    def is_exact(self, group: Integers) -> bool:
        """Whether all rows of a group of `duplicates` are equal."""
        return bool((self.originals[group] == group[0]).all())

    @property
    def summary(self) -> str:
        counts: dict[str, Sized] = {
            "groups of duplicates": self.duplicates,
            "outliers": self.outliers,
            "hubs": self.hubs,
            **({"rows of zeros": self.zeros} if len(self.zeros) else {}),
            **({"suspects": self.suspects, "mixed pairs": self.mixed} if self.classes else {}),
        }
        found = ", ".join(f"{name}: {len(each):,}" for name, each in counts.items())
        about = f"; from about {self.recall:.0%} of true neighbors" * (self.recall < 1)
        return f"{self.count:,} rows; {found}{about}"

    def __repr__(self) -> str:
        return f"Audit({self.summary})"


def audit(
    vectors: ArrayLike, classes: str | Sequence[object] | None = None, *, metric: str = "euclidean"
) -> Audit:
    """Find duplicates, outliers and hubs and, with `classes`, the rows that lie among another.

    `classes` has a value for each row, where None, NaN and "" are missing, or names a column of a
    `Space`'s metadata.
    """
    points = as_vectors(vectors)
    names = None if classes is None else column_of(vectors, "classes", classes, len(points))
    return finish(auditing(finish(distinct(points, metric)), names)).labelled_by(vectors)


def auditing(found: Distinct, classes: Sequence[str] | None) -> Work[Audit]:
    rows, lowest = found.rows, (yield from oddities.near_copies(found.among))
    is_first = lowest == np.arange(len(lowest))
    among = yield from found.among.only(is_first, NEIGHBORS + 1)
    # From here on, one place stands for each row and its duplicates.
    places = (is_first.cumsum() - 1)[lowest[found.places]]
    is_shared = np.bincount(places)[places] > 1
    duplicates = [rows[is_shared][group] for group in grouped(places[is_shared])]
    duplicates.sort(key=len, reverse=True)
    odd, apart = yield from oddities.outliers(among, NEIGHBORS)
    links = among.sure(NEIGHBORS)
    popular = Hubs(np.bincount(links[links >= 0], minlength=len(links)), links.shape[1])

    def of_rows(values: np.ndarray) -> np.ndarray:
        spread = np.zeros(len(found.originals), values.dtype)
        spread[rows] = values[places]
        return spread

    def with_duplicates(ranked: Integers) -> Integers:
        ranks = np.full(len(among.rows), len(ranked))
        ranks[ranked] = np.arange(len(ranked))
        order = np.argsort(ranks[places], kind="stable")
        return rows[order[: np.count_nonzero(ranks[places] < len(ranked))]]

    result = Audit(
        duplicates=duplicates,
        outliers=with_duplicates(odd),
        hubs=among.rows[popular.rows],
        zeros=found.zeros,
        originals=found.originals,
        isolation=of_rows(apart),
        listed=of_rows(popular.counts),
        k=popular.k,
        count=len(rows),
        recall=among.graph.recall,
    )
    if classes is None:
        return result
    yield Progress("Checking the classes", 0)
    return (yield from _with_classes(result, classes, found, is_first, places))


def _with_classes(
    result: Audit, classes: Sequence[str], found: Distinct, is_first: np.ndarray, places: Integers
) -> Work[Audit]:
    """Rows without a class are neither judged nor asked. Duplicates have one vote, by majority."""
    rows, firsts = found.rows, np.flatnonzero(is_first)
    names, numbers = mixing.numbered(classes)
    conflicts = [group for group in result.duplicates if len({*numbers[group].tolist()} - {-1}) > 1]
    # Among unit vectors a row of zeros is everyone's neighbor, and all would mix with its class.
    numbers[result.zeros] = -1
    votes = mixing.commonest(places, numbers[rows], len(firsts))
    has_vote, is_known = votes >= 0, numbers[rows] >= 0
    sizes = np.bincount(votes[has_vote], minlength=len(names))
    unjudged = rows[np.append(sizes, 0)[numbers[rows]] < 2]
    result = replace(result, classes=classes, conflicts=conflicts, unjudged=unjudged)
    if np.count_nonzero(has_vote) < 2:
        return result
    voters = marked(firsts[has_vote], len(is_first))
    links = (yield from found.among.only(voters, NEIGHBORS + 1)).sure(NEIGHBORS)
    rows, own = rows[is_known], numbers[rows[is_known]]
    around = np.append(votes[has_vote], -1)[links[(has_vote.cumsum() - 1)[places[is_known]]]]
    rivals, shares, at_home = mixing.rivals(own, around, sizes)
    worst = np.argsort(at_home - shares, kind="stable")
    worst = worst[shares[worst] > 0.5]
    return replace(
        result,
        suspects=rows[worst],
        rivals=[names[rival] for rival in rivals[worst]],
        rival_shares=shares[worst],
        mixed=mixing.mixes(names, rows, own, around, sizes),
    )
