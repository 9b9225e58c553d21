"""Inputs that viewers of embeddings are known to get wrong."""

import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import highdims as hd
from highdims.explorer import dots
from highdims.figures.kit import palette
from support.explorer import Explorer, clusters, save, write

ANGLES = {"query": (10, 1), "parallel": (1, 0.1), "nearby": (10, 3), "diagonal": (1, 1)}
TREES = "1 0 0 elm\n0 2 0 oak\n0 0 3 yew\n"


def angles(folder, width=2):
    rows = (f"{name} {x} {y}" + " 0" * (width - 2) for name, (x, y) in ANGLES.items())
    return write(folder / "angles.txt", "\n".join(rows))


@pytest.mark.parametrize("width", [49, 50])
def test_nothing_is_centered_or_normalized_unasked(tmp_path, width):
    explorer = Explorer(angles(tmp_path, width), metric="cosine", point=0)
    assert explorer.neighbors == [("parallel", "0.000"), ("nearby", "0.018"), ("diagonal", "0.226")]
    assert explorer.set(metric="euclidean").neighbors[0] == ("nearby", "2.000")
    assert explorer.set(normalize="on").neighbors[0][0] == "parallel"


def test_hiding_points_leaves_the_distances_between_the_rest(tmp_path):
    explorer = Explorer(angles(tmp_path), metric="cosine").hide_rows(1, 2).set(point=0)
    assert explorer.neighbors == [("diagonal", "0.226")]


def test_wide_data_is_drawn_exactly_and_the_same_each_time(tmp_path):
    vectors = np.pad(np.kron(np.diag([4, 3, 2, 1]), [[1], [-1]]), [(0, 0), (0, 197)])
    first, second = (Explorer(save(tmp_path / name, vectors)) for name in ("a.npy", "b.npy"))
    assert first.readout("variance-kept") == "96.7%"
    assert np.array_equal(first.dots.positions, second.dots.positions)


def test_a_cloud_far_from_the_origin_is_centered_before_it_is_fitted(tmp_path):
    vectors = 100 + np.vstack([np.eye(4), -np.eye(4)])
    assert Explorer(save(tmp_path / "far.npy", vectors)).readout("variance-kept") == "75.0%"


def test_a_long_box_is_not_drawn_as_a_cube(tmp_path):
    corners = np.array(list(itertools.product([100, -100], [10, -10], [1, -1])))
    sides = np.ptp(Explorer(save(tmp_path / "box.npy", corners)).dots.positions, axis=0)
    assert sides / sides[2] == pytest.approx([100, 10, 1])


def test_identical_rows_get_a_message(tmp_path):
    explorer = Explorer(write(tmp_path / "same.txt", "a 1 2 3\nb 1 2 3\nc 1 2 3")).finish()
    assert "All 3 points are the same" in explorer.notes
    assert "nan" not in json.dumps(explorer.message(), allow_nan=False).lower().split()
    assert {readout.value for readout in explorer.view.readouts} == {"–"}


def test_a_row_of_zeros_has_no_direction_and_the_rest_work(tmp_path):
    path = write(tmp_path / "zero.txt", "pad 0 0\na 1 0\nb 1 1\nc 0 1")
    explorer = Explorer(path, metric="cosine", point=1).finish()
    assert [label for label, _ in explorer.neighbors] == ["b", "c"]
    assert "“pad” is all zeros" in explorer.notes
    assert "no direction" in explorer.notes
    assert explorer.set(point=0).neighbors == []
    assert len(explorer.set(metric="euclidean").neighbors) == 3


def test_a_neighbor_keeps_its_own_color_and_details_when_another_point_is_hidden(tmp_path):
    path = write(tmp_path / "t.csv", "name,leaf,a,b,c\nelm,x,1,0,0\noak,y,0,2,0\nyew,z,0,0,3")
    explorer = Explorer(path, color="column:name").hide("elm").set(point=1)
    (yew,) = explorer.picks("true-neighbors")
    (dot,) = explorer.view.scene.neighbors
    assert (yew.label, yew.color) == ("yew", palette.COLORS[2])
    assert explorer.dots.labels[dot] == "yew"
    assert explorer.dots.palette[explorer.dots.styles[dot]][0] == yew.color
    assert explorer.set(**yew.changes).details == ("yew", {"leaf": "z", "row": "2"})


