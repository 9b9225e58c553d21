"""Dragging the marks of a sketch: by mouse, by finger, and by the keyboard instead."""

from playwright.sync_api import expect

from support.pages import expect_native_readouts, figure, output, settled
from support.touch import middle, swipe


def handle(root, key):
    return middle(root.locator(f'[data-drag] > [data-mark="{key}"]'))


def test_a_word_and_the_origin_are_dragged_and_the_keyboard_does_the_same(page, site):
    page.emulate_media(reduced_motion="reduce")
    page.goto(site + "embed/rankings.html")
    root = settled(figure(page, "rankings"))
    origin = handle(root, "origin")
    for key, stretch in (("soup", 2), ("coffee", 0.1)):
        tip = handle(root, key)
        page.mouse.move(*tip)
        page.mouse.down()
        page.mouse.move(*(o + stretch * (t - o) for o, t in zip(origin, tip, strict=True)), steps=4)
        page.mouse.up()
    expect_native_readouts(root, "rankings", soup=1.8, coffee=0.3)
    page.wait_for_url(lambda url: "soup=1.8" in url and "coffee=0.3" in url)

    root.get_by_role("button", name="Start again").click()
    root.locator("summary", has_text="More").press("Enter")
    root.get_by_role("slider", name="Origin across").press("End")
    expect_native_readouts(root, "rankings", across=2)
    assert handle(root, "origin")[0] > origin[0] + 100


def test_a_finger_on_a_handle_drags_upward_and_elsewhere_scrolls(phone, site):
    phone.goto(site + "meaning.html")
    root = settled(figure(phone, "arrows"))
    top, (x, y) = phone.evaluate("scrollY"), handle(root, "tip")
    swipe(phone, (x, y), (x, y - 80))
    expect(root.get_by_role("slider", name="Length")).to_have_value("2")
    expect(output(root, "cosine")).not_to_have_text("0.82")
    assert phone.evaluate("scrollY") == top
    swipe(phone, (x - 220, y + 60), (x - 220, y - 40))
    phone.wait_for_function(f"scrollY > {top}")
