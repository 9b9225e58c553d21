"""The findings in the explorer and the report are Python's, and select and save their rows."""

import csv
import io
import json

import numpy as np
import pytest

import highdims as hd
from highdims.base.work import Progress
from highdims.explorer import subset
from highdims.explorer.findings import measuring
from highdims.figures.kit.view import Refusal
from highdims.publish.cli import main
from support.explorer import Explorer, clusters, save, write, write_doubtful, write_table

VECTORS = clusters(120, 10)
VECTORS[[30, 60]], VECTORS[7], VECTORS[5] = VECTORS[3], 30, VECTORS[4] + 0.5
KINDS = ["elm", "oak", "yew"] * 40
SECOND = VECTORS[:, :6]
COMPARED = hd.compare(VECTORS, SECOND, classes=KINDS)


@pytest.fixture
def trees(tmp_path):
    return write_table(tmp_path / "trees.csv", VECTORS)


@pytest.fixture
def strangers(tmp_path):
    lines = (" ".join(map(str, [f"x{row}", *vector])) for row, vector in enumerate(SECOND.tolist()))
    return write(tmp_path / "strangers.txt", "\n".join(lines))


@pytest.fixture
def shuffled(tmp_path):
    header, *lines = write_table(tmp_path / "other.csv", SECOND).read_text().split("\n")
    return write(tmp_path / "other.csv", "\n".join([header, *reversed(lines)]))


def picked(page, listing, number=0):
    return page.set(
        **page.picks(f"found-{listing}")[number].changes
    ).workspace.chosen.numbers.tolist()


def saved(page):
    return list(csv.DictReader(io.StringIO(page.press("Save as CSV").view.download.text[1:])))


def test_the_audit_lists_selects_and_saves(trees):
    page = Explorer(trees, tab="audit").finish()
    assert page.picks("found-duplicates")[0][::2][:2] == ("w3", "3 equal rows")
    assert picked(page, "duplicates") == [3, 30, 60]
    assert picked(page, "outliers") == [7]
    assert picked(page, "suspects") == [5] and page.workspace.tab == "audit"
    lines = [(line["finding"], line["row"], line["label"], line["class"]) for line in saved(page)]
    assert {("duplicates", "60", "w60", "elm"), ("suspects", "5", "w5", "yew")} <= set(lines)


def test_findings_are_of_the_rows_shown_and_keep_the_files_numbers(trees):
    page = Explorer(trees).hide_rows(0, 3).set(tab="audit").finish()
    assert picked(page, "duplicates") == [30, 60]
    page.press("Isolate what is shown").finish()
    assert picked(page, "duplicates") == [30, 60] and picked(page, "outliers") == [7]


def test_a_saved_label_is_no_formula(tmp_path):
    page = Explorer(
        write(tmp_path / "v.json", json.dumps({"=a": [1, 2], "b": [1, 2], "c": [5, 0]}))
    )
    assert [line["label"] for line in saved(page.set(tab="audit").finish())] == ["'=a", "b"]


def test_one_graph_serves_the_audit_a_map_and_its_regions(trees, monkeypatch):
    made, make = [], subset.neighbor_graph

    def counting(*arguments):
        made.append(arguments)
        return (yield from make(*arguments))

    monkeypatch.setattr(subset, "neighbor_graph", counting)
    page = Explorer(trees, tab="audit").finish().set(picture="tsne").finish()
    found = hd.regions(hd.read_vectors(trees))
    assert len(page.view.scene.names) == len(found.regions) == 3
    assert page.set(tab="regions").readout("regions-trusted") == "3 of 3"
    assert picked(page, "holds", 1) == found.regions[1].rows.tolist()
    assert {line["name"] for line in saved(page)} == {region.name for region in found.regions}
    assert not page.press("Hide the names").view.scene.names and len(made) == 1


def test_cancelled_work_stops_and_goes_on_later(trees):
    page = Explorer(trees).finish().set(tab="audit")
    steps = page.ask()
    next(step for step in steps if isinstance(step, Progress) and step.task == "Finding copies")
    steps.close()
    page.press("Cancel")
    assert not [step for step in page.ask() if isinstance(step, Progress)]
    tasks = {step.task for step in page.ask(tab="audit") if isinstance(step, Progress)}
    assert "Finding outliers" in tasks and "Finding copies" not in tasks


def test_too_many_rows_are_refused_at_once(trees, monkeypatch):
    monkeypatch.setattr(measuring, "MOST_ROWS", 100)
    page = Explorer(trees).finish()
    for tab in ("audit", "regions"):
        assert not [step for step in page.ask(tab=tab) if isinstance(step, Progress)]
        assert "takes up to 100 rows" in page.set(tab=tab).message()["html"]


