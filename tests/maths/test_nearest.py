import numpy as np
import pytest
from scipy.spatial.distance import cdist

import highdims as hd
from highdims.maths.nearest import nearest_in
from highdims.maths.neighbors import Index

METRICS = ["cosine", "euclidean"]
PLAIN = np.random.default_rng(0).standard_normal((2001, 80))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1, 300), (1e-30, 0), (1e30, 0)])
def test_it_finds_what_measuring_every_row_finds(metric, dtype, scale, shift):
    query, vectors = np.split((PLAIN * scale + shift).astype(dtype), [1])
    distances = cdist(query, vectors, metric)[0]
    found = hd.nearest(vectors, query[0], metric=metric)
    assert found.indices.tolist() == distances.argsort()[:10].tolist()
    np.testing.assert_allclose(found.distances, np.sort(distances)[:10], rtol=1e-6)


@pytest.mark.parametrize("metric", METRICS)
def test_copies_of_the_query_come_first_and_in_order(metric):
    vectors = PLAIN.astype(np.float32)
    vectors[[1900, 7, 800]] = vectors[50]
    found = hd.nearest(vectors, vectors[50], 3, metric)
    assert found.indices.tolist() == [7, 50, 800] and not found.distances.any()


def test_a_query_too_large_for_float32_is_still_measured():
    vectors = PLAIN.astype(np.float32)
    by_angle = hd.nearest(vectors, PLAIN[3] * 1e200)
    assert by_angle.indices.tolist() == hd.nearest(vectors, PLAIN[3]).indices.tolist()
    far = hd.nearest(vectors, np.full(80, 1e200), metric="euclidean")
    np.testing.assert_allclose(far.distances, np.full(10, 80**0.5 * 1e200))


def test_rows_without_a_direction_and_rows_set_aside_are_not_found():
    vectors = [[0, 0], [-1, 0], [1, 1], [3, 0]]
    assert hd.nearest(vectors, [1, 0]).indices.tolist() == [3, 2, 1]
    assert hd.nearest(vectors, [1, 0], metric="euclidean").indices.tolist() == [0, 2, 1, 3]
    assert not len(hd.nearest([[0, 0]], [1, 0]).indices)
    index = Index(vectors).among(np.array([True, True, True, False]))
    assert nearest_in(index, [1, 0], 1).indices.tolist() == [2]


def test_a_space_of_one_row_is_a_query_and_a_spaces_labels_come_back():
    space = hd.Space(np.eye(3), ["a", "b", "c"])
    assert hd.nearest(space, [1, 0, 2], 2).labels == ["c", "a"]
    assert hd.nearest(PLAIN, hd.Space(PLAIN[9:10], ["nine"])).indices[0] == 9


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("tiger", "hd.encode"),
        (1, "hd.neighbors"),
        ([1, 2, 3], r"one vector of 2 numbers.*\(3,\)"),
        ([[1, 2], [3, 4]], r"one vector of 2 numbers.*\(2, 2\)"),
        ([[1, 2], [3]], "ragged"),
        ([1, np.nan], "NaN"),
        ([0, 0], "no direction"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(query, message):
    with pytest.raises(hd.InputError, match=message):
        hd.nearest([[1, 0], [0, 1]], query)
