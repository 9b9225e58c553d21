"""`hd.view` in a real JupyterLab, and the workspace file."""

import numpy as np

import highdims as hd
from bench import browser as chrome
from bench.rows import Row, seconds
from bench.samples import embeddings
from support import jupyter
from support.pages import settled

PREPARE = """import numpy as np, pandas as pd, highdims as hd
vectors = np.load("vectors.npy")
random, count = np.random.default_rng(0), len(vectors)
frame = pd.DataFrame({"text": [f"item {row}" for row in range(count)]})
frame = frame.assign(kind=random.choice(list("abcdefg"), count), score=random.random(count))"""

# Playwright's own waiting looks only once a second.
NOTE_PICTURE = """window.pictured = parent !== window && new Promise(function look(done) {
  if (!document.querySelector("[data-state=live] .scene canvas")) setTimeout(look, 10, done);
  else requestAnimationFrame(() => done(Date.now()));
})"""


def all_rows(scratch):
    for count, dimensions, under in [(2_000, 384, None), (1_000_000, 128, 5)]:
        np.save(scratch / "vectors.npy", embeddings(count, dimensions))
        taken = _first_picture(scratch / f"{count}", scratch / "vectors.npy")
        yield Row(
            f"From running the cell to the picture, {count:,} × {dimensions}", taken, under=under
        )
    widget, path = hd.view(embeddings(100_000, 384)), scratch / "workspace.npz"
    widget.save(path)
    yield Row("Saving a workspace of 100,000 × 384", seconds(lambda: widget.save(path)))
    yield Row("Opening it", seconds(lambda: hd.view(path)))


def _first_picture(folder, vectors):
    folder.mkdir()
    vectors.rename(folder / vectors.name)
    cells = [PREPARE, "hd.view(vectors, metadata=frame)"]
    with jupyter.lab(folder, cells) as address, chrome.launched() as browser:
        page = browser.new_page(viewport={"width": 1400, "height": 1100})
        page.add_init_script(NOTE_PICTURE)
        page.goto(address)
        jupyter.run_cell(page, 0)

        began = page.evaluate("Date.now()")
        root = settled(jupyter.explorer_in(jupyter.run_cell(page, 1)))
        return (root.evaluate("pictured") - began) / 1000