@pytest.mark.parametrize(
    "vectors", [[[1, 2]], np.zeros((3, 2)), [[1], [2]], np.eye(5), [[0, 0], [1, 2]]]
)
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_every_tab_copes_with_next_to_nothing(vectors, metric, tmp_path, capsys):
    path = save(tmp_path / "v.npy", np.array(vectors, float))
    page = Explorer(path, metric=metric).set(second=path)
    for tab in ("audit", "regions", "compare", "sizes"):
        assert "Cancel" not in [button.label for button in page.set(tab=tab).finish().view.buttons]
    assert main(["report", str(path), "--metric", metric]) == 0
    assert "Duplicates" in capsys.readouterr().out


def test_a_second_embedding_is_matched_by_key_compared_and_drawn(trees, shuffled):
    page = Explorer(trees).set(second=shuffled).finish()
    assert page.readout("neighbors-shared") == f"{COMPARED.shared:.1%}"
    assert page.dots.twin["title"] == "PCA of other.csv"
    assert picked(page, "classes") == COMPARED.by_class[0].rows.tolist()
    (row,) = picked(page, "changed")
    (grid,) = (grid for grid in page.view.grids if grid.name == "both-lists")
    lists = [[cells[side].changes["point"] for cells in grid.rows] for side in (1, 2)]
    assert lists == [COMPARED.first[row].tolist(), COMPARED.second[row].tolist()]
    assert [int(line["row"]) for line in saved(page)[:5]] == COMPARED.changed[:5].tolist()
    page.set(**json.loads(page.view.charts[-1].plotly["data"][0]["customdata"][6]))
    assert page.workspace.chosen.numbers.tolist() == np.flatnonzero(COMPARED.kept == 0.6).tolist()
    assert page.set(picture="umap").finish().dots.twin["title"] == "UMAP of other.csv"


def test_a_second_embedding_outlasts_saving_and_undo(trees, shuffled, tmp_path):
    page = Explorer(trees).set(second=shuffled).finish()
    again = Explorer(page.saved(tmp_path / "w.npz")).finish()
    assert again.readout("neighbors-shared") == page.readout("neighbors-shared")
    assert not page.press("Remove").dots.twin
    assert page.set(go="undo").finish().dots.twin


def test_a_doubtful_second_embedding_is_asked_about_and_a_wrong_one_refused(
    trees, strangers, tmp_path
):
    page = Explorer(trees, tab="compare")
    with pytest.raises(Refusal, match="119 rows, but there are 120") as refusal:
        page.set(second=save(tmp_path / "short.npy", SECOND[1:]))
    assert refusal.value.control == "second" and not page.workspace.findings.second
    with pytest.raises(Refusal, match="level") as refusal:
        page.set(second=write_doubtful(tmp_path / "doubt.csv", SECOND))
    assert "read:" in refusal.value.html
    assert "Nothing is compared yet" in page.set(second=strangers).finish().message()["html"]
    page.press("Match the rows by their order").finish()
    assert page.readout("neighbors-shared") == f"{COMPARED.shared:.1%}"


def test_a_size_selects_the_rows_that_lose(trees):
    page, found = Explorer(trees, tab="sizes").finish(), hd.compress(VECTORS)
    assert page.readout("smallest-size") == f"{found.smallest(0.9).bytes} bytes"
    page.set(**json.loads(page.view.charts[-1].plotly["data"][1]["customdata"][-1]))
    assert page.workspace.chosen.numbers.tolist() == sorted(found.losing(found.of("cut")[-1]))
    assert [float(line["recall at 10"]) for line in saved(page)] == [t.recall for t in found.trials]


def test_the_report_has_every_finding(trees, shuffled, capsys, monkeypatch):
    def report(*options):
        assert main(["report", str(trees), *map(str, options)]) == 0
        return capsys.readouterr().out

    found = json.loads(report("--json", "--compare", shuffled))
    assert found["audit"]["duplicates"] == [{"rows": [3, 30, 60], "exact": True}]
    assert found["audit"]["classes"]["suspects"][0] == {
        "row": 5,
        "own": "yew",
        "rival": "oak",
        "share": 1,
    }
    assert found["compare"]["by_class"] == {each.name: each.kept for each in COMPARED.by_class}
    assert [region["verdict"] for region in found["regions"]] == ["holds"] * 3
    assert [t["recall"] for t in found["sizes"]["trials"]] == [
        t.recall for t in hd.compress(VECTORS).trials
    ]
    text = report("--compare", shuffled)
    assert "row 3 “w3” and 2 more, exact" in text and f"{COMPARED.shared:.1%} of the 10" in text
    assert "Suspect" not in report("--classes", "") and "Hubs" not in report("--no-findings")
    monkeypatch.setattr(measuring, "UNASKED", 100)
    assert "add --findings" in report() and "Hubs" in report("--findings")


def test_the_report_names_the_flag_that_matches_by_order(trees, strangers, capsys):
    command = ["report", str(trees), "--no-findings", "--compare", str(strangers)]
    assert main(command) == 1 and "(--pair-by '')" in capsys.readouterr().err
    assert main([*command, "--pair-by", ""]) == 0
