"""Search without measuring everything: a walk along the links between neighbors."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers

Links = Sequence[Sequence[int]]


class Step(NamedTuple):
    point: int  # where the walk stands
    measured: list[int]  # the points that it measures from there, none for the second time


def links(table: Integers, both_ways: bool = True) -> list[list[int]]:
    """Each point leads to its neighbors (n, k) and, `both_ways`, to all who list it as theirs."""
    leads: list[list[int]] = table.tolist()
    for point, neighbors in enumerate(table.tolist() if both_ways else []):
        for neighbor in neighbors:
            if point not in leads[neighbor]:
                leads[neighbor].append(point)
    return leads


def walk(links: Links, distance: Callable[[int], float], start: int) -> Iterator[Step]:
    """Always go on from the point nearest to the query, of those measured and not yet visited."""
    seen, waiting = {start}, [(distance(start), start)]
    while waiting:
        _, point = heappop(waiting)
        fresh = [other for other in links[point] if other not in seen]
        seen.update(fresh)
        for other in fresh:
            heappush(waiting, (distance(other), other))
        yield Step(point, fresh)


def costs(steps: Iterator[Step], targets: Sequence[int], budget: int) -> Floats:
    """How many measurements it takes to meet each of `targets`; infinite if over `budget`."""
    order: list[int] = []
    missing = set(targets)
    for step in steps:
        met = step.measured if order else [step.point, *step.measured]
        order += met
        missing.difference_update(met)
        if not missing or len(order) >= budget:
            break
    places = {point: cost for cost, point in enumerate(order[:budget], 1)}
    return np.array([places.get(target, np.inf) for target in targets])
