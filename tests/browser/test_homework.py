"""The homework page: a teacher sets it, a student does it on a phone, a course grades it."""

import io
import json
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from highdims.base.work import finish
from highdims.homework.cards import asked
from highdims.homework.catalog import EXERCISES
from highdims.publish.course import Course
from highdims.publish.scorm import building_package
from highdims.readers.words import SHIPPED
from support.courses import package
from support.learning_systems import DATA, Moodle
from support.pages import settled

SEED = "Ng, Zoë"


def task(name, seed=SEED):
    return EXERCISES[name].task(seed, SHIPPED)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def checked(page):
    press(page, "Check")
    return expect(page.locator(".verdict"))


def test_a_teachers_key_is_the_native_one_and_each_sheet_leads_to_its_numbers(page, site):
    page.goto(site + "distance.html")
    page.get_by_role("link", name="set them as homework").click()
    expect(page.locator("[name=exercise]:checked")).to_have_count(7)
    page.locator("[value=distance]").uncheck()
    press(page, "Make sheets")
    expect(page.locator(".picker .refusal")).to_have_text("No exercise has been picked.")
    # One for each kind of chance and rounding: NumPy's numbers, words, a map, and float32.
    names = ["impostor", "spread", "long-step", "walk", "gaps", "chi-squared"]
    for name in names:
        page.locator(f"[name=exercise][value={name}]").check()
    page.get_by_label("Students").fill(SEED)
    page.reload()
    expect(page.get_by_label("Link", exact=True)).to_have_value(
        f"{site}homework.html#exercises={','.join(names)}"
    )
    press(page, "Make the answer key")
    expect(page.locator(".answer-key .asked")).to_have_text([asked(task(n)) for n in names])
    expect(page.locator(".answer-key li b")).to_have_text([f"{task(n).goal.told}." for n in names])

    press(page, "Make sheets")
    expect(page.locator(".sheet img")).to_be_visible()
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().split()[:4] == ["Homework", "Name", *SEED.split()]
    page.emulate_media(media="screen")
    page.locator(".sheet a").click()
    expect(page.locator(".asking p")).to_have_text(task("impostor").ask)
    page.go_back()
    expect(page.get_by_label("Students")).to_have_value(SEED)


def test_a_student_solves_on_a_phone_loses_nothing_to_a_reload_and_hands_in(phone, site):
    page = phone
    page.goto(site + "homework.html#exercises=right-angles,variance-share,shadow")
    page.get_by_label("Your name or student number").fill(SEED)
    page.keyboard.press("Enter")
    figure = settled(page.locator("[data-figure]"))
    checked(page).to_contain_text("Not yet. In 2 dimensions")
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_count(1)
    # Check takes what has just been typed, though the figure has not drawn it.
    dimensions = str(task("right-angles").goal.solution["dimensions"])
    figure.locator("[type=number]").fill(dimensions)
    checked(page).to_contain_text("Right.")

    press(page, "Next")
    expect(figure).to_have_attribute("data-figure", "best-line")
    expect(figure.get_by_role("button", name="Show the answer")).to_be_hidden()
    page.get_by_label("Answer").fill("a lot")
    checked(page).to_contain_text("is not one number")
    typed = f"{task('variance-share').goal.answer:.3f}".replace(".", ",")
    page.get_by_label("Answer").fill(typed)
    page.reload()
    expect(page.get_by_label("Answer")).to_have_value(typed)
    checked(page).to_contain_text("Right.")
    page.locator(".steps .solved").first.click()
    expect(figure.locator("[type=number]")).to_have_value(dimensions)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    press(page, "Hand in")
    with page.expect_download() as saved:
        press(page, "Save as a file")
    summary = Path(saved.value.path()).read_text("utf-8")
    expect(page.get_by_label("Your summary")).to_have_value(summary)
    assert f"(Dimensions: {dimensions})" in summary
    for line in [SEED, "Solved: 2 of 3", "2nd try, with 1 hint", "at the 1st try)", "not tried"]:
        assert line in summary
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Erase my work from this device")
    expect(page.get_by_label("Your name or student number")).to_be_empty()
    assert "zo" not in page.evaluate("JSON.stringify(localStorage)").lower()


def test_in_a_package_homework_is_an_item_only_if_picked_and_its_score_is_kept(new_page):
    assert "homework.html" not in zipfile.ZipFile(io.BytesIO(package())).namelist()
    course = Course(lessons=("distance",), homework=("shell", "clusters", "spread", "impostor"))
    page = new_page()
    with Moodle(finish(building_package(course)), ["distance", "homework"]).running() as moodle:
        earlier = {"homework": {"answers": {"shell": [1, 3, 1]}, "score": 33, "finished": False}}
        moodle.records["homework"][DATA] = json.dumps({"format": 3, "items": earlier})
        page.goto(moodle.address + "player.html")
        press(page, "homework")
        frame = page.frame_locator("iframe")
        expect(frame.locator(".steps button")).to_have_text(["1 ✓", "2", "3", "Hand in"])
        solution = task("clusters", frame.locator(".whose b").inner_text()).goal.solution
        frame.locator("[type=number]").fill(str(solution["dimensions"]))
        checked(frame).to_contain_text("Right.")
        assert moodle.result("homework") == ("incomplete", "67")
        press(frame, "Hand in")
        press(frame, "Finish")
        expect(frame.locator(".finished")).to_have_text("Finished, with a score of 67%.")
        assert moodle.result("homework") == ("completed", "67")
        kept = json.loads(moodle.records["homework"][DATA])["items"]["homework"]["answers"]
        assert kept == {"shell": [1, 3, 1], "clusters": [1, 1, 0], "finished": 1}
