"""The audit finds planted faults in real embeddings, and next to none in clean noise."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.datasets import load_digits
from sklearn.neighbors import NearestNeighbors

import highdims as hd
from highdims.maths import distinct, graph
from highdims.maths.oddities import joined
from support.explorer import clusters

WORDS = hd.words(384).vectors[::20]
COUNT = len(WORDS)


def noise(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def groups(found):
    return [group.tolist() for group in found.duplicates]


def test_all_of_500_copies_are_found_and_disturb_nothing_else():
    clean, found = hd.audit(WORDS), hd.audit(np.vstack([WORDS, WORDS[[7] * 500]]))
    assert groups(clean) == [] and groups(found) == [[7, *range(COUNT, COUNT + 500)]]
    assert found.is_exact(found.duplicates[0])
    assert found.listed[:COUNT].tolist() == clean.listed.tolist()
    assert found.outliers.tolist() == clean.outliers.tolist()


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_float16_copies_are_near_duplicates_even_of_every_row(metric):
    found = hd.audit(np.vstack([WORDS, WORDS.astype(np.float16)]), metric=metric)
    assert groups(found) == [[row, row + COUNT] for row in range(COUNT)]
    assert not any(map(found.is_exact, found.duplicates))


def test_near_copies_are_one_group_though_they_outnumber_the_rest():
    vectors = np.vstack([WORDS[:50], WORDS[0] + 1e-5 * noise(300, 384)])
    assert groups(hd.audit(vectors)) == [[0, *range(50, 350)]]


def test_a_tight_cluster_is_no_duplicate_and_a_loose_one_no_outlier():
    vectors = np.vstack(
        [noise(400, 30), 9 + 0.1 * noise(100, 30, seed=1), 3 * noise(30, 30, seed=2) - 20]
    )
    found = hd.audit(vectors)
    assert groups(found) == [] and not len(found.outliers)


def test_an_outlier_is_found_where_tight_and_loose_clusters_mix():
    vectors = np.vstack([np.full(30, 4), noise(150, 30), 0.05 * noise(250, 30, seed=1) - 9])
    assert hd.audit(vectors).outliers.tolist() == [0]


def test_random_vectors_among_words_are_outliers_with_their_copies_and_the_farthest_first():
    odd = noise(3, 384) / 384**0.5 * [[1], [1], [5]]
    found = hd.audit(np.vstack([odd, odd[[0] * 20], WORDS]))
    assert found.outliers[0] == 2 and sorted(found.outliers) == list(range(23))


@pytest.mark.parametrize("dimensions", [2, 3, 10, 100])
def test_clean_noise_has_nothing_to_speak_of(dimensions):
    for count in (20, 200, 1100):
        found = hd.audit(noise(count, dimensions, seed=count))
        assert groups(found) == [] and len(found.outliers) <= count // 500


def test_hubs_and_isolation_are_those_of_scikit_learns_neighbors():
    vectors = noise(1100, 40)
    distances, table = NearestNeighbors(n_neighbors=10).fit(vectors).kneighbors()
    counts, found = np.bincount(table.ravel(), minlength=1100), hd.audit(vectors)
    assert np.abs(found.listed - counts).sum() <= 2
    assert found.listed[found.hubs].tolist() == sorted(counts[counts > 30], reverse=True)
    assert found.isolation == pytest.approx(distances.mean(1) / np.median(distances.mean(1)), 1e-4)


def test_ties_make_neither_hubs_nor_suspects():
    found = hd.audit(np.eye(80), np.arange(80) // 20)
    assert not (len(found.hubs) or len(found.suspects) or len(found.outliers) or found.mixed)


def test_wrong_digits_are_the_first_suspects():
    images, digits = (each[:900].copy() for each in load_digits(return_X_y=True))
    wrong = np.arange(0, 900, 45)
    true, digits[wrong] = digits[wrong], (digits[wrong] + 3) % 10
    found = hd.audit(images, digits)
    assert np.isin(wrong, found.suspects[:25]).sum() >= 18 and len(found.suspects) < 45
    rivals = dict(zip(found.suspects.tolist(), found.rivals, strict=True))
    assert sum(rivals.get(row) == str(digit) for row, digit in zip(wrong, true, strict=True)) >= 18


def test_classes_that_share_a_cluster_mix():
    vectors, classes = clusters(300, 20), np.array(list("abcxbc") * 50)
    table = NearestNeighbors(n_neighbors=10).fit(vectors).kneighbors()[1]
    (mix,) = hd.audit(vectors, classes).mixed
    assert {mix.first, mix.second} == {"a", "x"}
    assert mix.share == pytest.approx((classes[table[classes == mix.first]] == mix.second).mean())
    assert mix.rows.tolist() == np.flatnonzero((classes[table] != classes[:, None]).any(1)).tolist()


@pytest.mark.parametrize("missing", [None, np.nan, "", pd.NA])
def test_rows_without_a_class_are_neither_judged_nor_asked(missing):
    classes = ["abc"[row % 3] if row < 45 else missing for row in range(300)]
    classes[0] = "b"
    found = hd.audit(clusters(300, 20), classes)
    assert (found.suspects.tolist(), found.rivals) == ([0], ["a"])
    assert found.unjudged.tolist() == list(range(45, 300))


def test_a_tiny_class_that_keeps_together_is_no_suspect():
    vectors = np.vstack([noise(100, 8), 6 + noise(3, 8), [[-6] * 8]])
    found = hd.audit(vectors, ["many"] * 100 + ["few"] * 3 + ["one"])
    assert (found.suspects.tolist(), found.mixed, found.unjudged.tolist()) == ([], [], [103])


def test_a_copy_under_another_class_is_a_conflict_and_a_suspect():
    vectors = clusters(90, 20)
    space = hd.Space(vectors[[*range(90), 0]], [*map(str, range(91))], {"kind": [*"abc" * 30, "b"]})
    found = hd.audit(space, "kind")
    assert [group.tolist() for group in found.conflicts] == [[0, 90]]
    assert found.suspects.tolist() == [90] and found.labels is space.labels


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_zeros_of_either_sign_are_equal_and_listed(metric):
    found = hd.audit(np.vstack([WORDS[:60], np.zeros(384), -np.zeros(384)]), metric=metric)
    assert groups(found) == [[60, 61]] and found.is_exact(found.duplicates[0])
    assert found.zeros.tolist() == [60, 61]


def test_a_row_of_zeros_is_a_hub_but_mixes_no_classes_and_joins_no_region():
    kinds = np.arange(150) % 3
    vectors = noise(150, 100) + 9 * np.eye(100)[kinds]
    vectors[0] = 0
    found = hd.audit(vectors, kinds)
    assert (found.hubs[0], found.mixed, found.unjudged.tolist()) == (0, [], [0])
    regions = hd.regions(vectors, vectors[:, :3])
    assert regions.of_row[0] == -1 and [region.cohesion for region in regions.trusted] == [1] * 3


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_a_few_rows_are_enough(count):
    vectors = noise(count, 6)
    assert groups(hd.audit(vectors, [None] * count)) == []
    found = hd.audit(np.vstack([vectors, vectors[:1]]), list("ababab")[: count + 1])
    assert groups(found) == [[0, count]] and found.plot().data


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_the_unit_does_not_matter(scale):
    vectors = np.vstack([noise(60, 8), noise(60, 8)[:1] + 1e-4, [[9] * 8]])
    found = hd.audit(scale * vectors)
    assert (groups(found), found.outliers.tolist()) == ([[0, 60]], [61])


def test_an_approximate_graph_misses_no_duplicate_and_says_its_recall(monkeypatch):
    monkeypatch.setattr(graph, "EXACT_UP_TO", 1000)
    monkeypatch.setattr(graph, "_CANDIDATES", (600, 600))
    vectors = noise(1600, 20).astype(np.float32)
    vectors[-40:] = vectors[:40].astype(np.float16)
    found = hd.audit(vectors)
    assert groups(found) == [[row, 1560 + row] for row in range(40)]
    assert found.recall < 1 and "of true neighbors" in repr(found)


def test_a_new_graph_gives_what_mending_the_lists_does(monkeypatch):
    vectors = np.vstack([noise(200, 20), noise(1, 20) / 9 + np.zeros((150, 1))])
    mended = hd.audit(vectors)
    monkeypatch.setattr(distinct, "_WORTH_A_NEW_GRAPH", 0)
    assert hd.audit(vectors).isolation == pytest.approx(mended.isolation)


def test_pairs_are_joined_as_scipy_joins_them():
    first, second = np.random.default_rng(0).integers(0, 500, (2, 300))
    _, parts = connected_components(coo_array((np.ones(300), (first, second)), (500, 500)))
    assert joined(500, first, second).tolist() == np.unique(parts, True)[1][parts].tolist()


def test_bad_input_is_named():
    with pytest.raises(hd.InputError, match="classes has 2 values, but there are 5 rows"):
        hd.audit(noise(5, 3), [1, 2])
    with pytest.raises(hd.InputError, match=r"no column 'kind'.*'group'"):
        hd.audit(hd.words(), "kind")
    with pytest.raises(hd.InputError, match="metric must be one of"):
        hd.audit(noise(5, 3), metric="taxi")
