"""How few bytes a vector will do: store it smaller, search again, and count the neighbors found.

A way of storing is a `Shrink`: from rows to what a search would see of them. Queries shrink too,
and the search keeps its metric.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work
from highdims.maths.iteration import orthogonal_iteration
from highdims.maths.neighbors import Index
from highdims.maths.statistics import margin
from highdims.numerics.centered import Centered
from highdims.numerics.checks import one_of, sample_of
from highdims.numerics.comparison import Comparison
from highdims.numerics.covariance import Covariance
from highdims.numerics.directions import eigenpairs, perpendicular
from highdims.numerics.products import dots
from highdims.numerics.scanning import Points, scanning

Shrink = Callable[[Floats], Floats]

METHODS = {
    "pca": "PCA",
    "random": "Random projection",
    "cut": "Cutting off",
    "byte": "8 bits",
    "bit": "1 bit",
}
BITS = {"pca": 32, "random": 32, "cut": 32, "byte": 8, "bit": 1}
QUERIES = 500
FITTED = 12_000  # Components, ranges and means come from a sample of so many rows.
MOST_COMPONENTS = 256
_DECOMPOSED, _ITERATIONS = 512, 8  # A larger covariance takes a browser too long to decompose.


def cut_off(numbers: int) -> Shrink:
    """Keep the first numbers, and drop the rest."""
    return lambda rows: rows[:, :numbers]


def random_projection(dimensions: int, numbers: int, seed: int = 0) -> Shrink:
    """Keep the shadows on random directions, scaled so that lengths are right on average."""
    directions = np.random.default_rng(seed).standard_normal((numbers, dimensions), np.float32)
    return lambda rows: dots(rows, directions) / numbers**0.5


def principal_projection(components: Floats, mean: Floats) -> Shrink:
    """Keep the shadows on the principal components. All else of a row is taken to be the mean's."""
    rest = np.linalg.norm(mean - (components @ mean) @ components)
    return lambda rows: np.insert(dots(rows, components), 0, rest, axis=1)


def eight_bits(low: Floats, high: Floats) -> Shrink:
    """Round each number to one of 256 levels between its column's lowest and highest."""
    step = np.where(high > low, high - low, 1) / 255
    return lambda rows: low + step * np.rint((np.clip(rows, low, high) - low) / step)


def one_bit(mean: Floats) -> Shrink:
    """Keep only whether each number is above its column's mean. The nearest differ in few bits."""
    return lambda rows: (rows > mean).astype(np.float32) * 2 - 1


