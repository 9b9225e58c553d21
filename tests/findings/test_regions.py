"""A map's clusters hold only where the full space has them."""

import numpy as np
import pytest
from sklearn.datasets import load_digits, make_moons

import highdims as hd
from highdims.base.work import finish
from highdims.maths import gaps
from highdims.maths.naming import distinctive_words
from support.explorer import clusters


def members(regions):
    return sorted(region.rows.tolist() for region in regions)


def thirds(count):
    return [list(range(start, count, 3)) for start in range(3)]


def islands(groups, seed=0):
    """A picture that shows each group as a cluster of its own."""
    shake = np.random.default_rng(seed).normal(size=(len(groups), 2))
    return shake + 30 * np.column_stack([groups, groups % 2])


@pytest.mark.parametrize("dimensions", [2, 5, 384])
@pytest.mark.parametrize("law", ["normal", "uniform"])
def test_nothing_in_a_map_of_noise_is_trusted(law, dimensions):
    vectors = getattr(np.random.default_rng(dimensions), law)(size=(200, dimensions))
    for layout in (hd.tsne(vectors, perplexity=2), hd.umap(vectors, neighbors=5)):
        found = hd.regions(vectors, layout)
        assert len(found.regions) > 2 and not found.trusted


@pytest.mark.parametrize("dimensions", [2, 20, 384])
def test_a_cloud_that_the_picture_cuts_in_two_is_not_trusted(dimensions):
    vectors = np.random.default_rng(0).normal(size=(600, dimensions))
    vectors[:, 0] *= 4
    found = hd.regions(vectors, islands(vectors[:, 0] > 0) + vectors[:, :2] / 100)
    assert found.regions and not found.trusted


def test_copies_make_no_cluster_and_go_with_their_row():
    vectors = np.random.default_rng(0).normal(size=(100, 5))
    layout = hd.tsne(vectors, perplexity=2).coordinates
    found = hd.regions(vectors.repeat(20, axis=0), layout.repeat(20, axis=0))
    assert not found.trusted
    assert found.of_row.tolist() == hd.regions(vectors, layout).of_row.repeat(20).tolist()


@pytest.mark.parametrize(("count", "dimensions"), [(60, 50), (300, 16), (240, 384)])
def test_real_clusters_hold_whole_though_the_map_breaks_them_up(count, dimensions):
    vectors = clusters(count, dimensions)
    found = hd.regions(vectors, hd.tsne(vectors, perplexity=5))
    assert members(found.regions) == members(found.trusted) == thirds(count)


def test_a_sample_shows_the_gaps_too(monkeypatch):
    monkeypatch.setattr(gaps, "MOST_POINTS", 150)
    vectors = np.random.default_rng(0).normal(size=(600, 5)) + 5.5 * np.eye(5)[np.arange(600) % 3]
    assert members(hd.regions(vectors, islands(np.arange(600) % 3)).trusted) == thirds(600)


def test_curved_clusters_hold():
    vectors, moons = make_moons(400, noise=0.03, random_state=0)
    found = hd.regions(vectors, islands(moons))
    assert members(found.trusted) == sorted(np.flatnonzero(moons == m).tolist() for m in (0, 1))


def test_a_cluster_of_strangers_scatters():
    vectors = clusters(300, 20)
    found = hd.regions(vectors, islands(np.arange(300) % 4))
    assert {region.verdict for region in found.regions} == {"scatters"}
    region = found.regions[0]
    near = [hd.neighbors(vectors, row, 10, "euclidean").indices for row in region.rows]
    assert region.cohesion == pytest.approx(np.isin(near, region.rows).mean())


def test_digits_hold_and_are_named_by_their_class():
    images, digits = (each[:600] for each in load_digits(return_X_y=True))
    found = hd.regions(images, texts=digits)
    assert {"0", "6"} <= {region.name for region in found.trusted} and len(found.trusted) >= 5
    for region in found.trusted:
        assert np.isin(digits[region.rows].astype(str), region.words).mean() > 0.8


def test_a_name_is_what_sets_a_group_apart():
    texts = [
        f"The manual of {kind} no{row}" for row in range(30) for kind in ("the Cats cat", "IMAP")
    ]
    groups = [np.arange(0, 60, 2), np.arange(1, 60, 2)]
    assert finish(distinctive_words(texts, groups)) == [["Cats"], ["IMAP"]]


def test_single_words_are_named_by_the_most_typical_and_bare_rows_by_number():
    vectors, layout = clusters(90, 20), islands(np.arange(90) % 3)
    found = hd.regions(hd.Space(vectors, [f"w{row}" for row in range(90)]), layout)
    for region in found.regions:
        own = vectors[region.rows]
        nearest = region.rows[np.linalg.norm(own - own.mean(axis=0), axis=1).argsort()[:3]]
        assert region.name == ", ".join(f"w{row}" for row in nearest)
    assert "w0 (" in str(found.plot().data)
    assert hd.regions(vectors, layout).regions[0].name == "Region 1"


def test_few_rows_or_one_dot_have_no_region_to_trust():
    assert not hd.regions(clusters(5, 4)).regions
    assert not hd.regions(np.ones((50, 4)), np.ones((50, 2))).regions
    assert not hd.regions(np.random.default_rng(0).normal(size=(50, 4)), np.ones((50, 2))).trusted
    with pytest.raises(hd.InputError, match="2 or 3 numbers for each of the 5 vectors"):
        hd.regions(clusters(5, 4), np.ones((4, 2)))
