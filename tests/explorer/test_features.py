import csv
import io
import tracemalloc

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

import highdims as hd
from highdims.base.work import finish
from highdims.explorer import Settings, exports, placement, session
from highdims.explorer.scores import Picture
from highdims.explorer.subset import Portion, Subset
from highdims.figures.kit.settings import controls_of
from highdims.maths.views import on_screen
from support.explorer import Explorer, clusters, save, write, write_table

VECTORS = clusters(150, 12)


@pytest.fixture
def explorer(tmp_path):
    return Explorer(write_table(tmp_path / "trees.csv", VECTORS))


def kept_by_pca(vectors, k=3):
    return f"{PCA(k).fit(vectors.astype(float)).explained_variance_ratio_.sum():.1%}"


def saved(explorer, what):
    text = explorer.set(save=what).view.download.text
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def test_the_picture_comes_first_and_the_measures_follow(explorer):
    assert explorer.readout("variance-kept") == kept_by_pca(VECTORS)
    assert (explorer.readout("trustworthiness"), explorer.view.charts) == ("…", [])
    explorer.finish()
    trust = trustworthiness(VECTORS, explorer.dots.positions, n_neighbors=10)
    assert explorer.readout("trustworthiness") == f"{trust:.3f}"
    seen = hd.faithfulness(VECTORS, on_screen(explorer.dots.positions, (25, 20)), 10, "euclidean")
    assert explorer.readout("view-neighbors") == f"{seen.kept.mean():.0%}"
    assert len([go.Figure(chart.plotly) for chart in explorer.view.charts]) == 2
    assert explorer.view.sentences[0].startswith("Check a neighbor before you believe it")


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_sampled_scores_and_the_spectrum_equal_those_made_in_one_go(metric):
    vectors = clusters(6000, 30) + 5
    subset = Subset(vectors)
    picture = Picture(
        Portion(subset), finish(placement.on_components(subset, [1, 2, 3])), metric, 10
    )
    for task in picture.tasks():
        finish(task.completing())
    ours, theirs = picture.scores.result, hd.faithfulness(vectors, picture.positions, 10, metric)
    assert ours.sampled
    for name in ("kept", "trustworthiness", "continuity", "margin", "score_margin"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name))
    shares = PCA().fit(vectors.astype(float)).explained_variance_ratio_
    assert picture.portion.spectrum.result.shares == pytest.approx(shares, abs=1e-5)


@pytest.mark.parametrize(("count", "measured"), [(40, 40), (850, 500)])
def test_the_spectrum_of_very_wide_vectors_is_exact_or_says_that_it_is_not(
    tmp_path, count, measured
):
    vectors = clusters(count, 900)
    view = Explorer(save(tmp_path / "wide.npy", vectors)).finish().view
    assert view.charts[0].title == f"The spectrum of {measured} points"
    assert ("the spectrum from 500" in view.sentences[-1]) == (measured < count)
    shares = hd.pca(vectors).explained_variance_ratio
    tolerance = 0.03 if measured < count else 1e-6
    assert view.charts[0].plotly["data"][0]["y"] == pytest.approx(shares, abs=tolerance)


def test_hiding_keeps_the_fit_and_isolating_fits_anew(explorer):
    explorer.hide("elm")
    rest = VECTORS[np.arange(150) % 3 > 0]
    places = np.array([row[-3:] for row in saved(explorer, "coordinates")[1:]], float)
    assert len(explorer.dots.labels) == 100
    assert abs(places) == pytest.approx(abs(PCA(3).fit(VECTORS).transform(rest)), abs=1e-3)
    assert explorer.press("Isolate what is shown").readout("variance-kept") == kept_by_pca(rest)
    assert explorer.hide("oak").press("Isolate what").readout("variance-kept") == kept_by_pca(
        rest[1::2]
    )
    assert len(explorer.press("Show all").dots.labels) == 150
    near = hd.neighbors(VECTORS, 5, 100, "euclidean").indices
    assert set(explorer.set(point=5).press("Isolate its").dots.ids) == set(map(str, [5, *near]))


def test_search_selects_the_best_match_and_can_isolate_them_all(explorer):
    assert explorer.set(find=" W14 ").details[0] == "w14"
    assert explorer.press("Isolate all 11").dots.labels == ["w14", *(f"w14{i}" for i in range(10))]
    assert [button.label for button in explorer.set(query="w2").picks("matches")] == ["Clear"]


def test_a_column_of_numbers_is_colored_in_ranges_that_filter(explorer):
    legend = explorer.set(color="column:year").picks("legend")
    assert [legend[0].label, legend[-1].label] == ["1900 to 1914", "1970 to 1999"]
    assert "w99" not in explorer.hide("1970 to 1999").dots.labels


def test_an_axis_from_two_labels_is_their_difference(explorer):
    explorer.set(picture="2d", across_labels="W0, w1")
    assert explorer.dots.axes == ["w0 → w1", "PC2, rest"]
    direction = (VECTORS[1] - VECTORS[0]) / np.linalg.norm(VECTORS[1] - VECTORS[0])
    places = np.array([row[-2:] for row in saved(explorer, "coordinates")[1:]], float)
    assert places[:, 0] == pytest.approx((VECTORS - VECTORS.mean(axis=0)) @ direction, abs=1e-4)
    assert explorer.readout("variance-kept") == f"{places.var(0).sum() / VECTORS.var(0).sum():.1%}"
    with pytest.raises(hd.InputError, match="no new direction"):
        explorer.set(up_labels="w1 w0")
    with pytest.raises(hd.InputError, match="two of the labels"):
        explorer.set(up_labels="w1, ash")
    assert explorer.press("Back to components").dots.axes == ["PC1", "PC2"]


