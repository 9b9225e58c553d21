"""A vocabulary is a value: figures are handed one, and several live side by side."""

import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import highdims as hd
from highdims.base import shipped
from highdims.figures.kit.answer import message
from highdims.figures.kit.figure import FULL_WORDS, WORDS
from highdims.figures.kit.settings import texts_of
from highdims.figures.kit.word_controls import WordList
from highdims.readers.words import SHIPPED, Vocabulary
from highdims.registry import HOMES, figure_named, view_of

GROUPS = {"pets": ["Rex", "Tom", "Polly"], "towns": ["Paris", "Rome", "Zürich"]}
OTHERS = ["Python", "Washington, D.C.", "Washington", "D.C.", "Apple", "apple", ",", "New York"]
LABELS = [*GROUPS["pets"], *GROUPS["towns"], *OTHERS]
# These are about certain English words, and say so to a course without them.
OF_ENGLISH = {"analogies", "bias"}
OF_WORDS = [name for name in HOMES if {WORDS, FULL_WORDS} & {*figure_named(name).needs}]


def vectors_of(seed):
    return np.random.default_rng(seed).normal(size=(len(LABELS), 7)).astype(np.float32)


def own(seed=0):
    stored = io.BytesIO()
    np.save(stored, vectors_of(seed))
    texts = {"vocabulary.txt": "\n".join(LABELS), "groups.json": json.dumps(GROUPS)}
    texts |= {"spaces.json": '{"7": []}'}
    files = {name: text.encode() for name, text in texts.items()}
    return Vocabulary({**files, "vectors-7.npy": stored.getvalue()}.__getitem__)


def cloud(view=None, **changes):
    """The cloud of `own` words, after a change to `view`."""
    texts = texts_of(view.settings) if view else {}
    return view_of("cloud", texts | changes, vocabulary=own())


@pytest.mark.parametrize("name", [name for name in OF_WORDS if name not in OF_ENGLISH])
def test_vocabularies_with_the_same_words_take_turns_in_one_process(name):
    vocabularies = [SHIPPED, own(1), own(2)]
    answers = [message(name, view_of(name, {}, vocabulary=each)) for each in vocabularies * 2]
    assert answers[:3] == answers[3:]
    assert len({answer["html"] for answer in answers}) == 3
    assert "tiger" not in json.dumps(answers[1:3])
    assert len(hd.words()) > 10_000


def test_each_cloud_has_the_variance_and_the_dots_of_its_own_vectors():
    keys = set()
    for seed in (1, 2):
        view = view_of("cloud", {}, vocabulary=own(seed))
        variances = np.linalg.eigvalsh(np.cov(vectors_of(seed)[:6].T))
        assert view.readouts[0].value == f"{variances[-3:].sum() / variances.sum():.1%}"
        keys.add(view.scene.dots.key)
    assert len(keys) == 2


def test_defaults_and_options_follow_the_vocabulary():
    texts = texts_of(cloud().settings)
    assert (texts["groups"], texts["word"], texts["dimensions"]) == ("pets,towns", "Rex", "7")
    assert "any of pets, towns, not “animals”" in cloud(groups="animals").notes[0]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("python", "Python"),
        (" new  york", "New York"),
        ("ZU\u0308RICH", "Zürich"),
        ("Apple", "Apple"),
        ("apple", "apple"),
        ("APPLE", "apple"),
    ],
)
def test_a_word_is_found_in_any_case_and_an_exact_one_goes_first(typed, word):
    assert cloud(add=typed).settings.word == cloud(word=typed).settings.word == word


def test_layouts_and_suggestions_find_a_word_in_any_case_too():
    assert view_of("layouts", {"word": "rome"}, vocabulary=own()).settings.word == "Rome"
    offers = {picks.name: picks.buttons for picks in cloud(add="pythn").picks}
    assert offers["suggestions"][0].label == "Python"


def test_an_added_word_with_a_comma_stays_whole_through_later_changes():
    view = cloud(cloud(cloud(cloud(add="washington, d.c."), add=","), add="Python"), turn="5")
    assert view.settings.added == ("Washington, D.C.", ",", "Python")
    removals = {picks.name: picks.buttons for picks in view.picks}["added-words"]
    assert cloud(view, **removals[2].changes).settings.added == ("Washington, D.C.", ",")


def test_a_plain_list_is_still_split_at_every_comma():
    assert cloud(added="Washington, D.C.,,python").settings.added == (
        "Washington",
        "D.C.",
        "Python",
    )
    assert texts_of(cloud(added="Python,apple").settings)["added"] == "Python,apple"


@given(st.lists(st.text('a,"[]\\ é', min_size=1).map(str.strip).filter(bool), unique=True))
def test_any_list_of_words_survives_the_address(words):
    control = WordList("Words", ())
    assert control.parse(control.format(tuple(words))) == tuple(words)


@pytest.mark.parametrize("name", HOMES)
def test_a_figure_opens_on_the_files_that_it_declares(name, monkeypatch):
    read, names = shipped.read, set()
    monkeypatch.setattr(shipped, "read", lambda file: names.add(file) or read(file))
    view_of(name, {}, vocabulary=Vocabulary(SHIPPED.read))
    assert names <= set(figure_named(name).first_files(SHIPPED))
