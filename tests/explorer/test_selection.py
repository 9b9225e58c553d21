"""Selecting many points, listing them, undoing; and the columns as colors, search and layout."""

import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import highdims as hd
from highdims.explorer import dots, kept
from highdims.explorer.lasso import inside
from highdims.explorer.tab import selecting
from highdims.figures.kit.view import Button
from highdims.maths.views import on_screen
from support.explorer import Explorer, clusters, save, write, write_table

VECTORS = clusters(150, 12)


@pytest.fixture
def explorer(tmp_path):
    return Explorer(write_table(tmp_path / "trees.csv", VECTORS))


def with_columns(folder, count=60, **columns):
    header = [*columns, *(f"d{i}" for i in range(16))]
    rows = zip(*columns.values(), *clusters(count, 16).T, strict=True)
    lines = (",".join(map(str, row)) for row in [header, *rows])
    return Explorer(write(folder / "t.csv", "\n".join(lines)))


def chosen(explorer):
    return explorer.workspace.chosen.numbers.tolist()


def boxed(explorer, left, right, how="replace", camera=(25, 20)):
    corners = [[left, -1], [right, -1], [right, 1], [left, 1]]
    outline = {"corners": corners, "camera": camera, "how": how, "twin": False}
    return chosen(explorer.set(lasso=json.dumps(outline)))


def table(explorer):
    (grid,) = (grid for grid in explorer.view.grids if grid.name == "selection-table")
    return [[cell.label if isinstance(cell, Button) else cell for cell in row] for row in grid.rows]


@settings(max_examples=50, deadline=None)
@given(st.integers(0, 10**6), st.integers(3, 40))
def test_a_point_is_inside_if_the_outline_goes_round_it(seed, count):
    random = np.random.default_rng(seed)
    # Whole corners give level edges, repeated corners and loops within loops.
    points, corners = random.uniform(-5, 5, (200, 2)), random.integers(-4, 5, (count, 2))
    rays = (corners[None] - points[:, None]) @ [1, 1j]
    turns = np.angle(np.roll(rays, -1, axis=1) / rays).sum(axis=1)
    assert np.array_equal(inside(points, corners.astype(float)), abs(turns) > np.pi)


def test_an_outline_takes_what_the_camera_shows_in_it_drawn_or_not(explorer, tmp_path, monkeypatch):
    assert (chosen(explorer), explorer.view.scene.selected) == ([], None)
    across = on_screen(explorer.dots.positions, (25, 20))[:, 0]

    def between(low, high):
        return np.flatnonzero((low < across) & (across < high)).tolist()

    assert boxed(explorer, -0.3, 0.1) == between(-0.3, 0.1)
    assert boxed(explorer, 0, 0.6, "add") == between(-0.3, 0.6)
    assert boxed(explorer, -1, 0, "remove") == between(0, 0.6)
    assert boxed(explorer.hide("elm"), -1, 1) == [row for row in range(150) if row % 3]
    assert chosen(explorer.set(go="clear")) == []

    monkeypatch.setattr(dots, "DRAWING_LIMIT", 20)
    sampled = Explorer(tmp_path / "trees.csv")
    assert len(sampled.dots.ids) == 20
    assert boxed(sampled, -0.3, 0.6) == between(-0.3, 0.6)


def test_the_table_sorts_turns_pages_and_tells_what_each_point_keeps(explorer):
    rows = list(range(0, 150, 2))
    shares = hd.faithfulness(VECTORS, explorer.dots.positions, 10, "euclidean").kept
    first = table(explorer.set(**selecting(rows)).finish())
    assert first[1] == ["w2", f"{shares[2]:.0%}", "yew", "1902", "2"]
    assert [line[-1] for line in table(explorer.press("Next"))] == list(map(str, rows[25:50]))
    worst = sorted(rows, key=shares.__getitem__)[:25]
    assert [int(line[-1]) for line in table(explorer.set(order="kept").finish())] == worst
    assert table(explorer.set(order="-column:year"))[0][3] == "1998"
    assert chosen(explorer.set(point=4)) == rows
    assert chosen(explorer.set(point=5)) == [5]


def test_a_selection_is_saved_as_text_with_its_scores_unless_it_is_too_large(tmp_path, monkeypatch):
    explorer = with_columns(tmp_path, name=[f"={row}" for row in range(60)])

    def saved():
        text = explorer.set(**selecting([7, 3, 50])).press("Save as CSV").view.download.text
        return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))

    header, *lines = saved()
    shares = hd.faithfulness(clusters(60, 16), explorer.dots.positions, 10, "euclidean").kept
    assert header == ["row", "name", "PC1", "PC2", "PC3", "neighbors kept"]
    assert [line[:2] for line in lines] == [["3", "'=3"], ["7", "'=7"], ["50", "'=50"]]
    assert [float(line[-1]) for line in lines] == shares[[3, 7, 50]].tolist()
    monkeypatch.setattr(kept, "_MOST_PRODUCTS", 0)
    monkeypatch.setattr(kept, "_AT_ONCE", 2)
    explorer.set(picture="2d")
    assert saved()[0][-1] == "PC2"
    assert "select up to 2" in explorer.message()["html"]


