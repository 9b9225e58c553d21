"""The share of true neighbors that single points keep: exact, and only for those asked about."""

from typing import Any

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work, slices
from highdims.explorer.work import Recent, Task
from highdims.numerics.comparison import Comparison

_MOST_PRODUCTS = 200_000_000_000  # Some twenty seconds in a browser.
_AT_ONCE = 128


class Kept:
    """`known` has a share for each place, or NaN. `most` points can be scored in fair time."""

    def __init__(
        self, comparison: Comparison | None, usable: np.ndarray, layout: Floats, width: int
    ) -> None:
        self._comparison, self._usable, self._layout = comparison, usable, layout
        self.known = np.full(len(usable), np.nan)
        self.most = max(_AT_ONCE, _MOST_PRODUCTS // (len(usable) * (width + 200)))
        self._tasks: Recent[Task[None]] = Recent(1)

    def tasks(self, places: Integers) -> list[Task[Any]]:
        """None, if those are known already."""
        places = places[self._usable[places]]
        if not self._comparison or not np.isnan(self.known[places]).any():
            return []
        work = _scoring(self._comparison, self._layout, places, self.known)
        return [self._tasks.get(places.tobytes(), lambda: Task(work))]


def _scoring(comparison: Comparison, layout: Floats, places: Integers, known: Floats) -> Work[None]:
    places = places[np.isnan(known[places])]
    for part in slices(len(places), _AT_ONCE):
        work = Task(comparison.about(places[part]).kept(layout))
        for _ in work.completing():
            yield Progress("Scoring the selection", part.start / len(places))
        known[places[part]] = work.result
