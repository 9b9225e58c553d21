"""The teaching page's panel, asked as the page asks it."""

import gzip
import json
import re
from html import unescape

import numpy as np
import pytest

from highdims.figures.kit.answer import message
from highdims.figures.kit.view import Refusal
from highdims.figures.kit.word_link import Linked
from highdims.publish import course_words
from highdims.publish.course import read_course
from highdims.readers.words import SHIPPED
from highdims.registry import figure_named, view_of
from support.courses import FOREIGN, FOREIGN_TYPED, write_foreign

NO_MODEL = course_words.standard().vocabulary()
TYPED = "Pets: cat, Dog, rabbit, elefant\nlaw: judge, tort, court, dog\nodd: 猫, spoon"
KEPT = ("typed", "by_rows", "before", "source", "reading", "kept", "course")


class Panel:
    def __init__(self, vocabulary=NO_MODEL, **texts):
        self.vocabulary, self.texts, self.desk = vocabulary, {}, figure_named("own-words").state()
        self.set(**texts)

    def set(self, **changes):
        texts = self.texts | {name: str(text) for name, text in changes.items()}
        self.view = view_of("own-words", texts, self.desk, self.vocabulary)
        answer = message("own-words", self.view)
        self.texts, self.html = answer["texts"], answer["html"]
        self.said = unescape(re.sub("<[^>]*>", "", self.html))
        return self

    def press(self, label):
        return self.set(**next(b.changes for b in self.view.buttons if label in b.label))

    def reloaded(self, vocabulary=NO_MODEL):
        return Panel(vocabulary, **{name: self.texts[name] for name in KEPT})

    def saved(self, folder):
        (folder / "course.toml").write_text(self.press("Save").view.download.text, "utf-8")
        return folder / "course.toml"

    @property
    def words(self):
        return Linked(self.texts["link"], self.vocabulary)


def test_each_word_that_is_left_out_is_listed_with_its_reason():
    panel = Panel(typed=TYPED, figures="cloud,strips")
    assert panel.words.groups == {"Pets": ("cat", "dog", "rabbit"), "law": ("judge", "court")}
    assert "not among the 10,133 words: elefant, tort, 猫" in panel.said
    assert "where it first stands: dog" in panel.said
    assert "needs two words: spoon" in panel.said
    assert (panel.texts["typed"], bool(panel.view.wants_model)) == (TYPED, True)
    assert re.search("(?s)5 words.*2 groups.*no vectors.*Left out: 5 words", panel.texts["holds"])
    pictures = panel.html.split('class="thumbnail"')[1:]
    assert ["rabbit" in pictures[0], "cat" in pictures[1], "tiger" in panel.html] == [1, 1, 0]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("cat, dog", "at least 5 words, and have 2"),
        (", ".join(SHIPPED.labels[500:801]), "up to 300 words"),
        ("\n".join(", ".join(SHIPPED.labels[at : at + 2]) for at in range(500, 540, 2)), "not 20"),
        ("x" * 101 + ": cat, dog, cow, fox, pig", "more than 100 characters"),
        ("cat, " * 7000, "up to 30,000 characters"),
        (",,,", "at least 5 words, and have 0"),
    ],
    ids=range(6),
)
def test_words_that_make_no_figure_make_no_link_and_stay(typed, reason):
    panel = Panel(typed="cat, dog, cow, fox, pig").set(typed=typed)
    assert (panel.texts["link"], panel.texts["typed"]) == ("", typed)
    assert reason in panel.said


def test_typed_text_stays_text():
    panel = Panel(typed="<i>a</i>: cat, dog, cow, fox, pig, <u>", figures="cloud")
    assert not re.search("<[iu]>", panel.html)


def test_encoded_words_need_no_model_in_a_link_a_reload_a_course_or_its_build(tmp_path):
    panel = Panel(SHIPPED, typed=TYPED)
    assert "check their spelling: elefant, tort" in panel.said
    assert "cannot read “猫”" in panel.said
    link, path = panel.texts["link"], panel.saved(tmp_path)
    assert panel.reloaded().texts["link"] == link
    reopened = Panel(typed="mine").set(file=path)
    assert reopened.texts["link"] == link
    assert "猫" in reopened.texts["typed"]
    assert reopened.press("Bring back").texts["typed"] == "mine"
    built, sent = read_course(path).words.vocabulary(), Linked(link, NO_MODEL)
    assert built.groups == sent.groups
    for size in (100, 384):
        ours, theirs = (each.shown(["law"], dimensions=size).vectors for each in (built, sent))
        assert (ours * theirs).sum(axis=1).min() > 0.999


