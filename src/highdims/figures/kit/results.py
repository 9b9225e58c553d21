"""The chart of each result of the maths, as `.plot()` shows it in a notebook."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

import numpy as np

from highdims.base.columns import column_of
from highdims.base.errors import InputError
from highdims.base.result import Result
from highdims.base.space import Floats, Integers, Space
from highdims.figures.kit import charts, finding_charts, numbers
from highdims.figures.kit.charts import Plotly
from highdims.figures.kit.distance_chart import distance_chart
from highdims.figures.kit.groups import Groups, groups_of
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.palette import ACCENT, COLORS, NEUTRAL, styles
from highdims.maths.audit import Audit
from highdims.maths.compare import Compared
from highdims.maths.concentration import Concentration
from highdims.maths.correspondence import Correspondence
from highdims.maths.faithfulness import Faithfulness
from highdims.maths.maps import Map
from highdims.maths.mean_projection import MeanProjection
from highdims.maths.neighbors import Neighbors
from highdims.maths.pca import PCA, Spectrum
from highdims.maths.regions import Regions
from highdims.maths.sizes import Sizes
from highdims.numerics.checks import sample_of

MOST_POINTS = 10_000
MOST_NAMED = 30
MOST_PROJECTIONS = 5

Color = str | Sequence[object] | None


def plotly_figure(result: Result, color: Color = None) -> Any:
    try:
        from plotly.graph_objects import Figure
    except ImportError:
        raise ImportError("plot() needs plotly: run `pip install plotly`") from None
    if color is None:
        return Figure(chart_of(result))
    if not isinstance(result, PCA | Map):
        raise InputError("Only the points of pca, tsne and umap can be colored.")
    about = Space(result.coordinates, (), result.metadata)
    return Figure(chart_of(result, groups_of(column_of(about, "color", color, len(about)))))


@singledispatch
def chart_of(result: Result, *groups: Groups) -> Plotly:
    raise TypeError(f"{type(result).__name__} has no chart.")


@chart_of.register
def _pca(result: PCA, groups: Groups | None = None) -> Plotly:
    shares, count = result.explained_variance_ratio[:2], len(result.coordinates)
    shown = _sample(count)
    kept = f"This picture keeps {numbers.percent(shares.sum())} of the variance."
    return _for_notebook(
        _map(_cloud(result, shown, groups), "Component", shares, "Row"),
        "Principal components",
        kept if shares.any() else "All points are the same.",
        _sampled(len(shown), count, "points"),
    )


@chart_of.register
def _neighbor_map(result: Map, groups: Groups | None = None) -> Plotly:
    count, axes = result.coordinates.shape
    shown = _sample(count)
    x, y = (charts.axis(name, showticklabels=False, showgrid=False) for name in "xy")
    return _for_notebook(
        charts.chart(_cloud(result, shown, groups), x, y, to_scale=True),
        f"{result.method} map",
        "Axes, gaps and sizes may mean nothing: score it with hd.faithfulness.",
        "The first two of its three axes are shown." * (axes > 2),
        _sampled(len(shown), count, "points"),
    )


@chart_of.register
def _spectrum(result: Spectrum) -> Plotly:
    shares = result.explained_variance_ratio
    ranks = np.arange(1, len(shares) + 1)
    traces = [
        charts.bars(ranks, shares, "Each component"),
        charts.line(ranks, shares.cumsum(), "Running total", ACCENT, hoverinfo="x+y"),
    ]
    share_axis = charts.axis("Share of the variance", (0, 1.02), percent=True, hoverformat=".2%")
    return _for_notebook(
        charts.chart(traces, _counting_axis("Component", len(shares)), share_axis),
        "Variance by component",
        "" if shares.any() else "All points are the same.",
    )


@chart_of.register
def _neighbors(result: Neighbors) -> Plotly:
    distances, count = result.distances[:MOST_POINTS], len(result.indices)
    ranks = np.arange(1, len(distances) + 1)
    names = result.labels or [f"row {row}" for row in result.indices[:MOST_POINTS]]
    rows = [charts.plain(name) for name in names[:MOST_POINTS]]
    trace = charts.bars(ranks, distances, hovertext=rows, hoverinfo="y+text")
    if count <= MOST_NAMED:
        trace["text"] = rows
    rank_axis = _counting_axis("Neighbor, nearest first", len(ranks))
    return _for_notebook(
        charts.chart([trace], rank_axis, charts.axis("Distance")),
        "Nearest neighbors",
        "" if count else "There is no other point.",
        f"The nearest {MOST_POINTS:,} of {count:,} are shown." * (count > MOST_POINTS),
    )


@chart_of.register
def _concentration(result: Concentration) -> Plotly:
    found = f"Spread {numbers.spread(result.spread)}, contrast {numbers.times(result.contrast)}."
    return _for_notebook(
        distance_chart([charts.histogram(result.edges, result.shares)], result.edges[-1]),
        f"{result.metric.capitalize()} distances between points",
        found if result.mean else "All points are the same.",
        _sampled(result.measured, result.count, "points"),
    )


@chart_of.register
def _faithfulness(result: Faithfulness) -> Plotly:
    tallies = np.bincount(np.rint(result.kept * result.k).astype(np.intp), minlength=result.k + 1)
    plot = charts.chart(
        [charts.bars(np.arange(len(tallies)), tallies / tallies.sum())],
        _counting_axis(f"True neighbors kept, of {result.k:,}", result.k),
        charts.axis("Share of points", percent=True, hoverformat=".1%"),
    )
    margin = f" {numbers.spread(result.margin)}" * result.sampled
    return _for_notebook(
        plot,
        f"The layout keeps {numbers.percent(result.kept.mean())}{margin} of true neighbors",
        f"Trustworthiness {result.trustworthiness:.3f}, continuity {result.continuity:.3f}.",
        _sampled(len(result.queries), result.count, "points"),
    )


@chart_of.register
def _mean_projection(result: MeanProjection) -> Plotly:
    count, rows = result.projections.shape
    shown, drawn = _sample(rows), result.projections[:MOST_PROJECTIONS]
    traces = [
        charts.line(shown, each[shown], "Projections" * (number == 0), NEUTRAL, width=0.7)
        | {"legendgroup": "projections"}
        for number, each in enumerate(drawn)
    ]
    traces.append(charts.line(shown, result.mean[shown], "Mean", ACCENT, hoverinfo="x+y"))
    return _for_notebook(
        charts.chart(traces, _counting_axis("Row", rows), charts.axis("Projection, rescaled")),
        f"The mean of {count:,} random projections",
        f"Agreement {result.agreement:.3f}.",
        f"The first {len(drawn)} are shown." * (count > len(drawn)),
        _sampled(len(shown), rows, "rows"),
    )


@chart_of.register
def _correspondence(result: Correspondence) -> Plotly:
    plot, remarks = _both_clouds(result)
    return _for_notebook(plot, "Correspondence analysis", *remarks)


@chart_of.register
def _audit(result: Audit) -> Plotly:
    return _for_notebook(finding_charts.audit_chart(result), "Audit", result.summary + ".")


@chart_of.register
def _regions(result: Regions) -> Plotly:
    count = len(result.of_row)
    return _for_notebook(
        finding_charts.regions_chart(result),
        f"{len(result.trusted)} of {len(result.regions)} regions hold in the full space",
        "Those are colored. The map drew the borders of the gray ones.",
        _sampled(min(count, finding_charts.MOST_POINTS), count, "points"),
    )


@chart_of.register
def _compared(result: Compared) -> Plotly:
    return _for_notebook(
        finding_charts.compared_chart(result),
        f"The two share {numbers.percent(result.shared)} of their neighbors",
        _sampled(len(result.scored), result.count, "rows"),
    )


@chart_of.register
def _sizes(result: Sizes) -> Plotly:
    sample = _sampled(len(result.queries), result.count, "rows")
    return _for_notebook(finding_charts.sizes_chart(result), "How small the vectors can go", sample)


def _both_clouds(result: Correspondence) -> tuple[Plotly, list[str]]:
    """Both clouds on the first two axes, and sentences on what that leaves out."""
    if not result.rank:
        blank = charts.axis("", visible=False)
        reason = "Every row has the same profile, so there are no axes."
        return charts.chart([], blank, blank), [reason]
    shares = result.eigenvalues[:2] / result.total_inertia
    sides = {"row": result.rows, "column": result.columns}
    traces, samples = [], []
    for (side, cloud), (color, shape) in zip(sides.items(), styles(2), strict=True):
        shown = _sample(len(cloud))
        # On all its axes, a cloud of a million columns would be as large as the table.
        places = cloud.on_first_axes(2).coordinates[shown]
        names = [cloud.names[index] for index in shown]
        hover = [f"{side} {name}" for name in names]
        trace = _points(places, cloud.indices[shown] + 1, hover, f"{side.title()}s", color, shape)
        if len(cloud) <= MOST_NAMED:
            trace |= {
                "mode": "markers+text",
                "text": [charts.plain(name) for name in names],
                "textposition": "top center" if side == "row" else "bottom center",
                "textfont": {"color": color},
                "cliponaxis": False,
            }
        traces.append(trace)
        samples.append(_sampled(len(shown), len(cloud), f"{side}s"))
    # The smaller cloud is drawn last, so that the larger does not bury it.
    traces.sort(key=lambda trace: -len(trace["x"]))
    kept = f"This picture keeps {numbers.percent(shares.sum())} of the inertia."
    return _map(traces, "Axis", shares, "Place in the table"), [kept, *filter(None, samples)]


def _sample(count: int) -> Integers:
    return sample_of(np.arange(count), MOST_POINTS, seed=0)


def _sampled(shown: int, count: int, noun: str) -> str:
    return f"A random sample of {shown:,} of {count:,} {noun}." * (shown < count)


def _cloud(result: PCA | Map, shown: Integers, groups: Groups | None) -> list[Plotly]:
    """The rows `shown`, as one trace, or one for each group."""

    def trace(rows: Integers, *look: str) -> Plotly:
        names = [f"row {row}" if result.labels is None else result.labels[row] for row in rows]
        return _points(result.coordinates[rows, :2], rows, names, *look, among=len(shown))

    if not groups:
        return [trace(shown)]
    members = (shown[groups.of_row[shown] == group] for group in range(len(groups.names)))
    return [
        trace(rows, shortened(name), *look)
        for rows, name, look in zip(members, groups.names, groups.looks, strict=True)
        if len(rows)
    ]


def _points(
    places: Floats,
    order: Integers,
    hover: Sequence[str],
    name: str = "",
    color: str = COLORS[0],
    shape: str = "circle",
    *,
    among: int = 0,
) -> Plotly:
    """Points with a single coordinate are spread out by their `order`.

    They are drawn smaller `among` many.
    """
    heights = places[:, 1] if places.shape[1] > 1 else order
    size, opacity = (8, 1) if max(among, len(places)) <= 100 else (5, 0.6)
    return charts.dots(places[:, 0], heights, name, color, shape, size, hover, opacity=opacity)


def _map(traces: Sequence[Plotly], noun: str, shares: Floats, order_title: str) -> Plotly:
    axes = [
        charts.axis(f"{noun} {number} ({numbers.percent(share)})")
        for number, share in enumerate(shares, 1)
    ]
    if len(axes) > 1:
        return charts.chart(traces, axes[0], axes[1], to_scale=True)
    highest = max(max(trace["y"]) for trace in traces)
    return charts.chart(traces, axes[0], _counting_axis(order_title, highest))


def _counting_axis(title: str, highest: int) -> Plotly:
    """Left to itself, plotly marks halves on a short axis."""
    return charts.axis(title) | ({"dtick": 1} if highest <= 12 else {})


def _for_notebook(plot: Plotly, title: str, *remarks: str) -> Plotly:
    """On the site a chart stands still under its page's words; here it needs its own, and zooms."""
    layout = plot["layout"]
    lines = [remark for remark in remarks if remark]
    free = {"fixedrange": False, "automargin": True}
    return plot | {
        "layout": layout
        | {
            "title": {"text": title, "subtitle": {"text": "<br>".join(lines)}}
            | {"x": 0, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": 14}},
            "margin": layout["margin"] | {"t": layout["margin"]["t"] + 52 + 16 * len(lines)},
            "xaxis": layout["xaxis"] | free,
            "yaxis": layout["yaxis"] | free,
            "legend": layout["legend"]
            | {"itemclick": "toggle", "yref": "paper", "y": 1.01, "yanchor": "bottom"},
            "dragmode": "zoom",
            # The site has no template; plotly's own would draw white lines on any background.
            "template": {"layout": {"hoverlabel": {"namelength": -1}}},
        }
    }
