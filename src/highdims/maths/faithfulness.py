"""How far a picture can be trusted: are its near points truly near, and the other way round?"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.errors import InputError
from highdims.base.result import Labelled
from highdims.base.space import Floats, Integers
from highdims.base.work import Work, finish
from highdims.maths.neighbors import Index
from highdims.maths.statistics import margin, rank_correlation
from highdims.numerics.comparison import LIMIT, SAMPLE, Comparison
from highdims.numerics.ranking import Ranking


@dataclass(frozen=True, eq=False, repr=False)
class Faithfulness(Labelled):
    """`kept[i]` is the share of row `queries[i]`'s k nearest in the layout that are truly nearest.

    `trustworthiness` falls from 1 as far points are drawn near, `continuity` as near points are
    drawn far, and `rank_correlation` as distances of any length change their order. `count` points
    took part. If the queries are a sample of them, `margin` is the 95% margin of error of the mean
    of `kept`, and `score_margin` the larger of those of trustworthiness and continuity.
    """

    kept: Floats
    trustworthiness: float
    continuity: float
    rank_correlation: float
    queries: Integers
    margin: float
    score_margin: float
    k: int
    count: int

    @property
    def sampled(self) -> bool:
        return len(self.queries) < self.count

    def __repr__(self) -> str:
        margin = f" ±{self.margin:.1%}" * self.sampled
        sample = f"a sample of {len(self.queries):,} of " * self.sampled
        return (
            f"Faithfulness({self.kept.mean():.1%}{margin} of {self.k} neighbors kept, "
            f"trustworthiness {self.trustworthiness:.3f}, continuity {self.continuity:.3f}, "
            f"rank correlation {self.rank_correlation:.2f}; {sample}{self.count:,} points)"
        )


def faithfulness(
    vectors: ArrayLike,
    layout: ArrayLike,
    k: int = 10,
    metric: str = "euclidean",
    *,
    limit: int = LIMIT,
    sample: int = SAMPLE,
    seed: int = 0,
) -> Faithfulness:
    """Score `layout` (n, 2 or 3) as a picture of `vectors` (n, d).

    Above `limit` points, only `sample` of them are scored, each against all points. `k` is cut to
    under half of the points. Under cosine, all-zero rows have no direction and take no part.
    """
    comparison = Comparison(Index(vectors, metric).metric, k, limit, sample, seed)
    scores = finish(scoring(comparison, layout))
    return scores.labelled_by(vectors, scores.queries)


def judged(true: Ranking, drawn: Ranking, count: int) -> tuple[Floats, Floats, Floats]:
    """Each point's share of neighbors kept, its trustworthiness and its continuity."""
    k = true.k
    # A point that ties with the k-th nearest is as good a neighbor as that one.
    true_ranks = true.ranks(drawn.nearest())
    drawn_ranks = drawn.ranks(true.nearest(ties_by=drawn))
    kept = (true_ranks <= k).mean(axis=1)
    intruding = np.maximum(true_ranks - k, 0).sum(axis=1)  # Drawn near, but truly far.
    missing = np.maximum(drawn_ranks - k, 0).sum(axis=1)  # Truly near, but drawn far.
    # The worst picture takes the very farthest points for neighbors.
    worst = max(1, k * (2 * count - 3 * k - 1) / 2)
    return kept, 1 - intruding / worst, 1 - missing / worst


def scoring(comparison: Comparison, layout: ArrayLike) -> Work[Faithfulness]:
    count, drawn = comparison.count, comparison.drawn(layout)
    kept, trust, continuity = yield from comparison.each(drawn, partial(judged, count=count))
    return Faithfulness(
        kept=kept,
        trustworthiness=float(trust.mean()),
        continuity=float(continuity.mean()),
        rank_correlation=rank_correlation(*comparison.some_pairs(drawn)),
        queries=comparison.queries,
        margin=margin(kept, count),
        score_margin=max(margin(trust, count), margin(continuity, count)),
        k=comparison.k,
        count=count,
    )


def worst_impostor(
    vectors: ArrayLike,
    layout: ArrayLike,
    metric: str = "euclidean",
    *,
    limit: int = LIMIT,
    sample: int = SAMPLE,
    seed: int = 0,
) -> tuple[int, int, int]:
    """(i, j, rank): j is drawn nearest to i, yet is only its `rank`-th true neighbor.

    No such pair has a higher rank. Above `limit` points, i comes from a sample.
    """
    return finish(
        unmasking(Comparison(Index(vectors, metric).metric, 1, limit, sample, seed), layout)
    )


def unmasking(comparison: Comparison, layout: ArrayLike) -> Work[tuple[int, int, int]]:
    """`worst_impostor`, as work."""

    def nearest(true: Ranking, drawn: Ranking) -> tuple[Integers, Integers]:
        return drawn.nearest(), true.ranks(drawn.nearest())

    points, ranks = yield from comparison.with_k(1).each(comparison.drawn(layout), nearest)
    worst = ranks.argmax()
    return int(comparison.queries[worst]), int(points[worst, 0]), int(ranks[worst, 0])


def agreement(first: Index, second: Index, k: int, sample: int) -> Work[float]:
    """The share of `second`'s nearest that are nearest in `first` too, for a `sample` of points."""
    comparison = Comparison(first.metric, k, sample, sample)
    judge = partial(judged, count=comparison.count)
    kept, _, _ = yield from comparison.each(second.metric.among(first.metric.usable), judge)
    return float(kept.mean())


def share_kept(true_table: ArrayLike, shown_table: ArrayLike) -> Floats:
    """For each line of two (q, k) tables of neighbors, the share of the true ones that is shown."""
    true, shown = np.asarray(true_table), np.asarray(shown_table)
    if true.ndim != 2 or true.shape != shown.shape:
        raise InputError(f"the tables must both be (q, k); got {true.shape} and {shown.shape}")
    if not true.shape[1]:
        return np.ones(len(true))
    both = np.sort(np.hstack([true, shown]), axis=1)
    shares: Floats = (both[:, 1:] == both[:, :-1]).sum(axis=1) / true.shape[1]
    return shares