def test_undo_takes_back_steps_but_not_looking_around(explorer, tmp_path):
    start = explorer.workspace
    explorer.set(**selecting([1, 2, 3])).press("Hide these").set(turn=70, query="w1")
    assert len(explorer.dots.ids) == 147
    assert chosen(explorer.press("Undo")) == [1, 2, 3]
    assert (len(explorer.dots.ids), explorer.texts["turn"]) == (150, "70")
    assert len(explorer.press("Redo").dots.ids) == 147
    explorer.press("Undo").press("Undo").press("Undo").set(turn=25, go="clear")
    assert explorer.workspace == start
    assert chosen(explorer.set(point=9).press("Redo")) == [9]
    other = explorer.set(files=save(tmp_path / "v.npy", VECTORS[:9])).workspace
    assert explorer.press("Undo").workspace == other


def test_search_looks_in_every_column_or_in_one(explorer):
    found = explorer.set(query="OAK").picks("matches")[0]
    assert (found.label, found.detail) == ("w1", "kind: oak")
    assert chosen(explorer.press("Select all 50")) == list(range(1, 150, 3))
    # Labels come first: w19 and w119, and then the years from 1900.
    assert [each.label for each in explorer.set(query="19").picks("matches")[:3]] == [
        *("w19", "w119", "w0")
    ]
    assert chosen(explorer.set(within="column:word").press("Select all")) == [19, 119]


def test_the_class_colors_at_once_and_any_column_is_groups_or_a_quantity(tmp_path):
    explorer = with_columns(
        tmp_path,
        name=[f"n{row:02}" for row in range(60)],
        split=["train", "test"] * 30,
        topic=[f"t{row % 20}" for row in range(60)],
        stars=[row % 10 if row else "unrated" for row in range(60)],
    )
    legend = explorer.picks("legend")
    assert (explorer.texts["color"], len({key.color for key in legend})) == ("column:topic", 20)
    assert len(explorer.hide("t19").hide("t3").dots.ids) == 54
    assert len(explorer.press("Show all").set(color="column:stars").legend) == 11
    names = [name for name, _ in explorer.set(color_as="quantity").legend]
    assert (names[0], names[-1], len(names)) == ("0 to 1", "no number", 6)
    assert explorer.set(color="column:name").texts["color_as"] == "groups"
    assert explorer.set(color_as="quantity").legend[0] == ("n00 to n11", "12")
    assert with_columns(tmp_path, 4, kind="abab").legend == [("a", "2"), ("b", "2")]


@pytest.mark.parametrize("names", [("x", "y"), ("umap_1", "umap_2"), ("tsneX", "tsneY")])
def test_two_columns_are_offered_as_a_layout_which_can_be_removed(tmp_path, names):
    layout = clusters(60, 2, seed=3).astype(float)
    gappy = ["", *range(1, 60)]
    explorer = with_columns(tmp_path, **dict(zip(names, layout.T, strict=True)), rank=gappy)
    explorer.press(f"Use {names[0]} and {names[1]} as the layout").finish()
    trust = hd.faithfulness(clusters(60, 16), layout, 10, "euclidean").trustworthiness
    assert explorer.readout("trustworthiness") == f"{trust:.3f}"
    with pytest.raises(hd.InputError, match="“rank” has no number in row 0"):
        explorer.set(layout_y="rank")
    assert explorer.press("Remove the layout").dots.axes == ["PC1", "PC2", "PC3"]
    assert "layout" not in explorer.view.options["picture"]
    assert explorer.press("Undo").dots.axes == ["x", "y"]


def test_long_texts_are_whole_in_the_panels_and_kept_off_the_picture(tmp_path):
    texts = [f"{row} " + "a long sentence " * 12 + "ends" for row in range(60)]
    explorer = with_columns(tmp_path, text=texts).set(point=0)
    assert explorer.dots.quiet
    assert (explorer.details[0], explorer.dots.labels) == (texts[0], texts)
    assert {label for label, _ in explorer.neighbors} < set(texts)


@pytest.mark.parametrize(("name", "groups"), [("Sentences", 12), ("Digits", 10)])
def test_an_example_opens_in_one_press_with_its_classes(name, groups):
    explorer = Explorer().press(name)
    assert (len(explorer.legend), explorer.texts["picture"]) == (groups, "tsne")
    assert explorer.texts["marks"] == ("images" if name == "Digits" else "dots")
