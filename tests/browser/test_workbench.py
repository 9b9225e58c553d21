"""The explorer's screen: what is in sight, and selecting by pointer, finger and keys."""

import csv
import io

import numpy as np
from playwright.sync_api import expect

from support.explorer import clusters, png, save, write, write_zip
from support.pages import figure, output, settled

SIDE = 9
SCROLLS = """() => [document.documentElement, document.querySelector("main")].some(
  (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)"""
COLOR = "canvas => [...canvas.getContext('2d').getImageData(9, 9, 1, 1).data].slice(0, 3)"


def opened(page, site, folder):
    """A square of points, row by row from the bottom left, as its own layout."""
    header = ["name", "kind", "x", "y", *(f"d{i}" for i in range(16))]
    rows = (
        [f"p{row}", "ab"[row % 2], row % SIDE, row // SIDE, *vector]
        for row, vector in enumerate(clusters(SIDE**2, 16).tolist())
    )
    page.goto(site + "explore.html")
    root = figure(page, "explorer")
    path = write(folder / "grid.csv", "\n".join(",".join(map(str, r)) for r in [header, *rows]))
    root.locator("input[name=files]").set_input_files(path)
    press(root, "Use x and y as the layout")
    expect(root).to_contain_text("Show where it lies")
    page.wait_for_timeout(700)  # The dots glide into place.
    return root


def press(root, name):
    root.get_by_role("button", name=name).first.click()


def place(root, x, y):
    """Of the square's point (x, y) in the window."""
    box = root.locator(".scene").bounding_box()
    step = min(box["width"] / 2 - 16, box["height"] / 2 - 10) / 1.08 / 4
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return middle[0] + (x - 4) * step, middle[1] - (y - 4) * step


def draw(page, root, *corners):
    page.mouse.move(*place(root, *corners[0]))
    page.mouse.down()
    for corner in corners[1:]:
        page.mouse.move(*place(root, *corner), steps=3)
    page.mouse.up()


def expect_rows(root, rows):
    cells = root.locator("[data-part=selection-table] tbody td:last-child")
    expect(cells).to_have_text(list(map(str, rows)))


def test_points_are_hovered_lassoed_boxed_by_keys_listed_saved_and_undone(page, site, tmp_path):
    root = opened(page, site, tmp_path)
    for part in (".scene", ".verdict", ".picks.legend", ".hint"):
        expect(root.locator(part)).to_be_in_viewport(ratio=1)
    assert not page.evaluate(SCROLLS)
    assert root.locator(".scene").bounding_box()["height"] > 780
    page.locator("nav a").last.focus()
    page.keyboard.press("Tab")
    expect(root.get_by_label("Search")).to_be_focused()

    page.mouse.move(*place(root, 2, 1))
    expect(root.get_by_role("tooltip")).to_have_text("p11b · row 11")
    press(root, "Lasso")
    draw(page, root, (-0.2, -0.2), (1.6, -0.2), (-0.2, 1.6), (-0.2, -0.2))
    expect_rows(root, [0, 1, 9])
    press(root, "Box")
    page.keyboard.down("Shift")
    draw(page, root, (6.5, 7.5), (8.2, 8.2))
    page.keyboard.up("Shift")
    expect_rows(root, [0, 1, 9, 79, 80])
    root.get_by_role("button", name="Row").click()
    expect_rows(root, [80, 79, 9, 1, 0])
    with page.expect_download() as saving:
        press(root, "Save as CSV")
    lines = csv.DictReader(io.StringIO(saving.value.path().read_text("utf-8-sig")))
    assert [line["name"] for line in lines] == ["p0", "p1", "p9", "p79", "p80"]

    page.keyboard.press("Escape")
    expect(root.locator(".hint")).to_be_visible()
    page.keyboard.press("Control+z")
    expect_rows(root, [80, 79, 9, 1, 0])
    root.get_by_role("button", name="Box").press("Enter")
    for key in ["ArrowLeft", "ArrowUp", "Space", *["ArrowRight"] * 7, *["ArrowDown"] * 2, "Enter"]:
        page.keyboard.press(key)
    expect_rows(root, [41, 40])


def test_on_a_phone_the_panels_are_a_sheet_and_each_point_has_its_image(phone, site, tmp_path):
    root = opened(phone, site, tmp_path)
    colors = np.random.default_rng(0).integers(0, 256, (SIDE**2, 3))
    files = {f"p{row}.png": png(np.tile(color, (4, 4, 1))) for row, color in enumerate(colors)}
    sprite = colors.reshape(SIDE, SIDE, 3)[::-1].repeat(4, axis=0).repeat(4, axis=1)
    (tmp_path / "sprite.png").write_bytes(png(sprite))

    def expect_image(row, color):
        expect(root.locator(".details .label")).to_have_text(f"p{row}")
        assert settled(root).locator(".details canvas").evaluate(COLOR) == color.tolist()

    root.locator("input[name=images]").set_input_files(write_zip(tmp_path / "i.zip", files))
    expect(root).to_contain_text("i.zip: its images were matched")
    for row in (10, 11):
        phone.touchscreen.tap(*place(root, row % SIDE, row // SIDE))
        expect_image(row, colors[row])
    root.locator("input[name=images]").set_input_files(tmp_path / "sprite.png")
    expect(root).to_contain_text("a sprite of images of 4 × 4")
    expect_image(11, colors[65])

    root.get_by_label("Search").fill("p7")
    expect(output(root, "matches").get_by_role("button").first).to_be_in_viewport(ratio=1)
    scene = root.locator(".scene").bounding_box()
    zoom = root.get_by_role("button", name="Zoom in").bounding_box()
    assert zoom["y"] + zoom["height"] <= scene["y"]
    assert not phone.evaluate(SCROLLS)
    press(root, "Files")
    root.locator("input[name=images]").set_input_files(save(tmp_path / "v.npy", colors))
    expect(root.get_by_role("alert")).to_contain_text("images come as a zip")
    expect(root.get_by_role("alert")).to_be_in_viewport()
