"""The cloud with texts from outside its vocabulary."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

import highdims as hd
from highdims.figures.kit.answer import message
from highdims.figures.kit.settings import texts_of
from highdims.figures.projection.added import items_of
from highdims.publish import course_words
from highdims.readers.words import SHIPPED
from highdims.registry import view_of
from highdims.text.model import STANDARD
from support.texts import REFERENCE, TEXTS

UNFETCHED = course_words.standard().vocabulary()


def cloud(view=None, vocabulary=SHIPPED, **changes):
    texts = texts_of(view.settings) if view else {}
    return view_of("cloud", texts | changes, vocabulary=vocabulary)


def buttons(view, name):
    return [button for picks in view.picks if picks.name == name for button in picks.buttons]


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("New  York", ["New York"]),
        ("Tort, new york,CAT; ice cream,", ["Tort", "new york", "cat", "ice cream"]),
        ("a cat, a dog | tort\nlaw,\r\n\tjudge", ["a cat, a dog", "tort", "law", "judge"]),
        ("When it rains, it pours.", ["When it rains, it pours."]),
        ("well, we had better be on our way", ["well, we had better be on our way"]),
        ("1,000 miles", ["1,000 miles"]),
        (" ", []),
    ],
)
def test_a_list_is_split_and_a_sentence_is_not(typed, items):
    assert items_of(typed, SHIPPED) == items


def test_a_phrase_is_drawn_and_measured_like_any_word():
    view = cloud(add="new york", dimensions="384")
    assert (view.settings.word, view.settings.added) == ("new york", ("new york",))
    words, phrase = hd.words(384), hd.encode("new york").vectors
    shown = words.vectors[[SHIPPED.rows[word] for word in view.scene.dots.labels[:-1]]]
    kept = PCA(3).fit(np.vstack([shown, phrase])).explained_variance_ratio_.sum()
    assert view.readouts[0].value == f"{kept:.1%}"
    nearest = words.labels[(words.vectors @ REFERENCE[TEXTS.index("new york")]).argmax()]
    assert buttons(view, "vocabulary-neighbors")[0].label == f"+ {nearest}"
    assert cloud(view, add="NEW york").settings.added == ("new york",)


def test_of_a_list_the_unreadable_are_named_and_the_rest_are_added():
    view = cloud(add="你好, tort, king, 😀, tiger")
    assert (view.settings.added, view.settings.word) == (("tort", "king"), "tort")
    assert "cannot read “你好” and “😀”" in view.refused["add"]
    assert "cannot read “Привет”" in cloud(word="Привет").notes[0]


def test_a_long_text_is_said_to_be_cut_and_stays_short_in_the_picture_and_the_address():
    view = cloud(cloud(add="One thing, and then another thing entirely. " * 300), turn="3")
    assert "Cut after 254 tokens" in view.notes[0]
    assert len(view.settings.word) < 2000
    assert len(view.scene.dots.labels[-1]) == 40
    assert view.scene.dots.ids[-1] == view.settings.word
    assert cloud(word="a " * 2000).settings.word.startswith("a a")


def test_a_list_past_the_limit_is_refused_whole():
    view = cloud(add=",".join(f"item {number}" for number in range(101)))
    assert view.settings.added == ()
    assert "would make 101" in view.refused["add"]


def test_texts_wait_for_the_model_and_are_then_drawn_from_the_same_settings():
    first = cloud(vocabulary=UNFETCHED, word="new york")
    view = cloud(first, UNFETCHED, add="tort, king, 你好")
    assert "“new york” and “tort”. To place them" in message("cloud", view)["html"]
    assert "cannot read “你好”" in view.refused["add"]
    assert (view.scene.dots.labels[-1], view.settings.word) == ("king", "king")
    placed = cloud(view)
    assert placed.scene.dots.labels[-3:] == ("king", "new york", "tort")
    assert (placed.settings.word, placed.settings.awaited, placed.wants_model) == ("tort", "", None)
    assert placed.scene.dots.key != view.scene.dots.key


def test_a_suggestion_takes_the_place_of_a_misspelling():
    view = cloud(vocabulary=UNFETCHED, add="dinosuar")
    mended = cloud(view, UNFETCHED, **buttons(view, "suggestions")[0].changes)
    assert (mended.settings.added, mended.settings.word) == (("dinosaur",), "dinosaur")
    assert (mended.wants_model, mended.settings.awaited) == (None, "")


@pytest.mark.parametrize("model", [None, STANDARD._replace(id="another")])
def test_only_the_model_of_the_words_is_offered(model):
    view = cloud(vocabulary=course_words.standard().vocabulary(model=model), add="tort, king")
    assert (view.settings.added, view.wants_model) == (("king",), None)
    assert view.refused == {"add": "Not among the 10,133 words: “tort”."}
