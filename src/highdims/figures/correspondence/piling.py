"""Correspondence analysis of ever wider tables: what shrinks, and what really concentrates."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from highdims.base.space import Floats
from highdims.figures.correspondence import kinds, record
from highdims.figures.correspondence.drawing import LEGEND
from highdims.figures.correspondence.kinds import Recipe
from highdims.figures.correspondence.runs import Numbers, Rows, Run, running
from highdims.figures.correspondence.scales import decimal, short, small_spread
from highdims.figures.kit import charts, numbers
from highdims.figures.kit.controls import Action, Choice, Control, Switch, setting
from highdims.figures.kit.distance_chart import distance_chart
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.palette import styles
from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.view import Button, Chart, Download, Drawing, Grid, Panel, Readout, View

# It is always in the table without being recorded, so that merely looking changes no address.
OPENING = Recipe("uniform", 100)


@dataclass(frozen=True)
class Settings:
    data: str = setting(Choice("Data", OPENING.kind, kinds.KINDS))
    copied: bool = setting(
        Switch(f"Copy every column ×{kinds.COPIES}", False, changes=("mean", "trend", "sizes"))
    )
    clusters: bool = setting(Switch("Two clusters", False))
    columns: int = setting(kinds.Columns(OPENING.columns))
    tried: tuple[Recipe, ...] = setting(
        record.Recipes("Sizes tried", (), hidden=True, own="record")
    )
    include: tuple[Recipe, ...] = setting(record.MoreRecipes("Sizes to add", (), hidden=True))
    results: Mapping[Recipe, Numbers] = setting(
        record.Results("Results", {}, hidden=True, private=True, own="record")
    )
    # The table whose slow axes were asked for. It is private, so that no link starts them.
    axes: str = setting(Control("Axes wanted", "", hidden=True, private=True))
    save: str = setting(Action("Save"))


def draw(settings: Settings) -> Drawing:
    asked = Recipe(settings.data, settings.columns, settings.copied, settings.clusters)
    columns, notes = kinds.allowed_columns(asked.kind, asked.columns, asked.limits)
    recipe = asked._replace(columns=columns)
    key = record.key_of(recipe)
    found = yield from running(recipe, axes_wanted=settings.axes == key)

    wanted = (*settings.tried, *settings.include, recipe)
    tried = record.newest([each for each in wanted if each != OPENING])
    # Numbers found earlier with the axes are not replaced by fewer.
    known = {recipe: found.numbers, **settings.results}
    known |= {recipe: found.numbers} if found.rows else {}
    sizes = yield from record.record_of(
        [each for each in (OPENING, *tried) if each.kind == recipe.kind], known
    )
    known |= {each: result for each, result in sizes.items() if result}

    others = ",".join(record.key_of(each) for each in tried if each.kind != recipe.kind)
    buttons = [
        Button("Save table as CSV", {"save": "csv"}, folded=True),
        Button("Clear table", {"tried": others}, folded=True),
    ]
    if not found.rows:
        buttons.append(Button("Find the axes too (slow)", {"axes": key}))
    return View(
        description=_description(recipe, found),
        data=_eigenvalue_grid(found.rows),
        charts=[*(_row_charts(found.rows) if found.rows else ()), record.as_panel(sizes)],
        grids=[record.as_grid(sizes)],
        readouts=_readouts(recipe, found),
        buttons=buttons,
        notes=notes,
        settings=replace(
            settings,
            columns=columns,
            tried=tried,
            results={each: known[each] for each in tried if each in known},
            axes=key if settings.axes == key else "",
        ),
        download=Download(f"contributions-{recipe.kind}.csv", record.as_csv(sizes))
        if settings.save
        else None,
    )


def _description(recipe: Recipe, found: Run) -> str:
    rows, columns = recipe.table().shape
    mean, spread = found.numbers.absolute_mean, found.numbers.distance_spread
    rest = (
        f"Distances between rows spread {small_spread(spread)} around their mean."
        if found.rows
        else "The map, the eigenvalues and the distances are computed on request."
    )
    return (
        f"In a table of {rows} rows and {columns:,} columns, a column’s mean absolute "
        f"contribution is {decimal(mean)}. {rest}"
    )


def _readouts(recipe: Recipe, found: Run) -> list[Readout]:
    result = found.numbers
    division = f"(1 + {short(result.total_inertia)}) ÷ {recipe.width:,}"
    spread = small_spread(result.distance_spread) if found.rows else "–"
    ratio = numbers.times(result.eigenvalue_ratio) if found.rows else "–"
    return [
        Readout("mean", "Mean contribution", decimal(result.absolute_mean), division),
        Readout("spread", "Spread", spread, "of distances"),
        Readout("ratio", "Eigenvalues", ratio, "first ÷ last"),
    ]


def _map(rows: Rows, shares: Floats) -> Panel:
    reach = 1.04 * max(rows.mean_norm, np.abs(rows.places).max())
    sketch = Sketch((-reach, reach), (-reach, reach), (340, 260), (LEGEND, 0, 0, 0))
    sketch.circles((0, 0), rows.mean_norm, 1, dash=True, color=MUTED)
    sketch.texts(
        sketch.units((0, LEGEND / 2)),
        [f"Ring: true distance from center, {decimal(rows.mean_norm, 2)}"],
        "start",
        color=MUTED,
    )
    looks = styles(2)
    colors, shapes = zip(*(looks[cluster] for cluster in rows.clusters), strict=True)
    sketch.dots(rows.places, 2.2, shapes, color=colors, opacity=0.75)
    kept = numbers.percent(shares[:2].sum())
    return sketch.panel(f"Rows: {kept} of the inertia", name="map")


def _row_charts(rows: Rows) -> list[Chart | Panel]:
    shares = rows.eigenvalues / rows.eigenvalues.sum()
    eigenvalues = charts.chart(
        [charts.bars(np.arange(len(shares)) + 1, shares, width=1)],
        charts.axis("Axis"),
        charts.axis("Share of inertia", percent=True),
    )
    edges, pairs = rows.distances.edges, rows.distances.shares
    distances = distance_chart([charts.outline(edges, pairs)], max(2, edges[1:][pairs > 0].max()))
    return [
        _map(rows, shares),
        Chart("Eigenvalues", eigenvalues, name="eigenvalues"),
        Chart("Distances between rows", distances, name="distances"),
    ]


def _eigenvalue_grid(rows: Rows | None) -> Grid:
    eigenvalues = rows.eigenvalues.tolist() if rows else []
    lines = [[str(axis), decimal(value)] for axis, value in enumerate(eigenvalues, 1)]
    return Grid("Eigenvalues", ["Axis", "Eigenvalue"], lines)


FIGURE = Figure(
    title="Ever wider tables",
    caption="Every size that you try is analyzed here, and added to the chart.",
    settings=Settings,
    draw=draw,
    layout="controls-first",
    prerendered=[{"columns": 1_000}, {"columns": 10_000}, {"data": "series"}],
    needs=[kinds.MOLECULES_FILE, kinds.SERIES_FILE],
)
