"""How small some embeddings can go: the ways of storing them that are in real use, tried."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.result import Labelled
from highdims.base.space import Integers
from highdims.base.work import Work, finish
from highdims.maths.compression import METHODS, QUERIES, Compression, Trial, compressing
from highdims.maths.neighbors import Index

TRIED = ("pca", "cut", "byte", "bit")
ENOUGH = 0.9


@dataclass(frozen=True, eq=False, repr=False)
class Sizes(Compression, Labelled):
    def losing(self, trial: Trial) -> Integers:
        """The queries that lose a true neighbor in `trial`, those that lose most first."""
        found = trial.are_true.mean(axis=1)
        return self.queries[np.argsort(found, kind="stable")[: np.count_nonzero(found < 1)]]

    def __repr__(self) -> str:
        best = self.smallest(ENOUGH)
        found = (
            f"{METHODS[best.method]} keeps {best.recall:.0%} of {self.k} neighbors in "
            f"{best.bytes:,} of {self.full_bytes:,} bytes"
            if best
            else f"no trial keeps {ENOUGH:.0%} of {self.k} neighbors"
        )
        sample = f"a sample of {len(self.queries):,} of " * self.sampled
        return f"Sizes({found}; {sample}{self.count:,} rows)"


def compress(
    vectors: ArrayLike, k: int = 10, *, metric: str = "euclidean", sample: int = QUERIES
) -> Sizes:
    """Recall at `k` against bytes a vector, for PCA, cutting off, 8 bits and 1 bit.

    A `sample` of the rows are the queries, and each is searched for among all rows.
    """
    return finish(shrinking(Index(vectors, metric), k, sample)).labelled_by(vectors)


def shrinking(index: Index, k: int = 10, sample: int = QUERIES) -> Work[Sizes]:
    return Sizes(**vars((yield from compressing(index, TRIED, k=k, sample=sample))))
