"""`.plot()` of every result. Plotly checks each dictionary against its schema as it takes it."""

import json
import pkgutil
import tracemalloc
from importlib import import_module

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose

import highdims as hd
from highdims import maths
from highdims.base.result import Labelled, Result
from highdims.base.table import Table
from highdims.figures.kit.results import MOST_POINTS, chart_of
from highdims.maths.mean_projection import mean_projection
from highdims.maths.pca import spectrum

POINTS = np.random.default_rng(0).random((40, 6))


def results_of(points, k=3):
    return [
        hd.pca(points, k),
        spectrum(points),
        hd.neighbors(points, 0, k, "euclidean"),
        hd.concentration(points),
        hd.faithfulness(points, points[:, :2], k, "euclidean"),
        mean_projection(points, 9),
        hd.correspondence(points, k),
        hd.umap(points[:20]),
        hd.audit(points),
        hd.regions(points, points[:, :2]),
        hd.compare(points, points[:, :2], k),
        hd.compress(points),
    ]


def subtitle(figure):
    return figure.layout.title.subtitle.text


def test_every_kind_of_result_has_a_titled_figure_that_zooms():
    for module in pkgutil.iter_modules(maths.__path__, "highdims.maths."):
        import_module(module.name)
    results = results_of(POINTS)
    kinds = {*Result.__subclasses__(), *Labelled.__subclasses__()} - {Labelled}
    assert {type(result) for result in results} == kinds
    for figure in (result.plot() for result in results):
        assert isinstance(figure, go.Figure)
        assert figure.layout.title.text and figure.layout.dragmode == "zoom"
        for axis in (figure.layout.xaxis, figure.layout.yaxis):
            assert axis.title.text and axis.fixedrange is False
        assert figure.data[-1].hoverinfo != "skip"


@settings(max_examples=15)
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=2), elements=st.integers(1, 3)),
    st.integers(1, 3),
)
def test_small_and_degenerate_results_are_valid_plotly_and_json(points, k):
    for result in results_of(points, k):
        assert result.plot().layout.title.text
        assert "null" not in json.dumps(chart_of(result), allow_nan=False)


def test_pca_is_drawn_to_scale_and_claims_only_the_two_components_shown():
    result = hd.pca(POINTS, 5)
    figure = result.plot()
    assert_allclose(np.c_[figure.data[0].x, figure.data[0].y], result.coordinates[:, :2], 1e-6)
    assert figure.layout.yaxis.scaleanchor == "x"
    assert f"{result.explained_variance_ratio[:2].sum():.1%}" in subtitle(figure)


def test_a_single_component_is_drawn_against_the_row():
    figure = hd.pca(POINTS[:, :1]).plot()
    assert figure.data[0].y == tuple(range(40))
    assert (figure.layout.yaxis.title.text, figure.layout.yaxis.scaleanchor) == ("Row", None)


def test_a_sampled_point_keeps_its_row_number():
    result = hd.pca(np.random.default_rng(0).random((MOST_POINTS + 500, 2)))
    chart = chart_of(result)
    rows = [int(text.split()[1]) for text in chart["data"][0]["hovertext"]]
    assert_allclose(chart["data"][0]["x"], result.coordinates[rows, 0], 1e-6)
    assert "10,000 of 10,500 points" in chart["layout"]["title"]["subtitle"]["text"]


def test_the_spectrum_adds_up_to_all_the_variance():
    each, total = spectrum(POINTS).plot().data
    assert_allclose(np.cumsum(each.y), total.y, 1e-6)
    assert total.y[-1] == pytest.approx(1)


def test_neighbors_are_named_by_row_and_a_lone_point_has_none():
    bars = hd.neighbors([[0], [5], [1]], 0, metric="euclidean").plot().data[0]
    assert (bars.text, bars.y) == (("row 2", "row 1"), (1, 5))
    assert "no other point" in subtitle(hd.neighbors([[1]], 0).plot())


def test_no_distance_falls_off_the_histogram():
    figure = hd.concentration(np.vstack([POINTS, POINTS[0] + 1000])).plot()
    assert sum(figure.data[0].y) == pytest.approx(1)
    assert 3 < max(figure.data[0].x) < figure.layout.xaxis.range[1]


