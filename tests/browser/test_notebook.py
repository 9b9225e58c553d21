"""Two widgets in one notebook of a real JupyterLab, with a real kernel."""

import json

import numpy as np
from numpy.testing import assert_array_equal
from playwright.sync_api import expect

import highdims as hd
from support import jupyter
from support.explorer import clusters
from support.pages import output, settled

VECTORS = clusters(90, 8)
CELLS = [
    """import numpy as np, highdims as hd
vectors = np.load("vectors.npy")
words = [f"<i>w{row}</i>" for row in range(90)]
first = hd.view(vectors, metadata={"word": words, "kind": ["elm", "oak", "yew"] * 30})
first""",
    "second = hd.view(vectors[:40, :2]); second.height = 480; second",
    "print(first.selection, second.selection); second.selection = [7]",
    "print(len(first.selection), second.selection)",
]


def drag_across(page, scene):
    box = scene.bounding_box()
    page.mouse.move(box["x"] + 0.98 * box["width"], box["y"] + 0.99 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.01 * box["width"], box["y"] + 0.01 * box["height"], steps=3)
    page.mouse.up()


def test_two_widgets_answer_apart_and_their_selections_go_both_ways(new_page, tmp_path):
    np.save(tmp_path / "vectors.npy", VECTORS)
    page = new_page(noisy=True, viewport={"width": 1400, "height": 1700})
    with jupyter.lab(tmp_path, CELLS) as address:
        page.goto(address)
        first, second = (settled(jupyter.explorer_in(jupyter.run_cell(page, n))) for n in (0, 1))
        kept = hd.pca(VECTORS).explained_variance_ratio.sum()
        expect(output(first, "variance-kept")).to_have_text(f"{kept:.1%}")
        expect(output(second, "neighbors-kept")).to_have_text("100%")
        expect(first.get_by_text("Open files")).to_be_hidden()

        # In the notebook itself, these keys would add and delete cells.
        first.locator("[name=find]").press_sequentially("w12<")
        first.locator("[name=find]").press("Enter")
        near = [f"<i>w{row}</i>" for row in hd.neighbors(VECTORS, 12, 10, "euclidean").indices]
        expect(output(first, "true-neighbors").locator("button")).to_contain_text(near)
        expect(jupyter.run_cell(page, 2).locator(".jp-OutputArea")).to_have_text("[12] []")
        nearest = hd.neighbors(VECTORS[:40, :2], 7, 10, "euclidean").indices[0]
        expect(output(second, "true-neighbors").locator("button").first).to_contain_text(
            str(nearest)
        )

        first.get_by_role("button", name="Box").click()
        drag_across(page, first.locator(".scene").first)
        expect(first.get_by_text("90 points selected").first).to_be_visible()
        expect(jupyter.run_cell(page, 3).locator(".jp-OutputArea")).to_have_text("90 [7]")

        # A file goes to the kernel, and one comes back.
        layout = tmp_path / "layout.csv"
        np.savetxt(layout, VECTORS[:, :2], delimiter=",")
        first.locator("input[name=layout]").set_input_files(layout)
        expect(first.locator("[name$=picture][value=layout]")).to_be_checked()
        with page.expect_download() as saved:
            first.locator("[data-set*=workspace]").dispatch_event("click")
        with np.load(saved.value.path()) as arrays:
            assert_array_equal(arrays["vectors"], VECTORS)
            assert_array_equal(arrays["layout"].astype("f4"), VECTORS[:, :2])

        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        outputs = [
            cell["outputs"] for cell in json.loads((tmp_path / "work.ipynb").read_text())["cells"]
        ]
        assert len(outputs) == len(CELLS) and len(json.dumps(outputs)) < 2_000

        # The kernel keeps the work through a reload.
        page.reload()
        again = settled(jupyter.explorer_in(page.locator(".jp-Cell").first))
        expect(again.locator("[name$=picture][value=layout]")).to_be_checked()
        expect(again.get_by_text("90 points selected").first).to_be_visible()
