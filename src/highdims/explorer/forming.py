"""A t-SNE or UMAP map as it forms. It outlives the question that began it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.base.work import Work
from highdims.explorer.subset import Subset
from highdims.maths.graph import Graph
from highdims.maths.maps import Method, centered, links_for, start_from
from highdims.maths.statistics import margin
from highdims.numerics.checks import sample_of
from highdims.numerics.comparison import neighbors_among
from highdims.numerics.metrics import Drawn
from highdims.numerics.ranking import query_blocks, ranking

MOST_POINTS = 200_000
_WATCHED = 100


class Recipe(NamedTuple):
    method: Method
    axes: int
    seed: int
    metric: str


class Forming:
    """`places` (n, axes) are PCA's at `step` 0. `kept` is the latest estimate, with its margin."""

    def __init__(self, subset: Subset, recipe: Recipe, start: Floats) -> None:
        self._subset, self.recipe, self.places = subset, recipe, start
        self.step = 0
        self.graph: Graph | None = None
        self.recall = 1.0  # the share of true neighbors among the graph's
        self.kept: tuple[float, float] | None = None
        self._steps: Iterator[Floats] = iter(())

    @property
    def is_done(self) -> bool:
        return self.step == self.recipe.method.steps

    def preparing(self) -> Work[None]:
        method, _, seed, metric = self.recipe
        if not self.graph:
            self.graph = yield from self._subset.graph(metric, links_for(method))
            self.recall = self.graph.recall
            self._steps = method.forming(self.graph, self.places, seed)

    def advance(self) -> None:
        self.places, self.step = next(self._steps), self.step + 1
        if self.is_done:
            self.places, self._steps = centered(self.places), iter(())

    def estimating(self, k: int) -> Work[None]:
        """The share of the graph's `k` nearest that a few points have nearest by now."""
        assert self.graph
        count = len(self.places)
        true = self.graph.indices[:, : neighbors_among(count, k)]
        watched, drawn, shares = sample_of(np.arange(count), _WATCHED, 0), Drawn(self.places), []
        for part, progress in query_blocks(len(watched), count, "Scoring the map so far"):
            ranked = yield from ranking(drawn, watched[part], true.shape[1], progress)
            shares.append(np.take_along_axis(ranked.within_reach, true[watched[part]], 1).mean(1))
        kept = np.concatenate(shares)
        self.kept = float(kept.mean()), margin(kept, count)


def begun(subset: Subset, recipe: Recipe) -> Work[Forming]:
    if not 2 <= len(subset) <= MOST_POINTS:
        raise InputError(
            f"A map takes from 2 to {MOST_POINTS:,} points here, not {len(subset):,}. "
            + "Isolate some, or make it in Python and add it as a layout." * (len(subset) > 1)
        )
    found = yield from subset.mapped(recipe.metric).components()
    return Forming(subset, recipe, start_from(found.coordinates, recipe.axes, recipe.seed))
