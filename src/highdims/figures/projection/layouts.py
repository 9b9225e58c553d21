"""The same words laid out in three ways, each scored against the full space."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Work, remembered
from highdims.figures.kit import word_controls
from highdims.figures.kit.controls import Choice, setting, word_setting
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.numbers import listed, percent
from highdims.figures.kit.palette import ACCENT, NEUTRAL
from highdims.figures.kit.seeds import SEED, next_seed
from highdims.figures.kit.sketch import MUTED, Sketch
from highdims.figures.kit.view import Button, Drawing, Grid, Readout, View
from highdims.figures.kit.word_map import NEIGHBORS, shown_word, too_few, word_map
from highdims.maths.distance_tables import euclidean_table, pairs
from highdims.maths.faithfulness import Faithfulness, scoring
from highdims.maths.maps import mapping, usual_tsne
from highdims.maths.neighbors import Index
from highdims.maths.pca import pca, pca_steps
from highdims.numerics.checks import sample_of
from highdims.numerics.comparison import Comparison
from highdims.numerics.products import dots
from highdims.readers.words import Vocabulary

NAMES = {"pca": "PCA", "random": "Random", "tsne": "t-SNE"}
_SIZE = (180, 132)
_MOST_PAIRS = 300  # More dots would add little but time.


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    word: str = word_setting(word_controls.word)
    distances: str = setting(Choice("Distances in", "pca", NAMES, changes=("pairs",)))
    groups: tuple[str, ...] = word_setting(word_controls.groups, folded=True)
    seed: int = setting(SEED)


class Layout(NamedTuple):
    places: Floats
    score: Faithfulness


def draw(settings: Settings) -> Drawing:
    vocabulary = settings.vocabulary
    words = vocabulary.shown(settings.groups)
    if refusal := too_few(vocabulary, words):
        return refusal
    found = yield from layouts(vocabulary, settings.groups, settings.seed)
    notes: list[str] = []
    word = shown_word(vocabulary, settings.word, words, notes)
    settings = replace(settings, word=word)
    row = words.labels.index(settings.word)
    true, neighbors = _truth(vocabulary, settings.groups)
    followed = [row, *neighbors[row, : found["pca"].score.k].tolist()]
    maps = [
        word_map(vocabulary, words, places, _SIZE, followed, follow=True).panel(
            f"{NAMES[key]} keeps {percent(score.kept.mean(), 0)}", key
        )
        for key, (places, score) in found.items()
    ]
    kept = [f"{NAMES[key]} {round(score.kept[row] * score.k)}" for key, (_, score) in found.items()]
    sentence = (
        f"The true neighbors of {settings.word} are "
        f"{listed([words.labels[each] for each in followed[1:]])}. "
        f"How many of them each layout draws nearest: {', '.join(kept)}."
    )
    title = f"Distances in {NAMES[settings.distances]}"
    return View(
        description=f"{len(words)} words laid out by {len(found)} methods. {sentence}",
        data=Grid(
            "True neighbors kept, for each word",
            ["Word", *(NAMES[key] for key in found)],
            [
                [word, *(percent(score.kept[each], 0) for _, score in found.values())]
                for each, word in enumerate(words.labels)
            ],
        ),
        charts=[*maps, _distance_chart(settings, true, found, row).panel(title, "pairs")],
        readouts=[
            Readout(f"{key}-kept", f"{NAMES[key]}: neighbors kept", percent(score.kept.mean(), 0))
            for key, (_, score) in found.items()
        ],
        grids=[_scores(found)],
        sentences=[sentence],
        buttons=[Button("New random projection", {"seed": next_seed(settings.seed)}, folded=True)],
        notes=notes,
        colored_by="groups",
        options={"word": {word: word for word in sorted(words.labels)}},
        settings=settings,
    )


def layouts(vocabulary: Vocabulary, groups: tuple[str, ...], seed: int) -> Work[dict[str, Layout]]:
    """By the keys of `NAMES`. Only the random projection follows the seed."""
    found = {}
    for key in NAMES:
        found[key] = yield from _layout(vocabulary, groups, key, seed * (key == "random"))
    return found


@remembered(24)
def _layout(vocabulary: Vocabulary, groups: tuple[str, ...], key: str, seed: int) -> Work[Layout]:
    vectors = vocabulary.shown(groups).vectors.astype(np.float64)
    if key == "pca":
        places = pca(vectors, 2).coordinates
    elif key == "random":
        places = dots(vectors, next(pca_steps(vectors, 2, seed=seed)).directions)
    else:
        places = (yield from mapping(vectors, usual_tsne(len(vectors)))).coordinates
    score = yield from scoring(Comparison(Index(vectors, "euclidean").metric, NEIGHBORS), places)
    return Layout(places, score)


@lru_cache(maxsize=8)
def _truth(vocabulary: Vocabulary, groups: tuple[str, ...]) -> tuple[Floats, Integers]:
    """The table of straight-line distances in the full space, and each word's true neighbors."""
    vectors = vocabulary.shown(groups).vectors.astype(np.float64)
    return _straight_lines(vectors), Index(vectors, "euclidean").table(NEIGHBORS)


def _straight_lines(points: Floats) -> Floats:
    centered = points - points.mean(axis=0)
    return euclidean_table(dots(centered, centered))


def _scores(found: dict[str, Layout]) -> Grid:
    rows = [
        [name.replace("_", " ").capitalize()]
        + [f"{getattr(score, name):z.2f}" for _, score in found.values()]
        for name in ("trustworthiness", "continuity", "rank_correlation")
    ]
    return Grid("Scores, of which 1 is perfect", ["", *NAMES.values()], rows, "scores")


def _distance_chart(settings: Settings, true: Floats, found: dict[str, Layout], row: int) -> Sketch:
    drawn = _straight_lines(found[settings.distances].places)
    x, y = pairs(true), pairs(drawn)
    some = sample_of(np.arange(len(x)), _MOST_PAIRS, 0)
    own = np.delete(np.column_stack([true[row], drawn[row]]), row, axis=0)
    is_shadow = settings.distances != "tsne"
    end = 1.05 * float(x.max())
    top = end if is_shadow else 1.05 * float(y.max())
    sketch = Sketch((0, end), (0, top), _SIZE, margin=(4, 4, 15, 4), to_scale=False)
    sketch.lines((0, 0), [(end, 0), (0, top)], 0.7, arrow=True, color=MUTED)
    sketch.texts((end, 0), ["true distance"], "end", (0, 9), 10, color=MUTED)
    sketch.texts((0, top), ["drawn"], "start", (8, 5), 10, color=MUTED)
    sketch.dots(np.column_stack([x[some], y[some]]), 1, color=NEUTRAL, opacity=0.6)
    sketch.dots(own, 1.5, color=ACCENT)
    if is_shadow:
        sketch.lines((0, 0), (end, end), 0.7, dash=True, color=MUTED, name="equal")
        sketch.texts((end / 2, end / 2), ["equal"], "end", (-5, -5), 10, color=MUTED, name="equal")
    return sketch


FIGURE = Figure(
    title="One set of words, several pictures",
    caption=(
        "Tap a word: orange lines lead to its true neighbors, wherever a layout has put them."
    ),
    settings=Settings,
    draw=draw,
    prerendered=[{"distances": key} for key in NAMES],
    needs=[WORDS],
)
