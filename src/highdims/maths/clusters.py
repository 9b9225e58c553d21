"""The clusters that the eye sees in a picture, and the larger ones that these make up."""

import heapq
import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Progress, Work
from highdims.maths.distinct import grouped
from highdims.maths.graph import drawn_neighbors
from highdims.maths.oddities import joined

FEWEST = 10  # Points in a cluster.
_LINKS = 15
_RESOLUTION = 3  # Two patches are one cluster if they have so many times the links of chance.
_SMALLEST_SHARE = 1 / 500


class Cluster(NamedTuple):
    """Its `places` are those of its `parts`, if it has any, and of specks between them."""

    places: Integers
    parts: tuple["Cluster", ...] = ()


def clusters(layout: Floats) -> Work[list[Cluster]]:
    """A tree for each island. Points in specks that are too small belong to none."""
    count = len(layout)
    if count < 2 * FEWEST:
        return []
    links = yield from drawn_neighbors(layout, min(_LINKS, max(6, count // 10)))
    # Each point joins its nearest, which makes patches of a few points. Then these are merged.
    patches = joined(count, np.arange(count), links[:, 0])
    for _ in range(int(math.log(max(1, count / 2000), 4))):
        patches = _coarser(patches, links)
        yield Progress("Finding clusters", 0)
    return (yield from _merged(patches, links))


def _links_between(patches: Integers, links: Integers) -> tuple[Integers, Integers, Integers]:
    a, b = patches.repeat(links.shape[1]), patches[links].ravel()
    a, b = a[a != b].astype(np.int64), b[a != b].astype(np.int64)
    pairs, counts = np.unique(np.concatenate([a << 32 | b, b << 32 | a]), return_counts=True)
    return (pairs >> 32).astype(np.intp), (pairs & 0xFFFFFFFF).astype(np.intp), counts


def _coarser(patches: Integers, links: Integers) -> Integers:
    """Each patch joined to the one that it is tied to most."""
    a, b, counts = _links_between(patches, links)
    order = np.argsort(counts / np.bincount(patches)[b], kind="stable")
    partners = np.arange(len(patches))
    partners[a[order]] = b[order]
    return joined(len(patches), patches, partners[patches])[patches]


def _merged(patches: Integers, links: Integers) -> Work[list[Cluster]]:
    """Again and again, join the two with the most links for their sizes (Bonald et al., 2018)."""
    count = len(patches)
    fewest = max(FEWEST, _SMALLEST_SHARE * count)
    found = {int(patches[places[0]]): Cluster(places) for places in grouped(patches)}
    ties: dict[int, Counter[int]] = {name: Counter() for name in found}
    for a, b, number in zip(
        *(each.tolist() for each in _links_between(patches, links)), strict=True
    ):
        ties[a][b] = number

    def offer(a: int, b: int) -> tuple[float, int, int]:
        by_chance = 2 * links.shape[1] * len(found[a].places) * len(found[b].places) / count
        return -ties[a][b] / by_chance, a, b

    offers = sorted(offer(a, b) for a in ties for b in ties[a] if a < b)
    name = count
    while offers:
        strength, a, b = heapq.heappop(offers)
        if a not in found or b not in found:
            continue
        name += 1
        small, large = sorted((found.pop(a), found.pop(b)), key=lambda part: len(part.places))
        places = np.concatenate([small.places, large.places])
        if len(small.places) < fewest:
            found[name] = Cluster(places, large.parts)
        else:
            found[name] = Cluster(places, () if -strength > _RESOLUTION else (small, large))
        ties[name] = ties.pop(a) + ties.pop(b)
        del ties[name][a], ties[name][b]
        for other, number in ties[name].items():
            del ties[other][a], ties[other][b]
            ties[other][name] = number
            heapq.heappush(offers, offer(other, name))
        if name % 500 == 0:
            yield Progress("Finding clusters", 0)
    return [cluster for cluster in found.values() if len(cluster.places) >= fewest]
