"""A figure shows what it says it shows, says why it refuses, and keeps the keyboard's place."""

import re

from playwright.sync_api import expect

from support.frames import course, framed, iframe
from support.gate import CLOSE_GATE, SPY
from support.pages import expect_native_readouts, figure, output, settled

SIGN = "stage => getComputedStyle(stage, '::after').content"


def expect_beside(root, box, text, cause):
    alert = root.get_by_role("alert")
    expect(alert).to_contain_text(cause)
    expect(box).to_have_value(text)
    expect(box).to_have_accessible_description(re.compile(cause))
    for part in (alert, box):
        expect(part).to_be_in_viewport(ratio=0.9)
    assert 0 < alert.bounding_box()["y"] - box.bounding_box()["y"] < 200


def test_on_a_slow_line_a_frame_has_the_links_controls_and_a_stand_in(page, site, tmp_path):
    link = site + "embed/cloud.html#groups=music,weather,feelings&word=joy"
    scripts = []
    page.add_init_script(f"{SPY} {CLOSE_GATE}")
    page.route("**/page.*.js", lambda route: scripts.append(route))
    with course(tmp_path, iframe(link)) as address:
        page.goto(address, wait_until="commit")
        root = framed(page)
        expect(root.locator(".scene")).to_have_css("opacity", "0.3")
        expect(root.get_by_role("checkbox")).to_have_count(0)
        while not scripts:
            page.wait_for_timeout(20)
        scripts[0].continue_()
    expect(root.get_by_label("Word", exact=True)).to_have_value("joy")
    expect(root.get_by_role("checkbox", checked=True)).to_have_count(3)
    expect(root.get_by_role("checkbox", name="animals")).not_to_be_checked()
    assert "stand-in" in root.locator(".stage").evaluate(SIGN)

    root.locator("canvas").click()
    output(root, "true-neighbors").get_by_role("button").first.click()
    root.get_by_role("checkbox", name="food").check()
    page.frames[1].evaluate("spy.open()")
    expect_native_readouts(root, "cloud", groups="food,music,weather,feelings", word="joy")
    expect(root.get_by_label("Word", exact=True)).to_have_value("joy")
    expect(root.locator(".scene")).to_have_css("opacity", "1")
    assert root.locator(".stage").evaluate(SIGN) == "none"


def test_play_runs_to_the_end_in_a_small_frame(page, site, tmp_path):
    with course(tmp_path, iframe(site + "embed/iteration.html#step=22", 640, 600)) as address:
        page.goto(address)
    framed(page).get_by_role("button", name="Play").click()
    expect_native_readouts(framed(page), "iteration", step=25)


def test_turning_slowly_wipes_no_message_and_stops_at_a_prompt_and_a_prediction(page, site):
    page.goto(site + "projection.html#tilt=steep")
    root = settled(figure(page, "cloud"))
    spin, view = root.get_by_role("button", name="Turn slowly"), output(root, "view-variance")

    def turn_on():
        expect(view).not_to_have_text(view.inner_text())

    spin.click()
    turn_on()
    expect(root.locator(".notes")).to_contain_text("Tilt must be")
    root.get_by_label("Add a word").fill("dinos")
    root.get_by_label("Add a word").press("Enter")
    expect(output(root, "suggestions")).to_be_visible()
    turn_on()
    expect(output(root, "suggestions")).to_contain_text("dinosaur")
    expect(root.locator(".model-offer")).to_contain_text("“dinos”")

    page.get_by_role("button", name="Show only animals").click()
    expect(spin).to_have_attribute("aria-pressed", "false")
    expect_native_readouts(root, "cloud", groups="animals")
    spin.click()
    question = page.locator(".question:has([data-try=cloud])").first
    question.get_by_role("radio").first.check()
    for name in ("Commit", "Check it"):
        question.get_by_role("button", name=name).click()
    expect(spin).to_have_attribute("aria-pressed", "false")


def test_refused_text_stays_in_its_box_with_the_cause_beside_it(phone, site):
    cases = [
        ("projection", "cloud", "Add a word", "你好", "cannot read", "king"),
        ("distance", "distances", "Dimensions, typed", "20000", "from 1 to 10,000", "37"),
        ("correspondence", "biplot", "Red hair, Blue eyes", "many", "“many”", "5"),
    ]
    for lesson, name, label, bad, cause, good in cases:
        phone.goto(f"{site}{lesson}.html")
        root = settled(figure(phone, name))
        box, readout = root.get_by_label(label), root.locator(".readout output").first
        before = readout.inner_text()
        box.fill(bad)
        box.press("Enter")
        expect_beside(root, box, bad, cause)
        box.blur()
        expect(box).to_have_value(bad)
        expect(readout).to_have_text(before)
        box.fill(good)
        box.press("Enter")
        expect(settled(root).get_by_role("alert")).to_be_empty()
        expect(box).to_have_value("" if name == "cloud" else good)


def test_the_focus_stays_in_the_figure_when_what_was_pressed_goes(page, site):
    def choose(root, picks, name=None):
        output(root, picks).get_by_role("button", name=name).last.press("Enter")
        page.evaluate("new Promise(requestAnimationFrame)")
        expect(settled(root).locator(":focus")).to_be_visible()

    page.goto(site + "embed/cloud.html")
    root = settled(figure(page, "cloud"))
    choose(root, "true-neighbors")
    choose(root, "screen-neighbors")
    root.get_by_label("Add a word").fill("dinos")
    root.get_by_label("Add a word").press("Enter")
    choose(root, "suggestions", "dinosaur")
    choose(root, "added-words")
    expect(output(root, "added-words")).to_have_count(0)

    page.goto(site + "explore.html")
    root = settled(figure(page, "explorer"))
    choose(root, "examples", "lessons")
    expect(root.locator("canvas")).to_be_visible()


def test_a_term_opens_its_definition_with_or_without_popovers(page, new_page, site):
    for each in (page, new_page(java_script_enabled=False)):
        each.goto(site + "distance.html")
        term = each.locator(".term").first
        definition = each.locator("#" + term.get_attribute("popovertarget"))
        expect(definition).to_be_hidden()
        term.click()
        expect(definition).to_be_in_viewport(ratio=1)
        each.keyboard.press("Escape")
        expect(definition).to_be_hidden()
