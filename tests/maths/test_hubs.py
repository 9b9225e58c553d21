import numpy as np
import pytest
from scipy.stats import skew
from sklearn.neighbors import kneighbors_graph

from highdims.maths.hubs import hubs, listing
from highdims.maths.neighbors import Index


def test_counts_are_the_column_sums_of_the_neighbor_graph():
    points = np.random.default_rng(0).standard_normal((400, 60))
    graph = kneighbors_graph(points, 10).toarray()
    counts, table = graph.sum(axis=0), Index(points, "euclidean").table(10)
    found = hubs(table)
    assert found.counts.tolist() == counts.tolist()
    assert found.skew == pytest.approx(skew(counts)) and found.skew > 2
    assert counts[found.rows].tolist() == sorted(counts[counts > 30], reverse=True)
    assert found.unlisted.tolist() == np.flatnonzero(counts == 0).tolist()
    hub = found.rows[0]
    assert sorted(listing(table, hub)) == np.flatnonzero(graph[:, hub]).tolist()
    places = [table[row].tolist().index(hub) for row in listing(table, hub)]
    assert places == sorted(places)


def test_a_plane_has_no_hubs_and_a_ring_no_skew():
    plane = np.random.default_rng(0).random((1000, 2))
    assert not len(hubs(Index(plane, "euclidean").table(10)).rows)
    assert hubs(np.array([[1], [2], [0]])).skew == 0
