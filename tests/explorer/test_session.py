"""Nothing that was read, chosen or worked out is lost, and no memory is held for nothing."""

import gc
import weakref
from itertools import count, islice

import numpy as np
import pytest

import highdims as hd
from highdims.base.work import Progress, finish
from highdims.explorer import session, sources
from highdims.explorer.work import Underway
from highdims.figures.kit.view import View
from highdims.readers.words import SHIPPED
from support.explorer import Explorer, clusters, save, write, write_table

VECTORS = clusters(150, 12)
NAMES = "\n".join(f"n{row}" for row in range(150))


@pytest.fixture(params=["small", "large"])
def is_large(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(session, "LARGE", 100)
    return request.param == "large"


@pytest.fixture
def explorer(tmp_path):
    """In the middle of someone's work."""
    explorer = Explorer(write_table(tmp_path / "trees.csv", VECTORS)).press("+ year").hide("elm")
    explorer.set(labels=write(tmp_path / "names.txt", NAMES))
    return explorer.set(point=4, across_labels="n1, n2", zoom=3, metric="cosine").finish()


def test_the_same_bytes_lose_nothing_and_are_not_worked_out_again(
    explorer, tmp_path, is_large, monkeypatch
):
    before, workspace = explorer.view, explorer.workspace
    monkeypatch.delattr(session, "open_vectors")
    explorer.set(files=(tmp_path / "trees.csv").rename(tmp_path / "copy.csv"))
    assert explorer.progress == ["Checking copy.csv"]
    explorer.set(labels=write(tmp_path / "again.txt", NAMES))
    assert explorer.progress == ["Checking again.txt"]
    assert (explorer.workspace, explorer.engines) == (workspace, 1)
    assert (explorer.view.readouts, explorer.dots.key) == (before.readouts, before.scene.dots.key)
    assert explorer.notes.startswith(before.notes[0]) and "copy.csv: 150 vectors" in explorer.notes


def test_a_changed_file_of_the_same_name_and_size_is_new(tmp_path, is_large):
    path = save(tmp_path / "v.npy", VECTORS)
    explorer = Explorer(path).set(point=4, normalize="on")
    changed = VECTORS.copy()
    changed[75, 6] = 99
    explorer.set(files=save(path, changed))
    assert explorer.workspace == Explorer(path).workspace
    assert np.array_equal(explorer.dots.positions, Explorer(path).dots.positions)
    assert explorer.engines == 1 + is_large


def test_files_chosen_together_are_the_same_in_any_order(tmp_path):
    paths = [str(save(tmp_path / "v.npy", VECTORS)), str(write(tmp_path / "n.txt", NAMES))]
    assert finish(sources.given(paths)) == finish(sources.given(paths[::-1]))


def test_a_file_saved_anew_is_never_read_as_if_it_were_the_open_one(explorer, tmp_path, is_large):
    before = explorer.view.readouts
    write_table(tmp_path / "trees.csv", VECTORS[::-1])
    for _ in range(2):
        with pytest.raises(hd.InputError, match="csv: it has changed or moved since it was opened"):
            explorer.set(column="d0")
        (tmp_path / "trees.csv").unlink(missing_ok=True)
    assert explorer.set().view.readouts == before


@pytest.mark.parametrize(
    "refused",
    [
        {"files": "a,1,2\nb,3,4\nc,5\nd,6,7"},
        {"labels": "a\nb"},
        {"layout": "1.5,2\n3,4.5"},
        {"column": "kind"},
        {"up_labels": "n2, n1"},
        {"up_labels": "n2, ash"},
    ],
)
def test_a_refusal_changes_nothing(explorer, tmp_path, is_large, refused):
    ((name, text),) = refused.items()
    before, workspace = explorer.view, explorer.workspace
    is_file = name in ("files", "labels", "layout")
    for _ in range(2):
        with pytest.raises(hd.InputError):
            explorer.set(**{name: write(tmp_path / "bad.csv", text) if is_file else text})
    assert explorer.set().workspace == workspace
    assert (explorer.view.readouts, explorer.progress) == (before.readouts, [])


@pytest.mark.parametrize("name", ["files", "labels", "layout", "column", "normalize", "save"])
def test_cancelling_at_any_step_changes_nothing(explorer, tmp_path, name):
    text = {
        "files": save(tmp_path / "other.npy", VECTORS[:30]),
        "labels": write(tmp_path / "other.txt", NAMES.upper()),
        "layout": save(tmp_path / "map.npy", VECTORS[:, :2]),
        "column": "d0",
        "normalize": "on",
        "save": "neighbors",
    }[name]
    before = explorer.view
    for taken in count(1):
        steps = explorer.ask(**{name: text})
        is_shown = any(isinstance(step, View) for step in islice(steps, taken))
        steps.close()
        if is_shown:
            break
        view = explorer.set().finish().view
        assert (view.readouts, view.picks, view.notes) == (
            before.readouts,
            before.picks,
            before.notes,
        )
    assert taken > 1


def test_clicks_are_answered_between_the_steps_of_the_scores_and_repeat_none(tmp_path):
    path = save(tmp_path / "v.npy", clusters(2500, 8))
    calm, hasty = Explorer(path), Explorer(path)
    *steps, last = calm.ask()
    tasks = [step for step in steps if isinstance(step, Progress)]
    assert len(tasks) > 5

    taken = []
    for row in count(1):
        steps = hasty.ask(point=row)
        first = next(steps)
        assert first.settings.point == str(row)
        if not first.settled:
            break
        taken += islice((step for step in steps if isinstance(step, Progress)), 1)
        steps.close()
    assert (taken, first.readouts) == (tasks, last.readouts)


def test_work_under_way_goes_on_where_it_was_left_and_a_failure_is_not_kept():
    def counting(end):
        for step in range(3):
            yield Progress("Counting", step)
        return 1 / end

    kept = Underway(2)
    steps = kept.result("key", counting(4))
    next(steps)
    steps.close()
    told = []
    assert finish(kept.result("key", counting(5)), told.append) == 0.25
    assert [step.fraction for step in told] == [1, 2]
    with pytest.raises(ZeroDivisionError):
        finish(kept.result("other", counting(0)))
    assert finish(kept.result("other", counting(2))) == 0.5


@pytest.mark.parametrize("leaving", ["files", "column", "go"])
def test_vectors_that_are_no_longer_open_are_freed_at_once(explorer, tmp_path, leaving):
    shown = finish(explorer.session.shown(explorer.workspace, SHIPPED))
    vectors = weakref.ref(shown.reading.vectors)
    del shown
    text = {"files": save(tmp_path / "v.npy", VECTORS), "column": "d0", "go": "close"}[leaving]
    gc.disable()
    try:
        paused = explorer.set(across=4).ask(normalize="on")
        assert isinstance(next(paused), Progress)
        paused.close()
        explorer.set(**{leaving: text})
        assert vectors() is None
    finally:
        gc.enable()


def test_only_large_data_costs_a_fresh_engine(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "LARGE", VECTORS[:100].nbytes)
    small, other = (save(tmp_path / f"{rows}.npy", VECTORS[:rows]) for rows in (10, 20))
    large = save(tmp_path / "large.npy", VECTORS)
    explorer = Explorer(large)
    engines = [explorer.set(files=path).engines for path in (small, other, large, large)]
    assert (engines, explorer.press("Close").engines) == ([2, 2, 3, 3], 4)
    assert explorer.view.scene is None


def test_labels_with_no_vectors_are_refused(tmp_path):
    with pytest.raises(hd.InputError, match="Open the vectors first"):
        Explorer(labels=write(tmp_path / "names.txt", NAMES))


def test_a_links_settings_hold_for_its_example_and_for_the_first_file(tmp_path):
    link = {"metric": "cosine", "neighbors": "4", "across": "2", "up": "1", "zoom": "2"}
    assert Explorer(example="groups", **link).texts.items() >= link.items()
    explorer = Explorer(**link).set(files=save(tmp_path / "v.npy", VECTORS))
    assert explorer.texts.items() >= link.items()
    # Going back through the browser's history must not close the reader's file.
    assert explorer.set(example="groups").texts["example"] == ""
    assert len(explorer.dots.ids) == 150
