"""Walks on the neighbor graph of the words."""

from collections.abc import Iterator

import numpy as np

from highdims.base.space import Floats
from highdims.base.work import Work, remembered
from highdims.figures.search.collection import Collection, graph
from highdims.maths.walk import Links, Step, links, walk

KINDS = {"real": "Real words", "shuffled": "Shuffled"}


@remembered(2)
def linking(words: Collection) -> Work[Links]:
    return links((yield from graph(words)).indices)


def walk_to(leads: Links, distances: Floats, own: list[int], seed: int) -> Iterator[Step]:
    """From a random start. A query that is in the graph is taken out of it."""
    others = np.delete(np.arange(len(leads)), own)
    start = int(np.random.default_rng(seed).choice(others))
    return walk(leads, distances.tolist().__getitem__, start, own)
