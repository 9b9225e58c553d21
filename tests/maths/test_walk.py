import numpy as np
import pytest

from highdims.maths.neighbors import Index
from highdims.maths.walk import costs, links, measured, walk

# A row of five, with a dead end (5) that lies close to the query, beyond 4.
CHAIN = [[1, 5], [0, 2], [1, 3], [2, 4], [3], [0]]
DISTANCES = [9, 7, 5, 3, 1, 2]


def test_a_walk_backs_out_of_a_dead_end():
    steps = list(walk(CHAIN, DISTANCES.__getitem__, 0))
    assert [step.point for step in steps] == [0, 5, 1, 2, 3, 4]
    assert list(measured(steps)) == [0, 1, 5, 2, 3, 4]
    assert costs(steps, [4, 5], budget=6).tolist() == [3, 6]
    assert costs(steps, [4, 5], budget=5).tolist() == [3, np.inf]


def test_a_point_that_is_taken_out_is_neither_measured_nor_crossed():
    assert list(measured(walk(CHAIN, DISTANCES.__getitem__, 0, without=[2]))) == [0, 1, 5]


@pytest.mark.parametrize("seed", range(3))
def test_its_cost_is_the_distances_it_asks_for_and_each_step_is_the_best_left(seed):
    points = np.random.default_rng(seed).standard_normal((150, 6))
    table, distances = Index(points, "euclidean").table(4), np.linalg.norm(points - 1, axis=1)
    leads, asked, stood = links(table), [], set()
    listed = np.zeros((150, 150), bool)
    listed[np.arange(150)[:, None], table] = True
    assert [sorted(each) for each in leads] == [
        np.flatnonzero(row).tolist() for row in listed | listed.T
    ]
    steps = []
    for step in walk(leads, lambda point: asked.append(point) or distances[point], seed):
        left = set(asked) - stood - set(step.measured)
        assert step.point == min(left, key=distances.__getitem__)
        stood.add(step.point)
        steps.append(step)
    assert asked == list(measured(steps)) and sorted(asked) == list(range(150))
