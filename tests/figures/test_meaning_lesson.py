"""The figures of the lesson on meaning, against plain arithmetic."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import highdims as hd
from highdims.base import shipped
from highdims.figures.kit.sketch import dragged
from highdims.figures.meaning import analogy
from highdims.figures.meaning.sums import read_sum
from highdims.numerics.checks import sample_of
from highdims.readers.words import SHIPPED
from highdims.registry import view_of

WORDS = SHIPPED.space()
VECTOR = dict(zip(WORDS.labels, WORDS.vectors.astype(float), strict=True))


def shown(name, **texts):
    view = view_of(name, {key: str(value) for key, value in texts.items()})
    return {each.name: each.value for each in view.readouts}, view


def number(text):
    return float(text.replace("−", "-").rstrip("%°"))


@settings(max_examples=25)
@given(st.integers(0, 180), st.integers(4, 40))
def test_two_arrows_follow_the_law_of_cosines(angle, steps):
    length, cosine = steps / 20, math.cos(math.radians(angle))
    values = list(map(number, shown("arrows", angle=angle, length=length)[0].values()))
    distance = math.sqrt(max(0, 1 + length**2 - 2 * length * cosine))
    assert values == pytest.approx([length * cosine, cosine, distance], abs=0.0051)


@pytest.mark.parametrize(
    ("name", "drag", "changes"),
    [
        ("arrows", "tip:-1,1", {"angle": 135, "length": 1.4}),
        ("arrows", "tip:-9,-1", {"angle": 180, "length": 2}),
        ("arrows", "tip:1e308,1e308", {"angle": 45, "length": 2}),
        ("arrows", "tip:nan,1", {"angle": 35, "length": 1.8}),
        ("rankings", "brick:-1.5,0.9", {"brick": 1.65, "across": 0}),
        ("rankings", "origin:0.52,-7", {"across": 0.5, "up": -0.2, "brick": 1}),
        ("rankings", "tea:1,1", {"across": 0, "coffee": 1}),
        ("cone", "origin:3,0.23", {"moved": 50}),
    ],
)
def test_a_drag_ends_on_a_value_that_the_sliders_have(name, drag, changes):
    found = shown(name, drag=drag)[1].settings
    assert {key: getattr(found, key) for key in changes} == changes


def test_only_a_key_and_two_finite_numbers_are_a_drag():
    assert dragged("a:b:1,-2")[0] == "a:b"
    assert [dragged(text)[0] for text in ("", "a", "a:1", "a:1,2,3", "a:inf,0")] == [""] * 5


@settings(max_examples=6)
@given(st.integers(6, 36), st.integers(-40, 40), st.integers(-4, 36))
def test_lengths_leave_the_cosines_alone_and_the_origin_the_distances(length, across, up):
    def column(title, **texts):
        table = shown("rankings", **texts)[1].data
        return [row[table.header.index(title)] for row in table.rows]

    assert column("Cosine", soup=length / 20) == column("Cosine")
    assert column("Distance", across=across / 20, up=up / 20) == column("Distance")


def test_the_rankings_agree_at_length_one_and_part_three_ways():
    orders = [each.partition(" are ")[2] for each in shown("rankings")[1].description.split(". ")]
    assert {each.rstrip(".") for each in orders} == {"coffee, milk, soup and brick"}
    assert list(shown("rankings", soup=1.8, coffee=0.3)[0].values()) == ["soup", "coffee", "milk"]


@pytest.mark.parametrize("moved", [0, 50, 100])
def test_the_cone_scores_what_subtracting_the_mean_gives(moved):
    every = SHIPPED.space(384).vectors
    mean = every.mean(axis=0, dtype=float)
    words = every[sample_of(np.arange(len(every)), 200, 0)] - mean * moved / 100
    words /= np.linalg.norm(words, axis=1, keepdims=True)
    scores = np.einsum("ik,jk", words, words)[np.triu_indices(200, 1)]
    angles = np.degrees(np.arccos(words @ mean / np.linalg.norm(mean)))
    found = {name: number(value) for name, value in shown("cone", moved=moved)[0].items()}
    assert found["mean"] == pytest.approx(scores.mean(), abs=0.0051)
    assert found["negative"] == pytest.approx(100 * (scores < 0).mean(), abs=0.06)
    assert found["angle"] == round(angles.mean())


def test_the_famous_sum_gives_its_inputs_first():
    values, view = shown("analogy")
    assert [row[0] for row in view.data.rows[:3]] == ["woman", "king", "queen"]
    corner = VECTOR["king"] - VECTOR["man"] + VECTOR["woman"]
    assert values == {
        "answer": "woman",
        "rank": "3rd",
        "miss": f"{np.linalg.norm(corner - VECTOR['queen']):.2f}",
    }
    assert shown("analogy", leave_out="on")[0]["answer"] == "queen"
    assert shown("analogy", leave_out="on", step=0)[0]["answer"] == "female"


def test_the_parallelogram_keeps_the_distances_of_its_corners():
    points = np.array([VECTOR[word] for word in ("king", "man", "woman")])
    points = np.vstack([points, points[0] - points[1] + points[2]])
    drawn, true = (
        np.linalg.norm(p - p[:, None], axis=2) for p in (analogy.in_plane(points), points)
    )
    assert drawn == pytest.approx(true)


@pytest.mark.parametrize(
    "typed", ["king-man+woman", " King − MAN +  woman ", "king + woman - man", "king –man+ woman"]
)
def test_a_sum_is_read_as_people_type_it(typed):
    assert read_sum(SHIPPED, typed) == ("king", "man", "woman")


@pytest.mark.parametrize(
    ("name", "texts", "reason"),
    [
        ("analogy", {"own": "king man woman"}, "a minus and a plus"),
        ("analogy", {"own": "king - king + man"}, "three different words"),
        ("analogy", {"own": "kinng - man + woman"}, "“kinng” is not among.*king"),
        ("axis", {"left": "Sea"}, "“sea” is the other end"),
        ("axis", {"add": "zzyzx"}, "“zzyzx” is not among"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(name, texts, reason):
    with pytest.raises(hd.InputError, match=reason):
        view_of(name, texts)


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("analogy", {"sum": "a - b"}),
        ("analogies", {"sum": "a - b"}),
        ("axis", {"end": "land"}),
        ("axis", {"added": "zzyzx"}),
        ("context", {"sentence": "No such word here."}),
    ],
)
def test_a_wrong_link_gets_a_note_and_the_opening_picture(name, texts):
    view = view_of(name, texts)
    assert len(view.notes) == 1
    assert view.data == view_of(name, {}).data


def test_every_analogy_of_the_list_is_scored():
    kinds = json.loads(shipped.read("meaning/analogies.json"))
    values, view = shown("analogies", leave_out="on")
    assert len(view.data.rows) == sum(len(pairs) * (len(pairs) - 1) for pairs in kinds.values())
    right = sum(gives == wanted for _, gives, wanted, _ in view.data.rows)
    assert values == {"right": f"{right / 160:.0%}", "inputs": "0%"}
    for written, gives, wanted, place in view.data.rows[::16]:
        plus, _, minus, _, base = written.split()
        corner = (VECTOR[plus] - VECTOR[minus] + VECTOR[base]).astype(np.float32)
        order = [WORDS.labels[row] for row in np.argsort(-np.einsum("ij,j", WORDS.vectors, corner))]
        order = [word for word in order if word not in (plus, minus, base)]
        assert (gives, int(place[:-2].replace(",", ""))) == (order[0], order.index(wanted) + 1)


def test_an_axis_has_its_ends_at_one_and_its_share_of_the_variance():
    values, view = shown("axis", left="Cold", right="hot", added="hot,cold", add="snow")
    places = dict(view.data.rows)
    assert (places["cold"], places["hot"]) == ("−1.00", "1.00")
    assert number(places["snow"]) < -0.5
    way = (VECTOR["hot"] - VECTOR["cold"]) / np.linalg.norm(VECTOR["hot"] - VECTOR["cold"])
    assert values["share"] == f"{(WORDS.vectors @ way).var() / WORDS.vectors.var(axis=0).sum():.1%}"
    crowded = shown("axis", added="ice,oven,sun,fire", add="snow")[1]
    assert (crowded.settings.added, len(crowded.notes)) == (("oven", "sun", "fire", "snow"), 1)


def test_a_job_is_placed_in_standard_deviations_of_all_words():
    shadows = WORDS.vectors @ (VECTOR["she"] - VECTOR["he"])
    for word, place, *_ in shown("bias")[1].data.rows:
        expected = (shadows[SHIPPED.rows[word]] - shadows.mean()) / shadows.std()
        assert number(place) == pytest.approx(expected, abs=0.051)


@pytest.mark.parametrize(
    ("name", "texts"),
    [("negation", {"example": number, "opposites": "on"}) for number in range(1, 13)]
    + [("context", {"word": word, "hard": "on"}) for word in ("bank", "bat", "mouse")],
)
def test_every_prepared_sentence_fits_its_picture_whole(name, texts):
    (panel,) = shown(name, **texts)[1].charts
    assert "…" not in panel.svg + panel.title


def test_clear_sentences_move_a_word_toward_the_sense_that_they_mean():
    bank, bat, mouse = (
        np.array([number(row[1]) for row in shown("context", word=word)[1].data.rows])
        for word in ("bank", "bat", "mouse")
    )
    assert np.sign([bank, bat]).tolist() == [[-1, -1, 1, 1]] * 2
    # The wireless mouse is a failure, which the figure shows.
    assert np.sign(mouse).tolist() == [-1, 1, 1, 1]
