"""An impatient reader. STRESS_SECONDS=60 holds each key, and presses at random, for that long."""

import json
import os
import random
import time
from urllib.parse import parse_qsl, urlencode

import pytest
from playwright.sync_api import expect

from highdims.registry import view_of
from support.frames import CHECKED, course, framed, iframe
from support.gate import CLOSE_GATE, SPY
from support.pages import expect_native_readouts, figure, output, settled
from support.sweeps import some

SECONDS = float(os.environ.get("STRESS_SECONDS", 0))
LESSONS = ["projection", "distance", "correspondence"]
REPEAT_MS = 30
PETS = "\tCats\tDogs\tFish\nTown\t5\t9\t2\nFarm\t1\t8\t7\nCoast\t4\t4\t9"

# Controls that do not show the setting in the address.
DISAGREEING = """root => {
  const { fields } = JSON.parse(root.querySelector("script").textContent);
  const address = new URLSearchParams(location.hash.slice(1));
  return [...root.querySelectorAll(".control :is(input, select)")].filter(input => {
    const field = fields[input.dataset.name ?? input.name];
    if (!field.key) return false;
    const text = address.get(field.key) ?? field.default;
    const stops = input.dataset.stops?.split(",");
    if (stops) return stops.findLastIndex(stop => +stop <= +text) !== input.valueAsNumber;
    if (input.type === "range") return Math.abs(input.value - text) > input.step;
    if (!["radio", "checkbox"].includes(input.type)) return input.value !== text;
    return input.checked !== text.split(",").includes(input.value);
  }).map(input => input.outerHTML);
}"""

# One input, chosen by two numbers from 0 to 1. Sizes that are slow on purpose are left out.
POKE = """([which, how]) => {
  const targets = [...document.querySelectorAll(
    "[data-try], [data-set], .cancel:not([hidden]), .restore, .control select," +
    ".control input:is([type=range], [type=radio], [type=checkbox])"
  )].filter(t => !/slow|Play/.test(t.textContent) && !/\\d{5}/.test(t.dataset.changes ?? ""));
  const target = targets[Math.floor(which * targets.length)];
  if (!target.matches("select, [type=range]")) return target.click();
  if (target.options) target.selectedIndex = Math.floor(how * target.length);
  else if (target.dataset.stops) target.value = how * target.max / 2;
  else target.value = +target.min + how * (target.max - target.min);
  target.dispatchEvent(new Event("input", { bubbles: true }));
}"""


@pytest.fixture
def page(page):
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(SPY)
    return page


def names_on(page):
    return page.locator("[data-figure]").evaluate_all("all => all.map(f => f.dataset.figure)")


def expect_what_the_address_says(page, *names):
    for name in names:
        settled(figure(page, name))
    # The address is written a little after the input.
    page.wait_for_timeout(350)
    address = dict(parse_qsl(page.evaluate("location.hash.slice(1)"), keep_blank_values=True))
    for name in names:
        root = figure(page, name)
        fields = json.loads(root.locator("> script").text_content())["fields"]
        texts = page.evaluate("name => spy.answers[name]", name)
        texts |= {n: address.get(f["key"], f["default"]) for n, f in fields.items() if f["key"]}
        for readout in view_of(name, texts).readouts:
            expect(output(root, readout.name)).to_have_text(readout.value)
        assert settled(root).evaluate(DISAGREEING) == []


def hold(page, slider, seconds):
    """An arrow key repeats, turning round at each end. Returns where it left the slider."""
    slider.focus()
    key, end = "ArrowRight", time.monotonic() + seconds
    while time.monotonic() < end:
        page.keyboard.down(key)
        page.wait_for_timeout(REPEAT_MS)
        turn = slider.evaluate("s => s.value === s.max ? 'Left' : +s.value === +s.min && 'Right'")
        if turn and key != f"Arrow{turn}":
            page.keyboard.up(key)
            key = f"Arrow{turn}"
    page.keyboard.up(key)
    return slider.input_value()


def footprint(page):
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    counters = session.send("Memory.getDOMCounters")
    heap = session.send("Runtime.getHeapUsage")["usedSize"]
    return {"heap": heap, "nodes": counters["nodes"], "listeners": counters["jsEventListeners"]}


def expect_no_growth(page, before):
    """Tables and charts differ in size from state to state, and code is compiled as it is used."""
    after = footprint(page)
    assert all(after[kind] < 2 * before[kind] for kind in before), (before, after)
    assert page.evaluate("spy.workers") == 1


def poke_at_random(page, chance, count):
    for _ in range(count):
        page.evaluate(POKE, [chance.random(), chance.random()])
        page.wait_for_timeout(chance.choice([0, 0, 0, 10, 80]))


def wander(page, chance):
    """To the settings of a prompt by the address, then perhaps back, and forward again."""
    prompt = chance.choice(page.locator("[data-try]").all())
    root = page.locator(f'[data-figure="{prompt.get_attribute("data-try")}"]')
    fields = json.loads(root.locator("> script").text_content())["fields"]
    changes = json.loads(prompt.get_attribute("data-changes"))
    entries = {fields[n]["key"]: text for n, text in changes.items() if fields[n]["key"]}
    before = page.evaluate("history.length")
    page.evaluate("hash => { location.hash = hash }", urlencode(entries | {"theme": "light"}))
    if page.evaluate("history.length") > before:
        for move in [page.go_back, page.go_forward][: chance.randrange(3)]:
            move()


