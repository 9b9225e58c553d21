"""The numbers in the lesson on distance."""

from typing import Any

from highdims.base.work import finish
from highdims.figures.distance import distances, square, structure
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.settings import opening
from highdims.maths.scatter import CLUSTERS
from highdims.readers.words import Vocabulary

_GREAT_LEAD = 0.12  # Of the mean distance.


def facts(vocabulary: Vocabulary) -> dict[str, Any]:
    start = opening(structure.Settings, vocabulary)
    found = finish(structure.comparing(start))
    return {
        "points": distances.POINTS,
        "pairs": square.PAIRS,
        "clusters": CLUSTERS,
        "colors": KIND_COLORS,
        "words": {
            "count": found["real"].distances.count,
            "all": len(vocabulary.labels),
            "dimensions": int(start.dimensions),
            "look_alike": found["random"].nearest.mean() - found["real"].nearest.mean()
            < _GREAT_LEAD,
            **found,
        },
    }
