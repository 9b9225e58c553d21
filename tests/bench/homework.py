"""The homework page: a student's first exercise, a check, and a class's key."""

import os
import time

from playwright.sync_api import expect

from bench import browser as chrome
from bench.rows import Row
from support.hosts import host
from support.pages import settled

PICKED = "impostor,spread,long-step,few-numbers,sizes,center"  # one of each lesson
STUDENTS = int(os.environ.get("STUDENTS", 30))


def all_rows(_):
    with host() as site, chrome.launched() as browser, chrome.fresh_page(browser) as page:
        start = time.perf_counter()
        page.goto(f"{site}homework.html#exercises={PICKED}&seed=Ann")
        settled(page.locator("[data-figure]"))
        yield Row("From the link to the first exercise, live", time.perf_counter() - start)

        start = time.perf_counter()
        page.locator("[data-do=check]").click()
        page.locator(".verdict p").wait_for()
        yield Row("Checking it", time.perf_counter() - start)

        page.goto(f"{site}homework.html#pick={PICKED}")
        page.get_by_label("Students").fill("\n".join(map(str, range(STUDENTS))))
        start = time.perf_counter()
        page.locator("[data-do=key]").click()
        expect(page.locator(".answer-key")).to_have_count(STUDENTS)
        yield Row(f"The key to six exercises for {STUDENTS} students", time.perf_counter() - start)
