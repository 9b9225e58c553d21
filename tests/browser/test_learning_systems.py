"""A package of two lessons in Open edX's own block, and in a stand-in for Moodle."""

import json

import pytest
from playwright.sync_api import expect

from support.courses import LESSONS, package
from support.learning_systems import DATA, SCORE, STATUS, Moodle, OpenEdx
from support.pages import without_python
from support.questions import FIRST_ANSWERS, commit, expect_first_answers

FIRST, SECOND = LESSONS
FIRST_RECORD = json.dumps({"format": 1, "answers": FIRST_ANSWERS})


@pytest.fixture
def student(new_page):
    # Questions are scored with no Python, and failed requests are logged.
    return without_python(new_page(noisy=True, reduced_motion="reduce"))


def opened(page, name):
    lesson = page.frame_locator("iframe")
    expect(lesson.locator(f".page-{name} .terms")).not_to_be_empty()
    return lesson


def saved(question):
    expect(question.locator(".verdict")).to_have_text("Your prediction is locked in.")


def warned(question):
    expect(question.get_by_role("alert")).to_contain_text("did not save")
    expect(question.get_by_role("button", name="Try again")).to_be_in_viewport()
    expect(question.locator(".verdict")).to_have_text("Not saved yet.")


def in_moodle(page, name):
    page.get_by_role("button", name=name).click()
    return opened(page, name)


def test_in_moodle_no_return_and_no_lost_commit_changes_a_grade(student):
    with Moodle(package(), LESSONS).running() as moodle:
        student.goto(moodle.address + "preview.html")
        expect(in_moodle(student, FIRST).locator(".terms")).to_contain_text("preview")
        student.goto(moodle.address + "player.html")
        lesson = in_moodle(student, FIRST)
        expect(lesson.locator(".package")).to_have_count(0)
        commit(lesson, 0)
        commit(in_moodle(student, SECOND), 0, right=False)
        lesson = in_moodle(student, FIRST)
        expect(lesson.locator("[data-result=right]")).to_have_count(1)
        commit(lesson, 1)
        assert moodle.result(FIRST) == ("incomplete", "50")

        # The answer after a lost one leaves the score as it is, which Moodle would not send.
        moodle.fault = "offline"
        warned(lost := commit(lesson, 2))
        moodle.fault = ""
        saved(commit(lesson, 3, right=False))
        saved(lost)
        assert moodle.result(FIRST) == ("completed", "75")
        logged = [moodle.records[FIRST][f"cmi.interactions.{n}.result"] for n in range(4)]
        assert logged == ["correct", "correct", "correct", "wrong"]
        assert moodle.records[FIRST]["cmi.core.total_time"]

        # What is lost with the last answer outlasts a reload.
        lesson = in_moodle(student, SECOND)
        commit(lesson, 1)
        commit(lesson, 2)
        moodle.fault = "error"
        warned(commit(lesson, 3))
        student.reload()
        assert moodle.result(SECOND) == ("incomplete", "50")
        moodle.fault = ""
        expect(in_moodle(student, SECOND).locator("[data-result]")).to_have_count(4)
        assert moodle.result(SECOND) == ("completed", "75")
        assert moodle.records[SECOND]["cmi.interactions.3.result"] == "correct"

        student.reload()
        expect(in_moodle(student, FIRST).locator(".terms")).to_contain_text("review")
        assert student.evaluate("Object.getOwnPropertyNames(Object.prototype).length") < 20


def test_in_moodle_a_record_of_the_first_release_opens_whole_and_again(student):
    with Moodle(package(), LESSONS).running() as moodle:
        moodle.records[FIRST] = {DATA: FIRST_RECORD, STATUS: "completed", SCORE: "25"}
        moodle.records[FIRST] |= {f"cmi.interactions.{n}.id": "old" for n in range(4)}
        student.goto(moodle.address + "preview.html")
        in_moodle(student, SECOND)
        expect_first_answers(in_moodle(student, FIRST))
        student.goto(moodle.address + "player.html")
        for name in (FIRST, SECOND, FIRST):
            lesson = in_moodle(student, name)
        # The last commit of its score had been lost.
        assert (expect_first_answers(lesson), moodle.result(FIRST)) == (0.5, ("completed", "50"))

        # Moodle's average would pass over a "0".
        lesson = in_moodle(student, SECOND)
        for index in range(4):
            commit(lesson, index, right=False)
        assert moodle.result(SECOND) == ("completed", "0.01")


def test_in_open_edx_the_lessons_share_one_record_and_one_grade(student, tmp_path):
    with OpenEdx(package(), tmp_path).running() as edx:
        student.goto(edx.address + "unit.html")
        lesson = opened(student, FIRST)
        for index in range(4):
            question = commit(lesson, index)
        saved(question)
        assert (edx.result(), edx.grades) == (("incomplete", 0.5), [])

        student.locator(".navigation-title").last.click()
        lesson = opened(student, SECOND)
        for index in range(3):
            commit(lesson, index, right=index > 0)
        edx.fault = "error"
        warned(question := commit(lesson, 3))
        edx.fault = ""
        question.get_by_role("button", name="Try again").click()
        saved(question)
        expect(question.get_by_role("alert")).to_have_text("It is all saved now.")
        assert (edx.result(), edx.grades[-1]) == (("completed", 0.875), 0.875)

        student.reload()
        lesson = opened(student, FIRST)
        expect(lesson.locator("[data-result=right]")).to_have_count(4)
        lesson.locator(".package a").last.click()
        expect(opened(student, SECOND).locator("[data-result]")).to_have_count(4)
        expect(lesson.locator(".package a").first).to_contain_text("✓")
        assert (edx.result(), edx.grades[-1]) == (("completed", 0.875), 0.875)

        # A grade that 0.1.0 gave for one lesson stands until the others are finished too.
        edx.block.scorm_data[DATA], edx.block.lesson_score = FIRST_RECORD, 1.0
        student.reload()
        opened(student, FIRST).locator(".package a").last.click()
        saved(commit(opened(student, SECOND), 0))
        lesson.locator(".package a").first.click()
        expect_first_answers(opened(student, FIRST))
        assert (edx.result(), edx.grades[-1]) == (("completed", 1.0), 1.0)
