"""Words in a link: what comes back, what it costs, and what a damaged link gets."""

import base64
import json
import random
import zlib

import numpy as np
import pytest

from highdims.base.errors import InputError
from highdims.figures.kit import word_link
from highdims.figures.kit.settings import texts_of
from highdims.figures.kit.view import Refusal
from highdims.figures.kit.word_link import Linked, read_link
from highdims.publish import course_words
from highdims.readers.word_groups import words_of
from highdims.readers.words import SHIPPED, Vocabulary, npy
from highdims.registry import view_of
from highdims.teaching.rounding import ROOM, file_link, site_link

SOME = {"pets": ["cat", "dog", "rabbit"], "tools": ["hammer", "saw", "drill"]}


def in_four(words):
    return {f"group {at}": words[at::4] for at in range(4)}


def distances(vectors):
    return np.linalg.norm(vectors[:, None].astype(float) - vectors, axis=2)


def top_three(vectors):
    return distances(vectors).argsort(axis=1)[:, 1:4]


def shown(link, dimensions=0):
    vocabulary = Linked(link, SHIPPED)
    return vocabulary.shown(tuple(vocabulary.groups), dimensions=dimensions)


@pytest.mark.parametrize("figure", ["cloud", "strips", "layouts", "overlap"])
def test_a_link_to_the_sites_words_shows_what_a_course_of_them_would(figure):
    link = site_link(SHIPPED, SOME, {})
    assert len(link) < 150
    course = course_words.standard().grouped(SOME).vocabulary()
    linked, built = view_of(figure, {"vocabulary": link}), view_of(figure, {}, vocabulary=course)
    assert (linked.data, linked.readouts, linked.notes) == (built.data, built.readouts, [])
    assert texts_of(linked.settings) == texts_of(built.settings) | {"vocabulary": link}


def test_forty_encoded_phrases_fit_and_keep_their_places_in_both_spaces():
    words = words_of(SHIPPED.groups)[::2][:40]
    chance = random.Random(0)
    names = {word: f"{word} {' '.join(chance.sample(SHIPPED.labels, 2))}" for word in words}
    encoded = dict(zip(names.values(), SHIPPED.shown((), words, 384).vectors, strict=True))
    link = site_link(SHIPPED, in_four([*names.values()]), encoded)
    assert len(link) <= ROOM
    for size in (100, 384):
        exact, found = SHIPPED.shown((), words_of(in_four(words)), size), shown(link, size)
        assert found.labels == tuple(names[word] for word in exact.labels)
        assert (found.vectors * exact.vectors).sum(axis=1).min() > 0.96
        assert np.abs(distances(found.vectors) - distances(exact.vectors)).max() < 0.05
        kept = top_three(found.vectors)[:, :, None] == top_three(exact.vectors)[:, None]
        assert kept.any(axis=2).mean() >= 0.95


def test_a_few_encoded_words_join_the_sites_almost_exactly():
    vector = SHIPPED.shown((), ["lawyer"], 384).vectors[0]
    link = site_link(SHIPPED, SOME | {"law": ["tort", "judge"]}, {"tort": vector})
    vocabulary = Linked(link, SHIPPED)
    assert vocabulary.labels == (*SHIPPED.labels, "tort")
    for size in (100, 384):
        tort, lawyer = vocabulary.shown((), ["tort", "lawyer"], size).vectors
        assert tort @ lawyer > 0.999


@pytest.mark.parametrize(
    ("size", "offset", "turned"),
    [(2, 0, False), (50, 1e4, False), (80, 0, False), (300, 0, True), (1536, 3, True)],
)
def test_forty_words_of_a_file_fit_and_keep_every_distance(size, offset, turned):
    chance = np.random.default_rng(size)
    vectors = chance.normal(size=(40, size)) * chance.uniform(0.3, 3, (40, 1)) + offset
    vectors = vectors.astype(np.float32)
    groups = in_four([chr(0x4E00 + 97 * at) + "كتاب" + chr(0x9000 - at) for at in range(40)])
    link = file_link(groups, vectors)
    found, apart = shown(link), distances(vectors)
    assert len(link) <= ROOM
    assert (found.vectors.shape, found.model) == ((40, size), "")
    assert np.abs(distances(found.vectors) - apart).max() < 0.001 * np.median(apart)
    lengths = np.linalg.norm(found.vectors, axis=1)
    np.testing.assert_allclose(lengths, np.linalg.norm(vectors, axis=1), rtol=0.002)
    assert (np.abs(found.vectors - vectors).max() > 0.05) == turned
    assert (word_link.TURNED in view_of("strips", {"vocabulary": link}).notes) == turned
    # None of the site's words may stand among them.
    refused = view_of("cloud", {"vocabulary": link, "add": "tiger"}).refused
    assert "among the 40 words" in refused["add"]


