"""The numbers in the lesson on search."""

from itertools import pairwise
from typing import Any

from highdims.base.work import finish
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.numbers import percent
from highdims.figures.kit.settings import opening
from highdims.figures.search import hub_arrows, random_shadows, shrink, trials, walk_plane
from highdims.figures.search.asking import prepared
from highdims.figures.search.collection import Collection, collection, graph
from highdims.figures.search.keywords import WAYS, rankings
from highdims.figures.search.walk_recall import percents_needed
from highdims.figures.search.walk_words import STEPS
from highdims.maths.graph import neighbor_graph
from highdims.maths.hubs import HUB, hubs
from highdims.maths.statistics import median
from highdims.publish.figure_block import checked_view
from highdims.readers.passages import passages, queries
from highdims.readers.words import Vocabulary

_KINDS = {
    "other words": "Other words",
    "same words": "Same words",
    "name or number": "Names, numbers",
}
_CLEAR_LEAD = 0.1  # In recall. A smaller one could be the luck of the sample.


def facts(vocabulary: Vocabulary) -> dict[str, Any]:
    words = collection(vocabulary, "real")
    return {
        "colors": KIND_COLORS,
        "methods": trials.METHOD_COLORS,
        "has_model": vocabulary.encoder is not None,
        "passages": {
            "count": len(passages()),
            "topics": len(set(passages().metadata["topic"])),
            "dimensions": passages().vectors.shape[1],
            "crowding": _crowding(),
        },
        "tally": [_tally(kind) for kind in _KINDS],
        "arrows": hub_arrows.POINTS,
        "wide": random_shadows.WIDE,
        "words": {
            "count": len(words.labels),
            "dimensions": words.dimensions,
            "bytes": 4 * words.dimensions,
            "k": words.k,
            "first": vocabulary.opening_word,
        },
        "hubs": _hubs(words),
        "shrink": _shrink(words),
        "plane": _plane(),
        "walk": _walk(words),
    }


def _crowding() -> str:
    """How much farther a passage's fiftieth nearest is than its tenth."""
    distances = finish(neighbor_graph(passages().vectors, 50)).distances
    return percent(median(distances[:, 49] / distances[:, 9]) - 1, 0)


def _tally(kind: str) -> dict[str, Any]:
    """How many queries of this kind each way of searching gets right at once."""
    kinds = zip(queries().labels, queries().metadata["kind"], strict=True)
    asked = [query for text, its in kinds if its == kind and (query := prepared(text))]
    found = [(rankings(query), query.answer) for query in asked]
    right = {way: sum(lists[way][:1] == [answer] for lists, answer in found) for way in WAYS}
    return {"name": _KINDS[kind], "count": len(asked), **right}


def _hubs(words: Collection) -> dict[str, Any]:
    found, centered = (
        hubs(finish(graph(each)).indices)
        for each in (words, collection(words.vocabulary, "centered"))
    )
    top, *others = (words.labels[row] for row in found.ranked[:4])
    return {
        "top": top,
        "next": [f"“{word}”" for word in others],
        "one_way": found.counts.max() > words.k,
        "lonely": next((words.labels[row] for row in found.unlisted), ""),
        "count": len(found.rows),
        "centered": len(centered.rows),
        "times": HUB,
    }


def _shrink(words: Collection) -> dict[str, Any]:
    bit = finish(trials.trial(words, "bit", words.dimensions))
    sizes = trials.stops("pca", words.dimensions)
    as_large = next((size for size in sizes if 4 * size >= bit.bytes), sizes[-1])
    rival = finish(trials.trial(words, "pca", as_large))
    return {
        "numbers": opening(shrink.Settings, words.vocabulary).numbers,
        "queries": len(bit.found),
        "shortlist": trials.SHORTLIST,
        "rescored": trials.share(bit.rescored),
        "rival": {"bytes": rival.bytes, "recall": trials.share(rival.recall)},
        "coarse_wins": bit.recall > rival.recall + _CLEAR_LEAD and rival.bytes >= bit.bytes,
    }


def _plane() -> dict[str, int]:
    steps, ranks = walk_plane.walked(walk_plane.Settings(steps=walk_plane.STEPS))
    stood = [ranks[step.point] for step in steps]
    stuck = next(step for step, (now, then) in enumerate(pairwise(stood)) if then > now)
    return {"links": walk_plane.LINKS, "stuck": stuck, "arrived": stood.index(1)}


def _walk(words: Collection) -> dict[str, Any]:
    real, shuffled = (
        finish(percents_needed(each)) for each in (words, collection(words.vocabulary, "shuffled"))
    )
    return {
        "start": checked_view("walk-words", {}, words.vocabulary).data.rows[0][1],
        "steps": STEPS,
        "count": len(real),
        "pays": (real <= 5).mean() > (shuffled <= 5).mean() + 2 * _CLEAR_LEAD,
    }
