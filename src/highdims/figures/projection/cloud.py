"""Words on three principal components, with true neighbors set against those on screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from highdims.base.space import Floats, Space
from highdims.base.work import Work
from highdims.figures.kit import palette, shadow, word_controls
from highdims.figures.kit.controls import (
    Action,
    Choice,
    Entry,
    Slider,
    setting,
    word_setting,
)
from highdims.figures.kit.figure import WORDS, Figure
from highdims.figures.kit.neighborhood import neighborhood, true_ranks
from highdims.figures.kit.numbers import counted, listed, percent, shortened
from highdims.figures.kit.search import completions, suggestions
from highdims.figures.kit.shadow import Shadow
from highdims.figures.kit.view import Button, Changes, Dots, Drawing, Grid, Picks, Scene, View
from highdims.figures.projection.added import (
    MOST_ADDED,
    SEPARATOR,
    Added,
    Phrases,
    as_kept,
    settle,
    with_phrases,
)
from highdims.figures.projection.surprise import stray
from highdims.maths.neighbors import Index
from highdims.maths.pca import pca
from highdims.readers.words import Vocabulary

_IN_VOCABULARY = 5
_COLORINGS = {"group": "group", "faithfulness": "faithfulness"}
_ADDED = word_controls.WordList("Added words", (), hidden=True, own="data")


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    groups: tuple[str, ...] = word_setting(word_controls.groups)
    word: str = word_setting(word_controls.word)
    add: str = setting(Entry("Add a word", "Add", typing="typed", separator=SEPARATOR))
    turn: float = setting(shadow.TURN)
    tilt: float = setting(shadow.TILT)
    typed: str = setting(Action("The start of a word to complete"))
    added: tuple[str, ...] = setting(_ADDED)
    awaited: str = setting(Choice("The word to select once the model is there", "", hidden=True))
    dimensions: str = word_setting(word_controls.dimensions, folded=True)
    color: str = setting(Choice("Color by", "group", _COLORINGS, folded=True))
    metric: str = setting(shadow.METRIC)
    neighbors: int = setting(Slider("Neighbors", 3, 1, 10, folded=True))
    across: int = setting(shadow.component_control("Component across", 1))
    up: int = setting(shadow.component_control("Component up", 2))
    deep: int = setting(shadow.component_control("Component in depth", 3))
    go: str = setting(Action("Go to the best view, the worst view or the worst impostor"))

    @property
    def axes(self) -> tuple[int, int, int]:
        return self.across, self.up, self.deep


def draw(settings: Settings) -> Drawing:
    settings, said = yield from _settle_words(settings)
    if len(set(settings.axes)) < 3:
        said.notes.append(shadow.REPEATED_COMPONENT)
    words = with_phrases(
        settings.vocabulary, settings.groups, settings.added, said.phrases, settings.dimensions
    )
    labels = [shortened(label) for label in words.labels]
    if len(words) < 2:
        return _too_few(settings, words, said)

    picture, shares = fit(settings, said.phrases)
    sentences = []
    if settings.go in ("best", "worst"):
        turn, tilt = (yield from picture.extremes())[settings.go]
        settings = replace(settings, turn=turn, tilt=tilt)
    camera = (settings.turn, settings.tilt)
    if settings.go == "impostor":
        row, drawn, rank = yield from picture.impostor(camera)
        settings = replace(settings, word=words.labels[row])
        sentences.append(shadow.impostor_sentence(labels[row], labels[drawn], rank, len(words) - 1))

    selected = words.labels.index(settings.word)
    nearest, _, tied = neighborhood(picture.index, selected, settings.neighbors)
    ranks = true_ranks(picture.index, selected, settings.neighbors)
    names = [words.labels[row] for row in nearest]
    astray = stray(picture, words, (shadow.TURN.default, shadow.TILT.default))
    notable = [astray.row] if astray else []
    dots = _dots(settings, words, picture.positions)
    legend = []
    if settings.color == "faithfulness":
        dots = dots._replace(styles=shadow.kept_styles(picture.kept), palette=palette.FAITHFULNESS)
        legend.append(Picks("legend", "True neighbors kept in 3D", shadow.kept_legend()))
    return View(
        description=(
            f"{counted(len(words), 'word')} of {settings.dimensions} dimensions, drawn in three "
            f"that keep {percent(picture.variance)} of the variance. "
            f"The true neighbors of {labels[selected]}: {listed([*map(shortened, names)])}."
        ),
        data=_table(words, dots, picture.kept),
        scene=Scene(
            dots, "word", selected, nearest, len(nearest), tied=tied, ranks=ranks, notable=notable
        ),
        readouts=[
            shadow.variance_readout(shares, list(dict.fromkeys(settings.axes))),
            *picture.readouts(camera),
        ],
        picks=[
            *_neighbor_lists(settings, names),
            *legend,
            *_suggestions(settings, said),
            *_word_lists(settings, words),
        ],
        sentences=sentences,
        buttons=[Button("Reset view", shadow.OPENING_CAMERA), *shadow.VIEW_BUTTONS],
        notes=said.notes,
        refused={"add": said.refusal} if said.refusal else {},
        wants_model=said.offer,
        colored_by="" if legend else "groups",
        options=_options(settings, words),
        settings=settings,
    )


def fit(settings: Settings, phrases: Phrases = ()) -> tuple[Shadow, Floats]:
    """The picture, and the share of the variance on each of its different axes."""
    words = (settings.vocabulary, settings.groups, settings.added, phrases, settings.dimensions)
    return _fit(*words, settings.axes, settings.metric, settings.neighbors)


@lru_cache(maxsize=8)
def _fit(
    vocabulary: Vocabulary,
    groups: tuple[str, ...],
    added: tuple[str, ...],
    phrases: Phrases,
    dimensions: str,
    axes: tuple[int, int, int],
    metric: str,
    k: int,
) -> tuple[Shadow, Floats]:
    vectors = with_phrases(vocabulary, groups, added, phrases, dimensions).vectors.astype(
        np.float64
    )
    positions, shares = shadow.on_components(pca(vectors, max(axes)), axes)
    return Shadow(Index(vectors, metric), positions, float(shares.sum()), k), shares


def _settle_words(settings: Settings) -> Work[tuple[Settings, Added]]:
    """Settings whose selected word is shown, and what has become of the reader's words."""
    vocabulary = settings.vocabulary
    word = as_kept(settings.word, vocabulary)
    # Naming a word adds it, except that switching a group off must take its words away.
    grouped = any(word in members for members in vocabulary.groups.values())
    linked = [*settings.added, *[word] * bool(word and not grouped)]
    shown = vocabulary.shown(settings.groups).labels
    added = yield from settle(vocabulary, linked, settings.add, shown, settings.dimensions)
    labels = [*shown, *added.drawn]
    wanted = [*added.typed, settings.awaited, word]
    awaited = next((each for each in wanted if each in (*labels, *added.waiting)), "")
    # With nothing shown the selection waits, for its group to come back.
    selected = next(
        (each for each in [*wanted, *labels] if each in labels), vocabulary.opening_word
    )
    awaited = "" if awaited == selected else awaited
    return replace(settings, added=tuple(added.texts), word=selected, awaited=awaited), added


