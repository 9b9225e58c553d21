"""The explorer beside the Embedding Projector, each opened on the same files."""

from functools import partial
from statistics import median

import numpy as np

from bench import browser as chrome
from bench import peers
from bench.rows import Row, in_turn, seconds
from bench.samples import embeddings, write_projector_folder, write_word_text
from support.hosts import host
from support.pages import settled

RACES = [(1_000, 100, 1), (10_000, 384, 2.5), (50_000, 384, 5)]

# The sentence on distances comes last.
NOTHING_PENDING = """!document.querySelector(".scene")
  || /Distances vary/.test(document.querySelector(".sentences").textContent)"""

# Python remembers the last few points, so this never goes back to one.
PICK_A_NEIGHBOR = """root => answered(root, () => {
  const picked = (window.picked ??= new Set());
  const listed = [...root.querySelectorAll(".neighbors button")];
  const button = listed.findLast(({dataset}) => !picked.has(JSON.parse(dataset.set).point));
  picked.add(JSON.parse(button.dataset.set).point);
  button.click();
})"""


def all_rows(scratch):
    for count, dimensions, ratio in RACES:
        logs = write_projector_folder(scratch / str(count), embeddings(count, dimensions))
        config = logs / "projector_config.pbtxt"
        with (
            peers.our_viewer(config) as ours,
            peers.projector(logs) as peer,
            chrome.launched(*chrome.SOFTWARE_WEBGL) as browser,
        ):
            visit = partial(chrome.first_visit, browser)
            visits = partial(visit, ours, "picture"), partial(visit, peer, chrome.PROJECTOR_PICTURE)
            times = in_turn(visits, 3)
        yield Row(f"Picture of {count:,} × {dimensions}", *times, "Projector", ratio=ratio)
    with peers.our_viewer(config) as ours, chrome.launched() as browser:
        yield from handling(browser, ours)
    with host() as site, chrome.launched() as browser:
        text = write_word_text(scratch / "big.txt", 400_000, 100, header=False)
        what = f"400,000 × 100 text, {text.stat().st_size / 1e6:.0f} MB"
        yield from opening(browser, site, text, what, under=15, megabytes=3 * 160)
        for count, dimensions, flat in [(100_000, 768, False), (5_000, 3_072, True)]:
            np.save(scratch / "big.npy", embeddings(count, dimensions, flat=flat))
            what = f"{count:,} × {dimensions:,} .npy{', flat spectrum' * flat}"
            yield from opening(browser, site, scratch / "big.npy", what)


def at_rest(page):
    """Until the scores that follow the picture are in too."""
    root = page.locator("[data-figure]")
    page.wait_for_function(NOTHING_PENDING, polling=100)
    return settled(root)


def handling(browser, address):
    with chrome.fresh_page(browser) as page:
        page.goto(address)
        chrome.seconds_until(page, "marks.picture")
        root = page.locator("[data-figure]")
        page.locator(".scene").click()
        root.locator(".neighbors button").first.wait_for()
        early = median(root.evaluate(PICK_A_NEIGHBOR) for _ in range(5))
        yield Row("Click to true neighbors while the scores arrive", early)
        at_rest(page)
        yield Row(
            "All scores of 50,000 × 384, from navigation", page.evaluate("performance.now()") / 1000
        )
        clicks = [root.evaluate(PICK_A_NEIGHBOR) for _ in range(15)]
        yield Row("Click to true neighbors, 50,000 × 384", median(clicks), under=0.035)
        yield Row("Turning 50,000 points", chrome.frames_a_second(page), unit="frames/s", over=30)
        # The browser reports only tasks of 50 ms or more.
        longest = max(50, page.evaluate("longestTask")) / 1000
        yield Row("Longest main-thread task, at most", longest, under=0.1)


def opening(browser, site, path, what, under=None, megabytes=None):
    with chrome.fresh_page(browser) as page:
        page.goto(site + "explore.html")
        at_rest(page)
        runtime = chrome.page_megabytes()
        with chrome.memory_samples() as memory:
            page.locator("input[type=file]").first.set_input_files(path)
            taken = seconds(lambda: chrome.seconds_until(page, "marks.picture"))
            at_rest(page)
        yield Row(f"Opening {what}", taken, under=under)
        yield Row("…memory above the runtime", max(memory) - runtime, unit="MB", under=megabytes)
