"""Two embeddings are compared by exact neighbors, on rows that are truly the same."""

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

import highdims as hd
from support.explorer import clusters

FIRST = clusters(120, 12).astype(float)
SECOND = FIRST[:, :7] + 0.2 * np.random.default_rng(1).normal(size=(120, 7))
NAMES = [f"item {row}" for row in range(120)]
ORDER = np.random.default_rng(2).permutation(120)
KEPT = hd.compare(FIRST, SECOND).kept.tolist()


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_the_lists_and_shares_are_scikit_learns(metric):
    a, b = (NearestNeighbors(metric=metric).fit(v).kneighbors(None, 6)[1] for v in (FIRST, SECOND))
    shares = np.array([len({*one} & {*other}) / 6 for one, other in zip(a, b, strict=True)])
    found = hd.compare(FIRST, SECOND, 6, metric=metric, classes=np.arange(120) % 3)
    assert (found.first == a).all() and (found.second == b).all() and (found.kept == shares).all()
    assert found.kept[found.changed].tolist() == sorted(shares[shares < 1])
    means = sorted((shares[start::3].mean(), str(start)) for start in range(3))
    assert [(each.kept, each.name) for each in found.by_class] == means


def test_ties_cost_a_turned_copy_nothing_and_earn_a_collapsed_one_nothing():
    grid = np.indices((12, 12)).reshape(2, -1).T.repeat(2, axis=0)
    turned = grid @ np.array([[0.6, 0.8], [-0.8, 0.6]])
    assert hd.compare(grid, turned).shared == 1
    assert hd.compare(FIRST, np.ones((120, 3))).shared < 0.15


def test_spaces_and_frames_are_matched_by_key():
    second = hd.Space(np.vstack([SECOND[ORDER], SECOND[:1]]), [*np.take(NAMES, ORDER), "spare"])
    found = hd.compare(hd.Space(FIRST, NAMES), second)
    assert found.kept.tolist() == KEPT and found.labels is NAMES and "“spare”" in found.notes[0]
    for index in (NAMES, None):
        frames = pd.DataFrame(FIRST, index), pd.DataFrame(SECOND, index).iloc[ORDER]
        assert hd.compare(*frames).kept.tolist() == KEPT


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (NAMES, [f"other {row}" for row in range(120)]),
        (NAMES, ["typo", *NAMES[1:]]),
        (list("abc" * 40), list("bca" * 40)),
    ],
)
def test_labels_that_disagree_are_never_matched_by_order_unasked(ours, theirs):
    spaces = hd.Space(FIRST, ours), hd.Space(SECOND, theirs)
    with pytest.raises(hd.InputError, match="by their order \\(match=''\\)"):
        hd.compare(*spaces)
    assert hd.compare(*spaces, match="").kept.tolist() == KEPT


def test_shuffled_row_numbers_are_asked_about():
    second = hd.Space(SECOND[ORDER], list(map(str, ORDER)))
    with pytest.raises(hd.InputError, match="match='label'"):
        hd.compare(FIRST, second)
    assert hd.compare(FIRST, second, match="label").kept.tolist() == KEPT


def test_a_sample_is_exact_and_named():
    found = hd.compare(FIRST, SECOND, sample=30)
    assert found.kept[found.scored].tolist() == np.take(KEPT, found.scored).tolist()
    assert "a sample of 30 of 120" in repr(found) and found.margin > 0


def test_a_row_of_zeros_takes_no_part_under_cosine():
    found = hd.compare(FIRST, SECOND * (np.arange(120) > 0)[:, None], metric="cosine")
    without = hd.compare(FIRST[1:], SECOND[1:], metric="cosine")
    assert np.isnan(found.kept[0]) and (found.kept[1:] == without.kept).all() and not found.sampled


def test_bad_input_is_named():
    with pytest.raises(hd.InputError, match="119 rows, but there are 120 vectors"):
        hd.compare(FIRST, SECOND[1:])
    with pytest.raises(hd.InputError, match=r"second\[0, 0\] is NaN"):
        hd.compare(FIRST, SECOND * np.nan)
    assert hd.compare(FIRST[:5], SECOND[:5]).k == 4


def test_sizes_count_the_neighbors_that_shorter_vectors_keep():
    found = hd.compress(hd.Space(FIRST, NAMES))
    trial = found.of("cut")[-1]
    same = hd.compare(FIRST, FIRST[:, : trial.numbers])
    assert (trial.bytes, trial.recall) == (32, pytest.approx(same.shared))
    assert found.losing(trial).tolist() == same.changed.tolist() and found.labels is NAMES
