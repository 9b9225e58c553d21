"""The numbers in the lesson on projection."""

from functools import partial
from typing import Any

import numpy as np

from highdims.base.space import Space
from highdims.base.work import finish
from highdims.figures.distance.word_samples import as_made
from highdims.figures.kit.neighborhood import is_near_miss, true_ranks
from highdims.figures.kit.numbers import ordinal
from highdims.figures.kit.settings import opening
from highdims.figures.kit.shadow import Shadow
from highdims.figures.kit.word_map import NEIGHBORS, looks, too_few
from highdims.figures.projection import (
    best_line,
    cloud,
    iteration,
    layouts,
    overlap,
    spectrum,
    strips,
)
from highdims.figures.projection.surprise import stray
from highdims.maths.neighbors import Index
from highdims.maths.pca import SPARE
from highdims.maths.views import Camera, on_screen
from highdims.readers.words import Vocabulary


def facts(vocabulary: Vocabulary) -> dict[str, Any]:
    start = opening(cloud.Settings, vocabulary)
    words = vocabulary.shown(start.groups)
    picture, _ = cloud.fit(start)
    camera, dimensions = (start.turn, start.tilt), words.vectors.shape[1]
    row, drawn, rank = finish(picture.impostor(camera))
    astray = stray(picture, words, camera)
    extremes = finish(picture.extremes())
    best = finish(picture.kept_from(extremes["best"]))
    seen = partial(_seen, picture, words, camera)
    return {
        "count": len(words),
        "dimensions": dimensions,
        "other_dimensions": as_made(vocabulary),
        "kept": picture.variance,
        "looks": looks(vocabulary),
        "groups": start.groups,
        "opening": seen(words.labels.index(start.word)),
        "surprise": astray and seen(astray.row) | {"among": astray.among},
        "all_groups": ",".join(vocabulary.groups),
        "can_add_words": len(vocabulary.shown(tuple(vocabulary.groups))) > len(words),
        "can_drop_words": 1 < len(vocabulary.shown(start.groups[:1])) < len(words),
        "line": {"points": best_line.POINTS},
        "maps": None if too_few(vocabulary, words) else _maps(vocabulary, start.groups),
        "overlap": _overlap(vocabulary),
        "impostor": {"word": words.labels[row], "drawn": words.labels[drawn], "rank": rank},
        **{name: {"turn": turn, "tilt": tilt} for name, (turn, tilt) in extremes.items()},
        "flat_gain": round((best - picture.kept.mean()) * len(words) * picture.comparison.k),
        "neighbors_in_all": len(words) * picture.comparison.k,
        "vocabulary_size": len(vocabulary.space()),
        "origin": " ".join(words.notes),
    }


def _seen(picture: Shadow, words: Space, camera: Camera, row: int) -> dict[str, Any]:
    """A word's true neighbors, and what the cloud says of its nearest on screen."""
    ranks = true_ranks(picture.index, row, NEIGHBORS)
    screen = Index(on_screen(picture.positions, camera), "euclidean")
    drawn = screen.neighbors(row, NEIGHBORS).indices
    close = [each for each in drawn if is_near_miss(ranks[each], NEIGHBORS, len(words))]
    close.sort(key=ranks.__getitem__)
    return {
        "word": words.labels[row],
        "true": [words.labels[each] for each in picture.index.neighbors(row, NEIGHBORS).indices],
        "drawn": words.labels[drawn[0]],
        "rank": ordinal(ranks[drawn[0]]),
        "near_misses": [words.labels[each] for each in close],
        "near_ranks": [ordinal(ranks[each]) for each in close],
    }


def _overlap(vocabulary: Vocabulary) -> dict[str, Any] | None:
    """The exercise, if it can be solved."""
    start = opening(overlap.Settings, vocabulary)
    groups = (start.first, start.second)
    if too_few(vocabulary, vocabulary.shown(groups)):
        return None
    found = finish(overlap.pair(vocabulary, groups))
    turn, tilt = found.camera
    return {"groups": groups, "view": {"turn": turn, "tilt": tilt}} if found.can_deceive else None


def _maps(vocabulary: Vocabulary, groups: tuple[str, ...]) -> dict[str, Any]:
    """Of the figures that need a few words to draw anything."""
    return {
        "neighbors": NEIGHBORS,
        "strips": _strips(vocabulary, groups),
        "iteration": _iteration(vocabulary, groups),
        "spectrum": _spectrum(vocabulary, groups),
        "layouts": layout_facts(vocabulary, groups),
    }


def _strips(vocabulary: Vocabulary, groups: tuple[str, ...]) -> dict[str, Any]:
    words = vocabulary.shown(groups)
    rows = strips.compared(words, vocabulary.opening_word)
    word, similar, different = words.vectors[rows].astype(np.float64)
    follows = word @ similar > 0.4 * np.linalg.norm(word) * np.linalg.norm(similar)
    return {
        "words": [words.labels[row] for row in rows],
        "colors": [looks(vocabulary)[words.metadata["group"][row]][0] for row in rows],
        "only_similar_follows": follows and abs(word @ different) < (word @ similar) / 2,
    }


def _iteration(vocabulary: Vocabulary, groups: tuple[str, ...]) -> dict[str, Any]:
    plain = iteration.run(vocabulary, groups, 0, 0)
    near_best = np.flatnonzero(plain.kept >= 0.99 * plain.best)
    return {
        "last": iteration.LAST_STEP,
        "settled": int(near_best[0]) if len(near_best) else None,
        "best": plain.best,
        "rate": plain.rate,
        "rate_of_all": iteration.run(vocabulary, tuple(vocabulary.groups), 0, 0).rate,
        "spare": SPARE,
        "rate_with_spare": iteration.run(vocabulary, groups, SPARE, 0).rate,
    }


def _spectrum(vocabulary: Vocabulary, groups: tuple[str, ...]) -> dict[str, Any]:
    found = finish(spectrum.kept(vocabulary, groups))
    return {
        "rank": found.rank,
        "all_shown": found.rank == len(found.shares),
        "colors": (spectrum.VARIANCE, spectrum.AMONG_SHOWN, spectrum.AMONG_ALL),
        "alike": np.abs(found.shares.cumsum() - found.neighbors).mean() < 0.1,
        "parts": found.shares.sum() - found.of_all[-1] > 0.15,
        "last": len(found.shares),
    }


def layout_facts(vocabulary: Vocabulary, groups: tuple[str, ...]) -> dict[str, Any]:
    found = finish(layouts.layouts(vocabulary, groups, 0))
    kept = {key: layout.score.kept for key, layout in found.items()}
    worst = int(kept["pca"].argmin())
    return {
        "kept": {key: float(shares.mean()) for key, shares in kept.items()},
        "trust": {key: layout.score.trustworthiness for key, layout in found.items()},
        "order": {key: layout.score.rank_correlation for key, layout in found.items()},
        "worst_word": vocabulary.shown(groups).labels[worst],
        "worst_kept": round(kept["pca"][worst] * NEIGHBORS),
    }
