"""Ruling rows out by their shadows changes no neighbor."""

import numpy as np
import pytest

from highdims.base.work import finish
from highdims.explorer import placement
from highdims.explorer.scores import Picture
from highdims.explorer.subset import Portion, Subset
from highdims.figures.kit.neighborhood import neighborhood


@pytest.mark.parametrize(
    ("metric", "scale", "offset"),
    [("cosine", 1, 0), ("euclidean", 1, 0), ("euclidean", 1, 1000), ("euclidean", 1e-25, 0)],
)
def test_neighbors_and_ties_are_those_of_a_whole_pass(metric, scale, offset):
    random = np.random.default_rng(0)
    vectors = random.normal(size=(4000, 48)) / np.arange(1, 49) * scale + offset
    vectors[1:15], vectors[20] = vectors[0], offset
    subset, is_shown = Subset(vectors.astype(np.float32)), np.arange(4000) % 7 != 3
    placed = finish(placement.on_components(subset, [1, 2]))
    picture = Picture(Portion(subset, is_shown), placed, metric, 10)
    finish(subset.shortlist(metric).completing())
    places = [0, *picture.index.usable[::100].tolist()]
    for place in places:
        assert picture.neighborhood(place, 10) == neighborhood(picture.index, place, 10)
    lists = [subset.shortlist(metric).result.around(picture.index, place, 10) for place in places]
    assert np.median([4000 if each is None else len(each) for each in lists]) < 200
