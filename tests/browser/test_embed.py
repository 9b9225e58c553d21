"""Figures in other sites' frames: their size, their controls, and their use of Python."""

import pytest
from playwright.sync_api import expect

from highdims.registry import view_of
from support import hosts
from support.frames import CHECKED, RELEASED, course, framed, iframe
from support.pages import expect_native_readouts, output, settled
from support.sweeps import some

FITS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const { scrollHeight: content } = document.body;
  return scrollWidth <= innerWidth && Math.max(scrollHeight, content) <= innerHeight;
}"""
PARTS = ".stage > *, .readout, .picks, .control, .sentences p, .grid, figcaption"
RESIZE = "(frame, [width, height]) => Object.assign(frame, { width, height })"


def resized(page, width, height):
    page.locator("iframe").evaluate(RESIZE, [width, height])
    frame = page.frames[1]
    frame.wait_for_function(f"innerWidth === {width} && innerHeight === {height}")
    frame.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return frame


def open_more(frame):
    if frame.locator(".more > summary").is_visible():
        frame.locator(".more > summary").click()


def visible_parts(frame):
    return frame.locator(PARTS).filter(visible=True)


@pytest.mark.parametrize("name", CHECKED)
def test_a_figure_fits_small_frames_and_more_brings_all_of_it_back(page, site, tmp_path, name):
    with course(tmp_path, iframe(f"{site}embed/{name}.html")) as address:
        page.goto(address)
    frame = resized(page, 1920, 1080)
    frame.wait_for_function(f"({FITS})() && document.body.scrollHeight > 1050")
    expect(frame.locator("figure")).to_have_css("font-size", "21px")
    assert frame.locator("figure").bounding_box()["width"] > 1850
    for size in [(800, 600), (640, 384), (320, 400)]:
        frame = resized(page, *size)
        frame.wait_for_function(FITS)
        for picture in frame.locator(".stage.sketches, .stage:not(.sketches) > :first-child").all():
            assert picture.bounding_box()["height"] >= 180
    open_more(frame)
    expect(frame.locator("figcaption")).to_be_visible()
    in_small_frame = visible_parts(frame).count()
    resized(page, 320, 4000)
    assert in_small_frame == visible_parts(frame).count()


def test_a_small_frame_keeps_a_table_to_edit_and_no_control_without_its_effect(
    page, site, tmp_path
):
    with course(tmp_path, iframe(f"{site}embed/biplot.html")) as address:
        page.goto(address)
    for size in [(640, 384), (700, 450), (360, 640)]:
        expect(resized(page, *size).get_by_label("Black hair, Blue eyes")).to_be_visible()
    for name in ("layouts", "piling"):
        page.frames[1].goto(f"{site}embed/{name}.html")
        for size in [(320, 400), (400, 500), (640, 384), (800, 600)]:
            frame = resized(page, *size)
            control = frame.locator("[data-changes-only]")
            parts = control.get_attribute("data-changes-only").split()
            changed = frame.locator(",".join(f'[data-part="{part}"]' for part in parts))
            assert changed.count() == len(parts)
            assert changed.filter(visible=True).count() or not control.is_visible()


def test_the_wheel_over_a_figure_scrolls_the_course_page(page, site, tmp_path):
    body = iframe(f"{site}embed/cloud.html", 320, 400) + '<div style="height: 3000px"></div>'
    with course(tmp_path, body) as address:
        page.goto(address)
    framed(page).locator("canvas").click()
    page.mouse.wheel(0, 120)
    page.wait_for_function("scrollY > 0")
    assert page.frames[1].evaluate("scrollY") == 0


def test_the_script_makes_a_frame_as_tall_as_its_figure_however_late_it_loads(page, site, tmp_path):
    with course(tmp_path, iframe(f"{site}embed/cloud.html", 500, 400)) as address:
        page.goto(address)
    root, frame = framed(page), page.frames[1]
    whole = (
        "innerHeight === Math.ceil(document.querySelector('main').getBoundingClientRect().height)"
    )
    expect(root.locator("figcaption")).to_be_hidden()
    page.add_script_tag(url=site + "resize.js")
    expect(root.locator("figcaption")).to_be_visible()
    frame.wait_for_function(whole)
    closed = frame.evaluate("innerHeight")
    root.locator(".more > summary").click()
    frame.wait_for_function(f"innerHeight > {closed} && {whole}")
    root.locator(".more > summary").click()
    frame.wait_for_function(f"innerHeight === {closed}")


def test_the_address_chooses_the_controls_and_a_wrong_name_is_pointed_out(page, site):
    page.goto(site + "embed/cloud.html#controls=turn,Metric,spin")
    page.locator(".more > summary").click()
    shown = page.locator("[data-control]").filter(visible=True)
    assert [control.get_attribute("data-control") for control in shown.all()] == ["turn", "metric"]
    expect(page.get_by_text("no control called “spin”")).to_be_visible()
    page.goto(site + "embed/cloud.html#controls=")
    expect(shown).to_have_count(0)
    expect(page.get_by_text("no control called")).to_be_hidden()


def test_a_frame_opens_with_the_numbers_of_its_opening_camera(page, site, tmp_path):
    with course(tmp_path, iframe(site + "embed/cloud.html")) as address:
        page.goto(address)
    page.wait_for_load_state("networkidle")
    for readout in view_of("cloud", {}).readouts:
        expect(output(framed(page), readout.name)).to_have_text(readout.value)
        expect(output(framed(page), readout.name)).to_be_visible()
    assert page.frames[1].url == site + "embed/cloud.html"


def test_ten_frames_start_no_python_until_one_is_used_and_it_ends_out_of_sight(new_page, tmp_path):
    page, paths, workers = new_page(), [], []
    page.on("worker", lambda worker: workers.append(worker))
    pages = [f"{name}.html" for name in [*some(RELEASED, RELEASED[:6]), "map-steps"]]
    pages += ["distances.html#dimensions=100", *["cloud.html#turn=80&tilt=-10&theme=dark"] * 2]
    with hosts.host(intercept=lambda handler: paths.append(handler.path)) as site:
        frames = "<br>".join(iframe(f"{site}embed/{each}") for each in pages)
        with course(tmp_path, frames) as address:
            page.goto(address)
        for index in range(len(pages)):
            page.locator("iframe").nth(index).scroll_into_view_if_needed()
            root = framed(page, index)
            expect(root.locator(".still")).to_have_count(0)
            settled(root, "prerendered")
        expect(root.get_by_role("slider", name="Turn")).to_have_value("80")
        assert not [path for path in paths if "worker" in path or path.endswith(".bin")]

        root.get_by_role("slider", name="Turn").fill("33")
        expect_native_readouts(root, "cloud", turn=33, tilt=-10)
        assert len(workers) == 1
        with workers[0].expect_event("close"):
            page.evaluate("scrollTo(0, 0)")
        page.locator("iframe").last.scroll_into_view_if_needed()
        root.get_by_role("slider", name="Turn").fill("-50")
        expect_native_readouts(root, "cloud", turn=-50, tilt=-10)
