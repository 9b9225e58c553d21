"""Handling 100,000 × 384 in the explorer, with every point drawn and no graphics card."""

import os
from statistics import median

import numpy as np

from bench import browser as chrome
from bench.explorer import PICK_A_NEIGHBOR, at_rest
from bench.rows import Row
from bench.samples import embeddings
from support.hosts import host

COUNT, DIMENSIONS = int(os.environ.get("WORKBENCH_ROWS", 100_000)), 384

POINTING = """
window.point = (scene, type, turn, radius) => {
  const {x, y, width, height} = scene.getBoundingClientRect();
  const clientX = x + width / 2 + radius * Math.cos(turn);
  const clientY = y + height / 2 + radius * Math.sin(turn);
  const init = {clientX, clientY, pointerId: 1, isPrimary: true, bubbles: true, cancelable: true};
  scene.dispatchEvent(new PointerEvent(type, init));
};"""

HOVER = """(scene, turn) => {
  const began = performance.now();
  point(scene, "pointermove", turn, 60);
  if (!scene.querySelector("[role=tooltip]").offsetWidth) throw new Error("Nothing is shown.");
  return (performance.now() - began) / 1000;
}"""

# From letting go until the selection is listed and its dots are drawn.
LASSO = """(root, radius) => {
  const scene = root.querySelector(".scene");
  point(scene, "pointerdown", 0, radius);
  for (let turn = 0; turn < 6.2; turn += 0.03) point(scene, "pointermove", turn, radius);
  return answered(root, () => point(scene, "pointerup", 6.2, radius));
}"""


def all_rows(scratch):
    what = f"{COUNT:,} × {DIMENSIONS}"
    vectors = embeddings(COUNT, DIMENSIONS)
    np.save(scratch / "vectors.npy", vectors)
    lines = (f"item {row}\tclass {kind}" for row, kind in enumerate(vectors[:, :20].argmax(axis=1)))
    (scratch / "labels.tsv").write_text("\n".join(["name\tclass", *lines]))
    with host() as site, chrome.launched() as browser, chrome.fresh_page(browser) as page:
        page.add_init_script(POINTING)
        page.goto(site + "explore.html")
        page.locator("input[name=files]").set_input_files(list(scratch.iterdir()))
        chrome.seconds_until(page, "marks.picture")
        root, scene = at_rest(page), page.locator(".scene")
        assert "sample of" not in root.locator(".notes").inner_text(), "Not all points are drawn."

        hovers = [scene.evaluate(HOVER, turn / 5) for turn in range(30)]
        yield Row(f"Hover to a point's card, {what}", median(hovers), under=1 / 60)
        scene.click()
        root.locator("[name=screen-neighbors] button").first.wait_for()
        page.wait_for_timeout(2000)
        clicks = [root.evaluate(PICK_A_NEIGHBOR) for _ in range(15)]
        yield Row(f"Click to true neighbors, {what}", median(clicks), under=0.035)

        root.get_by_role("button", name="Lasso").click()
        lassos = []
        for radius in range(60, 200, 20):
            lassos.append(root.evaluate(LASSO, radius))
            page.wait_for_function("!/…/.test(document.querySelector('.inspector').textContent)")
        yield Row(f"Lasso to its table, {what}", median(lassos), under=0.1)

        page.keyboard.press("Escape")
        root.get_by_role("button", name="Move", exact=True).click()
        rate = chrome.frames_a_second(page)
        yield Row(f"Turning {COUNT:,} points, all drawn", rate, unit="frames/s", over=60)