def bytes_of(method: str, numbers: int) -> int:
    return -(-numbers * BITS[method] // 8)


@dataclass(frozen=True, eq=False)
class Trial:
    """One way of storing: `numbers` numbers a vector, by one of the `METHODS`.

    `found` has a line for each query: what a search then gives, nearest first, k or more.
    `are_true` tells which are among its `k` true neighbors. `count` rows could have been queries.
    """

    method: str
    numbers: int
    found: Integers
    are_true: np.ndarray
    k: int
    count: int

    @property
    def bytes(self) -> int:
        return bytes_of(self.method, self.numbers)

    @property
    def recall(self) -> float:
        return float(self.are_true[:, : self.k].mean())

    @property
    def margin(self) -> float:
        """The 95% margin of error of `recall`; 0 if every row was a query."""
        return margin(self.are_true[:, : self.k].mean(axis=1), self.count)

    @property
    def rescored(self) -> float:
        """The recall if all that was found is then put in order by the full vectors."""
        return float(np.minimum(self.are_true.sum(axis=1), self.k).mean()) / self.k


@dataclass(frozen=True, eq=False)
class Compression:
    """The rows `queries` were each searched for among all `count` rows, for `k` neighbors."""

    trials: list[Trial]
    queries: Integers
    k: int
    count: int
    full_bytes: int  # In float32.

    @property
    def sampled(self) -> bool:
        return len(self.queries) < self.count

    def of(self, method: str) -> list[Trial]:
        """The smallest first."""
        return [trial for trial in self.trials if trial.method == method]

    def smallest(self, recall: float) -> Trial | None:
        """The trial of fewest bytes that reaches this recall."""
        enough = (trial for trial in self.trials if trial.recall >= recall)
        return min(enough, key=lambda trial: (trial.bytes, -trial.recall), default=None)


def sizes(method: str, dimensions: int) -> list[int]:
    """How many numbers are worth trying: powers of two, or all where the numbers get coarser."""
    if BITS[method] < 32:
        return [dimensions]
    most = min(dimensions - 1, MOST_COMPONENTS) if method == "pca" else dimensions - 1
    return [2**power for power in range(1, most.bit_length())][-7:]


def compressing(
    index: Index,
    methods: Sequence[str] = tuple(METHODS),
    *,
    k: int = 10,
    sample: int = QUERIES,
    seed: int = 0,
) -> Work[Compression]:
    """Try each of `methods` at each of its `sizes`, for a seeded `sample` of the rows as queries.

    `k` is cut to under half of the rows. A row that ties with the k-th nearest is a true neighbor.
    """
    store = Store(index, k, sample, seed)
    plan = [
        (method, numbers)
        for method in methods
        for numbers in sizes(one_of(method, "method", METHODS), store.dimensions)
    ]
    trials = []
    for done, (method, numbers) in enumerate(plan):
        trials.append((yield from store.trial(method, numbers, done=done / len(plan))))
    truth = store.truth
    return Compression(trials, truth.queries, truth.k, truth.count, 4 * store.dimensions)


class Store:
    """Fits each way of storing to some vectors. Under cosine it stores them at length one."""

    def __init__(self, index: Index, k: int, sample: int, seed: int = 0) -> None:
        self.truth = Comparison(index.metric, k, sample, sample, seed)
        self.dimensions: int = index.metric.vectors.shape[1]
        self._points, self._seed = Points(index.metric), seed
        self._sample = self._points.block(sample_of(index.usable, FITTED, seed))
        self._mean = self._sample.mean(axis=0, dtype=np.float64).astype(np.float32)
        self._components: Floats | None = None

    def trial(self, method: str, numbers: int, depth: int = 0, done: float = 0) -> Work[Trial]:
        """It finds k rows for each query, or `depth`. `done` is the fraction to report."""
        truth, progress = self.truth, Progress("Searching smaller vectors", done)
        shrink = yield from self.shrink(method, numbers)
        depth = min(depth or truth.k, truth.count - 1)
        found = yield from scanning(self._points, shrink, truth.queries, depth, progress)
        are_true = yield from truth.are_neighbors(found)
        return Trial(method, numbers, found, are_true, truth.k, truth.count)

    def shrink(self, method: str, numbers: int) -> Work[Shrink]:
        match method:
            case "pca":
                if self._components is None:
                    self._components = yield from _components(self._sample)
                return principal_projection(self._components[:numbers], self._mean)
            case "random":
                return random_projection(self.dimensions, numbers, self._seed)
            case "cut":
                return cut_off(numbers)
            case "byte":
                return eight_bits(self._sample.min(axis=0), self._sample.max(axis=0))
        return one_bit(self._mean)


def _components(sample: Floats) -> Work[Floats]:
    """The leading principal components, as float32 rows."""
    covariance = Covariance(Centered(sample))
    if covariance.size <= _DECOMPOSED:
        _, directions = eigenpairs((yield from covariance.forming()))
    else:
        yield from covariance.preparing()
        steps = orthogonal_iteration(covariance.times, covariance.size, MOST_COMPONENTS, spare=32)
        for done, step in enumerate(islice(steps, _ITERATIONS), 1):
            directions = step.directions
            yield Progress("Finding components", done / _ITERATIONS)
    axes = covariance.axes(directions[:MOST_COMPONENTS])
    return (perpendicular(axes) if covariance.is_twin else axes).astype(np.float32)
