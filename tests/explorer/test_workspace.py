"""The workspace is all the state there is, and actions are the only way to change it."""

import pickle
from dataclasses import FrozenInstanceError, replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import highdims as hd
from highdims.base.work import finish
from highdims.explorer import actions as do
from highdims.explorer import panels, sources
from highdims.explorer.page import tasks
from highdims.explorer.rows import Rows
from highdims.explorer.session import Session
from highdims.explorer.workspace import Workspace
from highdims.figures.kit.answer import message
from highdims.readers.choices import Choices
from highdims.readers.words import SHIPPED
from support.explorer import clusters, save, write, write_table

COUNT = 24
VECTORS = {"trees.csv": clusters(COUNT, 5), "other.npy": clusters(COUNT, 4, seed=1)}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    paths = [
        write_table(folder / "trees.csv", VECTORS["trees.csv"]),
        save(folder / "other.npy", VECTORS["other.npy"]),
        write(folder / "labels.txt", "\n".join(f"n{row}" for row in range(COUNT))),
        save(folder / "layout.npy", clusters(COUNT, 2, seed=2)),
    ]
    return {path.stem: finish(sources.given([str(path)])) for path in paths}


def actions(files):
    """A strategy for each kind of action."""
    row, of = st.integers(0, COUNT - 1), st.sampled_from
    rows = st.lists(row, max_size=COUNT).map(Rows.of) | of([Rows.of([0]), Rows.of([1, 2, 3])])
    fields = {
        do.Open: [of([files["trees"], files["other"]])],
        do.Close: [],
        do.Reread: [of([Choices(), Choices(dimensions=("d0", "d1", "d2"))])],
        do.SetLabels: [of([None, files["labels"]])],
        do.AddLayout: [st.just(files["layout"])],
        do.LayOutBy: [st.tuples(of(["", "year", "absent"]), of(["", "year"]), of(["", "year"]))],
        do.RemoveLayout: [],
        do.SetImages: [of([None, files["labels"]])],
        do.DrawAs: [of(get_args(do.Marks))],
        do.SearchIn: [of([None, "kind", "absent"])],
        do.LabelWith: [of(["", "kind", "label", "absent"])],
        do.ColorBy: [of(["none", "faithfulness", *map(do.Column, ["kind", "year", "absent"])])],
        do.Show: [of(get_args(do.PictureKind))],
        do.TuneMaps: [of([do.MapOptions(), do.MapOptions(3, 4, 5, 0.5, 1)])],
        do.Pause: [st.booleans()],
        do.MarkTears: [st.booleans()],
        do.UseComponents: [st.tuples(*[st.integers(1, 6)] * 3)],
        do.UsePair: [of([0, 1]), st.none() | st.builds(do.Pair, row, row)],
        do.Measure: [of(["cosine", "euclidean"]), st.booleans(), st.integers(1, 30)],
        do.Turn: [of([0.0, 70.0]), of([0.0, -30.0])],
        do.Frame: [of([1.0, 4.0]), of([0.0, 0.5]), of([0.0])],
        do.Select: [row],
        do.SelectRows: [rows],
        do.List: [st.builds(do.Table, of(["", "kept", "column:year"]), st.booleans(), of([0, 9]))],
        do.OpenTab: [of(["overview", "selection"])],
        do.SetFindings: [st.just(Workspace().findings)],
        do.Search: [of(["", "w1", "N"])],
        do.Hide: [rows],
        do.Unhide: [rows],
        do.Isolate: [rows],
        do.ShowAll: [],
    }
    assert set(fields) == set(get_args(do.Action))
    return st.one_of([st.builds(kind, *strategies) for kind, strategies in fields.items()])


def page_of(workspace, session):
    """All that the page would be sent, once everything is measured."""
    if not workspace.vectors:
        return None
    shown = finish(session.shown(workspace, SHIPPED))
    for task in tasks(shown):
        finish(task.completing())
    answer = message("explorer", panels.view(shown))
    del answer["scene"]["dots"]["key"]
    return answer


@settings(max_examples=60, deadline=None)
@given(data=st.data())
def test_the_page_depends_on_the_workspace_alone_whatever_led_to_it(files, data):
    session, workspace, history = Session(), Workspace(files["trees"]), []
    isolated, hidden = set(range(COUNT)), []
    for action in data.draw(st.lists(actions(files), min_size=1, max_size=10)):
        try:
            changed = workspace.apply(action)
            page = page_of(changed, session)
        except hd.InputError:
            continue
        assert changed.apply(action) == changed

        # The rows drawn, by plain sets.
        replaced = files_of(workspace) not in (None, files_of(changed))
        if replaced or isinstance(action, do.Close | do.ShowAll):
            isolated, hidden = set(range(COUNT)), []
        elif isinstance(action, do.Isolate):
            isolated, hidden = set(action.rows.numbers), []
        elif isinstance(action, do.Hide | do.Unhide):
            rows = set(action.rows.numbers)
            hidden = [each for each in hidden if each != rows] + [rows] * isinstance(
                action, do.Hide
            )
        if page:
            assert set(map(int, page["scene"]["dots"]["ids"])) == isolated.difference(*hidden)
        workspace = changed
        session.keep(workspace, session.settings)
        history.append((workspace, page))

    # Undo is an earlier value, and a saved workspace is that value in a new session.
    for earlier, page in history[-3:]:
        assert page_of(earlier, session) == page
    for saved, page in history[-1:]:
        assert page_of(pickle.loads(pickle.dumps(saved)), Session()) == page


def files_of(workspace):
    return workspace.vectors and workspace.vectors.files


@given(st.sets(st.integers(0, 70)), st.randoms())
def test_rows_are_equal_when_they_are_the_same_set(numbers, random):
    shuffled = random.sample(sorted(numbers) * 2, 2 * len(numbers))
    assert Rows.of(shuffled).numbers.tolist() == sorted(numbers)
    assert Rows.of(shuffled) == Rows.of(np.array(sorted(numbers))) != Rows.of([*numbers, 71])


def test_a_workspace_cannot_be_changed_in_place():
    with pytest.raises(FrozenInstanceError):
        Workspace().selected = 3


def test_the_first_vectors_take_a_links_settings_and_later_ones_start_afresh(files):
    linked = Workspace().apply(do.Measure("cosine", True, 5))
    opened = linked.apply(do.Open(files["trees"]))
    assert opened == replace(linked, vectors=files["trees"])
    assert opened.apply(do.Open(files["other"])) == Workspace(files["other"])


def test_rows_are_forgotten_only_when_their_numbers_may_change(files):
    workspace = Workspace(files["trees"], selected=3, hidden=frozenset([Rows.of([1])]))
    narrower = workspace.apply(do.Reread(Choices(dimensions=("d0", "d1"))))
    assert (narrower.selected, narrower.hidden) == (3, workspace.hidden)
    shifted = workspace.apply(do.Reread(Choices(header=False)))
    assert (shifted.selected, shifted.hidden) == (None, frozenset())
