"""The explorer with texts in place of vectors."""

import csv
import io
import json
import re
from contextlib import suppress
from html import unescape

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import highdims as hd
from highdims.base.work import finish
from highdims.explorer import FIGURE, saving
from highdims.figures.kit.answer import view_of
from highdims.figures.kit.view import Refusal
from highdims.publish import course_words
from highdims.readers import texts
from highdims.readers.choices import AUTOMATIC
from highdims.readers.source import from_text
from highdims.readers.words import SHIPPED
from highdims.text.model import STANDARD
from support.explorer import Explorer, save, write

SAID = [
    "The kitten slept on the mat.",
    "Well, the soup was cold, and late.",
    "I paid $30 for 2 tickets",
    "Never again; awful service here",
    'She said "good night" to us all',
]
LINES = "\n".join(SAID)


def table(header, *columns, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows([*filter(None, [header]), *zip(*columns, strict=True)])
    return stream.getvalue()


def space_of(explorer):
    return finish(explorer.session.reading(explorer.workspace.vectors, SHIPPED)).opened.space


def answers(refusal):
    return [json.loads(unescape(each)) for each in re.findall('data-set="(.*?)"', refusal.html)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Pasted text", LINES),
        ("a.txt", "\ufeff" + "\r\n\r\n".join(SAID) + "\r\n"),
        ("Pasted text", table(None, SAID, "ababa", delimiter="\t")),
        ("a.csv", LINES),
        ("a.csv", table(["text"], SAID)),
        (
            "a.csv",
            table(["id", "Opinion", "stars"], range(5), SAID, [1, 5, 3, 3, 2], delimiter=";"),
        ),
        ("a.csv", table(["kind", "what they said"], "ababa", SAID)),
        ("a.json", json.dumps(SAID)),
        ("a.jsonl", "\n".join(json.dumps({"body": text, "label": 1}) for text in SAID)),
    ],
)
def test_texts_are_found_and_embedded_however_they_were_saved(tmp_path, name, content):
    explorer = Explorer(write(tmp_path / name, content))
    space = space_of(explorer)
    assert list(space.labels) == SAID
    assert (space.vectors == hd.encode(SAID).vectors).all()


@pytest.mark.parametrize(
    "lines",
    [
        ["Paris, France", "Rome, Italy", "Oslo, Norway"],
        ["I was born in 1990", "She moved here in 2004"],
        ['"Stop, now', "that is all"],
    ],
)
def test_pasted_lines_stay_whole(tmp_path, lines):
    explorer = Explorer(write(tmp_path / "Pasted text", "\n".join(lines)))
    assert list(space_of(explorer).labels) == lines


def test_rows_without_a_vector_are_left_out_and_the_others_keep_their_metadata(tmp_path):
    content = table(["text", "kind"], ["你好", SAID[0], "", *SAID[1:]], "xaybcde")
    explorer = Explorer(write(tmp_path / "a.csv", content))
    assert space_of(explorer).metadata == {"kind": [*"abcde"], "row in file": [*"13456"]}
    assert "Left out: 1 text. The model cannot read “你好”" in explorer.notes
    assert "1 row with nothing in “text”" in explorer.notes


def test_a_doubt_is_asked_and_another_column_can_be_embedded_later(tmp_path):
    path = write(tmp_path / "a.csv", table(["question", "answer"], SAID, SAID[::-1]))
    with pytest.raises(Refusal, match="texts in “question”, “answer”") as asked:
        Explorer(path)
    explorer = Explorer().set(**answers(asked.value)[1])
    assert list(space_of(explorer).labels) == SAID[::-1]
    assert list(space_of(explorer.press("question")).labels) == SAID
    with pytest.raises(Refusal, match="closes what is open"):
        explorer.set(files=write(tmp_path / "labels.txt", "a\nb\nc\nd\ne"))


