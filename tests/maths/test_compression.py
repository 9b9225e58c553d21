import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA

from highdims import InputError
from highdims.base.work import finish
from highdims.maths import compression
from highdims.maths.compression import Store, compressing, random_projection
from highdims.maths.neighbors import Index


def cloud(count, dimensions):
    random = np.random.default_rng(1)
    turn = np.linalg.qr(random.standard_normal((dimensions, dimensions)))[0]
    widths = 1 / np.arange(1, dimensions + 1) ** 0.7
    return (random.standard_normal((count, dimensions)) * widths) @ turn + 0.1


def searched(points, queries, metric):
    table = cdist(points[queries], points, metric)
    table[np.arange(len(queries)), queries] = np.inf
    return table.argsort(axis=1, kind="stable")[:, :10]


def stored(points, method, numbers):
    if method == "pca":
        model = PCA(min(numbers, len(points)), svd_solver="full").fit(points)
        return model.inverse_transform(model.transform(points))
    if method == "byte":
        levels = np.linspace(points.min(axis=0), points.max(axis=0), 256)
        return np.take_along_axis(levels, abs(points - levels[:, None]).argmin(axis=0), axis=0)
    if method == "random":
        return random_projection(points.shape[1], numbers)(points)
    return points[:, :numbers] if method == "cut" else points > points.mean(axis=0)


@pytest.mark.parametrize(
    ("metric", "count", "dimensions"),
    [("cosine", 4500, 12), ("euclidean", 900, 20), ("cosine", 30, 40)],
)
def test_each_trial_finds_what_a_plain_search_of_the_stored_vectors_finds(
    metric, count, dimensions
):
    vectors = cloud(count, dimensions)
    result = finish(compressing(Index(vectors, metric), sample=40))
    points = vectors / np.linalg.norm(vectors, axis=1)[:, None] if metric == "cosine" else vectors
    true = searched(points, result.queries, metric)
    assert result.sampled == (count > 40) and {t.method for t in result.trials} == {
        *compression.METHODS
    }
    for trial in result.trials:
        small = stored(points, trial.method, trial.numbers)
        found = searched(small, result.queries, "hamming" if trial.method == "bit" else metric)
        # In two dimensions, angles lie closer than float32 can tell.
        if trial.numbers > 2:
            assert (trial.found == found).mean() > 0.98, (trial.method, trial.numbers)
        recall = np.mean([np.isin(*pair) for pair in zip(found, true, strict=True)])
        assert trial.recall == pytest.approx(recall, abs=0.006)
        assert (trial.margin > 0) == result.sampled


def test_bytes_follow_from_numbers_and_bits():
    result = finish(compressing(Index(cloud(50, 20))))
    assert result.full_bytes == 80
    assert [trial.bytes for trial in result.of("pca")] == [8, 16, 32, 64]
    assert [result.of(method)[0].bytes for method in ("byte", "bit")] == [20, 3]
    assert result.smallest(0).method == "bit" and result.smallest(0.97).method == "byte"
    assert result.smallest(1.1) is None


def test_iterated_components_search_as_well_as_decomposed_ones(monkeypatch):
    index = Index(cloud(200, 90))
    monkeypatch.setattr(compression, "MOST_COMPONENTS", 16)
    exact = finish(compressing(index, ["pca"]))
    monkeypatch.setattr(compression, "_DECOMPOSED", 20)
    iterated = finish(compressing(index, ["pca"]))
    assert [t.recall for t in iterated.trials] == pytest.approx(
        [t.recall for t in exact.trials], abs=0.005
    )


def test_a_random_projection_keeps_distances_as_the_theory_says():
    points = np.random.default_rng(3).standard_normal((200, 500))
    ratios = pdist(random_projection(500, 50)(points)) / pdist(points)
    assert ratios.mean() == pytest.approx(1, abs=0.02)
    assert ratios.std() == pytest.approx((2 * 50) ** -0.5, rel=0.1)


def test_copies_are_as_good_as_each_other_and_zeros_take_no_part():
    vectors = np.vstack([np.zeros((600, 8)), cloud(5, 8).repeat(30, axis=0)])
    result = finish(compressing(Index(vectors)))
    assert result.count == 150 and all(trial.found.min() >= 600 for trial in result.trials)
    assert result.of("byte")[0].recall == result.of("pca")[-1].recall == 1


def test_the_unit_and_the_origin_change_nothing():
    plain, moved = (
        [trial.recall for trial in finish(compressing(Index(vectors, "euclidean"))).trials]
        for vectors in (cloud(100, 9), (cloud(100, 9) + 1e5) * 1e100)
    )
    assert moved == pytest.approx(plain, abs=0.003)


def test_two_equal_points_will_do_and_one_will_not():
    assert {trial.recall for trial in finish(compressing(Index(np.ones((2, 5))))).trials} == {1}
    with pytest.raises(InputError, match="at least 2 points"):
        finish(compressing(Index([[1, 2]])))


def test_rescoring_a_shortlist_finds_what_ordering_it_by_the_full_vectors_finds():
    vectors = cloud(300, 20)
    tried = finish(Store(Index(vectors), 10, 300).trial("bit", 20, depth=40))
    true, hits = searched(vectors, np.arange(300), "cosine"), 0
    for row, shortlist in enumerate(tried.found):
        best = shortlist[cdist(vectors[[row]], vectors[shortlist], "cosine")[0].argsort()[:10]]
        hits += np.isin(best, true[row]).sum()
    assert tried.rescored == pytest.approx(hits / 3000) and tried.rescored > tried.recall + 0.2
