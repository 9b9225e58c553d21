"""The workspace as one file."""

import io
import json
import random
import zipfile
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import highdims as hd
from highdims.base.work import finish
from highdims.explorer import forming
from highdims.explorer.findings import second
from highdims.explorer.tab import selecting
from highdims.readers.formats.archives import MANIFEST
from highdims.readers.words import SHIPPED
from support.explorer import Explorer, clusters, png, save, write, write_table, write_zip

VECTORS = clusters(60, 5)
LAYOUT = np.random.default_rng(1).normal(size=(60, 2))


@pytest.fixture(scope="module")
def worked(tmp_path_factory):
    """An explorer in which much has been done, and its file."""
    folder = tmp_path_factory.mktemp("worked")
    notes = "note,weight\n" + "\n".join(f'"=<b>森\n{row}</b>",{row / 7}' for row in range(60))
    explorer = Explorer(write_table(folder / "trees.csv", VECTORS))
    explorer.set(labels=write(folder / "notes.csv", notes)).set(label="column:word")
    explorer.set(layout=save(folder / "layout.npy", LAYOUT), across_labels="w1, w2")
    explorer.set(color="column:kind").hide("oak").set(color="column:weight")
    explorer.set(picture="tsne", perplexity=5, metric="cosine", neighbors=4).finish()
    explorer.set(turn=40, tilt=-10, zoom=2.5, x=0.25, **selecting([0, 2, 3, 59])).set(point=3)
    return explorer, explorer.saved(folder / "work.npz")


def shown(explorer):
    view = explorer.finish().view
    dots = view.scene.dots
    lists = dots.positions.tolist(), dots.labels, dots.styles.tolist()
    return explorer.texts, view.readouts, explorer.legend, explorer.neighbors, lists


def without_files(workspace):
    return replace(
        workspace, vectors=None, labels=None, layout=None, label_column=None, by_meaning=None
    )


def test_it_opens_as_it_was_with_its_maps_not_made_again(worked, monkeypatch):
    explorer, path = worked
    monkeypatch.delattr(forming.Forming, "advance")
    again = Explorer(path)
    assert without_files(again.workspace) == without_files(explorer.workspace)
    assert shown(again) == shown(explorer)
    assert again.details == explorer.details
    assert shown(again.set(picture="layout")) == shown(explorer.set(picture="layout"))


def test_saving_what_was_opened_gives_the_same_bytes(worked, tmp_path):
    assert Explorer(worked[1]).saved(tmp_path / "again.npz").read_bytes() == worked[1].read_bytes()


def test_opening_it_over_other_data_or_over_itself_leaves_nothing_of_before(worked, tmp_path):
    wanted = Explorer(worked[1]).workspace
    explorer = Explorer(save(tmp_path / "other.npy", VECTORS[:9]), metric="euclidean", turn=3)
    assert explorer.set(files=worked[1]).workspace == wanted
    assert explorer.set(picture="3d", go="show-all").set(files=worked[1]).workspace == wanted


def test_numpy_and_read_vectors_read_it(worked):
    space = hd.read_vectors(worked[1])
    with np.load(worked[1], allow_pickle=False) as arrays:
        assert_array_equal(arrays["vectors"], space.vectors)
        assert_array_equal(arrays["layout"], LAYOUT)
        assert arrays["tsne"].shape == (60, 2)
        assert json.loads(arrays[MANIFEST])["version"] == 1
        assert json.loads(arrays["columns.json"])["vectors"]["word"] == space.labels
    assert_array_equal(space.vectors.astype("f4"), VECTORS)
    assert space.metadata["note"][7] == "=<b>森\n7</b>"


def test_an_example_is_saved_with_its_model(tmp_path):
    explorer = Explorer(example="groups")
    space, words = hd.read_vectors(explorer.saved(tmp_path / "words")), hd.words()
    assert (space.labels, space.model) == (list(explorer.dots.labels), words.model)
    assert Explorer(tmp_path / "words").legend == explorer.legend


def test_a_damaged_file_is_refused_or_opens_unchanged_and_nothing_is_lost(worked, tmp_path):
    content, chance, refused = worked[1].read_bytes(), random.Random(0), 0
    wanted = Explorer(worked[1])
    explorer = Explorer(save(tmp_path / "other.npy", VECTORS[:9]))
    for trial in range(120):
        at, damaged = chance.randrange(4, len(content)), bytearray(content)
        damaged[at] ^= 1 << chance.randrange(8)
        (path := tmp_path / f"{trial}.npz").write_bytes(damaged if trial % 4 else content[:at])
        before = explorer.workspace
        try:
            explorer.set(files=path)
        except hd.InputError as error:
            refused += 1
            assert path.name in str(error) and explorer.workspace == before
        else:
            assert explorer.texts == wanted.texts and explorer.details == wanted.details
            assert_array_equal(explorer.dots.positions, wanted.dots.positions)
    assert refused > 90