def test_numbers_stay_the_vectors_and_a_damaged_file_keeps_its_error(tmp_path):
    content = table(["text", "x", "y"], SAID, [0.1, 0.5, 0.3, 0.3, 0.2], [0.1, 0, 0.3, 0.7, 0.2])
    explorer = Explorer(write(tmp_path / "a.csv", content))
    assert space_of(explorer).vectors.shape == (5, 2)
    assert space_of(explorer.press("text")).vectors.shape == (5, 384)
    with pytest.raises(hd.InputError, match="line 2: this row has 2 numbers"):
        Explorer(write(tmp_path / "b.txt", "cat 0.1 0.2 0.3\ndog 0.1 0.2\nrat 1 2 3"))


@pytest.mark.parametrize(
    "content", ["id,text\n", "id,text\n" + "1,so, it goes, on and on\n2,no comma in this\n" * 5]
)
def test_a_broken_table_is_not_taken_as_lines(tmp_path, content):
    with pytest.raises(hd.InputError, match=r"a\.csv"):
        Explorer(write(tmp_path / "a.csv", content))


@given(
    st.sampled_from(["a.csv", "a.txt"]),
    st.lists(st.sampled_from(["text", "one two three four", "7", *',,;\t"\n\n\n [{'])).map("".join),
)
@settings(max_examples=200)
def test_any_text_is_read_or_refused(name, content):
    with suppress(hd.InputError):
        finish(texts.number_columns(from_text(name, content), AUTOMATIC))
        columns, column, _ = finish(texts.read(from_text(name, content), AUTOMATIC))
        assert {len(each) for each in columns.values()} == {len(columns[column])}


def test_too_many_texts_are_refused_before_any_is_embedded():
    with pytest.raises(hd.InputError, match="at most 100,000 texts"):
        finish(texts.read(from_text("a.txt", "word\n" * 100_002), AUTOMATIC))


def test_without_the_model_it_is_offered_and_the_offer_opens_the_file(tmp_path):
    path, words = write(tmp_path / "a.txt", LINES), course_words.standard()
    with pytest.raises(Refusal, match="5 texts, and no vectors") as offered:
        view_of(FIGURE, {"files": str(path)}, vocabulary=words.vocabulary())
    assert list(space_of(Explorer().set(**answers(offered.value)[0])).labels) == SAID
    with pytest.raises(hd.InputError, match="no model to embed"):
        view_of(FIGURE, {"files": str(path)}, vocabulary=words.vocabulary(model=None))

    asked = {"example": "groups", "within": "meaning", "query": "big cat"}
    assert view_of(FIGURE, asked, vocabulary=words.vocabulary()).wants_model
    other = view_of(FIGURE, asked, vocabulary=words.vocabulary(model=STANDARD._replace(id="x")))
    assert "meaning" not in other.options["within"]
    assert not other.wants_model


def test_a_query_ranks_the_rows_shown_by_cosine_also_in_a_saved_workspace(tmp_path):
    explorer = Explorer(write(tmp_path / "a.txt", LINES)).set(find="a sleepy pet")
    cosines = hd.encode(SAID).vectors @ hd.encode("a sleepy pet").vectors[0]
    ranked = [(SAID[row], f"{cosines[row]:z.2f}".replace("-", "−")) for row in np.argsort(-cosines)]
    assert [(each.label, each.detail) for each in explorer.picks("matches")[:5]] == ranked
    assert explorer.workspace.selected == 0
    assert explorer.press("Hide this point").picks("matches")[0].label == ranked[1][0]

    saving.write(finish(explorer.session.shown(explorer.workspace, SHIPPED)), tmp_path / "w.npz")
    assert Explorer(tmp_path / "w.npz").picks("matches")[0].label == ranked[1][0]
    assert not any(each.detail for each in explorer.set(query="你好").picks("matches"))
    assert (
        explorer.set(query="SOUP").press("Search by spelling").picks("matches")[0].label == SAID[1]
    )


def test_only_vectors_known_to_be_the_model_s_take_a_query(tmp_path):
    explorer = Explorer(save(tmp_path / "a.npy", hd.encode(SAID).vectors))
    assert "meaning" not in explorer.set(within="meaning", query="cat").view.options["within"]
    assert not any(each.detail for each in explorer.picks("matches"))
    words = Explorer(example="groups").set(within="meaning", find="a striped big cat")
    assert words.picks("matches")[0].label in ("cat", "tiger", "leopard")