def _suggestions(settings: Settings, added: Added) -> list[Picks]:
    """Each takes the place of the word that may be misspelled."""
    known = settings.vocabulary.by_folded
    # A phrase is no slip of the finger, unless the vocabulary is all that there is.
    if not added.misspelled or (" " in added.misspelled and added.misspelled in added.texts):
        return []
    instead = _without(settings, added.misspelled) if added.misspelled in added.texts else {}
    similar = [known[each] for each in suggestions(added.misspelled, known)]
    buttons = [Button(each, {**instead, "add": each}) for each in similar]
    return [Picks("suggestions", "Did you mean", buttons)] * bool(buttons)


def _too_few(settings: Settings, words: Space, said: Added) -> View:
    message = (
        f"“{shortened(settings.word)}” alone has no neighbors and no spread. Add a word or a group."
        if len(words)
        else "No words are shown. Switch on a group, or add a word."
    )
    dots = _dots(settings, words, np.zeros((len(words), 3)))
    return View(
        description=message,
        data=_table(words, dots, np.ones(len(words))),
        scene=Scene(dots, "word", 0 if len(words) else None, [], 0),
        readouts=[shadow.variance_readout(np.zeros(3), [1, 2, 3])._replace(value="–", shares=())],
        picks=[
            *_neighbor_lists(settings, []),
            *_suggestions(settings, said),
            *_word_lists(settings, words),
        ],
        buttons=[Button("Reset view", shadow.OPENING_CAMERA)],
        notes=[*said.notes, message],
        refused={"add": said.refusal} if said.refusal else {},
        wants_model=said.offer,
        options=_options(settings, words),
        settings=settings,
    )


