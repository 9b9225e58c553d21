"""Reading a course file, and the words that it gives."""

import inspect
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import highdims as hd
from highdims.base import shipped
from highdims.base.space import Space
from highdims.publish import course_words
from highdims.publish.course import read_course
from highdims.publish.data import data_files
from highdims.publish.site import folders_for
from highdims.readers.course_file import KEYS
from support.courses import write_course, write_glove
from support.hosts import PROJECT

FIVE = '["tiger", "lion", "dog", "cat", "cow"]'


def words_of(course):
    return course.words.vocabulary(course.vocabulary).space()


def test_the_example_gives_its_title_lessons_and_groups():
    course = read_course(PROJECT / "examples/course.toml")
    assert (course.title, course.lessons) == (
        "Seeing data in Biology 210",
        ("projection", "distance"),
    )
    space = words_of(course)
    assert space.metadata["group"][space.labels.index("liver")] == "the body"
    np.testing.assert_array_equal(space.vectors, hd.words().vectors)


def test_an_empty_course_has_the_standard_data(tmp_path):
    course = read_course(write_course(tmp_path, ""))
    files = data_files(["words"], course.words.vocabulary())
    names = "NOTICE.txt groups.json spaces.json vectors-100.npy vectors-384.npy vocabulary.txt"
    assert list(files) == [f"words/{name}" for name in names.split()]
    for name, content in files.items():
        same = json.loads if name.endswith(".json") else bytes
        assert same(content) == same(shipped.read(name)), name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"', "no key “titel”. Did you mean “title”?"),
        ("title = 3", "“title” must be a text in quotes, not “3”"),
        ('title = " "', "“title” must have 1 to 200 characters"),
        ('title = "a\\b"', "control character"),
        ("title = ", r"not valid TOML.*line 1|not valid TOML.*end of"),
        ('lessons = "distance"', "“lessons” must be a list"),
        ('lessons = ["distances"]', "no lesson “distances”. Did you mean “distance”?"),
        ("lessons = []", "“lessons” is empty"),
        ("vocabulary = true", "“vocabulary” must be a whole number"),
        ("vocabulary = -1", "0 or more, not -1"),
        ('vectors = "nowhere.txt"', "“vectors” names .*nowhere.txt"),
        ('credit = "me"', "“credit” describes a file of your own"),
        ("groups = [1]", "“groups” must be a table"),
        ("[groups]", "1 to 16 groups, not 0"),
        ("[groups]\na = [1, 2]", "“groups.a” must be a list of texts"),
        (f'[groups]\na = {FIVE}\ntitle = "x"', "“title” stands under"),
        (f'[groups]\n"a, b" = {FIVE}', "no comma"),
        (f'[groups]\na = {FIVE}\nA = ["rain", "snow"]', "only in case"),
        (f'[groups]\na = {FIVE}\nb = ["rain"]', "“groups.b” needs at least 2 words"),
        ('[groups]\na = ["rain", "snow"]', "at least 5 words in all, not 2"),
        (f'[groups]\na = {FIVE}\nb = ["rain", "Cat"]', "“cat” more than once, in “a” and “b”"),
        (f'[groups]\na = {FIVE}\nb = ["rain", "snoww", "xq"]', "\n  b: “snoww”, “xq”$"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(tmp_path, text, message):
    with pytest.raises(hd.InputError, match=f"(?s)course.toml: .*({message})"):
        read_course(write_course(tmp_path, text))


def test_a_file_saved_by_notepad_and_typed_in_capitals_reads_as_a_clean_one(tmp_path):
    text = f'\ufefflessons = ["Distance", "distance"]\r\n[groups]\r\na = {FIVE.upper()}\r\n'
    course = read_course(write_course(tmp_path, text))
    assert (course.lessons, course.words.groups) == (("distance",), {"a": json.loads(FIVE)})


def test_own_vectors_arrive_unaltered_with_their_credit_and_no_other(tmp_path):
    labels = [f"w{number}" for number in range(50)]
    vectors = write_glove(tmp_path / "data/own.txt", labels, 7)
    text = 'vectors = "data/own.txt"\ncredit = "By the lab."\nvocabulary = 10\n'
    course = read_course(write_course(tmp_path, text, {"a": ["w49", "w1", "w30", "w2", "w3"]}))
    kept = [*range(10), 30, 49]
    vocabulary = course.words.vocabulary(course.vocabulary)
    space, files = vocabulary.space(), data_files(["words"], vocabulary)
    told = " ".join(space.notes) + files["words/NOTICE.txt"].decode()
    assert "words/vectors-384.npy" not in files
    with pytest.raises(hd.InputError, match="come in 7 dimensions, not 100"):
        vocabulary.space(100)
    assert space.labels == tuple(labels[row] for row in kept)
    np.testing.assert_array_equal(space.vectors, vectors[kept])
    assert "Of the 50 words in own.txt, this course holds the first 10 and" in told
    assert told.count("By the lab.") == 2
    assert "MiniLM" not in told and str(tmp_path) not in told


def test_own_vectors_without_groups_need_the_standard_words(tmp_path):
    write_glove(tmp_path / "own.txt", ["tiger", "lion", "pizza"], 4)
    with pytest.raises(hd.InputError, match=r"standard groups.*\n  animals: “leopard”"):
        read_course(write_course(tmp_path, 'vectors = "own.txt"'))


def test_rows_that_cannot_be_shown_are_left_out_and_the_notes_say_so():
    labels = ["a", "a", "zero", " ", "1,000", "two\nlines", "b", "c", "d, e"]
    vectors = np.arange(1.0, 19).reshape(9, 2)
    vectors[2] = 0
    words = course_words.own(Space(vectors, labels), "own.csv", "")
    space = words.grouped({"g": ["a", "b", "c", "d, e", "two lines"]}).vocabulary().space()
    assert space.labels == ("a", "1,000", "two lines", "b", "c", "d, e")
    np.testing.assert_array_equal(space.vectors, vectors[[0, 4, 5, 6, 7, 8]])
    assert "3 rows" in space.notes[1] and len(space.notes) == 2


def test_more_vectors_than_a_page_should_download_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(course_words, "MOST_BYTES", 484_000)
    with pytest.raises(hd.InputError, match=r"“vocabulary”.*At most 1,000 "):
        read_course(write_course(tmp_path, "vocabulary = 5000"))


@given(st.lists(st.text(min_size=1, max_size=6), min_size=2, max_size=8))
def test_whatever_the_labels_each_word_keeps_its_own_vector(labels):
    labels = [*labels, "plain"]
    vectors = np.arange(1.0, 2 * len(labels) + 1).reshape(-1, 2)
    words = course_words.own(Space(vectors, labels), "own.json", "")
    space = words.grouped({"g": ["plain"]}).vocabulary().space()
    tidied = [" ".join(label.split()) for label in labels]
    np.testing.assert_array_equal(space.vectors, vectors[list(map(tidied.index, space.labels))])


def test_a_figure_needs_only_the_data_that_it_could_read():
    assert (folders_for(["cloud"]), folders_for(["distances"])) == ({"words"}, set())


def test_every_way_to_read_vectors_is_a_key():
    assert set(inspect.signature(hd.read_vectors).parameters) - {"path"} <= set(KEYS)


def test_a_file_that_can_be_read_two_ways_is_settled_by_a_line_of_the_message(tmp_path):
    rows = [f"{word};{row + 1},250;2,{row}00" for row, word in enumerate(json.loads(FIVE))]
    (tmp_path / "own.csv").write_text("\n".join(["word\tx\ty", *rows]).replace(";", "\t"))
    text = f'vectors = "own.csv"\n[groups]\na = {FIVE}'
    with pytest.raises(hd.InputError, match="Choose one") as refusal:
        read_course(write_course(tmp_path, text))
    lines = re.findall(r"\((\w+ = .*?)\)", str(refusal.value))
    courses = (read_course(write_course(tmp_path, f"{line}\n{text}")) for line in lines)
    assert {words_of(course).vectors[0, 0] for course in courses} == {1.25, 1250}
