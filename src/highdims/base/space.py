"""Vectors together with what is known about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """`vectors` is (n, d). `labels` and each `metadata` column hold n texts.

    `notes` tell what was assumed or set aside on the way here. `model` names the sentence
    model that is known to have made the vectors, so that a typed text can be set among them.
    """

    vectors: Floats
    labels: Sequence[str]
    metadata: Mapping[str, Sequence[str]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    model: str = ""

    def __len__(self) -> int:
        return len(self.vectors)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Floats:
        return np.array(self.vectors, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        count, dimensions = self.vectors.shape
        columns = f"; metadata: {', '.join(self.metadata)}" if self.metadata else ""
        return f"Space({count:,} vectors of {dimensions:,} dimensions{columns})"
