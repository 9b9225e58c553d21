"""`hd.view`, with a stand-in for its pages. browser/test_notebook.py has a real one."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

import highdims as hd
from highdims.explorer.tab import selecting
from support.explorer import clusters

VECTORS = clusters(30, 6)
FRAME = pd.DataFrame({"word": [f"w{row}" for row in range(30)], "kind": ["elm", "oak", "yew"] * 10})


class Place:
    """Where a widget is shown. It keeps the settings of its last answer, as a page does."""

    def __init__(self, widget):
        self.widget, self.name, self.texts = widget, str(id(self)), {}
        self.tell("start")
        self.ask()

    def tell(self, kind, buffers=(), **more):
        sent = []
        self.widget.send = lambda content, buffers=(): sent.append((content, buffers))
        self.widget._handle_custom_msg({"type": kind, "place": self.name, **more}, buffers)
        return sent

    def ask(self, **changes):
        question = {"type": "ask", "client": 1, "ticket": 1, "figure": "explorer", "dots": ""}
        question |= {"texts": self.texts | changes, "changed": list(changes), "still": True}
        self.report, delay = None, 0
        while delay is not None:
            (reply, buffers), *_ = self.tell("step", message=question)
            question, delay = None, reply["delay"]
            self.report = json.loads(buffers[-2]) if buffers else self.report
        if self.report["type"] == "view":
            self.texts = self.report["answer"]["texts"]
        return self

    def upload(self, name, content):
        for piece in content[:9], content[9:]:
            self.tell("file", [memoryview(piece)], path=name)
        return name


def space_of(widget, folder):
    widget.save(folder / "saved.npz")
    return hd.read_vectors(folder / "saved.npz")


@pytest.mark.parametrize(
    "metadata",
    [
        FRAME,
        FRAME.set_index("word"),
        FRAME.set_index(FRAME.index[::-1]).assign(embedding=list(VECTORS)),
        FRAME.astype({"kind": "category"}),
        FRAME.to_dict("list"),
        pa.table(FRAME),
    ],
)
def test_metadata_is_taken_by_position_from_any_kind_of_table(metadata, tmp_path):
    space = space_of(hd.view(VECTORS, metadata=metadata), tmp_path)
    assert (space.labels, space.metadata) == (list(FRAME.word), {"kind": list(FRAME.kind)})
    assert_array_equal(space.vectors, VECTORS)


def test_a_space_keeps_its_labels_beside_more_columns_and_what_is_missing_is_empty(tmp_path):
    given = hd.Space(VECTORS[:3], ["7", "8", "9"], {"kind": ["a", "b", "c"]}, model="some")
    more = pd.DataFrame({"kind": [1.5, None, 2], 5: pd.array([1, None, 3], "Int64")})
    space = space_of(hd.view(given, metadata=more), tmp_path)
    assert (space.labels, space.model) == (["7", "8", "9"], "some")
    assert space.metadata == {
        "kind": list("abc"),
        "kind (1)": ["1.5", "", "2"],
        "5": ["1", "", "3"],
    }
    assert space_of(hd.view(VECTORS[:2], metadata=["x", "y"]), tmp_path).labels == ["x", "y"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"metadata": FRAME[:5]}, "“word” has 5 values, but there are 30 rows"),
        ({"metadata": "kind"}, "a value for each row"),
        ({"layout": VECTORS}, r"2 or 3 numbers for each of the 30 vectors; got shape \(30, 6\)"),
        ({"vectors": [[1, np.nan]]}, "is NaN"),
        ({"vectors": "no such file"}, "no such file: No such file"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, said):
    with pytest.raises(hd.InputError, match=said):
        hd.view(**{"vectors": VECTORS} | arguments)


def test_the_selection_goes_both_ways():
    widget, seen = hd.view(VECTORS, metadata=FRAME), []
    widget.observe(lambda change: seen.append(change["new"]), "selection")
    widget.selection = np.array([5, 2, 2])
    page = Place(widget)
    assert widget._session.workspace.chosen.numbers.tolist() == widget.selection == [2, 5]
    page.ask(point="7").ask(**selecting([1, 29])).ask(turn="20").ask(go="undo")
    widget.selection = FRAME.kind == "oak"
    page.ask(go="nowhere")
    widget.selection = 4
    assert page.ask(go="nowhere").texts["point"] == "4"
    widget.selection = None
    assert page.ask(go="nowhere") and not widget._session.workspace.chosen
    assert seen == [[2, 5], [7], [1, 29], [7], list(range(1, 30, 3)), [4], []]
    for wrong in [30], [-1], [0.5], "all", [True]:
        with pytest.raises(hd.InputError, match="selection"):
            widget.selection = wrong
    assert widget.selection == [] and hd.view(VECTORS).selection == []


def test_two_places_and_a_reloaded_one_undo_nothing_of_each_other():
    widget = hd.view(VECTORS, layout=hd.pca(VECTORS, 2))
    first, second = Place(widget), Place(widget)
    assert first.texts["picture"] == "layout"
    first.ask(metric="cosine", point="3")
    second.ask(picture="2d")
    for page in first.ask(go="nowhere"), second, Place(widget):
        assert [page.texts[name] for name in ("metric", "point", "picture")] == [
            "cosine",
            "3",
            "2d",
        ]


def test_files_reach_the_kernel_only_as_uploads_and_go_with_the_widget(tmp_path):
    widget = hd.view(VECTORS)
    page, content = Place(widget), FRAME.to_csv(index=False).encode()
    (tmp_path / "own.csv").write_bytes(content)
    assert "No such file" in page.ask(labels=str(tmp_path / "own.csv")).report["reason"]
    page.ask(labels=page.upload("/files/a/../../trees.csv", content))
    assert space_of(widget, tmp_path).labels == list(FRAME.word)
    for change in {"files": "/files/a/../../trees.csv"}, {"go": "close"}, {"example": "words"}:
        assert "the vectors that hd.view was given" in page.ask(**change).report["reason"]
    folder = Path(widget._uploads._folder.name)
    assert [path.name for path in folder.glob("*/*")] == ["trees.csv"]
    widget.close()
    assert not folder.exists()


def test_a_saved_workspace_opens_in_a_widget_and_no_data_is_in_its_state(tmp_path):
    widget = hd.view(VECTORS, metadata=FRAME, layout=VECTORS[:, :2])
    page = Place(widget).ask(color="column:kind", zoom="3")
    widget.selection = [3, 4]
    widget.save(tmp_path / "work.npz")
    again = hd.view(tmp_path / "work.npz")
    assert again.selection == [3, 4] and Place(again).texts == page.ask(go="nowhere").texts
    again.save(tmp_path / "work.npz")
    assert Place(again).report["type"] == "view"
    assert [path.name for path in tmp_path.iterdir()] == ["work.npz"]
    assert "w29" not in json.dumps(widget.get_state(), default=str)
