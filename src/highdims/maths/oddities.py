"""Rows that lie far nearer to another than is usual, and rows that lie far from all."""

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work, in_parts
from highdims.maths.distinct import Among
from highdims.maths.intrinsic import from_nearest
from highdims.maths.statistics import median
from highdims.numerics.centered import Centered
from highdims.numerics.checks import sample_of
from highdims.numerics.covariance import Covariance
from highdims.numerics.metrics import places
from highdims.numerics.products import STEP, dots

NEAR = 0.25  # Of the usual distance to a fifth neighbor. For sentences, a cosine of about 0.97.
_CHANCE = 0.02  # The pairs that may come so near by chance, in all the data.
_ROUNDING = 0.002  # Of the cloud's radius: some ten times what float16 moves a row by.
_MOST_COLUMNS = 512  # A larger matrix takes a browser too long to invert.
_RIDGE = 0.03


def dimension_of(among: Among) -> float:
    """From the farther half of each list, where near duplicates do not disturb it."""
    distances = among.graph.nearest(len(among.rows) // 2).distances
    half, most = distances.shape[1] // 2, among.index.metric.vectors.shape[1]
    outer = distances[distances[:, half] > 0, half:]
    if outer.shape[1] < 5 or not len(outer):
        return float(min(most, 4))  # Too few rows to tell.
    # Beyond the h-th neighbor, the j-th is still at a share j / k of the ball's volume.
    ranks = np.arange(half + 1, distances.shape[1] + 1)
    expected = np.log(ranks[-1] / ranks[:-1]).mean()
    return float(min(most, expected * from_nearest(outer, int(most / expected) + 1)))


def near_copies(among: Among) -> Work[Integers]:
    """For each place, the first of the places that a chain of near duplicates joins it to."""
    rows, links, distances = among.rows, among.graph.indices, among.graph.distances
    if len(rows) < 2:
        return np.arange(len(rows))
    fifth = min(5, len(rows) // 2 + 1, links.shape[1])
    usual, widest = median(distances[:, fifth - 1]), distances[:, -1]
    # In m dimensions, a ball of t times the radius holds tᵐ of the points.
    ratio = min(NEAR, (_CHANCE / (len(rows) * fifth)) ** (1 / dimension_of(among)))
    # In a dense place all distances are small, unless what crowds it is one row, rounded.
    reach = ratio * np.minimum(widest, usual)
    reach = np.maximum(reach, ratio / NEAR * max(usual / 30, _ROUNDING * _radius(among)))
    first, columns = places(distances <= 2 * reach[:, None])
    second = links[first, columns]
    # The graph's shortest distances have lost half of their digits.
    found = yield from in_parts(
        "Finding duplicates",
        len(first),
        (1 << 21) // among.index.metric.vectors.shape[1],
        lambda part: among.index.metric.exact(rows[first[part]], rows[second[part]]),
    )
    is_near = np.concatenate([[], *found]) <= np.minimum(reach[first], reach[second])
    return joined(len(rows), first[is_near], second[is_near])


def _radius(among: Among) -> float:
    """As if every column varied like the median one, which no single column or row can sway."""
    some = np.sort(among.index.metric.vectors[sample_of(among.rows, 2000, 0), :_MOST_COLUMNS], 0)
    low, high = some[[len(some) // 20, -1 - len(some) // 20]].astype(np.float64)
    return float(median(high - low) / 3.3 * among.index.metric.vectors.shape[1] ** 0.5)


def joined(count: int, first: Integers, second: Integers) -> Integers:
    """For each of `count` places, the lowest one that the pairs connect it to."""
    lowest = np.arange(count)
    while (lowest[first] != lowest[second]).any():
        a, b = lowest[first], lowest[second]
        np.minimum.at(lowest, np.maximum(a, b), np.minimum(a, b))
        while (lowest[lowest] != lowest).any():
            lowest = lowest[lowest]
    return lowest


def outliers(among: Among, k: int) -> Work[tuple[Integers, Floats]]:
    """The outliers, loneliest first; and each place's distance to its neighbors, over the usual.

    An outlier is far from its neighbors, or lies in a direction in which no other row varies.
    """
    if len(among.rows) < 4:
        return np.zeros(0, np.intp), np.ones(len(among.rows))
    near = among.graph.nearest(min(k, len(among.rows) // 2))
    apart = near.distances.mean(axis=1)
    apart /= median(apart) or 1
    least = 0.5 / dimension_of(among)  # On a grid all are equally far apart, but for its corners.
    # Where tight and loose clusters mix, the steps are wide, and only the neighbors tell.
    stark = max(np.log(2), 10 * least) * (1 + 8 / len(apart))
    is_odd = _stands_out(apart, near.indices, least, stark)
    is_odd |= _stands_out((yield from _mahalanobis(among)), near.indices, least, np.inf)
    found = np.flatnonzero(is_odd)
    return found[np.argsort(-apart[found], kind="stable")], apart


def _stands_out(measures: Floats, links: Integers, least: float, stark: float) -> np.ndarray:
    """Well above nine tenths of all, and above its own neighbors: a loose cluster is no outlier."""
    logs = np.log(np.maximum(measures, 1e-30))
    middle, high = np.sort(logs)[[(len(logs) - 1) // 2, 9 * (len(logs) - 1) // 10]]
    step = max(high - middle, least)
    # Of few rows the ninth tenth says little, and among many the farthest is farther by chance.
    fence = high + (2 + 40 / len(logs) + 0.3 * max(0, np.log(len(logs) / 1000))) * step
    above = logs - np.sort(logs[links], axis=1)[:, (links.shape[1] - 1) // 2]
    found: np.ndarray = ((logs > fence) & (above > 2 * step)) | ((logs > high) & (above > stark))
    return found


def _mahalanobis(among: Among) -> Work[Floats]:
    """Each row's distance from the mean, in units of the others' spread in that direction."""
    vectors = among.index.metric.vectors
    columns = slice(None, None, -(-vectors.shape[1] // _MOST_COLUMNS))
    cloud = Centered(vectors[:, columns], only=among.rows)
    if cloud.is_one_point:
        return np.ones(cloud.count)
    matrix = yield from Covariance(cloud, allow_twin=False).forming()
    matrix = matrix + _RIDGE * cloud.total / len(matrix) * np.eye(len(matrix))
    inverse = np.linalg.inv(matrix * (cloud.count - 1)).astype(cloud.dtype)
    yield Progress("Finding outliers", 0)

    def leverage(part: slice) -> Floats:
        block = cloud.block(part) - cloud.drift.astype(cloud.dtype)
        found: Floats = np.einsum("ij,ij->i", dots(block, inverse), block)
        return found

    parts = yield from in_parts("Finding outliers", cloud.count, 4 * STEP // inverse.size, leverage)
    own = np.maximum(np.concatenate(parts), 0)
    # A row widens the spread in its own direction. This is its distance had it been left out.
    distances: Floats = np.sqrt(own / np.maximum(1 - 1 / cloud.count - own, 1e-9))
    return distances
