"""Whether a picture's clusters hold together in the full space, or are its invention.

A map makes its clusters from the neighbor graph, so keeping its neighbors proves little: in a flat
cloud of noise, any patch has nine tenths of them within it. A cluster must also do something that
noise cannot: lie behind a gap, be closed, or leak far less than any part of a Gaussian cloud.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from highdims.base.space import Integers
from highdims.base.work import Progress, Work
from highdims.maths.clusters import Cluster
from highdims.maths.distinct import Among, marked
from highdims.maths.gaps import Centers
from highdims.maths.oddities import dimension_of

Verdict = Literal["holds", "blends", "scatters"]

NEIGHBORS = 10
TOGETHER = 0.5
_CLOSED_LINKS, _FEWEST_CLOSED = 15, 30
# Where a cloud is flatter or longer than this, the map finds patches of noise that leak as little.
_FEWEST_DIMENSIONS, _MOST_LIKENESS = 10, 0.95
_TIGHT, _FEWEST_LEAKS = 0.6, 150


class Judged(NamedTuple):
    places: Integers
    verdict: Verdict
    cohesion: float


def judged(among: Among, trees: list[Cluster]) -> Work[list[Judged]]:
    """Their smallest parts, but for a real cluster that the picture has cut up, which is whole."""
    if not trees:
        return []
    every = [cluster for tree in trees for cluster in _within(tree)]
    links, numbers = among.graph.indices, {id(cluster): n for n, cluster in enumerate(every)}
    centers = Centers(among, [cluster.places for cluster in every])
    yield from centers.measuring()
    likeness = centers.likeness()
    is_roomy = likeness <= _MOST_LIKENESS and dimension_of(among) >= _FEWEST_DIMENSIONS

    def judging(cluster: Cluster, is_inside: np.ndarray) -> Work[list[Judged]]:
        """`is_inside` marks the smallest real cluster around it."""
        size, number = len(cluster.places), numbers[id(cluster)]
        is_own = marked(cluster.places, len(links))
        cohesion = float(is_own[links[is_own, : min(NEIGHBORS, size - 1)]].mean())
        holds = cohesion >= TOGETHER and (
            (is_roomy and _is_tight(cohesion, size, len(links), likeness))
            or (cohesion == 1 and _is_closed(is_own, links))
            or centers.stands_apart(number, is_inside)
        )
        yield Progress("Judging regions", number / len(every))
        parts = []
        for part in cluster.parts:
            parts += yield from judging(part, is_own if holds else is_inside)
        real = [part for part in parts if part.verdict == "holds"]
        # A lone real part that is most of it, and leaks into the rest, has only lost a piece.
        is_cut = len(real) == 1 and len(real[0].places) > 0.6 * size
        if holds and (not real or (is_cut and 1 - real[0].cohesion > 2 * (1 - cohesion))):
            return [Judged(cluster.places, "holds", cohesion)]
        verdict: Verdict = "blends" if cohesion >= TOGETHER else "scatters"
        return parts or [Judged(cluster.places, verdict, cohesion)]

    found = []
    for tree in trees:
        found += yield from judging(tree, np.ones(len(links), bool))
    return found


def _within(cluster: Cluster) -> Iterator[Cluster]:
    yield cluster
    for part in cluster.parts:
        yield from _within(part)


def _is_closed(is_own: np.ndarray, links: Integers) -> bool:
    """No link crosses its border. A curved cluster shows no gap from its center."""
    crosses = is_own[links[:, :_CLOSED_LINKS]] != is_own[:, None]
    return bool(_FEWEST_CLOSED <= is_own.sum() < len(links) and not crosses.any())


def _is_tight(cohesion: float, size: int, count: int, likeness: float) -> bool:
    """In a Gaussian cloud, no set leaks less than one behind a straight cut (Borell, 1985).

    Half of the cloud loses arccos(`likeness`) / π of its links. For a cut that leaves a share p,
    the bell is lower by about (4p(1 - p)) to the power 0.85.
    """
    share = size / count
    least = np.arccos(likeness) / np.pi / 2 * (4 * share * (1 - share)) ** 0.85 / share
    return bool(1 - cohesion <= _TIGHT * least and least * size * NEIGHBORS >= _FEWEST_LEAKS)
