"""The charts of an audit, of regions, of a comparison and of sizes, for a notebook or the page."""

from collections.abc import Sequence

import numpy as np

from highdims.base.result import Labelled
from highdims.base.space import Integers
from highdims.figures.kit import charts
from highdims.figures.kit.charts import Plotly
from highdims.figures.kit.numbers import counted, percent, shortened
from highdims.figures.kit.palette import NEUTRAL, OTHER, styles
from highdims.maths.audit import Audit
from highdims.maths.compare import Compared
from highdims.maths.compression import METHODS, Trial
from highdims.maths.regions import Regions
from highdims.maths.sizes import TRIED, Sizes
from highdims.numerics.checks import sample_of

MOST_POINTS = 10_000
_EXAMPLES = 5


def _labels(result: Labelled, rows: Integers) -> list[str]:
    labels = result.labels
    return [f"row {row}" if labels is None else shortened(labels[row], 80) for row in rows]


def audit_chart(result: Audit) -> Plotly:
    """Every row by how far its neighbors are and how often it is one, with the findings marked."""
    kinds = {
        "Duplicates": np.concatenate([result.zeros[:0], *result.duplicates]),
        "Hubs": result.hubs,
        "Suspects": result.suspects,
        "Outliers": result.outliers,
    }
    is_found = np.bincount(np.concatenate([*kinds.values()]), minlength=len(result.listed)) > 0
    traces = []
    every = {"Others": np.flatnonzero(~is_found)} | kinds
    for (name, rows), look in zip(every.items(), [OTHER, *styles(len(kinds))], strict=True):
        if len(some := sample_of(rows, MOST_POINTS, 0)):
            name += f" ({len(some):,} of {len(rows):,})" if len(some) < len(rows) else ""
            size, opacity = (4, 0.4) if look == OTHER else (7, 0.85)
            x, y, hover = result.isolation[some], result.listed[some], _labels(result, some)
            traces.append(charts.dots(x, y, name, *look, size, hover, opacity=opacity))
    across = charts.axis("Distance to its neighbors, over the usual")
    return charts.chart(traces, across, charts.axis("Rows that have it as a neighbor"))


def regions_chart(result: Regions) -> Plotly:
    """The picture, with a color for each region that holds and gray for the rest."""
    shown = sample_of(np.arange(len(result.of_row)), MOST_POINTS, 0)
    looks = styles(len(result.trusted))
    traces = []
    for number in range(-1, len(result.regions)):
        rows = shown[result.of_row[shown] == number]
        region = result.regions[number] if number >= 0 else None
        where = f" ({shortened(region.name)}: {region.verdict})" if region else ""
        look = looks[number] if region and region.trusted else OTHER
        hover = [label + where for label in _labels(result, rows)]
        x, y = result.coordinates[rows, 0], result.coordinates[rows, 1]
        traces.append(charts.dots(x, y, "", *look, 5, hover, opacity=0.6))
    x_axis, y_axis = (charts.axis(name, showticklabels=False, showgrid=False) for name in "xy")
    plot = charts.chart(traces, x_axis, y_axis, to_scale=True)
    plot["layout"]["annotations"] = [
        {"x": x, "y": y, "text": charts.plain(name), "showarrow": False}
        | {"bgcolor": "rgba(255,255,255,0.8)", "font": {"color": "#222"}}
        for name, x, y in _names_with_room(result)
    ]
    return plot


def _names_with_room(result: Regions) -> list[tuple[str, float, float]]:
    """The first word of each region that holds, unless a larger one's stands there."""
    letter = float(np.ptp(result.coordinates[:, :2], axis=0).max()) / 40
    placed: list[tuple[str, float, float]] = []
    for region in result.trusted:
        name = shortened(region.words[0] if region.words else region.name, 20)
        x, y = result.coordinates[region.middle, :2].tolist()
        if all(
            abs(y - at_y) > 2.5 * letter or abs(x - at_x) > letter * (len(name + other) / 2 + 1)
            for other, at_x, at_y in placed
        ):
            placed.append((name, x, y))
    return placed


def keeping(result: Compared, count: int) -> Integers:
    """The rows that keep so many of their neighbors."""
    return np.flatnonzero(np.rint(result.kept * result.k) == count)


def compared_chart(result: Compared, taps: Sequence[str] = ()) -> Plotly:
    """`taps` has one for each number of neighbors shared, from none to all."""
    members = [keeping(result, count) for count in range(result.k + 1)]
    hover = [
        [counted(len(rows), "row"), *(_labels(result, rows[:_EXAMPLES]) if not taps else [])]
        for rows in members
    ]
    trace = charts.bars(
        np.arange(len(members)),
        [len(rows) / len(result.scored) for rows in members],
        hovertext=["<br>".join(map(charts.plain, lines)) for lines in hover],
        hoverinfo="text",
    ) | ({"customdata": list(taps)} if taps else {})
    across = charts.axis(f"Neighbors shared, of {result.k:,}", dtick=1 + result.k // 13)
    return charts.chart([trace], across, charts.axis("Share of rows", percent=True))


def trial_name(trial: Trial) -> str:
    """As “PCA to 64” or “8 bits”."""
    is_shorter = trial.method in ("pca", "cut")
    return METHODS[trial.method] + f" to {trial.numbers:,}" * is_shorter


def sizes_chart(result: Sizes, taps: Sequence[str] = ()) -> Plotly:
    """`taps` has one for each trial."""
    traces = []
    for method, (color, shape) in zip(TRIED, styles(len(TRIED)), strict=True):
        trials = result.of(method)
        hover = [
            f"{trial_name(each)}: {percent(each.recall)} in {counted(each.bytes, 'byte')}"
            for each in trials
        ]
        x, y = [each.bytes for each in trials], [each.recall for each in trials]
        trace = charts.dots(x, y, METHODS[method], color, shape, 9, hover)
        trace |= {"mode": "lines+markers", "line": {"color": color}, "cliponaxis": False}
        if taps:
            trace["customdata"] = [taps[result.trials.index(each)] for each in trials]
        traces += [trace] * bool(trials)
    full = result.full_bytes
    traces.append(
        charts.line([full, full], [0, 1], color=NEUTRAL, dash="dot", width=1, hoverinfo="x")
    )
    least = min(each.bytes for each in result.trials)
    ticks = [full // 4**power for power in range(12) if full // 4**power >= least]
    across = charts.axis(
        f"Bytes a vector, of {full:,}",
        (least / 1.3, full * 1.3),
        log=True,
        tickvals=ticks,
        ticktext=[f"{tick:,}" for tick in ticks],
    )
    return charts.chart(
        traces, across, charts.axis(f"Recall at {result.k}", (0, 1.1), percent=True)
    )
