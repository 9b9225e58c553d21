import numpy as np
import pytest
from scipy.stats import beta

import highdims as hd
from highdims.base.work import finish
from highdims.maths.random_points import best_of_random, concentration_of_random, cosines_of_random


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("dimensions", [8, 300])
def test_it_finds_what_real_gaussian_points_show(metric, dimensions):
    real = hd.concentration(np.random.default_rng(1).standard_normal((900, dimensions)), metric)
    found = finish(concentration_of_random(900, dimensions, metric))
    assert (found.spread, found.mean) == pytest.approx((real.spread, real.mean), 0.03)
    assert found.contrast == pytest.approx(real.contrast, 0.08)
    assert np.abs(found.shares[:240].cumsum() - real.shares[:240].cumsum()).max() < 0.02


def test_cosines_and_their_best_follow_those_of_points_that_were_really_made():
    points = np.random.default_rng(5).standard_normal((300, 200, 12))
    made = points[..., 0] / np.linalg.norm(points, axis=2)
    levels = [0.1, 0.5, 0.9]
    drawn = cosines_of_random(60_000, 12)
    assert np.quantile(drawn, levels) == pytest.approx(np.quantile(made, levels), abs=0.01)
    bests = [best_of_random(200, 12, seed) for seed in range(300)]
    expected = np.quantile(made.max(axis=1), levels)
    assert np.quantile(bests, levels) == pytest.approx(expected, abs=0.02)


def test_the_best_of_a_billion_is_where_one_in_a_billion_lies():
    typical = 2 * beta.isf(np.log(2) / 1e9, 191.5, 191.5) - 1
    bests = [best_of_random(10**9, 384, seed) for seed in range(100)]
    assert np.median(bests) == pytest.approx(typical, abs=0.004)
