"""Search without measuring everything: a walk along the links between neighbors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers

Links = Sequence[Sequence[int]]


class Step(NamedTuple):
    point: int  # where the walk stands
    measured: list[int]  # the points that it measures from there, none for the second time


def links(table: Integers) -> list[list[int]]:
    """Each point leads to its neighbors (n, k) and to all who list it as theirs."""
    leads: list[list[int]] = table.tolist()
    for point, neighbors in enumerate(table.tolist()):
        for neighbor in neighbors:
            if point not in leads[neighbor]:
                leads[neighbor].append(point)
    return leads


def walk(
    links: Links, distance: Callable[[int], float], start: int, without: Sequence[int] = ()
) -> Iterator[Step]:
    """Always go on from the point nearest to the query, of those measured and not yet visited."""
    seen, waiting = {start, *without}, [(distance(start), start)]
    while waiting:
        _, point = heappop(waiting)
        fresh = [other for other in links[point] if other not in seen]
        seen.update(fresh)
        for other in fresh:
            heappush(waiting, (distance(other), other))
        yield Step(point, fresh)


def measured(steps: Iterable[Step]) -> Iterator[int]:
    """Every point whose distance the walk needs, in turn."""
    for number, step in enumerate(steps):
        yield from step.measured if number else [step.point, *step.measured]


def costs(steps: Iterable[Step], targets: Sequence[int], budget: int) -> Floats:
    """How many measurements it takes to meet 1, 2, … of `targets`; infinite if over `budget`."""
    wanted = set(targets)
    met = (cost for cost, point in enumerate(islice(measured(steps), budget), 1) if point in wanted)
    return np.fromiter(chain(met, repeat(np.inf)), float, len(wanted))
