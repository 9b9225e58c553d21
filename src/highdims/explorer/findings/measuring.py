"""How the page and the report work the findings out, and within which limits."""

from collections.abc import Sequence

from highdims.base.space import Integers
from highdims.base.work import Work
from highdims.explorer.forming import MOST_POINTS
from highdims.explorer.subset import Subset
from highdims.figures.kit.numbers import percent
from highdims.maths import gaps
from highdims.maths.compare import Compared, comparing
from highdims.maths.compression import QUERIES
from highdims.maths.distinct import Distinct, distinct_from
from highdims.maths.graph import EXACT_UP_TO
from highdims.maths.maps import USUAL_LINKS
from highdims.maths.neighbors import Index
from highdims.maths.regions import Regions
from highdims.maths.sizes import Sizes, shrinking

MOST_ROWS = MOST_POINTS
UNASKED = 20_000
"""Up to so many rows, findings are quick enough to be worked out before anyone asks."""

_COMPARED = 2000
_MOST_SCANNED = 4_000_000_000  # Queries times numbers, for each way of storing them.


def distinct_in(subset: Subset, places: Integers, metric: str) -> Work[Distinct]:
    """From the graph that the maps use."""
    graph = subset.graph(metric, USUAL_LINKS)
    return (yield from distinct_from(subset.vectors, subset.mapped(metric).vectors, graph, places))


def compared(first: Index, second: Index, k: int) -> Work[Compared]:
    return comparing(first, second, k, _COMPARED if len(first.usable) > EXACT_UP_TO else None)


def sizes(index: Index) -> Work[Sizes]:
    affordable = _MOST_SCANNED // index.metric.vectors.size // 100 * 100
    return shrinking(index, sample=max(100, min(QUERIES, affordable)))


def on_recall(recall: float) -> Sequence[str]:
    """Above `EXACT_UP_TO` rows."""
    said = f"The neighbors are approximate: about {percent(recall, 0)} are the true ones."
    return [said] * (recall < 0.995)


def on_regions(found: Regions) -> Sequence[str]:
    sampled = f"Gaps were sought among a sample of {gaps.MOST_POINTS:,} points."
    return [*on_recall(found.recall), *[sampled] * (len(found.of_row) > gaps.MOST_POINTS)]


def on_compared(found: Compared) -> Sequence[str]:
    said = (
        f"A sample of {len(found.scored):,} of {found.count:,} rows was scored, each against all. "
        f"The share has a margin of ±{percent(found.margin)}."
    )
    return [said] * found.sampled


def on_sizes(found: Sizes) -> Sequence[str]:
    error = max(trial.margin for trial in found.trials)
    said = (
        f"A sample of {len(found.queries):,} of {found.count:,} rows was searched for among all. "
        f"Each recall has a margin of ±{percent(error)} or less."
    )
    return [said] * found.sampled
