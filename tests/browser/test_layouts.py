"""Figures on paper, with hidden controls, and while their parts come and go."""

import re

import pytest
from playwright.sync_api import expect

from highdims.registry import figure_names
from support.hosts import PROJECT
from support.pages import figure, settled
from support.sweeps import some

A4 = {"width": 718, "height": 1047}  # in CSS pixels, inside margins of 1 cm
# The parts of each chart that reach out of its box by more than a few pixels.
CROPPED = """() => [...document.querySelectorAll(".plot")].flatMap((plot) => {
  const box = plot.getBoundingClientRect();
  const parts = [...plot.querySelectorAll(".nsewdrag, .xtick, .ytick, .xtitle, .legend, .point")];
  const inside = ({ left, right, top, bottom }) =>
    left > box.left - 4 && right < box.right + 4 && top > box.top - 4 && bottom < box.bottom + 4;
  const whole = parts.length && parts.every((part) => inside(part.getBoundingClientRect()));
  return whole && box.height > 100 ? [] : [plot.id];
})"""
KEYS = {
    "projection": {
        "cloud": ("Groups: animals food sports Word: tiger Dimensions: 100", 3),
        "iteration": ("Step: 0 Groups: animals food sports", 3),
        "spectrum": ("Components kept: 3 Groups: animals food sports", 0),
    },
    "distance": {"distances": ("Dimensions: 2 Shape: cube", 0)},
    "correspondence": {"piling": ("Data: Uniform Columns: 100", 0)},
}


def key_of(root):
    key = root.locator(".settings-key")
    swatches = key.locator(".swatch").filter(visible=True).count()
    return " ".join(key.inner_text().split()) if key.is_visible() else "", swatches


def test_no_style_is_keyed_by_a_lesson_figures_name():
    styles = "".join(path.read_text("utf-8") for path in (PROJECT / "site/styles").glob("*.css"))
    assert not set(re.findall(r'data-figure="([\w-]+)"', styles)) & set(figure_names())


@pytest.mark.parametrize("lesson", some(KEYS, ["projection"]))
def test_a_lesson_that_was_read_prints_whole_charts_with_their_keys_on_full_pages(
    page, site, lesson
):
    page.goto(f"{site}{lesson}.html")
    for root in page.locator("[data-figure]").all():
        root.scroll_into_view_if_needed()
        assert key_of(settled(root)) == ("", 0)
        expect(root.locator(".plot:not(:has(.main-svg[viewBox]))")).to_have_count(0)
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
    sheets = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4", margin=margin)))

    # On the way to the printer no chart is drawn again.
    page.evaluate("if (window.Plotly) void (Plotly.react = () => new Promise(() => {}))")
    page.emulate_media(media="print")
    page.set_viewport_size(A4)
    assert page.evaluate(CROPPED) == []
    assert not page.locator("[data-control]").filter(visible=True).count()
    for name, key in KEYS[lesson].items():
        assert key_of(figure(page, name)) == key
    filled = page.evaluate("document.body.scrollHeight") / A4["height"]
    assert filled <= sheets < 1 + filled / 0.8


def test_a_hidden_control_leaves_its_value_and_its_colors(page, site):
    page.goto(site + "embed/cloud.html#groups=food,music&controls=word")
    root = settled(figure(page, "cloud"))
    assert key_of(root) == ("Groups: food music Dimensions: 100", 2)
    page.goto(site + "embed/cloud.html#groups=food,music&controls=")
    expect(root.locator('[data-key="word"]')).to_be_visible()
    assert key_of(root) == ("Groups: food music Word: pizza Dimensions: 100", 2)
    page.goto(site + "embed/cloud.html#color=faithfulness&controls=word,dimensions")
    expect(root.locator('[data-key="color"]')).to_be_visible()
    assert key_of(root) == ("Groups: animals food sports Color by: faithfulness", 0)


def test_piling_shows_every_digit_and_keeps_its_slider_and_its_tools_in_place(page, site):
    page.goto(site + "embed/piling.html#data=sparse&columns=10520")
    root = settled(figure(page, "piling"))
    slider, box = (root.get_by_role(role, name="Columns") for role in ("slider", "spinbutton"))
    place = slider.bounding_box()
    x, y, stop = place["x"] + 8, place["y"] + place["height"] / 2, (place["width"] - 16) / 5
    page.mouse.move(x + 3 * stop, y)
    page.mouse.down()
    page.mouse.move(x + 4 * stop, y)
    slow = root.get_by_role("button", name="Find the axes")
    expect(slow).to_be_visible()
    assert slider.bounding_box() == place
    page.mouse.move(x + 4 * stop + 1, y)
    page.mouse.up()
    expect(settled(root).get_by_role("spinbutton")).to_have_value("105200")

    page.set_viewport_size({"width": 320, "height": 2000})
    slow.click()
    cancel, share = (root.get_by_role("button", name=name) for name in ("Cancel", "Share"))
    left, right = cancel.bounding_box(), share.bounding_box()
    assert left["x"] + left["width"] <= right["x"]
    cancel.click()

    for width in (320, 1280):
        page.set_viewport_size({"width": width, "height": 2000})
        hidden = "box => (box.value = '1000000', box.scrollWidth - box.clientWidth)"
        assert box.evaluate(hidden) == 0