def test_a_layout_and_labels_come_later_without_reading_the_vectors_again(
    explorer, tmp_path, monkeypatch
):
    monkeypatch.delattr(session, "open_vectors")
    explorer.hide("elm").set(point=4, layout=save(tmp_path / "umap.npy", VECTORS[:, :2] + 50))
    explorer.set(labels=write(tmp_path / "l.txt", "\n".join(f"n{i}" for i in range(150)))).finish()
    shown = VECTORS[np.arange(150) % 3 > 0]
    trust = trustworthiness(shown, shown[:, :2], n_neighbors=10)
    assert (explorer.dots.axes, explorer.readout("trustworthiness")) == (["x", "y"], f"{trust:.3f}")
    assert explorer.details == ("n4", {"word": "w4", "kind": "oak", "year": "1904", "row": "4"})
    assert explorer.set(label="column:kind").details[0] == "oak"
    assert explorer.set(picture="3d").press("Show all").readout("variance-kept") == kept_by_pca(
        VECTORS
    )


def test_the_reader_can_change_what_was_taken_as_dimensions(explorer, tmp_path):
    assert "12 numbers a row" in explorer.notes
    assert "13 numbers a row" in explorer.press("+ year").notes
    explorer.set(column="YEAR").press("− d0")
    assert explorer.readout("variance-kept") == kept_by_pca(VECTORS[:, 1:])
    with pytest.raises(hd.InputError, match="no column of numbers called “kind”"):
        explorer.set(column="kind")

    explorer.set(files=write(tmp_path / "bare.csv", "1,2\n3,5\n4,4\n"))
    assert len(explorer.press("Take it as the columns").dots.labels) == 2
    np.savez(tmp_path / "two.npz", big=VECTORS, small=VECTORS[:9])
    assert len(explorer.set(files=tmp_path / "two.npz").set(point=99).press("small").dots.ids) == 9


def test_new_vectors_start_afresh(explorer, tmp_path):
    explorer.hide("elm").press("Isolate what").press("+ year")
    explorer.set(point=4, query="w", across_labels="w1,w2", zoom=3, normalize="on")
    explorer.set(layout=save(tmp_path / "umap.npy", VECTORS[:, :2]))
    other = save(tmp_path / "other.npy", VECTORS[:20])
    assert explorer.set(files=other).workspace == Explorer(other).workspace
    assert explorer.texts == Explorer(other).texts
    assert explorer.press("Close").view.scene is None
    assert "group" in explorer.press("The lessons").texts["color"]


def test_only_settings_that_say_nothing_of_the_data_can_stand_in_the_address():
    controls = controls_of(Settings).items()
    assert {name for name, c in controls if not c.once and not c.traits.get("private")} == {
        *("example", "turn", "tilt", "zoom", "x", "y"),
        *("metric", "normalize", "neighbors", "across", "up", "deep"),
        *("picture", "torn", "perplexity", "map_neighbors", "min_dist", "seed", "deep_map"),
    }


def test_saved_neighbors_are_the_true_ones(explorer):
    _, *lines = saved(explorer.set(neighbors=2), "neighbors")
    true = hd.neighbors(np.array(VECTORS.tolist()), 149, 2, "euclidean")
    assert (len(lines), [int(line[3]) for line in lines[-2:]]) == (300, true.indices.tolist())
    assert [float(line[5]) for line in lines[-2:]] == pytest.approx(true.distances)
    assert saved(explorer.set(point=149), "nearest")[1:] == lines[-2:]


def test_saved_texts_cannot_become_formulas(tmp_path):
    explorer = Explorer(write(tmp_path / "f.csv", "@word,a,b\n=1+1,1.5,0\n-x,0,2.5\nok,1,1"))
    assert [row[1] for row in saved(explorer, "coordinates")] == ["'@word", "'=1+1", "'-x", "ok"]
    assert {row[4] for row in saved(explorer, "neighbors")[1:]} == {"'=1+1", "'-x", "ok"}
    texts = ["-3.5", " +a", "a;=b", "a-b"]
    assert list(map(exports.inert, texts)) == ["-3.5", "' +a", "a;'=b", "a-b"]


def test_the_vectors_are_copied_once_at_most(tmp_path):
    vectors = np.random.default_rng(0).standard_normal((30_000, 250), np.float32)
    vectors[:, :3] *= 3
    explorer = Explorer(save(tmp_path / "big.npy", vectors))
    tracemalloc.start()
    explorer.set(normalize="on")
    explorer.hide_rows(0).press("Isolate what is shown")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * vectors.nbytes


def test_where_lengths_matter_one_press_gives_cosine_on_unit_vectors(tmp_path):
    lengths = np.random.default_rng(0).uniform(0.1, 10, (len(VECTORS), 1))
    explorer = Explorer(save(tmp_path / "v.npy", VECTORS * lengths)).finish()
    explorer.press("Use cosine on unit vectors").set(point=0).finish()
    units = VECTORS / np.linalg.norm(VECTORS, axis=1, keepdims=True)
    assert explorer.readout("variance-kept") == kept_by_pca(units)
    nearest = hd.neighbors(VECTORS, 0, 10, "cosine")
    assert explorer.neighbors == [
        (str(row), f"{distance:.3f}")
        for row, distance in zip(nearest.indices, nearest.distances, strict=True)
    ]
    for view in (explorer.view, Explorer(save(tmp_path / "u.npy", units)).finish().view):
        assert "cosine" not in str(view.sentences)
