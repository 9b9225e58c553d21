"""The numbers and the words in the lesson on meaning."""

from typing import Any

import numpy as np

from highdims.base.work import finish
from highdims.figures.kit.numbers import percent, signed
from highdims.figures.meaning import (
    analogies,
    analogy,
    arrows,
    axis,
    bias,
    cone,
    context,
    negation,
    rankings,
)
from highdims.figures.meaning.prepared import prepared, same_encoder
from highdims.figures.meaning.sums import analogies as listed_analogies
from highdims.figures.meaning.words import directions, has
from highdims.maths.distance_tables import pairs
from highdims.maths.meaning import cosines
from highdims.numerics.checks import sample_of
from highdims.numerics.directions import at_length_one
from highdims.readers.words import Vocabulary
from highdims.registry import view_of

_CLEAR_CONE = 0.1
_CROWD = 50  # A few words have a long mean by chance alone.
_FEWEST_ANALOGIES = 20
_NEIGHBORS, _QUERIES = 10, 200


def facts(vocabulary: Vocabulary) -> dict[str, Any]:
    return {
        "arrows": arrows,
        "query": rankings.QUERY,
        "tints": rankings.WORD_COLORS,
        "cone": _cone(vocabulary),
        "analogy": _analogy(vocabulary),
        "quiz": _quiz(vocabulary),
        "axis": _axis(vocabulary),
        "bias": _bias(vocabulary),
        "context": _context(),
        "negation": _negation(),
        "can_type": bool(same_encoder(vocabulary)),
    }


def _cone(vocabulary: Vocabulary) -> dict[str, Any]:
    dimensions, length = max(vocabulary.notes), cone.cone_of(vocabulary).mean_height
    words = directions(vocabulary, dimensions)
    sentences = negation.examples()[1]["sentence"]
    return {
        "colors": (cone.WORD, cone.MEAN),
        "dimensions": dimensions,
        "count": len(words),
        "length": signed(length),
        "square": signed(length**2),
        "is_clear": length**2 > _CLEAR_CONE and len(words) >= _CROWD,
        "summary": vocabulary.usual_dimensions if len(vocabulary.notes) > 1 else None,
        "sentences": signed(pairs(sentences @ sentences.T).mean()),
        "neighbors": min(_NEIGHBORS, len(words) // 2),
        "kept": _kept_by_centering(words),
    }


def _kept_by_centering(words: np.ndarray) -> float:
    """The share of some words' nearest that are still their nearest afterwards."""
    rows, k = sample_of(np.arange(len(words)), _QUERIES, 0), min(_NEIGHBORS, len(words) // 2)
    lists = []
    for each in (words, at_length_one(words - words.mean(axis=0))):
        scores = cosines(each[rows], each)
        scores[np.arange(len(rows)), rows] = -np.inf
        lists.append(np.argpartition(-scores, k, axis=1)[:, :k])
    return float((lists[0][:, :, None] == lists[1][:, None]).any(axis=2).mean())


def _first_column(name: str, vocabulary: Vocabulary, **texts: str) -> list[str]:
    return [str(row[0]) for row in view_of(name, texts, vocabulary=vocabulary).data.rows]


def _analogy(vocabulary: Vocabulary) -> dict[str, Any]:
    examples = analogy.examples(vocabulary)
    asked, wanted = next(iter(examples.items()))
    words = directions(vocabulary, vocabulary.usual_dimensions)
    plus, minus, _ = words[asked.rows(vocabulary)]
    loaded = next((each for each in examples if each.plus == "doctor"), None)
    return {
        "colors": (analogy.INPUT, analogy.STEP, analogy.WANTED),
        "sum": asked,
        "written": str(asked),
        "wanted": wanted,
        "found": _first_column("analogy", vocabulary)[:3],
        "step": signed(float(np.linalg.norm(plus - minus))),
        "loaded": loaded and str(loaded),
    }


def _quiz(vocabulary: Vocabulary) -> dict[str, Any] | None:
    if len(listed_analogies(vocabulary)) < _FEWEST_ANALOGIES:
        return None
    results = finish(analogies.scoring(vocabulary, str(vocabulary.usual_dimensions), True, True))
    kinds = analogies.by_kind(results)
    shares = {k: sum(r.outcome == "right" for r in row) / len(row) for k, row in kinds.items()}
    best, *_, worst = sorted(shares, key=lambda kind: -shares[kind]) * (1 + (len(kinds) == 1))
    miss = max(results, key=lambda result: result.rank)
    return {
        "looks": analogies.LOOKS,
        "count": len(results),
        "best": (best, percent(shares[best], 0)),
        "worst": (worst, percent(shares[worst], 0)),
        "differ": shares[best] > shares[worst] + 0.2,
        "miss": str(miss.analogy.sum) if miss.rank > 1 else None,
    }


def _axis(vocabulary: Vocabulary) -> dict[str, Any]:
    group, ends = next(iter(vocabulary.groups)), axis.opening_ends(vocabulary)
    return {
        "ends": ends,
        "group": group,
        "words": [word for word in _first_column("axis", vocabulary) if word not in ends],
        "usual": percent(axis.USUAL, 0),
        "has_sizes": group == "animals" and has(vocabulary, ["small", "large"]),
        "has_moods": "feelings" in vocabulary.groups and has(vocabulary, ["sad", "happy"]),
    }


def _bias(vocabulary: Vocabulary) -> dict[str, Any] | None:
    if not bias.can_draw(vocabulary):
        return None

    def outside(words: str) -> list[str]:
        names = _first_column("bias", vocabulary, words=words)
        means = bias.leanings(vocabulary, str(vocabulary.usual_dimensions), names).mean(axis=1)
        return [name for name, mean in zip(names, means, strict=True) if abs(mean) > bias.BAND]

    return {
        "count": len(_first_column("bias", vocabulary)),
        "band": bias.BAND,
        "pairs": [(bias.NAMES[male], *look) for male, look in bias.LOOKS.items()],
        "jobs": outside("jobs"),
        "things": outside("things"),
    }


def _context() -> dict[str, Any]:
    entry = prepared("contexts")[0][context.WORDS[0]]
    return {
        "words": context.WORDS,
        "senses": list(zip(entry["ends"], context.SENSES, strict=True)),
        "examples": len(next(iter(entry["ends"].values()))),
    }


def _negation() -> dict[str, Any]:
    scores = negation.all_scores()
    return {
        "count": negation.EXAMPLES,
        "colors": {kind: color for kind, (_, color) in negation.KINDS.items()},
        "texts": {kind: text.rstrip(".") for kind, text in negation.examples()[0][0].items()},
        "first": {kind: signed(each[0]) for kind, each in scores.items()},
        "mean": {kind: signed(each.mean()) for kind, each in scores.items()},
    }
