"""What the lesson on meaning says in words, for our words and for others."""

import json
import re

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

import highdims as hd
from highdims.base.shipped import DATA
from highdims.figures.meaning import negation
from highdims.publish import course_words
from highdims.publish.course import read_course
from highdims.publish.facts.meaning import facts
from highdims.publish.figure_block import checked_view
from highdims.publish.lessons import Page, about
from highdims.publish.questions import number
from highdims.readers.words import SHIPPED
from highdims.registry import view_of
from highdims.text.model import STANDARD
from support.courses import odd_course


def value(figure, name, **changes):
    return {each.name: each.value for each in checked_view(figure, changes).readouts}[name]


def text_for(vocabulary):
    """The prose, once every state that it asks for has been drawn."""
    page = Page(about("meaning"), vocabulary, pages=[])
    for figure, changes in page.prompts:
        assert not checked_view(figure, changes, vocabulary).notes
    html = page.html(lambda figure: "")
    return " ".join(re.sub("(?s)<span [^>]*popover>.*?</span>|<[^>]*>", "", html).split())


def test_the_text_tells_what_our_vectors_do():
    text = text_for(SHIPPED)
    for claim in (
        "Every word leans the same way",
        "a winner of its own: soup, coffee and milk",
        "from here the cosine picks milk",
        "The nearest word is woman. Then come king and queen.",
        "With that rule, the answer is queen.",
        "shark and whale lie most toward sea",
        "Of the things, that leaves none outside the band",
    ):
        assert claim in text
    cosines = [
        number(row[2]) for row in checked_view("rankings", {"across": 1.55, "up": 0.1}).data.rows
    ]
    assert min(cosines) > 0.8
    assert value("arrows", "dot", angle=60, length=2) == "1.00"
    assert value("analogy", "answer", sum="doctor - man + woman") == "doctor"
    plain, left_out, baseline = (
        number(value("analogies", "right", **changes))
        for changes in ({}, {"leave_out": "on"}, {"leave_out": "on", "step": "off"})
    )
    assert left_out > 2 * max(plain, baseline)


def test_the_shared_part_explains_the_cone_and_centering_keeps_most_neighbors():
    cone, words = facts(SHIPPED)["cone"], hd.words(384).vectors
    assert cone["square"] == value("cone", "mean")
    assert number(cone["sentences"]) < number(cone["square"]) / 2
    before, after = (
        NearestNeighbors(metric="cosine").fit(each).kneighbors(each[::40], 11)[1][:, 1:]
        for each in (words, words - words.mean(axis=0))
    )
    kept = np.mean([np.isin(*pair) for pair in zip(before, after, strict=True)])
    assert cone["kept"] == pytest.approx(kept, abs=0.03)


def test_opposites_score_like_paraphrases_and_far_above_unrelated_sentences():
    means = {kind: scores.mean() for kind, scores in negation.all_scores().items()}
    assert means["swapped"] > means["negated"] > means["topic"] > means["unrelated"] + 0.4
    assert means["reworded"] > means["topic"]
    assert len(negation.examples()[0]) == negation.EXAMPLES
    assert number(value("context", "least")) > 0.6


def test_a_typed_sentence_is_measured_as_the_prepared_ones_were():
    for each in json.loads((DATA / "meaning/sentences.json").read_text("utf-8"))[::5]:
        typed = view_of("negation", {"own_first": each["sentence"], "own_second": each["negated"]})
        at = str(1 + [e["sentence"] for e in negation.examples()[0]].index(each["sentence"]))
        ours = view_of("negation", {"example": at, "opposites": "on"})
        assert number(typed.data.rows[-1][2]) == pytest.approx(
            number(ours.data.rows[3][2]), abs=0.02
        )
    *ours, typed = view_of("context", {"own": "The otter slid down the muddy bank."}).data.rows
    assert number(typed[1]) == pytest.approx(number(ours[-1][1]), abs=0.1)


@pytest.mark.parametrize(
    ("name", "texts"), [("context", {"sentence": "A bank."}), ("negation", {"second": "A bank."})]
)
def test_a_sentence_waits_for_the_model_and_is_never_mixed_with_another_models(name, texts):
    words = course_words.standard()
    waiting = view_of(name, texts, vocabulary=words.vocabulary())
    assert waiting.wants_model
    assert not waiting.unused
    for model in (None, STANDARD._replace(id="other")):
        view = view_of(name, texts, vocabulary=words.vocabulary(model=model))
        assert (view.wants_model, view.data) == (None, waiting.data)
        assert view.unused
        assert "only prepared ones" in view.notes[0]


def test_a_sentence_that_cannot_be_placed_is_refused_before_any_download():
    vocabulary = course_words.standard().vocabulary()
    with pytest.raises(hd.InputError, match="needs the word “bank”"):
        view_of("context", {"own": "She is a banker."}, vocabulary=vocabulary)
    with pytest.raises(hd.InputError, match="cannot read"):
        view_of("negation", {"own_second": "東京は大きい"}, vocabulary=vocabulary)


@pytest.mark.parametrize("dimensions", [2, 5])
def test_a_course_of_other_words_claims_nothing_of_ours(tmp_path, dimensions):
    vocabulary = read_course(odd_course(tmp_path, dimensions)).words.vocabulary(model=None)
    text = text_for(vocabulary)
    assert not re.findall("queen|nurse|tiger|not a test|download the model|nan\\b", text)
    for name in ("analogies", "bias"):
        assert "not among this course’s words" in view_of(name, {}, vocabulary=vocabulary).notes[0]


@pytest.mark.parametrize("count", [0, 1500])
def test_a_course_of_fewer_words_scores_the_analogies_that_it_has(count):
    assert ("not a test" in text_for(course_words.standard().vocabulary(count))) == bool(count)
