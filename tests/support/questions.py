"""Answering a lesson's questions in a browser."""

from playwright.sync_api import expect

# As a package of 0.1.0 wrote them.
FIRST_ANSWERS = {
    "fourfold_01388d01": 2,
    "contrast_a35dfb36": 1,
    "fresh_28473013": 0,
    "fewer_22692ecb": 0,
}


def commit(lesson, index, right=True):
    question = lesson.locator(".question").nth(index)
    answer = int(question.get_attribute("data-answer"))
    question.get_by_role("radio").nth(answer if right else int(not answer)).check()
    question.get_by_role("button", name="Commit").click()
    return question


def expect_first_answers(lesson):
    """Returns the share of them that is right."""
    marks = []
    for key, choice in FIRST_ANSWERS.items():
        question = lesson.locator(f'[data-question^="{key[:-8]}"]')
        expect(question.get_by_role("radio").nth(choice)).to_be_checked()
        marks.append(choice == int(question.get_attribute("data-answer")))
        expect(question).to_have_attribute("data-result", "right" if marks[-1] else "wrong")
    return sum(marks) / len(marks)
