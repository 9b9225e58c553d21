"""A figure on the full screen, in a large frame, and as a file."""

from base64 import b64encode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from highdims.publish.lessons import about, page_names
from support.frames import course, framed, iframe
from support.pages import figure, without_python
from support.sweeps import some

LESSONS = [name for name in page_names() if about(name)["lesson"]]
WINDOW = {"width": 800, "height": 450}
NO_API = "delete Document.prototype.fullscreenEnabled; delete Element.prototype.requestFullscreen"

# A PNG's width, and the colors in its lowest sixth.
FOOT_OF = """async (text) => {
  const file = await fetch(`data:image/png;base64,${text}`);
  const image = await createImageBitmap(await file.blob());
  const pen = new OffscreenCanvas(image.width, Math.floor(image.height / 6)).getContext("2d");
  pen.drawImage(image, 0, pen.canvas.height - image.height);
  const words = new Uint32Array(pen.getImageData(0, 0, image.width, pen.canvas.height).data.buffer);
  return [image.width, [...new Set(words)]];
}"""


def saved(page, root, kind):
    root.locator(".save").dispatch_event("click")
    with page.expect_download() as download:
        root.locator(f'.saving [value="{kind}"]').dispatch_event("click")
    assert download.value.suggested_filename == f"{root.get_attribute('id')}.{kind}"
    return download.value.path().read_bytes()


@pytest.mark.parametrize("lesson", some(LESSONS, ["projection", "meaning"]))
def test_every_figure_fills_the_screen_and_is_saved_with_its_readouts(new_page, site, lesson):
    page = without_python(new_page(reduced_motion="reduce", viewport=WINDOW))
    page.add_init_script(NO_API)
    page.goto(f"{site}{lesson}.html")
    for root in page.locator("[data-figure]").all():
        root.locator(".enlarge").dispatch_event("click")
        assert root.bounding_box() == {"x": 0, "y": 0} | WINDOW
        assert root.locator(".stage").bounding_box()["height"] > 400
        expect(root.locator(".still")).to_have_count(0)
        file = saved(page, root, "svg")
        text = "".join(ElementTree.fromstring(file).itertext())
        for part in root.locator(".readout output, .chart text").all_text_contents():
            assert part in text
        assert b"var(" not in file
        page.keyboard.press("Escape")


def test_the_full_screen_is_asked_for_and_leaving_it_keeps_the_readers_place(new_page, site):
    page = without_python(new_page(viewport={"width": 1920, "height": 1080}))
    page.goto(site + "distance.html")
    root = figure(page, "distances")
    button = root.get_by_role("button", name="Full screen")
    button.focus()
    place = page.evaluate("scrollY")
    button.press("Enter")
    page.wait_for_function("document.fullscreenElement")
    expect(root).to_have_css("font-size", "21px")
    expect(page.get_by_role("link")).to_have_count(0)
    page.evaluate("document.exitFullscreen()")
    expect(button).to_be_focused()
    page.wait_for_function(f"scrollY === {place}")


def test_a_png_has_the_key_and_the_groups_colors_even_from_a_sandbox(new_page, site, tmp_path):
    page = without_python(new_page())
    frame = iframe(site + "embed/cloud.html", attributes='sandbox="allow-scripts allow-downloads"')
    with course(tmp_path, frame) as address:
        page.goto(address)
    root = framed(page)
    expect(root.locator("canvas")).to_be_visible()
    width, colors = page.evaluate(FOOT_OF, b64encode(saved(page, root, "png")).decode())
    assert width == 2000
    key = {"#" + color.to_bytes(4, "little")[:3].hex() for color in colors}
    swatches = root.locator(".chips label:has(:checked) .swatch path").all()
    assert [swatch.get_attribute("fill") in key for swatch in swatches] == [True] * 3


def test_a_frame_that_may_not_go_full_screen_opens_its_figure_in_a_tab(new_page, site, tmp_path):
    page = without_python(new_page())
    link = site + "embed/cloud.html#word=wolf"
    with course(tmp_path, iframe(link) + iframe(link, attributes="allowfullscreen")) as address:
        page.goto(address)
    with page.expect_popup() as popup:
        framed(page).get_by_role("button", name="Full screen").click()
    expect(popup.value).to_have_url(link)
    popup.value.close()
    framed(page, 1).get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    framed(page, 1).get_by_role("button", name="Put back").click()
    page.wait_for_function("!document.fullscreenElement")


def test_on_the_full_screen_charts_keep_their_height_among_sketches(page, site):
    page.goto(site + "embed/piling.html")
    root = page.locator("[data-figure]")
    root.get_by_role("button", name="Full screen").click()
    expect(root.get_by_role("button", name="Put back")).to_be_visible()
    heights = [picture.bounding_box()["height"] for picture in root.locator(".stage > *").all()]
    assert len(heights) == 4
    assert min(heights) > 200