def test_vectors_that_no_link_holds_are_refused():
    chance = np.random.default_rng(0)
    with pytest.raises(InputError, match="4,096 dimensions"):
        file_link(SOME, chance.normal(size=(6, 5000)))
    with pytest.raises(InputError, match="differ too much in length"):
        file_link(SOME, chance.normal(size=(6, 9)) * np.logspace(0, -30, 6)[:, None])


def test_a_site_with_other_words_or_vectors_refuses_the_link():
    link = site_link(SHIPPED, SOME, {})
    with pytest.raises(Refusal, match="lacks “hammer”"):
        Linked(link, course_words.standard().vocabulary(0))
    other = {"vectors-100.npy": npy(SHIPPED.stored(100)[::-1])}
    with pytest.raises(Refusal, match="other vectors"):
        Linked(link, Vocabulary(lambda name: other.get(name) or SHIPPED.read(name)))


def sealed(payload, version="1"):
    body = f"{version}.{base64.urlsafe_b64encode(payload).decode().rstrip('=')}"
    return f"{body}.{zlib.crc32(body.encode()):08x}"


def deflated(content):
    return zlib.compress(content, wbits=-15)


HEAD = {"groups": {"a": ["p", "q", "r"], "b": ["s", "t"]}, "site": None, "carried": "11111"}
HEAD |= {"step": 0.5, "dimensions": 2, "turned": False}
NUMBERS = deflated(bytes([2, 0, 0, 2, 1, 2, 3, 4, 6, 0, 2, 5]))


def test_a_link_written_by_the_documented_format_is_read():
    found = shown(sealed(deflated(json.dumps(HEAD).encode()) + NUMBERS))
    assert found.vectors.tolist() == [[0.5, 0.5], [0, 0.5], [-0.5, 1], [2, 0], [1, -1.5]]


def test_every_cut_and_every_changed_character_is_noticed():
    link = file_link(SOME, np.random.default_rng(0).normal(size=(6, 3)))
    changed = [link[:at] + "Az"[link[at] == "A"] + link[at + 1 :] for at in range(len(link))]
    for damaged in [*(link[:at] for at in range(len(link))), *changed, link + ")", "\ud800"]:
        with pytest.raises(Refusal, match="cut off or damaged") as refusal:
            read_link(damaged)
        assert refusal.value.control == "vocabulary"
    with pytest.raises(Refusal, match="64,000 is the most"):
        read_link("A" * 2_000_000)
    with pytest.raises(Refusal, match="later version"):
        read_link(sealed(b"", "2"))
    with pytest.raises(Refusal, match="cannot be read"):
        read_link(sealed(deflated(b" " * 40_000_000)))


def test_a_link_with_a_right_checksum_and_any_content_is_drawn_or_refused():
    chance = random.Random(0)
    odd = [None, True, -1, 0, 3, 384, 10**30, 0.0, 1e-320, 1e37, float("nan"), "", "1", "00000"]
    odd += [[], {}, [[]], list("11111"), {"a": "pqrst"}, {"a": [1, 2, 3, 4, 5]}]
    odd += [{"a": [*"pqrs", word]} for word in ("p", "", "\n", "\ud800", "<b>", "x" * 999)]
    drawn = 0
    for _ in range(600):
        head = HEAD | {
            chance.choice([*HEAD]): chance.choice(odd) for _ in range(chance.randrange(3))
        }
        numbers = NUMBERS if chance.random() < 0.5 else deflated(chance.randbytes(12))
        payload = bytearray(
            deflated(json.dumps(head).encode()) + numbers * chance.choice([0, 1, 1, 4, 5])
        )
        if chance.random() < 0.2:
            payload[chance.randrange(len(payload))] = chance.randrange(256)
        try:
            view = view_of("cloud", {"vocabulary": sealed(payload)})
        except Refusal as refusal:
            assert refusal.control == "vocabulary"
        else:
            drawn += 1
            assert np.isfinite(view.scene.dots.positions).all()
    assert 50 < drawn < 300
