"""The six lessons as one course, and what a course of 0.1.0 is owed."""

import re

import pytest

from highdims.publish.lessons import Page, about, page_names
from highdims.readers.words import SHIPPED
from support.hosts import DIST

ORDER = ["projection", "distance", "meaning", "search", "maps", "correspondence"]
# A course gets the embeds of the figures in its lessons, so these must stay where they are.
RELEASED = {
    "projection": ["cloud", "best-line", "iteration", "spectrum", "layouts"],
    "distance": ["distances", "structure"],
    "correspondence": ["biplot", "piling", "power-law", "mean-projection"],
}


def built(name):
    return (DIST / f"{name}.html").read_text("utf-8")


def test_menu_front_page_notes_and_links_have_one_order():
    assert [name for name in page_names() if about(name)["lesson"]] == ORDER
    assert re.findall(r'href="(\w+).html" class="lesson"', built("index")) == ORDER
    weeks = re.findall('(?s)<h2 class="week.*?</ol>', built("index"))
    assert [re.findall(r'href="(\w+).html"', week) for week in weeks] == [ORDER[:3], ORDER[3:]]
    for cell in ("<li>", "<h2[^>]*>"):
        assert re.findall(cell + r'<a href="(\w+).html"', built("notes")) == ORDER
    for place, name in enumerate(ORDER):
        links = re.findall(r'href="(\w+).html" rel="(?:prev|next)"', built(name))
        assert links == ORDER[:place][-1:] + ORDER[place + 1 :][:1]


def test_a_teachers_own_order_is_kept_and_has_no_weeks():
    pages = [about("meaning"), about("distance")]
    for name in ("index", "notes"):
        html = Page(about(name), SHIPPED, pages=pages).html(lambda figure: "")
        assert "week" not in html.lower()
        assert html.rindex("meaning.html") < html.index('"distance.html"')


@pytest.mark.parametrize("lesson", RELEASED)
def test_a_released_lesson_keeps_its_figures(lesson):
    assert set(RELEASED[lesson]) <= set(re.findall(r'data-figure="([\w-]+)"', built(lesson)))
