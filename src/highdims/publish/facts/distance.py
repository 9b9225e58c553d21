"""The numbers in the lesson on distance."""

from typing import Any

from highdims.base.work import finish
from highdims.figures.distance import cosines, distances, square, standouts, structure
from highdims.figures.distance.word_samples import as_made
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.settings import opening
from highdims.maths.scatter import CLUSTERS
from highdims.publish.figure_block import checked_view
from highdims.readers.words import Vocabulary

_CLEAR_LEAD = 0.03  # Of the mean distance. A smaller lead could be the luck of the sample.
_GREAT_LEAD = 0.12


def facts(vocabulary: Vocabulary) -> dict[str, Any]:
    start = opening(structure.Settings, vocabulary)
    found = finish(structure.comparing(start))
    whole = opening(standouts.Settings, vocabulary)
    crowds = finish(standouts.gathering(vocabulary, whole.dimensions, whole.words))
    nearest = checked_view("standouts", {}, vocabulary).data.rows
    return {
        "points": distances.POINTS,
        "pairs": square.PAIRS,
        "clusters": CLUSTERS,
        "colors": KIND_COLORS,
        "seems_related": cosines.SEEMS_RELATED,
        "words": {
            "count": found["real"].distances.count,
            "all": whole.words,
            "dimensions": int(start.dimensions),
            "as_made": as_made(vocabulary),
            "query": whole.word,
            "nearest": [f"“{word}”" for word, _ in nearest[:3]],
            "look_alike": found["random"].nearest.mean() - found["real"].nearest.mean()
            < _GREAT_LEAD,
            "stand_out": {
                kind: crowds["real"].typical + _CLEAR_LEAD < crowds[kind].typical
                for kind in ("shuffled", "random")
            },
            **found,
        },
    }