def test_labels_may_follow_their_vectors(tmp_path):
    assert Explorer(write(tmp_path / "t.txt", TREES)).dots.labels == ["elm", "oak", "yew"]


def test_labels_added_later_are_counted_and_stay_as_typed(tmp_path):
    explorer = Explorer(save(tmp_path / "v.npy", np.diag([1, 2, 3])))
    explorer.set(labels=write(tmp_path / "a.txt", "tree\nelm\noak\nyew"))
    assert "“tree” is a heading" in explorer.notes
    with pytest.raises(hd.InputError, match="2 labels, but there are 3 vectors"):
        explorer.set(labels=write(tmp_path / "b.txt", "elm\noak"))
    assert explorer.set().dots.labels == ["elm", "oak", "yew"]
    for number, labels in enumerate([["森", "лес", "غابة"], ["007", "null", "<b>"]]):
        explorer.set(labels=write(tmp_path / f"{number}.txt", "\n".join(labels)))
        assert explorer.dots.labels == labels
        assert "<b>" not in explorer.message()["html"]


def test_sixty_groups_are_colored_as_the_largest_and_other(tmp_path):
    groups = [*(f"g{row}" for row in range(60)), "g59"]
    path = write(tmp_path / "groups.txt", "\n".join(groups))
    explorer = Explorer(save(tmp_path / "v.npy", clusters(61, 5)), path, color="column:label")
    legend = explorer.legend
    assert (legend[0], legend[-1], len(legend)) == (("g59", "2"), ("other", "48"), 13)


def test_a_long_sorted_file_is_sampled_only_for_drawing(tmp_path, monkeypatch):
    monkeypatch.setattr(dots, "DRAWING_LIMIT", 100)
    vectors = np.sort(clusters(2000, 6), axis=0)
    explorer = Explorer(save(tmp_path / "a.npy", vectors))
    rows = list(map(int, explorer.dots.ids))
    assert len(rows) == 100
    assert min(rows) < 200 < 1800 < max(rows)
    assert explorer.dots.ids == Explorer(save(tmp_path / "b.npy", vectors)).dots.ids
    assert "sample of 100 of the 2,000" in explorer.notes
    assert (
        explorer.readout("variance-kept") == f"{hd.pca(vectors).explained_variance_ratio.sum():.1%}"
    )

    known, undrawn = explorer.dots.key, min(set(range(900, 2000)) - set(rows))
    scene = explorer.set(point=undrawn).message(known)["scene"]
    assert scene["dots"] is None
    rows += [int(extra["id"]) for extra in scene["extras"]]
    assert rows[scene["selected"]] == undrawn
    nearest = hd.neighbors(vectors, undrawn, 10, "euclidean").indices.tolist()
    assert [rows[dot] for dot in scene["neighbors"]] == nearest
    # The page scales the sample to the unit ball; the extras fit only if that changes nothing.
    assert np.linalg.norm(explorer.dots.positions, axis=1).max() == pytest.approx(1)


@settings(max_examples=40, deadline=None)
@given(
    vectors=arrays(
        float,
        st.tuples(st.integers(1, 7), st.integers(1, 4)),
        elements=st.sampled_from([0, 0, 1, -1, 2.5, 1e-30, 1e30]),
    ),
    changes=st.fixed_dictionaries(
        {},
        optional={
            "metric": st.just("cosine"),
            "normalize": st.just("on"),
            "picture": st.just("2d"),
            "color": st.just("faithfulness"),
            "go": st.sampled_from(["impostor", "best"]),
            "across": st.sampled_from([2, 9]),
            "save": st.sampled_from(["coordinates", "neighbors", "nearest"]),
        },
    ),
    hidden=st.sampled_from([0, 1, 3]),
)
def test_any_small_array_is_drawn_with_any_settings(tmp_path_factory, vectors, changes, hidden):
    explorer = Explorer(save(tmp_path_factory.mktemp("any") / "v.npy", vectors))
    explorer.hide_rows(*range(min(hidden, len(vectors)))).set(**changes).finish()
    answer = explorer.message()
    json.dumps(answer, allow_nan=False)
    assert "nan" not in answer["html"].replace("Nearest", "")
    assert np.isfinite(explorer.dots.positions).all()
