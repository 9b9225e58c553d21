"""Real words beside two kinds of random points: what structure does to distances."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats
from highdims.base.work import Progress, Work, remembered, slices
from highdims.figures.distance import word_samples
from highdims.figures.distance.word_samples import SAMPLE
from highdims.figures.kit import charts, numbers, word_controls
from highdims.figures.kit.controls import Stops, setting, word_setting
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.seeds import SEED, next_seed
from highdims.figures.kit.view import Button, Chart, Drawing, Grid, Readout, View
from highdims.maths import intrinsic
from highdims.maths.concentration import Concentration, mean_cosine
from highdims.maths.distance_tables import euclidean_table, nearest, summarize
from highdims.numerics.products import STEP, dots
from highdims.readers.words import Vocabulary

COUNTS = (50, 100, 200, 300, 500, 1000, 2000)

_DASHES = {"real": "solid", "shuffled": "dash", "random": "dot"}
_NEAREST_BIN = 0.025


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    words: int = setting(Stops("Words", SAMPLE, COUNTS))
    dimensions: str = word_setting(word_controls.dimensions)
    seed: int = setting(SEED)


class Measures(NamedTuple):
    """`nearest` holds each point's distance to its nearest, as a share of the mean distance."""

    distances: Concentration
    nearest: Floats
    mean_cosine: float
    intrinsic: float


def draw(settings: Settings) -> Drawing:
    found = yield from comparing(settings)
    count = found["real"].distances.count
    all_pairs = {kind: (m.distances.edges, m.distances.shares) for kind, m in found.items()}
    nearest_pairs = {kind: _binned(measures.nearest) for kind, measures in found.items()}
    end = max(1.3, *(edges[np.flatnonzero(shares)[-1] + 1] for edges, shares in all_pairs.values()))
    readouts = [
        Readout(
            f"{kind}-nearest",
            f"{kind.capitalize()}: nearest at",
            numbers.percent(measures.nearest.mean(), 0),
            "of the mean",
        )
        for kind, measures in found.items()
    ]
    return View(
        description=(
            f"{count:,} points in {settings.dimensions} dimensions. On average a point's nearest "
            "lies at this share of the mean distance: "
            f"{', '.join(f'{kind} {r.value}' for kind, r in zip(found, readouts, strict=True))}."
        ),
        data=_nearest_table(nearest_pairs),
        charts=[
            _overlaid("Every distance", "Share of pairs", all_pairs, end, "all-distances"),
            _overlaid(
                "Each point’s distance to its nearest",
                "Share of points",
                nearest_pairs,
                end,
                "nearest-distances",
            ),
        ],
        grids=[_scores(f"{count:,} points in {settings.dimensions} dimensions", found)],
        readouts=readouts,
        buttons=[Button("New sample", {"seed": next_seed(settings.seed)})],
        sentences=[
            *[f"These are all {count:,} words of the vocabulary."] * (count < settings.words),
            *word_samples.centering_remarks(settings.vocabulary, settings.dimensions),
        ],
    )


def clouds(settings: Settings) -> dict[str, Floats]:
    return word_samples.clouds(
        settings.vocabulary, settings.dimensions, settings.words, settings.seed
    )


@remembered(16)
def comparing(settings: Settings) -> Work[dict[str, Measures]]:
    found = {}
    for kind, points in clouds(settings).items():
        found[kind] = yield from _measuring(points, f"Measuring the {kind} points")
    return found


def _measuring(points: Floats, task: str) -> Work[Measures]:
    products = np.zeros((len(points), len(points)))
    for part in slices(points.shape[1], 2 * STEP // products.size):
        block = points[:, part]
        products += dots(block, block)
        yield Progress(task, part.stop / points.shape[1])
    table = euclidean_table(products)
    table[table < 1e-7] = 0  # Words with one direction, but for rounding.
    found = summarize(table, "euclidean")
    yield Progress(task, 1)
    ratios = nearest(table) / (found.mean or 1)
    return Measures(found, ratios, mean_cosine(points), _intrinsic(points, table))


def _intrinsic(points: Floats, table: Floats) -> float:
    """From the distances at hand, unless there are duplicates to set aside first."""
    count, k = len(points), intrinsic.NEIGHBORS
    if count <= k + 1 or np.count_nonzero(table) < count * (count - 1):
        return intrinsic.intrinsic_dimension(points)
    distances = np.sort(np.partition(table, k, axis=1)[:, : k + 1], axis=1)[:, 1:]
    return intrinsic.from_nearest(distances, min(points.shape[1], count - 1))


def _binned(ratios: Floats) -> tuple[Floats, Floats]:
    shares = np.bincount((ratios / _NEAREST_BIN).astype(np.intp)) / len(ratios)
    return np.arange(len(shares) + 1) * _NEAREST_BIN, shares


def _overlaid(
    title: str, share: str, histograms: dict[str, tuple[Floats, Floats]], end: float, name: str
) -> Chart:
    traces = []
    for kind, (edges, shares) in histograms.items():
        traces.append(charts.outline(edges, shares, kind, KIND_COLORS[kind]))
        traces[-1]["line"]["dash"] = _DASHES[kind]
    x = charts.axis("Distance ÷ mean distance", (0, end))
    return Chart(title, charts.chart(traces, x, charts.axis(share, percent=True)), name=name)


def _scores(title: str, found: dict[str, Measures]) -> Grid:
    each = found.values()
    return Grid(
        title,
        ["", *found],
        [
            ["Spread", *(numbers.spread(measures.distances.spread) for measures in each)],
            ["Median contrast", *(numbers.times(measures.distances.contrast) for measures in each)],
            ["Mean cosine", *(numbers.signed(measures.mean_cosine) for measures in each)],
            ["Intrinsic dimension", *(f"≈{measures.intrinsic:.0f}" for measures in each)],
        ],
        name="scores",
    )


def _nearest_table(histograms: dict[str, tuple[Floats, Floats]]) -> Grid:
    bins = max(len(shares) for _, shares in histograms.values())
    table = np.array([np.pad(shares, (0, bins - len(shares))) for _, shares in histograms.values()])
    rows = [
        [f"{index * _NEAREST_BIN:.3f} to {(index + 1) * _NEAREST_BIN:.3f}"]
        + [numbers.percent(share) for share in shares]
        for index, shares in enumerate(table.T.tolist())
        if any(shares)
    ]
    return Grid("Points by the distance to their nearest", ["Distance ÷ mean", *histograms], rows)


FIGURE = Figure(
    title="Real words against random points",
    caption="What matters for search is how far a point’s nearest stands out from all distances.",
    settings=Settings,
    draw=draw,
    needs=[WORDS],
    by_coordinate=True,
)
