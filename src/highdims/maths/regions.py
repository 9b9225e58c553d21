"""The clusters of a picture, each named, and judged in the full space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.columns import column_of
from highdims.base.result import Labelled
from highdims.base.space import Floats, Integers, Space
from highdims.base.work import Work, finish
from highdims.maths.clusters import clusters
from highdims.maths.distinct import LINKS, Distinct, distinct, grouped, marked
from highdims.maths.maps import Map, tsne
from highdims.maths.naming import WORDS, distinctive_words, examples
from highdims.maths.pca import PCA
from highdims.maths.verdicts import Verdict, judged
from highdims.numerics.centered import Centered, squared_lengths
from highdims.numerics.checks import as_layout, as_vectors, sample_of


@dataclass(frozen=True, eq=False)
class Region:
    """`cohesion` is the share of its rows' true neighbors that lie within it.

    It `holds` if that is at least half and it stands apart in the full space. If not apart, it
    `blends` into its surroundings: the map drew its border. Below half, it `scatters`.
    `typical` are the rows nearest to its mean, and `middle` is the row in the middle of its dots.
    One with no text is only numbered, and not `is_named`.
    """

    name: str
    words: Sequence[str]
    rows: Integers
    verdict: Verdict
    cohesion: float
    typical: Integers
    middle: int
    is_named: bool

    @property
    def trusted(self) -> bool:
        return self.verdict == "holds"

    def __repr__(self) -> str:
        return (
            f"Region({self.name!r:.60}, {len(self.rows):,} rows, {self.verdict}: "
            f"{self.cohesion:.0%} of true neighbors within)"
        )


@dataclass(frozen=True, eq=False, repr=False)
class Regions(Labelled):
    """`regions` has the trusted first, and then the largest. `of_row` numbers each row's, or is -1.

    `coordinates` is the picture, and `recall` the share of true neighbors among those used.
    """

    regions: Sequence[Region]
    of_row: Integers
    coordinates: Floats
    recall: float

    @property
    def trusted(self) -> list[Region]:
        return [region for region in self.regions if region.trusted]

    def __repr__(self) -> str:
        return f"Regions({len(self.trusted)} of {len(self.regions)} hold in the full space)"


def regions(
    vectors: ArrayLike,
    layout: ArrayLike | Map | PCA | None = None,
    *,
    texts: str | Sequence[object] | None = None,
    metric: str = "euclidean",
) -> Regions:
    """The clusters of `layout` (n, 2 or 3), or of a t-SNE map, judged among `vectors` (n, d).

    They are named from `texts`: one for each row, or the name of a column. A `Space`'s labels are
    the default.
    """
    points = as_vectors(vectors)
    if texts is None:
        words = vectors.labels if isinstance(vectors, Space) else None
    else:
        words = column_of(vectors, "texts", texts, len(points))
    places = as_layout(tsne(points, metric=metric) if layout is None else layout, len(points))
    return finish(dividing(finish(distinct(points, metric)), places, words)).labelled_by(vectors)


def dividing(found: Distinct, layout: Floats, texts: Sequence[str] | None) -> Work[Regions]:
    """Copies of a row count once, and go where it goes. Rows of zeros go nowhere."""
    is_zero = marked(found.zeros, len(layout))
    among = yield from found.among.only(~is_zero[found.among.rows], LINKS - bool(len(found.zeros)))
    rows = found.rows[~is_zero[found.rows]]
    chosen = yield from judged(among, (yield from clusters(layout[among.rows])))
    chosen.sort(key=lambda each: (each.verdict != "holds", -len(each.places)))
    of_place, of_row = np.full(len(among.rows), -1), np.full(len(layout), -1)
    for number, cluster in enumerate(chosen):
        of_place[cluster.places] = number
    of_row[rows] = of_place[among.rows.searchsorted(found.originals[rows])]
    listed = np.flatnonzero(of_row >= 0)
    members = [listed[group] for group in grouped(of_row[listed])]
    if texts is not None and all(texts[row] == str(row) for row in rows.tolist()):
        texts = None
    own = [among.rows[cluster.places] for cluster in chosen]
    words = [[]] * len(own) if texts is None else (yield from distinctive_words(texts, own))
    described = []
    for number, cluster in enumerate(chosen):
        typical = _nearest_to_mean(among.index.metric.vectors, own[number], WORDS)
        is_most = 2 * len(cluster.places) > len(among.rows)
        others = ["All the rest"] if is_most else examples(texts[row] for row in typical if texts)
        name = ", ".join(words[number] or others) if texts else ""
        middle = int(_nearest_to_mean(layout, own[number], 1)[0])
        described.append(
            Region(
                name or f"Region {number + 1}",
                words[number],
                members[number],
                cluster.verdict,
                cluster.cohesion,
                typical,
                middle,
                bool(name),
            )
        )
    return Regions(described, of_row, layout, among.graph.recall)


def _nearest_to_mean(points: Floats, rows: Integers, count: int) -> Integers:
    some = sample_of(rows, 2000, 0)
    cloud = Centered(points[some])
    return some[np.argsort(squared_lengths(cloud.block(slice(None)) - cloud.drift))[:count]]
