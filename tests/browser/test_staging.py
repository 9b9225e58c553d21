"""Figures and their text stay together, in every lesson. None of this needs Python."""

from itertools import product

import pytest
from playwright.sync_api import expect

from highdims.publish.lessons import about, page_names
from support.pages import figure, without_python
from support.sweeps import some

LESSONS = [name for name in page_names() if about(name)["lesson"]]
SCREENS = {"laptop": (1280, 720), "phone": (360, 640)}

HELPERS = """
  const frames = () => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
  const box = (element) => element.getBoundingClientRect();
  const uncovered = (element) => {
    const { x, y, width, height } = box(element);
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const whole = (element) => box(element).top > -25 && box(element).bottom < innerHeight + 25;
  const narrow = innerWidth < 960;
  // As far down the screen as the reader's eye is.
  const readTo = async (element) => {
    scrollBy(0, box(element).top - innerHeight * (narrow ? 0.72 : 0.45));
    await frames();
  };
  const faults = [];
"""

READ_THROUGH = """
  for (const stage of document.querySelectorAll(".staged")) {
    const [root, story] = ["figure", ".story"].map((part) => stage.querySelector(part));
    const check = (holds, what) => holds || faults.push(`${root.id}: ${what}`);
    const length = story.offsetHeight;
    for (const cue of story.querySelectorAll("[data-reveal], [data-only]")) {
      await readTo(cue);
      const hidden = `${stage.dataset.veiled} ${stage.dataset.away}`.split(" ");
      const names = (cue.dataset.reveal ?? cue.dataset.only).split(" ");
      check(!names.some((name) => hidden.includes(name)), `${names} did not appear`);
    }
    check(story.offsetHeight === length, "its text moved");
    scrollBy(0, box(stage).top + Math.max(0, box(stage).height - innerHeight) / 2);
    await frames();
    check(whole(root) && uncovered(root), "not in sight");
    if (narrow) {
      check(box(root.querySelector(".stage")).height < innerHeight / 2, "its picture is too tall");
      check(box(root).bottom < 0.6 * innerHeight, "no room for its text");
    } else check(box(root).left > box(story).right && box(root).width > innerWidth / 2, "narrow");
  }
"""

PRESS_ALL = """
  for (const prompt of document.querySelectorAll("[data-try]")) {
    prompt.closest("details")?.setAttribute("open", "");
    const question = prompt.closest(".question");
    for (const part of question ? ["input", ".commit"] : []) question.querySelector(part).click();
    await readTo(prompt);
    prompt.click();
    await frames();
    const root = document.getElementById(prompt.dataset.try);
    const picture = root.querySelector(".stage");
    if (!uncovered(prompt)) faults.push(`“${prompt.textContent}” left the screen`);
    if (!whole(picture) || !uncovered(root)) faults.push(`“${prompt.textContent}” has no picture`);
    if (root.matches(".visiting")) root.querySelector(".dismiss").click();
  }
"""


def faults_in(page, script):
    return page.evaluate(f"async () => {{ {HELPERS} {script} return faults }}")


@pytest.fixture
def reader(new_page, site):
    def open_page(path, width=1280, height=720):
        page = new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        without_python(page).goto(site + path)
        return page

    return open_page


@pytest.mark.parametrize(
    ("lesson", "screen"),
    some([*product(LESSONS, SCREENS)], [("projection", "laptop"), *product(LESSONS, ["phone"])]),
)
def test_a_figure_stays_in_sight_of_its_text_and_of_every_prompt(reader, lesson, screen):
    page = reader(f"{lesson}.html", *SCREENS[screen])
    assert page.locator(".staged").count()
    assert faults_in(page, READ_THROUGH) == []
    assert faults_in(page, PRESS_ALL) == []


def test_a_veiled_part_keeps_its_room_and_comes_out_for_the_keyboard_or_a_link(reader):
    page = reader("projection.html#groups=food")
    root = page.locator("#cloud")
    part = root.locator('[data-part="variance-kept"]')
    expect(root.locator('[data-part="groups"]')).to_have_css("opacity", "1")
    expect(part).to_have_css("opacity", "0")
    assert "Variance kept" in root.aria_snapshot()
    word = root.locator('[data-part="word"]')
    place = word.evaluate("part => [part.offsetLeft, part.offsetTop]")
    word.locator("select").focus()
    expect(word).to_have_css("opacity", "1")
    assert word.evaluate("part => [part.offsetLeft, part.offsetTop]") == place


def test_paper_and_short_windows_get_whole_figures_in_their_places(reader):
    page = reader("projection.html")
    root = page.locator("#cloud")
    part = root.locator('[data-part="variance-kept"]')
    for media, height, pinned in [
        ("print", 720, False),
        ("screen", 720, True),
        ("screen", 400, False),
    ]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": 1280, "height": height})
        expect(root).to_have_css("position", "sticky" if pinned else "relative")
        expect(part).to_have_css("opacity", "0" if pinned else "1")


def test_a_visiting_figure_moves_no_text_and_gives_the_keyboard_back(reader):
    page = reader("distance.html")
    question = page.locator(".question").first
    question.locator("input").first.check()
    question.locator(".commit").click()
    place = question.locator("legend").bounding_box()
    question.locator(".check").press("Enter")
    visitor = page.locator("figure.visiting")
    expect(visitor.get_by_role("button", name="Put back")).to_be_focused()
    assert question.locator("legend").bounding_box() == place
    page.keyboard.press("Escape")
    expect(visitor).to_have_count(0)
    expect(question.locator(".check")).to_be_focused()
    question.locator(".check").click()
    expect(visitor).to_have_count(1)
    page.evaluate("scrollTo(0, 0)")
    expect(visitor).to_have_count(0)


def test_an_option_that_is_off_is_as_dark_as_one_that_is_on(reader):
    chips = figure(reader("embed/cloud.html"), "cloud").locator(".toggles .chips label")
    on, off = chips.first, chips.last
    assert on.locator("input").is_checked()
    assert not off.locator("input").is_checked()
    for name in ("color", "opacity", "border-top-style"):
        expect(off).to_have_css(name, on.evaluate("(chip, n) => getComputedStyle(chip)[n]", name))


@pytest.mark.parametrize("screen", SCREENS)
def test_the_front_page_opens_on_its_gesture_and_has_a_picture_of_each_lesson(reader, screen):
    page = reader("index.html", *SCREENS[screen])
    expect(page.get_by_text("Drag the cloud")).to_be_in_viewport(ratio=1)
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.7)
    cards = page.locator(".contents li:has(.thumbnail svg) a")
    assert [card.get_attribute("href") for card in cards.all()] == [f"{n}.html" for n in LESSONS]
