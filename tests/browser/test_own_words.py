"""A teacher's own words, from the teaching page to a student's frame."""

import re

from playwright.sync_api import expect

from highdims.figures.kit.word_link import Linked
from highdims.publish.course import read_course
from highdims.readers.words import SHIPPED
from highdims.teaching.rounding import site_link
from support.courses import FOREIGN, FOREIGN_TYPED, write_foreign
from support.frames import EMBEDS, course, framed, iframe
from support.pages import expect_native_readouts, output, settled, without_python


def test_words_from_a_file_outlast_a_reload_and_reach_a_frame_of_the_typed_height(
    page, site, tmp_path
):
    typed = FOREIGN_TYPED + "pets: cat, dog"
    page.goto(site + "teach.html")
    expect(page.locator(".gallery .picture:has(svg)")).to_have_count(len(EMBEDS))
    expect(framed(page)).to_have_attribute("data-open", "")
    assert page.evaluate("scrollY") == 0
    panel, snippet = page.locator("#own-words"), page.get_by_label("Snippet", exact=True)
    page.get_by_role("textbox", name="Your groups").fill(typed)
    expect(page.locator(".holds")).to_contain_text("no link yet")
    expect(page.locator("iframe")).to_be_hidden()
    panel.locator("[type=file]").set_input_files(write_foreign(tmp_path)[0])
    expect(output(panel, "unknown")).to_have_text("cat, dog")
    expect(panel.locator("[data-choose=strips]")).to_contain_text("猫")
    with page.expect_download() as download:
        panel.get_by_role("button", name="Save as course.toml").click()
    download.value.save_as(tmp_path / "course.toml")
    assert list(read_course(tmp_path / "course.toml").words.groups) == list(FOREIGN)
    page.get_by_label("Height").fill("450")
    expect(page.locator(".holds")).to_contain_text("vectors from your file")
    expect(snippet).to_be_empty()
    page.get_by_role("button", name="Make the link").click()
    words = re.search('vocabulary=([^"]+)"', snippet.input_value())[1]

    page.reload()
    expect(page.get_by_role("textbox", name="Your groups")).to_have_value(typed)
    expect(snippet).to_have_value(re.compile(f'vocabulary={words}".*height="450"'))
    body = f'{snippet.input_value()}<script src="{site}resize.js"></script>'
    with course(tmp_path, body) as address:
        page.goto(address)
    expect_native_readouts(framed(page), "cloud", Linked(words, SHIPPED))
    assert page.locator("iframe").bounding_box()["height"] == 450


def test_a_link_with_words_never_shows_the_sites_own(page, new_page, site, tmp_path):
    words = site_link(SHIPPED, {"tools": ["hammer", "saw", "drill", "nail", "wrench"]}, {})
    waiting = without_python(new_page())
    with course(tmp_path, iframe(f"{site}embed/layouts.html#vocabulary={words}")) as address:
        waiting.goto(address)
    expect(settled(framed(waiting), "computing")).to_contain_text("Starting Python")
    expect(framed(waiting).locator(".body :is(svg, output, input)")).to_have_count(0)

    root = page.locator("[data-figure]")
    page.goto(f"{site}embed/cloud.html#turn=9&vocabulary={words[:-20]}")
    expect(settled(root, "error").get_by_role("alert")).to_have_text(re.compile("cut off.*again.$"))
    expect(root.locator("canvas, output")).to_have_count(0)
    page.goto(f"{site}embed/cloud.html#turn=9&vocabulary={words}")
    expect(root.get_by_role("combobox", name="Word", exact=True)).to_have_value("hammer")
    root.get_by_role("button", name="Share", exact=True).click()
    expect(root.get_by_label("Link", exact=True)).to_have_value(re.compile(f"&vocabulary={words}$"))
