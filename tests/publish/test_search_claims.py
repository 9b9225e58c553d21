"""The lesson on search: its numbers against independent ones, and what it says in words."""

import re
import sqlite3
from contextlib import closing
from functools import cache

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

import highdims as hd
from highdims.figures.search import hub_arrows, trials
from highdims.figures.search.collection import collection
from highdims.maths.compression import random_projection
from highdims.maths.keywords import bm25, fused, keywords, stems
from highdims.maths.stems import stem
from highdims.numerics.directions import at_length_one
from highdims.publish import course_words
from highdims.publish.course import read_course
from highdims.publish.facts.search import facts
from highdims.publish.figure_block import checked_view
from highdims.publish.lessons import Page, about
from highdims.publish.questions import number
from highdims.readers.passages import passages, queries
from highdims.readers.words import SHIPPED
from highdims.registry import view_of
from highdims.text.embedded import Embedded
from highdims.text.model import STANDARD
from support.courses import odd_course

TYPED = "a big cat that sprints on long legs"
ASKING = ["search", "search-keywords", "search-chance"]


def shown(figure, **changes):
    return {each.name: each.value for each in checked_view(figure, changes).readouts}


def firsts(query):
    rows = checked_view("search-keywords", {"query": query}).data.rows
    return {way: text for way, rank, text in rows if rank == "1st"}


@cache
def words_and_lists():
    words = collection(SHIPPED, "real")
    return words, NearestNeighbors(n_neighbors=10).fit(words.points).kneighbors()[1]


