"""The pages that a course builds."""

import posixpath
import re
from html import escape, unescape

import pytest

from highdims.publish.course import Course, read_course
from highdims.publish.lessons import Page, about, page_names
from highdims.publish.questions import change, closest, number
from highdims.publish.site import build_site
from highdims.readers.words import SHIPPED
from support.courses import ODD_WORDS, odd_course

LESSONS = [name for name in page_names() if about(name)["lesson"]]


def dead_links(files):
    return [
        (path, target)
        for path, content in files.items()
        if path.endswith(".html")
        for target in re.findall(r'(?:href|src)="([^"#:]+)["#]', content.decode())
        if posixpath.normpath(posixpath.join(posixpath.dirname(path), target)) not in files
    ]


def questions_of(name, vocabulary=SHIPPED):
    """For each question, its choices and the right one."""
    html = Page(about(name), vocabulary, pages=[], embeds=[]).html(
        lambda figure: "<figure></figure>"
    )
    found = []
    for answer, body in re.findall(r'data-answer="(\d)">(.*?)</fieldset>', html, re.S):
        choices = list(map(unescape, re.findall("<span>(.*?)</span>", body)))
        found.append((choices, choices[int(answer)]))
    return found


def test_a_teachers_words_and_title_stay_text_and_nothing_tells_of_other_data(tmp_path):
    files = build_site(course=read_course(odd_course(tmp_path, lessons=["projection", "distance"])))
    pages = {path: files[path].decode() for path in files if path.endswith(".html")}
    assert not dead_links(files)
    assert "<h1>R&amp;D &lt;i&gt;101&lt;/i&gt;</h1>" in pages["index.html"]
    assert all(escape(word) in pages["projection.html"] for word in ODD_WORDS)
    for path, html in pages.items():
        assert not re.findall("<b>bold|<u>odd|<i>101|tiger|MiniLM", html), path
    assert b"MiniLM" not in files["THIRD-PARTY-NOTICES.txt"]
    assert [path.split(".")[0] for path in files if "vectors-" in path] == ["assets/vectors-5"]


def test_a_choice_of_lessons_ships_only_their_figures_and_no_dead_link():
    files = build_site(course=Course(lessons=("distance",)))
    assert [path for path in files if re.fullmatch(r"\w+\.html", path)] == [
        "index.html",
        "distance.html",
        "homework.html",
    ]
    assert not [path for path in files if "cloud" in path or "molecules" in path]
    assert b"RDKit" not in files["THIRD-PARTY-NOTICES.txt"]
    assert not dead_links(files)


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_asks_three_or_four_questions_whose_answers_are_not_all_in_one_place(lesson):
    questions = questions_of(lesson)
    assert len(questions) in (3, 4)
    assert len({choices.index(right) for choices, right in questions}) > 1


def test_the_right_answers_follow_the_data(tmp_path):
    assert questions_of("projection")[3][1].startswith("More than")
    course = read_course(odd_course(tmp_path, dimensions=3))
    halves = course.words.grouped({"a": ODD_WORDS[:4], "b": ODD_WORDS[4:]})
    assert questions_of("projection", halves.vocabulary())[3][1] == "Still 100.0%"


def test_answers_are_judged_by_the_numbers_as_they_are_shown():
    assert [number(text) for text in ("±19.3%", "1,204×", "−0.5")] == [19.3, 1204, -0.5]
    assert number("1.33×10⁻⁴") == 1.33e-4
    assert [change("5.0%", text) for text in ("4.9%", "5.0%", "12%")] == [0, 1, 2]
    assert closest(0.36, [1, 0.5, 0.25]) == 1
