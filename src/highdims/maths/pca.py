"""Principal component analysis: the directions along which a cloud of points varies most."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.result import Labelled, Result
from highdims.base.space import Floats
from highdims.base.work import Work, finish
from highdims.maths.iteration import orthogonal_iteration
from highdims.numerics.centered import Centered, squared_lengths
from highdims.numerics.checks import as_table, whole_number
from highdims.numerics.components import Components
from highdims.numerics.convergence import Step, settled
from highdims.numerics.covariance import Covariance
from highdims.numerics.directions import eigenpairs, perpendicular, signs

SPARE = 5


@dataclass(frozen=True, eq=False, repr=False)
class PCA(Labelled):
    """`components` is (k, d) and `coordinates` is (n, k): (vectors - mean) @ components.T."""

    components: Floats
    explained_variance: Floats
    explained_variance_ratio: Floats
    coordinates: Floats
    mean: Floats
    iterations: int

    def __repr__(self) -> str:
        k, dimensions = self.components.shape
        shape = f"{len(self.coordinates):,} points, {k:,} of {dimensions:,} dimensions"
        if not self.explained_variance_ratio.any():
            return f"PCA({shape}; all points are the same)"
        return f"PCA({shape}, {self.explained_variance_ratio.sum():.1%} of the variance kept)"


@dataclass(frozen=True, eq=False, repr=False)
class Spectrum(Result):
    """All min(n, d) components, as rows, with their variances."""

    components: Floats
    explained_variance: Floats
    explained_variance_ratio: Floats
    mean: Floats

    def __repr__(self) -> str:
        shares = self.explained_variance_ratio
        leading = ", ".join(f"{share:.1%}" for share in shares[:3])
        return f"Spectrum({len(shares):,} components: {leading}{', …' * (len(shares) > 3)})"


def pca(vectors: ArrayLike, k: int = 3, *, seed: int = 0) -> PCA:
    """The top `k` components of `vectors` (n, d), or all d of them if `k` is larger.

    Components beyond the data's rank have zero variance and are still orthonormal.
    """
    points = as_table(vectors)
    k, seed = whole_number(k, "k", 1), whole_number(seed, "seed", 0)
    return finish(principal_components(Covariance(Centered(points)), k, seed)).labelled_by(vectors)


def principal_components(covariance: Covariance, k: int, seed: int = 0) -> Work[PCA]:
    """The k directions of greatest variance, and the points' shadows on them."""
    found, iterations = Components(covariance, k), 0
    # One round will do, unless huge components hide faint ones in their rounding.
    for left, wanted in found.rounds():
        yield from left.preparing()
        steps = orthogonal_iteration(left.times, left.size, wanted, spare=SPARE, seed=seed)
        step, taken = yield from settled(steps, left, wanted)
        found.add(step)
        iterations += taken
    components, shadows = found.widest_first()
    variances = squared_lengths(shadows) / covariance.divisor
    cloud = covariance.cloud
    return PCA(
        components=components,
        explained_variance=cloud.in_data_units(variances),
        explained_variance_ratio=_shares(variances, covariance.trace),
        coordinates=np.multiply(shadows.T, cloud.unit, order="C"),
        mean=cloud.mean,
        iterations=iterations,
    )


def spectrum(vectors: ArrayLike) -> Spectrum:
    """Every component of `vectors` (n, d), without the coordinates."""
    cloud = Centered(as_table(vectors))
    covariance = Covariance(cloud)
    variances, eigenvectors = eigenpairs(finish(covariance.forming()))
    variances, components = _above_rounding(variances, cloud), covariance.axes(eigenvectors)
    components = perpendicular(components) if covariance.is_twin else components
    return Spectrum(
        components=components * signs(components),
        explained_variance=cloud.in_data_units(variances),
        explained_variance_ratio=_shares(variances),
        mean=cloud.mean,
    )


def variance_shares(covariance: Covariance) -> Work[Floats]:
    """The spectrum's shares alone, which take a third of the time."""
    matrix = yield from covariance.forming()
    return _shares(_above_rounding(np.linalg.eigvalsh(matrix)[::-1], covariance.cloud))


def pca_steps(vectors: ArrayLike, k: int = 3, *, spare: int = 0, seed: int = 0) -> Iterator[Step]:
    """Endless steps of plain orthogonal iteration on the covariance of `vectors` (n, d)."""
    cloud = Centered(as_table(vectors), precise=True)
    k, spare = whole_number(k, "k", 1), whole_number(spare, "spare", 0)
    steps = orthogonal_iteration(
        Covariance(cloud, allow_twin=False).times,
        cloud.dimensions,
        k,
        spare=spare,
        seed=whole_number(seed, "seed", 0),
    )

    def wanted(step: Step) -> Step:
        facing = signs(step.directions[:k])
        variances, stretched = map(cloud.in_data_units, (step.variances[:k], step.stretched[:k]))
        return Step(step.directions[:k] * facing, variances, stretched * facing)

    return map(wanted, steps)


def _above_rounding(variances: Floats, cloud: Centered) -> Floats:
    """Zero for what is only rounding, as all must be past the n - 1 that n points can fill."""
    is_real = variances >= 8 * np.finfo(cloud.dtype).eps * abs(variances[0])
    return np.where(is_real & (np.arange(len(variances)) < cloud.count - 1), variances, 0)


def _shares(variances: Floats, total: float = 0) -> Floats:
    return variances / (max(total, float(variances.sum())) or 1)