@pytest.fixture
def sqlite():
    """SQLite's full-text search has its own Porter stemmer and BM25."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("create virtual table texts using fts5(text, tokenize=porter)")
        yield database


def test_stems_are_sqlites(sqlite):
    words = [w + end for w in SHIPPED.labels[::3] if w.isalpha() for end in ("", "s", "ed", "ing")]
    sqlite.executemany("insert into texts(rowid, text) values(?, ?)", enumerate(words))
    sqlite.execute("create virtual table terms using fts5vocab(texts, instance)")
    expected = dict(sqlite.execute("select doc, term from terms"))
    assert {row: stem(word) for row, word in enumerate(words)} == expected


def test_keyword_scores_are_sqlites(sqlite):
    texts = passages().labels
    sqlite.executemany("insert into texts values(?)", ([" ".join(keywords(t))] for t in texts))
    stemmed = [stems(text) for text in texts]
    for query in [*queries().labels, "El NINO, cooling"]:
        match = " OR ".join(f'"{word}"' for word in keywords(query))
        expected = np.zeros(len(texts))
        for row, score in sqlite.execute("select rowid, bm25(texts) from texts(?)", [match]):
            expected[row - 1] = -score
        assert bm25(stemmed, stems(query)) == pytest.approx(expected), query


def test_fusion_prefers_what_both_lists_hold():
    assert fused([1, 2, 3], [4, 3]) == [3, 1, 4, 2]


def test_the_first_search_is_hd_nearest_and_its_winner_shares_no_word():
    view = checked_view("search", {})
    query = view.settings.query
    near = hd.nearest(passages(), queries().vectors[queries().labels.index(query)], 5)
    assert view.data.rows == [
        [passages().labels[row], f"{1 - distance:.2f}"]
        for row, distance in zip(near.indices, near.distances, strict=True)
    ]
    winner = view.data.rows[0][0]
    assert "onion" in winner and "tears" in winner
    assert not set(query.lower().split()) & set(winner.lower().split())
    assert not [text for text in passages().labels if re.search("Shakespeare|Hamlet|tire\\b", text)]


def test_each_search_fails_where_the_text_says():
    deaf, year = firsts("famous musician who lost his hearing"), firsts("what happened in 1843")
    assert "deaf" in deaf["By meaning"] and re.search("salamander.*lost", deaf["By keywords"])
    assert len(set(firsts("why is the sky blue").values())) == 1
    assert "1843" in year["By keywords"] and re.search(r"\b(?!1843)\d{4}\b", year["By meaning"])
    assert sum("1843" in text for text in passages().labels) == 1
    other, _, names = facts(SHIPPED)["tally"]
    assert other["meaning"] > other["fused"] > other["keywords"]
    assert names["keywords"] > names["meaning"]
    assert stems("cooling") == stems("the cooled")


def test_a_true_match_stands_far_outside_what_luck_reaches_and_no_match_does_not():
    million = {name: number(each) for name, each in shown("search-chance", points=10**6).items()}
    assert million["real-best"] > 1.5 * million["random-best"]
    unanswered = shown("search-chance", query="how do I fix a flat tire")
    assert number(unanswered["real-best"]) < million["random-best"]


def test_random_hubs_grow_with_the_dimension_and_lie_near_the_center():
    points = hub_arrows.scattered(1000, 0)
    counts = np.bincount(NearestNeighbors(n_neighbors=1).fit(points).kneighbors()[1][:, 0])
    found = shown("hub-arrows", dimensions=1000)
    assert (found["most"], found["none"]) == (str(counts.max()), str(100 - (counts > 0).sum()))
    assert counts.max() > 4 * number(shown("hub-arrows")["most"]) and number(found["central"]) <= 3


def test_the_words_hubs_are_counted_right_and_centering_removes_most():
    words, lists = words_and_lists()
    counts = np.bincount(lists.ravel(), minlength=len(lists))
    expected = [counts.max(), (counts > 30).sum(), (counts == 0).sum()]
    assert list(shown("hub-words").values()) == list(map(str, expected))
    assert shown("hub-words", word=facts(SHIPPED)["hubs"]["lonely"])["lists"] == "0"
    assert 0 < number(shown("hub-words", centered="on")["hubs"]) < expected[1] / 2

    outsider = SHIPPED.space(384).vectors[SHIPPED.rows["mammal"]]
    lasts = np.einsum("ij,ij->i", words.points, words.points[lists[:, -1]])
    joined = (words.points @ outsider > lasts).sum()
    assert "mammal" not in words.rows and shown("hub-words", word="mammal")["lists"] == str(joined)


def test_recall_is_that_of_a_plain_search_and_coarse_numbers_win():
    words, lists = words_and_lists()
    asked = trials.store(words).truth.queries
    model = PCA(64, svd_solver="covariance_eigh").fit(words.points)
    stored = {
        "cut": (words.points[:, :64], "cosine"),
        "pca": (model.inverse_transform(model.transform(words.points)), "cosine"),
        "bit": (np.sign(words.points - words.points.mean(axis=0)), "cosine"),
    }
    for method, (points, metric) in stored.items():
        found = NearestNeighbors(metric=metric).fit(points).kneighbors(points[asked], 11)[1][:, 1:]
        recall = np.mean([np.isin(*pair) for pair in zip(found, lists[asked], strict=True)])
        assert number(shown("shrink", method=method)["recall"]) == pytest.approx(
            100 * recall, abs=1
        )
        listed = {row[0] for row in checked_view("shrink", {"method": method}).data.rows}
        nearest = NearestNeighbors(metric=metric).fit(points).kneighbors(points[:1], 11)[1][0, 1:]
        assert len(listed - {words.labels[row] for row in nearest}) <= (method == "bit")  # A tie.
    assert facts(SHIPPED)["shrink"]["coarse_wins"]
    assert shown("shrink-recall", budget=64)["best"] == "1 bit"


def test_a_random_shadow_errs_by_the_formula_from_any_dimension_yet_reshuffles_neighbors():
    points = passages().vectors
    errors = pdist(random_projection(384, 16)(points)) / pdist(points) - 1
    found = shown("random-shadows")
    assert number(found["typical"]) == pytest.approx(100 * (errors**2).mean() ** 0.5, abs=0.06)
    for which in ("passages", "wide"):
        assert number(shown("random-shadows", points=which)["typical"]) == pytest.approx(
            17.7, abs=1
        )
    distances = NearestNeighbors(n_neighbors=50).fit(points).kneighbors()[0]
    crowding = np.median(distances[:, 49] / distances[:, 9]) - 1
    assert facts(SHIPPED)["passages"]["crowding"] == f"{crowding:.0%}" and crowding < 0.1


def test_the_walk_in_the_plane_is_stuck_and_then_arrives():
    plane = facts(SHIPPED)["plane"]
    ranks = [number(row[1]) for row in checked_view("walk-plane", {"steps": 30}).data.rows]
    assert ranks[plane["stuck"]] == min(ranks[: plane["stuck"] + 2]) > 10
    assert shown("walk-plane", steps=plane["arrived"])["rank"] == "nearest"
    moved = view_of("walk-plane", {"aim": "-3.2,41.6"}).settings
    assert (moved.x, moved.y) == (0, 42)


def test_walks_pay_among_real_words_and_hardly_among_shuffled_ones():
    found = shown("walk-recall")
    assert number(found["real"]) > 80 and number(found["shuffled"]) < 20
    words, lists = words_and_lists()
    stood = [words.rows[row[1]] for row in checked_view("walk-words", {"steps": 12}).data.rows]
    assert words.rows["tiger"] not in stood
    for step, row in enumerate(stood[1:], 1):
        assert any(row in lists[before] or before in lists[row] for before in stood[:step])


def test_a_typed_query_is_searched_as_the_prepared_ones_are():
    view = view_of("search", {"find": TYPED})
    assert "cheetah" in view.data.rows[0][0] and view.settings.query == TYPED
    for each, row in ((passages(), 3), (queries(), 30)):
        assert hd.encode([each.labels[row]]).vectors[0] @ each.vectors[row] > 0.97
    with pytest.raises(hd.InputError, match="cannot read"):
        view_of("search", {"find": "東京"})


@pytest.mark.parametrize("figure", ASKING)
def test_without_the_model_a_typed_query_waits_and_without_any_it_is_not_offered(figure):
    words = course_words.standard()
    waiting = view_of(figure, {"find": TYPED}, vocabulary=words.vocabulary())
    assert waiting.wants_model and waiting.settings.query == TYPED
    assert not view_of(figure, {"find": "Why is Mars RED? "}, None, words.vocabulary()).wants_model
    none = view_of(figure, {"query": TYPED}, vocabulary=words.vocabulary(model=None))
    assert none.unused == ["find"] and "no sentence model" in none.notes[0]
    assert none.settings.query == view_of(figure, {}).settings.query


def test_another_models_query_never_meets_the_prepared_vectors(monkeypatch):
    vocabulary = course_words.standard().vocabulary(model=STANDARD._replace(id="other"))

    def embed(texts):
        yield from ()
        vectors = np.array([(1.0, 0) if "legs" in t or "oboe" in t else (0, 1) for t in texts])
        flags = np.zeros(len(texts), bool)
        return Embedded(STANDARD, tuple(texts), vectors, flags, flags, flags)

    monkeypatch.setattr(vocabulary.encoder, "embed", embed)
    view = view_of("search", {"find": TYPED}, vocabulary=vocabulary)
    assert "oboe" in view.data.rows[0][0] and "another model" in view.notes[0]


@pytest.mark.parametrize("dimensions", [2, 40])
def test_a_course_of_few_words_claims_no_structure(tmp_path, dimensions):
    vocabulary = read_course(odd_course(tmp_path, dimensions)).words.vocabulary(model=None)
    page = Page(about("search"), vocabulary, pages=[], embeds=[])
    html = page.html(lambda figure: "<figure></figure>")
    assert "What does a walk save?" in html and "Do words have hubs?" in html
    assert not re.findall("tiger|<b>bold|type your own", html)
    for figure, changes in [*page.prompts, *((name, {}) for name in page.figures)]:
        assert checked_view(figure, changes, vocabulary).description


@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_a_teachers_unit_does_not_change_a_direction(unit):
    found = at_length_one(np.float32([[3 * unit, 4 * unit], [0, 0]]))
    assert found.dtype == np.float32 and found == pytest.approx(np.array([[0.6, 0.8], [0, 0]]))
