"""Texts with their vectors, and what must be said of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from highdims.base.space import Floats
from highdims.text.model import Model

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Embedded:
    """Each array has a row for each text."""

    model: Model
    texts: tuple[str, ...]
    vectors: Floats  # float32, of length 1; all zero where `unreadable`
    cut: Flags  # only its start was read
    unreadable: Flags  # it has no vector, and must not be drawn
    partly: Flags  # it has a vector, but some of its characters mean nothing to the model

    @property
    def refusal(self) -> str:
        """Which texts have no vector, and why; "" if all have one."""
        if not self.unreadable.any():
            return ""
        return self.model.cannot_read(self._named(self.unreadable))

    @property
    def warnings(self) -> list[str]:
        """What the vectors leave out of their texts."""
        tokens = self.model.limit - sum(self.model.marks)
        said = [
            (self.cut, f"Cut after {tokens:,} tokens (words or parts of words), the model’s limit"),
            (self.partly, "Read only in part, for the model does not know some characters"),
        ]
        return [f"{what}: {self._named(flags)}." for flags, what in said if flags.any()]

    @property
    def notes(self) -> list[str]:
        return [*filter(None, [self.refusal]), *self.warnings]

    def _named(self, flags: Flags) -> str:
        return named([self.texts[row] for row in np.flatnonzero(flags)])


def named(texts: Sequence[str]) -> str:
    """The first few, short and in quotes."""
    shown = [" ".join(text[:200].split()) for text in texts[:3]]
    items = [f"“{text[:40]}{'…' * (len(text) > 40)}”" for text in shown]
    items += [f"{len(texts) - 3:,} more"] * (len(texts) > 3)
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
