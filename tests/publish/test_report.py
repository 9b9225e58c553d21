import io
import json
import re
import shlex

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE

import highdims as hd
from highdims.publish.cli import main
from support.explorer import Explorer, clusters, save, write, write_table

VECTORS = clusters(120, 10)


@pytest.fixture
def report(capsys):
    def run(*arguments):
        assert main(["report", *map(str, arguments)]) == 0
        return capsys.readouterr().out

    return run


def test_the_report_gives_the_numbers_and_the_verdict_of_the_page(report, tmp_path):
    path = write_table(tmp_path / "trees.csv", VECTORS)
    text, page = " ".join(report(path).split()), Explorer(path).finish()
    assert "120 vectors of 10 dimensions" in text
    for name in ("variance-kept", "neighbors-kept", "trustworthiness", "continuity"):
        assert page.readout(name) in text
    assert page.view.sentences[0] in text


def test_json_holds_what_the_library_finds_for_a_layout(report, tmp_path):
    vectors, layout = save(tmp_path / "v.npy", VECTORS), save(tmp_path / "l.npy", VECTORS[:, :2])
    options = ["--layout", layout, "--json", "--metric", "euclidean", "--neighbors", 4]
    found = json.loads(report(vectors, *options))
    scores = hd.faithfulness(VECTORS, VECTORS[:, :2], 4, "euclidean")
    assert found["variance_kept"] == pytest.approx(hd.pca(VECTORS).explained_variance_ratio.sum())
    assert found["faithfulness"]["neighbors_kept"] == pytest.approx(scores.kept.mean())
    assert found["faithfulness"]["continuity"] == pytest.approx(scores.continuity)
    assert found["concentration"]["spread"] == pytest.approx(hd.concentration(VECTORS).spread)


def test_identical_rows_are_reported_without_scores(report, tmp_path):
    path = save(tmp_path / "same.npy", np.ones((3, 4)))
    assert "All 3 points are the same" in report(path)
    assert json.loads(report(path, "--json"))["faithfulness"] is None


def test_a_label_cannot_command_the_terminal(report, tmp_path):
    rows = {"\x1b[2Jpad": [0, 0], "a": [1, 0], "b": [1, 2]}
    text = report(write(tmp_path / "v.json", json.dumps(rows)), "--metric", "cosine")
    assert "[2Jpad" in text
    assert "\x1b" not in text


@pytest.mark.parametrize("encoding", ["cp1251", "ascii"])
def test_a_redirected_report_survives_any_encoding(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(content := io.BytesIO(), encoding))
    assert main(["report", str(write(tmp_path / "v.csv", "森,x,y\na,1,2\nb,3,5\nc,4,1"))]) == 0
    print(flush=True)
    assert "3 vectors" in content.getvalue().decode(encoding)


def test_each_question_names_flags_that_answer_it(tmp_path, capsys):
    rows = "\na,1,0.5,2.5\nb,0,1.5,0.5\nc,1,0.25,0.75\n"
    vectors = write(tmp_path / "v.csv", 'name,shelf,"x, m",y' + rows)
    labels = write(tmp_path / "m.csv", "name,kind\na,p\nb,q\nC,r\n")
    layout = write(tmp_path / "l.csv", "name,shelf,p,q" + rows)
    command = ["report", *map(str, [vectors, "--labels", labels, "--layout", layout]), "--json"]
    flags = []
    while main(command + flags) and len(flags) < 8:
        flags += shlex.split(re.search(r"\((--.*?)\)\.", capsys.readouterr().err)[1])
    assert flags == ["--layout-dimensions", "p,q", "--dimensions", '"x, m",y', "--match", ""]
    found = json.loads(capsys.readouterr().out)
    assert found["dimensions"] == 2
    assert "l.csv: its rows were matched to the vectors by “name”." in found["notes"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", "gone.csv"], "gone.csv: No such file"),
        (["report", "ragged.csv"], "line 3"),
        (["report", "v.npy", "--layout", "v.npy"], "2 or 3 numbers"),
        (["report", "v.npy", "--neighbors", "0"], "from 1 to 30"),
        (["view", "gone.csv"], "gone.csv: No such file"),
        (["view", "v.npy", "--labels", "gone.txt"], "gone.txt: No such file"),
        (["view", "."], "folder"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_status(
    tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "v.npy", VECTORS)
    write(tmp_path / "ragged.csv", "a,1,2\nb,3,4\nc,5\nd,6,7")
    assert main(arguments) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


@pytest.mark.parametrize("shape", [(11, 6), (1500, 120), (5200, 8)])
def test_python_the_report_and_the_page_give_the_same_numbers(report, tmp_path, shape):
    vectors = np.random.default_rng(0).standard_normal(shape, np.float32) / np.arange(
        1, shape[1] + 1
    )
    path = save(tmp_path / "v.npy", vectors.astype(np.float32))
    vectors = np.load(path)
    found, page = json.loads(report(path, "--json")), Explorer(path).finish()
    scores, distances = (
        hd.faithfulness(vectors, hd.pca(vectors).coordinates),
        hd.concentration(vectors),
    )
    assert found["faithfulness"] == {
        "picture": "PCA",
        "axes": 3,
        "k": scores.k,
        "neighbors_kept": scores.kept.mean(),
        "margin": scores.margin,
        "trustworthiness": scores.trustworthiness,
        "continuity": scores.continuity,
        "rank_correlation": scores.rank_correlation,
        "points_scored": len(vectors) if len(vectors) <= 5000 else 1000,
    }
    measured = [found["concentration"][name] for name in ("spread", "contrast", "points_measured")]
    assert measured == [distances.spread, distances.contrast, min(len(vectors), 5000)]
    assert page.view.sentences[0] == found["verdict"]
    assert page.readout("continuity") == f"{scores.continuity:.3f}"


def test_flat_points_drawn_as_they_are_keep_everything_and_cosine_is_offered(report, tmp_path):
    path = save(tmp_path / "v.npy", np.random.default_rng(0).standard_normal((300, 2)))
    found = json.loads(report(path, "--json"))
    assert found["faithfulness"]["neighbors_kept"] == 1
    assert found["verdict"].startswith("Near mostly means near")
    assert "use cosine on unit vectors" in found["verdict"]
    assert "--metric cosine --normalize" in found["notes"][0]
    assert "cosine on unit" not in report(path, "--metric", "cosine", "--normalize")


def test_cosine_is_not_offered_for_unit_vectors(report, tmp_path):
    assert "cosine" not in report(save(tmp_path / "v.npy", hd.words().vectors[:300]))


def test_the_verdict_tells_a_torn_map_from_a_whole_one(report, tmp_path):
    digits = load_digits().data[:700]
    whole = TSNE(random_state=0, max_iter=300).fit_transform(digits)
    pieces = KMeans(20, random_state=0).fit(whole)
    middles = pieces.cluster_centers_
    torn = whole + (np.random.default_rng(0).permutation(middles) - middles)[pieces.labels_]
    path = save(tmp_path / "v.npy", digits)
    flags = "--json", "--no-findings"
    of_whole, of_torn = (
        json.loads(report(path, "--layout", save(tmp_path / "l.npy", layout), *flags))["verdict"]
        for layout in (whole, torn)
    )
    assert "torn" not in of_whole
    assert "Groups are torn apart, and their places mean nothing" in of_torn