def test_the_bars_of_faithfulness_average_to_its_score_and_state_their_sample():
    result = hd.faithfulness(POINTS, POINTS[:, :2], 7, limit=0, sample=25)
    figure = result.plot()
    assert np.dot(figure.data[0].x, figure.data[0].y) / 7 == pytest.approx(result.kept.mean())
    assert "25 of 40 points" in subtitle(figure)
    assert "±" in figure.layout.title.text


def test_a_map_shows_both_clouds_and_names_stay_text():
    counts = POINTS[:4, :3]
    result = hd.correspondence(Table(counts, ["<b>a</b>", "%{x}", "c", "d"], ["x", "y", "z"]))
    rows, columns = result.plot().data
    assert_allclose(np.c_[rows.x, rows.y], result.rows.coordinates, 1e-6)
    assert_allclose(np.c_[columns.x, columns.y], result.columns.coordinates, 1e-6)
    assert not {"<b>", "%{"} & {text[:n] for text in rows.text for n in (2, 3)}
    assert "<" not in rows.hovertext[0]


def test_a_table_without_axes_says_so():
    figure = hd.correspondence([[1, 2], [2, 4]]).plot()
    assert not figure.data
    assert "no axes" in subtitle(figure)


def test_a_wide_table_is_sampled_without_placing_it_on_every_axis():
    table = np.random.default_rng(0).random((80, 100_000))
    result = hd.correspondence(table)
    tracemalloc.start()
    chart = chart_of(result)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < table.nbytes / 2
    assert [len(trace["x"]) for trace in chart["data"]] == [MOST_POINTS, 80]
    assert "10,000 of 100,000 columns" in subtitle(go.Figure(chart))


PETS = hd.Space(
    POINTS[:6],
    ["cat", "<b>dog</b>", "eel", "fox", "gnu", "hen"],
    {"home": ["house", "house", "sea", "", "plain", "house"]},
)


def test_results_keep_the_labels_of_the_rows_that_they_list():
    assert hd.pca(PETS).plot().data[0].hovertext[:2] == ("cat", "&lt;b>dog&lt;/b>")
    assert hd.pca(PETS.vectors).plot().data[0].hovertext[:2] == ("row 0", "row 1")
    near = hd.neighbors(PETS, 0, 5)
    assert near.labels == [PETS.labels[row] for row in near.indices]
    assert near.metadata["home"] == [PETS.metadata["home"][row] for row in near.indices]
    assert set(near.plot().data[0].text) == {"&lt;b>dog&lt;/b>", "eel", "fox", "gnu", "hen"}
    scores = hd.faithfulness(PETS, POINTS[:6, :2], 2, limit=0, sample=3)
    assert scores.labels == [PETS.labels[row] for row in scores.queries]


@pytest.mark.parametrize("method", [hd.pca, hd.tsne])
def test_points_are_colored_by_a_column_or_by_values(method):
    result = method(PETS)
    traces = result.plot(color="home").data
    assert {trace.name: len(trace.x) for trace in traces} == {
        "house": 3,
        "sea": 1,
        "plain": 1,
        "(empty)": 1,
    }
    assert traces[1].hovertext == ("eel",)
    assert_allclose([*traces[1].x, *traces[1].y], result.coordinates[2, :2], rtol=1e-6)
    for values in ([2, 1, 2, None, 1, 1], np.array([2, 1, 2, np.nan, 1, 1])):
        found = [(trace.name, len(trace.x)) for trace in result.plot(color=values).data]
        assert found == [("1", 3), ("2", 2), ("(empty)", 1)]


def test_a_color_that_does_not_fit_is_refused():
    with pytest.raises(hd.InputError, match=r"no column 'hme'\. It has 'home'"):
        hd.pca(PETS).plot(color="hme")
    with pytest.raises(hd.InputError, match="color has 2 values, but there are 6 rows"):
        hd.pca(PETS).plot(color=[1, 2])
    with pytest.raises(hd.InputError, match="Only the points of pca, tsne and umap"):
        hd.concentration(PETS).plot(color="home")