def test_a_file_gives_all_the_vectors_and_a_reload_never_falls_back_to_the_sites(tmp_path):
    file, vectors = write_foreign(tmp_path)
    panel = Panel(SHIPPED, typed=FOREIGN_TYPED + "pets: cat, dog").set(file=file)
    assert panel.words.groups == FOREIGN
    assert "not in your file: cat, dog" in panel.said
    assert "secret" not in panel.words.labels
    np.testing.assert_allclose(panel.words.space().vectors, vectors, atol=1e-4)
    again = panel.reloaded()
    assert again.texts["link"] == panel.texts["link"]
    assert "until you open your file: cat, dog" in again.said
    assert not again.press("Use the site’s").texts["link"]

    path = panel.saved(tmp_path)
    assert dict(read_course(path).words.groups) == {n: list(w) for n, w in FOREIGN.items()}
    reopened = Panel().set(file=path)
    assert not reopened.texts["link"]
    assert f"The vectors are in {file.name}" in reopened.said
    assert reopened.set(file=file).texts["link"] == panel.texts["link"]
    assert Panel().set(file=f"{file}\n{path}").texts["link"] == panel.texts["link"]


def test_vectors_from_two_files_or_from_a_courses_site_are_saved_in_the_course(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(6, 4)).astype(np.float32)
    np.save(tmp_path / "v.npy", vectors)
    (tmp_path / "words.txt").write_text("un\ndeux\ntrois\nquatre\ncinq\nsix\n")
    panel = Panel(typed="fr: un, deux, trois, quatre, cinq")
    with pytest.raises(Refusal, match="come with no words"):
        panel.set(file=tmp_path / "v.npy")
    panel.set(file=f"{tmp_path}/v.npy\n{tmp_path}/words.txt")
    site = read_course(panel.saved(tmp_path)).words.vocabulary()
    assert site.space().vectors.tolist() == vectors[:5].tolist()
    assert Panel().set(file=tmp_path / "course.toml").texts["link"] == panel.texts["link"]
    on_that_site = Panel(site, typed="a: cinq, un\nb: deux, trois, quatre")
    built = read_course(on_that_site.saved(tmp_path)).words.vocabulary()
    assert built.shown(["a"]).vectors.tolist() == vectors[[4, 0]].tolist()


def test_a_course_keeps_its_other_keys_and_a_bad_one_changes_nothing(tmp_path):
    path = tmp_path / "mine.toml"
    groups = '[groups]\n"a: \\"b\\"" = ["cat", "dog", "cow", "fox", "pig"]'
    path.write_text(f'title = "R&D \\"1\\""\nlessons = ["distance"]\nvocabulary = 9\n{groups}')
    course = read_course(Panel().set(file=path).saved(tmp_path))
    assert (course.title, course.lessons, course.vocabulary) == ('R&D "1"', ("distance",), 9)
    assert list(course.words.groups) == ['a: "b"']
    for text, reason in {
        "titel = 1": "Did you mean",
        "[encoded]\na = [1]\nb = []": "equally",
    }.items():
        path.write_text(text)
        with pytest.raises(Refusal, match=f"mine.toml: .*{reason}"):
            Panel(typed=TYPED).set(file=path)


def test_a_question_about_a_file_is_answered_and_the_answer_saved(tmp_path):
    rows = [f"w{at},0.{at},{at * at % 7}.5,{at % 3}.25" for at in range(1990, 1996)]
    (tmp_path / "v.csv").write_text("\n".join(["word,x1,x2,tall", *rows]))
    panel = Panel(typed="w1990 w1991 w1992 w1993 w1994")
    with pytest.raises(Refusal) as asked:
        panel.set(file=tmp_path / "v.csv")
    panel.set(**json.loads(unescape(re.findall('data-set="([^"]*)"', asked.value.html)[-2])))
    built = read_course(panel.saved(tmp_path)).words.vocabulary()
    sent = panel.words.space().vectors
    np.testing.assert_allclose(built.shown(["group 1"]).vectors, sent, atol=1e-3)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_of_a_list_too_long_for_a_browser_the_first_words_are_read(tmp_path, monkeypatch, pack):
    monkeypatch.setattr("highdims.readers.limits.ARRAY_BYTES", 400)
    monkeypatch.setattr("highdims.teaching.long_files.FIRST_WORDS", 6)
    rows = "".join(f"词{at} {at}.5 -1 {at * at} \n" for at in range(50))
    (tmp_path / "cc.vec").write_bytes(pack(f"50 3\n{rows}".encode()))
    panel = Panel(typed="词0 词2 词3 词4 词5 词6").set(file=tmp_path / "cc.vec")
    assert re.search("not in your file: 词6.*50 words in all", panel.said)
    np.testing.assert_allclose(panel.words.space().vectors[-1], [5.5, -1, 25], atol=1e-3)
