"""Every number describes the rows that are shown, and groups are what a column means."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

from highdims.figures.kit.groups import groups_of
from support.explorer import Explorer, save, write

RANDOM = np.random.default_rng(0)
IS_KEPT = RANDOM.permutation(300) < 64
# The others lie far off, so they hold most of the variance.
VECTORS = RANDOM.normal(size=(300, 20)) + 4 * ~IS_KEPT[:, None] * RANDOM.normal(size=20)
KEPT = VECTORS[IS_KEPT]


def some_hidden(folder, vectors=VECTORS):
    rows = (f"w{n}\t{'kept' if kept else 'far'}\t{'ab'[n % 2]}" for n, kept in enumerate(IS_KEPT))
    labels = write(folder / "m.tsv", "\n".join(["word\tplace\tside", *rows]))
    return Explorer(save(folder / "v.npy", vectors), labels, color="column:place").hide("far")


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e100, 0), (1e-100, 0), (1, 1e9)])
def test_the_variance_is_that_of_the_rows_shown_along_the_axes_drawn(tmp_path, scale, shift):
    explorer = some_hidden(tmp_path, VECTORS * scale + shift).finish()
    shares = PCA(3).fit(VECTORS).transform(KEPT).var(axis=0) / KEPT.var(axis=0).sum()
    assert explorer.readout("variance-kept") == f"{shares.sum():.1%}"
    assert [share for _, share in explorer.view.readouts[0].shares] == pytest.approx(shares, 1e-4)
    assert f"{1 - shares.sum():.1%} of the variance" in explorer.view.sentences[0]
    assert f"keep {shares.sum():.1%}" in explorer.view.description
    facing = explorer.set(turn=0, tilt=0).readout("view-variance")
    assert facing == f"{shares[:2].sum():.1%}"


def test_the_scores_and_charts_are_those_of_the_rows_shown(tmp_path):
    explorer = some_hidden(tmp_path).finish()
    trust = trustworthiness(KEPT, explorer.dots.positions, n_neighbors=10)
    assert explorer.readout("trustworthiness") == f"{trust:.3f}"
    distances = pdist(KEPT)
    assert f"±{distances.std() / distances.mean():.1%}" in explorer.view.sentences[0]
    spectrum, histogram = explorer.view.charts
    assert "64 points" in histogram.title and "64 points" in spectrum.title
    bars = [share for trace in spectrum.plotly["data"] for share in trace["y"]]
    assert bars == pytest.approx(PCA().fit(KEPT).explained_variance_ratio_, abs=1e-5)


def test_the_legend_and_the_exports_count_the_rows_shown(tmp_path):
    explorer = some_hidden(tmp_path)
    assert explorer.legend == [("far", "hidden"), ("kept", "64")]
    sides = [("a", str(IS_KEPT[::2].sum())), ("b", str(IS_KEPT[1::2].sum()))]
    assert explorer.set(color="column:side").legend == sides
    levels = explorer.set(color="faithfulness").finish().legend
    assert sum(int(size) for _, size in levels) == 64
    for what, columns in [("coordinates", [0]), ("neighbors", [0, 3])]:
        _, *lines = csv.reader(io.StringIO(explorer.set(save=what).view.download.text[1:]))
        assert {int(line[n]) for line in lines for n in columns} == set(np.flatnonzero(IS_KEPT))


def test_groups_of_two_columns_are_hidden_and_shown_apart(tmp_path):
    explorer = some_hidden(tmp_path).set(color="column:side").hide("a")
    assert len(explorer.dots.ids) == IS_KEPT[1::2].sum()
    assert len(explorer.hide("a").dots.ids) == 64
    explorer.set(color="column:place").hide("kept").finish()
    assert (explorer.dots.ids, explorer.readout("variance-kept")) == ([], "–")
    assert len(explorer.hide("far").dots.ids) == 236


@pytest.mark.parametrize("first", [-1, 0, 1, 100])
@pytest.mark.parametrize("form", ["{}", "{}.0"])
def test_twenty_cluster_numbers_are_twenty_groups_in_order(first, form):
    names = [form.format(first + number) for number in range(20)]
    groups = groups_of(names[::-1] * 5)
    assert (groups.names[:-1], len(set(groups.looks[:-1]))) == (names, 20)
    assert np.bincount(groups.of_row).tolist() == [5] * 20


def test_twenty_named_classes_are_twenty_groups():
    assert len(set(groups_of([f"class {row % 20}" for row in range(100)]).of_row)) == 20


def test_numbers_are_read_as_the_readers_read_them():
    prices = [*range(500, 1000, 100), *range(1200, 6000, 400), 97_000, 98_000, 99_000]
    names = groups_of([f"{price:,}" for price in prices[::-1]]).names
    assert (names[0], names[1], names[4]) == ("500 to 800", "900 to 2,000", "5,600 to 99,000")
    assert groups_of(["99,000", "500", "1,200"]).names[:3] == ["500", "1,200", "99,000"]
    assert (
        groups_of([f"{half // 2},{half % 2 * 5}" for half in range(25)]).names[4] == "10,0 to 12,0"
    )


@given(st.lists(st.sampled_from(["", "NA", *map(str, range(70)), "2.5", "1e3"]), max_size=200))
def test_a_rows_group_does_not_depend_on_the_order_of_rows(column):
    def named(column):
        groups = groups_of(column)
        assert len(groups.names) == len(groups.looks)
        return [groups.names[group] for group in groups.of_row]

    assert named(column) == named(column[::-1])[::-1]