def edited(path, copy, keys, value):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w") as new:
        manifest = part = json.loads(old.read(MANIFEST))
        *way, last = keys.split(".")
        for key in way:
            part = part[key]
        part[last] = value
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == MANIFEST else old.read(name))
    return copy


@pytest.mark.parametrize(
    ("keys", "value", "said"),
    [
        ("version", 2, "has format 2, and this highdims reads up to 1"),
        ("version", "1", "“version” is missing or wrong"),
        ("label_column", "none", "lacks the column of its labels"),
        ("view.workspace", [], "“view” is wrong"),
        ("view.workspace.selection", [0, 60], "“selection” is wrong"),
        ("view.workspace.picture", "pie", "“picture” is wrong"),
        ("view.workspace.camera", [1, float("nan")], "“camera” is wrong"),
        ("view.workspace.layout", "vectors", "“layout” is wrong"),
        ("view.workspace.hue", 1, "“hue” is wrong"),
        ("view.workspace.neighbors", 10**9, "damaged: Neighbors"),
        ("view.workspace.pairs", [{"start": 0, "end": 99}, None], "axes are wrong"),
        ("view.workspace.maps.axes", 3, "“tsne” does not fit"),
        ("view.maps", {"umap": 1}, "lacks umap.npy"),
    ],
)
def test_what_is_wrong_in_a_file_is_named(worked, tmp_path, keys, value, said):
    with pytest.raises(hd.InputError, match=f"odd.npz: .*{said}"):
        Explorer(edited(worked[1], tmp_path / "odd.npz", keys, value))


def test_a_file_of_the_first_version_opens_whole(monkeypatch):
    """Never write workspace-1.npz again: users hold such files. Migrate them when they are read."""
    monkeypatch.delattr(forming.Forming, "advance")
    path, rows = Path(__file__).with_name("workspace-1.npz"), np.arange(24)
    vectors = np.stack([rows % 3 * 4 + rows / 50, rows * 7 % 5, rows * 5 % 11, rows // 6], 1) + 0.5
    space, explorer = hd.read_vectors(path), Explorer(path)
    assert_array_equal(space.vectors, vectors.astype("f4"))
    assert (space.labels[23], space.metadata["year"][23]) == ("森23", "1923")
    chosen = "color=column:year picture=tsne torn=on turn=40 tilt=-10 zoom=2.5 x=0.25 metric=cosine"
    chosen += " normalize=on neighbors=4 perplexity=5 map_neighbors=6 min_dist=0.3 seed=2 point=3"
    for name, text in (pair.split("=") for pair in f"{chosen} query=森1 tab=compare".split()):
        assert explorer.texts[name] == text
    assert explorer.workspace.chosen.numbers.tolist() == [0, 2, 3, 20]

    stored, shown = np.load(path), [row for row in range(21) if row % 3 != 1]
    whole = finish(explorer.session.shown(explorer.workspace, SHIPPED))
    assert_array_equal(second.to_save(whole), vectors[:, ::-1] ** 2)
    with zipfile.ZipFile(io.BytesIO(b64decode(explorer.dots.images["bytes"]))) as images:
        assert len(images.namelist()) == 24
    for picture, places in [("tsne", stored["tsne"]), ("umap", stored["umap"]), ("layout", None)]:
        saved = explorer.set(picture=picture, save="coordinates").view.download.text
        table = np.array([line.split(",") for line in saved.splitlines()[1:]])
        assert table[:, 0].astype(int).tolist() == shown
        wanted = vectors[:, 1:3] if places is None else places
        assert_array_equal(table[:, -2:].astype(float), wanted[shown])
    assert explorer.set(picture="2d").dots.axes[0] == "森1 → 森2"


def test_a_flipped_bit_in_the_images_is_noticed(tmp_path):
    images = {
        f"{row}.png": png(np.random.default_rng(row).integers(0, 255, (50, 50, 3)))
        for row in range(60)
    }
    explorer = Explorer(save(tmp_path / "v.npy", VECTORS))
    path = explorer.set(images=write_zip(tmp_path / "images.zip", images)).saved(tmp_path / "w.npz")
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    with pytest.raises(hd.InputError, match=r"w\.npz: .*damaged"):
        Explorer(path)