def _dots(settings: Settings, words: Space, positions: Floats) -> Dots:
    names = list(settings.vocabulary.groups)
    styles = [names.index(group) if group else len(names) for group in words.metadata["group"]]
    axes = [f"PC{number}" for number in settings.axes]
    scoring = (settings.metric, settings.neighbors) if settings.color == "faithfulness" else ()
    added = [label for label in words.labels if label in settings.added]
    shown = (settings.vocabulary.checksum, settings.groups, added, settings.dimensions)
    key = repr((shown, axes, scoring))
    colors = [*palette.styles(len(names)), palette.OTHER]
    labels = tuple(map(shortened, words.labels))
    ids = None if labels == words.labels else words.labels
    return Dots(key, positions, labels, np.array(styles, np.intp), colors, axes, ids)


def _neighbor_lists(settings: Settings, names: Sequence[str]) -> list[Picks]:
    buttons = [Button(shortened(name), {"word": name}) for name in names]
    return [
        Picks("true-neighbors", f"Truly nearest, in {settings.dimensions}D", buttons),
        Picks("screen-neighbors", "Nearest on screen"),
    ]


@lru_cache(maxsize=4)
def _vocabulary_index(vocabulary: Vocabulary, dimensions: str, metric: str) -> Index:
    return Index(vocabulary.space(dimensions), metric)


@lru_cache(maxsize=8)
def _nearest_of_all(
    vocabulary: Vocabulary, word: str, vector: bytes, dimensions: str, metric: str
) -> list[str]:
    index = _vocabulary_index(vocabulary, dimensions, metric)
    if word in vocabulary.rows:
        found = index.neighbors(vocabulary.rows[word], _IN_VOCABULARY)
    else:
        from highdims.maths.nearest import nearest_in  # The opening figure does without it.

        found = nearest_in(index, np.frombuffer(vector, np.float32), _IN_VOCABULARY)
    return [vocabulary.labels[row] for row in found.indices]


def _word_lists(settings: Settings, words: Space) -> list[Picks]:
    removals = [Button(f"− {shortened(word)}", _without(settings, word)) for word in settings.added]
    lists = [Picks("added-words", "Added", removals)] * bool(removals)
    if not len(words):
        return lists
    vocabulary = settings.vocabulary
    vector = words.vectors[words.labels.index(settings.word)].tobytes()
    found = _nearest_of_all(vocabulary, settings.word, vector, settings.dimensions, settings.metric)
    full = len(settings.added) == MOST_ADDED
    nearest = [
        Button(word, {"word": word})
        if word in words.labels
        else Button(f"+ {word}", {"added": _ADDED.format((*settings.added, word))}, disabled=full)
        for word in found
    ]
    title = f"Nearest to {shortened(settings.word)} of all {len(vocabulary.rows):,} words"
    return [Picks("vocabulary-neighbors", title, nearest), *lists]


def _without(settings: Settings, word: str) -> dict[str, str]:
    others = tuple(other for other in settings.added if other != word)
    return {"added": _ADDED.format(others)} | ({"word": ""} if word == settings.word else {})


def _options(settings: Settings, words: Space) -> dict[str, dict[str, str]]:
    return {
        "word": {word: shortened(word) for word in sorted(words.labels)},
        "add": {word: word for word in completions(settings.typed, settings.vocabulary.labels)},
    }


def _table(words: Space, dots: Dots, kept: Floats) -> Grid:
    columns = zip(dots.labels, words.metadata["group"], dots.positions.tolist(), kept, strict=True)
    rows = [
        [word, group, *(f"{x:z.3f}" for x in place), percent(share, 0)]
        for word, group, place, share in columns
    ]
    return Grid("The words shown", ["Word", "Group", *dots.axes, "Neighbors kept"], rows)


def _prerendered(vocabulary: Vocabulary) -> list[Changes]:
    """Every first tap: on a word, or on a group."""
    opening = vocabulary.opening_groups
    toggled = (
        [each for each in vocabulary.groups if (each in opening) != (each == name)]
        for name in vocabulary.groups
    )
    return [
        *({"word": word} for word in vocabulary.shown(opening).labels),
        *({"groups": ",".join(groups)} for groups in toggled),
    ]


FIGURE = Figure(
    title="A cloud of words",
    caption=(
        "Orange lines lead to a word’s true neighbors, and dashed rings mark its nearest on screen."
    ),
    settings=Settings,
    draw=draw,
    layout="scene",
    prerendered=_prerendered,
    needs=[WORDS],
)