@pytest.mark.parametrize("lesson", some(LESSONS, ["distance"]))
def test_a_lesson_ends_on_the_last_input_however_it_is_handled(page, site, lesson):
    chance = random.Random(f"{lesson} {SECONDS}")
    page.add_init_script(CLOSE_GATE)
    page.goto(f"{site}{lesson}.html")
    names = names_on(page)
    for toggle in page.locator(".control input:is([type=radio], [type=checkbox])").all():
        toggle.evaluate("toggle => toggle.click()")
    page.evaluate("spy.open()")
    expect_what_the_address_says(page, *names)
    page.evaluate("location.hash = ''")
    expect_what_the_address_says(page, *names)
    before = footprint(page)

    for name in names if SECONDS else [name for name in names if name in CHECKED]:
        root = figure(page, name)
        root.locator(".more").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        for slider in root.get_by_role("slider").all():
            left_at = hold(page, slider, SECONDS or 0.15)
            settled(root)
            expect(slider).to_have_value(left_at)
    expect_what_the_address_says(page, *names)

    for _ in range(int(SECONDS / 10) + 1):
        poke_at_random(page, chance, 15)
        wander(page, chance)
        poke_at_random(page, chance, 15)
        expect_what_the_address_says(page, *names)
    expect_no_growth(page, before)


def test_the_picture_follows_a_fast_slider_and_a_typed_number_waits_to_be_whole(page, site):
    page.goto(site + "embed/distances.html")
    root = settled(figure(page, "distances"))
    page.evaluate(CLOSE_GATE)
    for _ in range(4):
        root.get_by_role("slider", name="Dimensions").press("ArrowRight")
    # Only the answer for 3 dimensions comes. It is stale, and the slider's own stop is shown.
    page.evaluate(f"spy.open(); {CLOSE_GATE}")
    contrast = view_of("distances", {"dimensions": "10"}).readouts[0].value
    expect(output(root, "contrast")).to_have_text(contrast)
    settled(root, "computing")
    page.evaluate("spy.open()")
    expect_what_the_address_says(page, "distances")

    page.goto(site + "embed/piling.html")
    root = settled(figure(page, "piling"))
    box = root.get_by_role("spinbutton", name="Columns")
    box.clear()
    box.press_sequentially("2500", delay=30)
    expect_native_readouts(root, "piling", columns=2500)
    assert set(page.evaluate("spy.asked.map(texts => texts.columns)")) == {"100", "2500"}


def test_long_work_is_cancelled_and_reloaded_again_and_again(page, site):
    page.goto(site + "embed/piling.html#data=sparse&columns=210400")
    root = figure(page, "piling")
    cancel = root.get_by_role("button", name="Cancel")
    for stop in [cancel.click, page.reload] * (1 + int(SECONDS / 20)):
        settled(root).get_by_role("button", name="Find the axes").click()
        expect(cancel).to_be_visible()
        stop()
        expect(settled(root).get_by_role("progressbar")).to_be_hidden()
    root.get_by_role("spinbutton", name="Columns").fill("1052")
    root.get_by_role("spinbutton", name="Columns").press("Enter")
    expect_what_the_address_says(page, "piling")
    assert page.evaluate("spy.workers") == 1


def test_nothing_typed_is_lost_to_a_slow_start_a_prompt_or_a_heading(page, site):
    page.add_init_script(CLOSE_GATE)
    page.goto(site + "correspondence.html")
    root = figure(page, "biplot")
    for cell, count in [("Blond hair, Brown eyes", "100"), ("Black hair, Brown eyes", "3")]:
        root.get_by_label(cell).fill(count)
        root.get_by_label(cell).press("Enter")
    page.evaluate("spy.open()")
    edited = site + "correspondence.html#biplot.edits=4_1_100,1_1_3"
    expect(page).to_have_url(edited)

    page.evaluate("location.hash = document.querySelector('h2[id]').id")
    expect(page).to_have_url(edited)
    root.get_by_label("Selected").select_option("row-2")
    expect(page).to_have_url(edited + "&biplot.point=row-2")
    page.go_back()
    expect(page).to_have_url(edited + "&biplot.point=row-2")
    expect_what_the_address_says(page, "biplot")

    root.get_by_text("More", exact=True).click()
    file = {"name": "pets.tsv", "mimeType": "text/csv", "buffer": PETS.encode()}
    root.get_by_label("open a CSV").set_input_files(file)
    expect_native_readouts(root, "biplot", paste=PETS)
    for prompt in page.locator("[data-try=biplot]:visible").all()[:2]:
        prompt.click()
        expect_native_readouts(root, "biplot", **json.loads(prompt.get_attribute("data-changes")))
    root.get_by_role("button", name="Back to what you had").click()
    expect_native_readouts(root, "biplot", paste=PETS)


def test_of_frames_with_a_shared_camera_only_the_one_pointed_at_starts_python(page, site, tmp_path):
    with course(tmp_path, 2 * iframe(f"{site}embed/cloud.html#turn=77", 600)) as address:
        page.goto(address)
    framed(page).hover()
    expect_native_readouts(framed(page), "cloud", turn=77)
    settled(framed(page, 1), "prerendered")
