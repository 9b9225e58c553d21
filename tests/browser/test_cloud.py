import re

import numpy as np
from playwright.sync_api import expect

import highdims as hd
from highdims.figures.kit.numbers import ordinal
from highdims.maths.views import on_screen
from highdims.registry import view_of
from support.pages import expect_native_readouts, figure, listed, output, settled
from support.touch import middle, swipe


def slider(root, name):
    return root.get_by_role("slider", name=name, exact=True)


def nearest_on_screen(camera, **texts):
    scene = view_of("cloud", texts).scene
    found = hd.neighbors(on_screen(scene.dots.positions, camera), scene.selected, 3, "euclidean")
    return [scene.dots.labels[row] for row in found.indices]


def expect_list(root, name, words):
    patterns = [re.compile(f"^{word}( (impostor|near miss): .*)?$") for word in words]
    expect(output(root, name).get_by_role("button")).to_have_text(patterns)


def test_a_state_nobody_prerendered_is_computed_in_the_browser_as_it_is_natively(page, site):
    texts = {"groups": "music,weather", "added": "king", "word": "snow", "dimensions": "384"}
    page.goto(site + "embed/cloud.html#" + "&".join(f"{k}={v}" for k, v in texts.items()))
    root = figure(page, "cloud")
    expect_native_readouts(root, "cloud", **texts)
    true = [button.label for button in view_of("cloud", texts).picks[0].buttons]
    assert listed(root, "true-neighbors") == true
    expect_list(root, "screen-neighbors", nearest_on_screen((25, 20), **texts))
    for button in output(root, "screen-neighbors").get_by_role("button").all():
        word, _, flag = button.inner_text().partition(" ")
        scene = view_of("cloud", texts).scene
        rank = scene.ranks[scene.dots.labels.index(word)]
        kind = "near miss" if rank <= 6 else "impostor"
        assert flag == ("" if word in true else f"{kind}: {ordinal(rank)}")


def test_drag_keys_sliders_and_reset_all_move_one_camera(page, site):
    page.goto(site + "projection.html")
    root = settled(figure(page, "cloud"))
    true = listed(root, "true-neighbors")
    x, y = middle(root.locator("canvas"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 150, y - 25, steps=5)
    page.mouse.up()
    expect(slider(root, "Turn")).to_have_value("85")
    expect_list(root, "screen-neighbors", nearest_on_screen((85, 10)))
    expect_native_readouts(root, "cloud", turn=85, tilt=10)
    assert listed(root, "true-neighbors") == true
    root.get_by_role("application").press("ArrowLeft")
    slider(root, "Tilt").press("ArrowRight")
    expect(page).to_have_url(site + "projection.html#turn=80&tilt=11")
    root.get_by_role("button", name="Reset view").click()
    expect(page).to_have_url(site + "projection.html")

    spin = root.get_by_role("button", name="Turn slowly")
    spin.click()
    expect(slider(root, "Turn")).not_to_have_value("25")
    spin.click()
    expect(spin).to_have_attribute("aria-pressed", "false")
    stopped = slider(settled(root), "Turn").input_value()
    page.wait_for_timeout(300)
    assert slider(root, "Turn").input_value() == stopped


def test_words_are_added_by_typing_from_suggestions_and_from_the_vocabulary(page, site):
    page.goto(site + "embed/cloud.html")
    root = settled(figure(page, "cloud"))
    box, word = root.get_by_label("Add a word"), root.get_by_label("Word", exact=True)
    box.press_sequentially("dinos")
    expect(root.locator("datalist option[value=dinosaur]")).to_be_attached()
    expect(box).to_have_value("dinos")
    box.press("Enter")
    expect(root.locator(".model-offer")).to_contain_text("“dinos”")
    output(root, "suggestions").get_by_role("button", name="dinosaur").click()
    expect(word).to_have_value("dinosaur")
    offer = output(root, "vocabulary-neighbors").get_by_role("button", name="+").first
    neighbor = offer.inner_text().removeprefix("+ ")
    offer.click()
    expect_native_readouts(root, "cloud", added=f"dinosaur,{neighbor}", word="dinosaur")
    assert neighbor in listed(root, "true-neighbors")


def test_a_bad_address_falls_back_with_a_visible_note_and_stays_text(page, site):
    page.goto(site + "embed/cloud.html#tilt=steep&groups=food&<b>=1&__proto__=1")
    root = figure(page, "cloud")
    expect(root.locator(".notes")).to_contain_text("Tilt must be a number from -90 to 90")
    expect(root.locator(".notes")).to_contain_text("<b>")
    expect_native_readouts(root, "cloud", groups="food")
    page.evaluate("location.hash = 'groups='")
    expect(root.locator(".notes")).to_contain_text("No words are shown")


def test_before_python_has_loaded_first_taps_work_and_then_the_last_input_wins(new_page, site):
    page, held = new_page(), []
    page.context.route("**/wasm.*.bin", lambda route: held.append(route))
    page.goto(site + "projection.html")
    root = figure(page, "cloud")
    root.get_by_role("checkbox", name="music").check()
    kept = view_of("cloud", {"groups": "animals,food,sports,music"}).readouts[0].value
    expect(output(root, "variance-kept")).to_have_text(kept)
    settled(root, "prerendered")
    page.get_by_role("button", name="Show only animals").click()
    expect(root.get_by_role("checkbox", name="food")).not_to_be_checked()
    for name in ("weather", "feelings", "animals"):
        root.get_by_role("checkbox", name=name).click()
    settled(root, "computing")
    expect(root.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    expect_native_readouts(root, "cloud", groups="weather,feelings")


def test_on_a_phone_a_near_tap_selects_a_sideways_drag_turns_and_a_swipe_scrolls(phone, site):
    phone.goto(site + "projection.html")
    root = settled(figure(phone, "cloud"))
    canvas, word = root.locator("canvas"), root.get_by_label("Word", exact=True)
    canvas.scroll_into_view_if_needed()
    dots = view_of("cloud", {}).scene.dots
    size = canvas.bounding_box()
    scale = min(size["width"] / 2 - 16, size["height"] / 2 - 10)
    flat = on_screen(dots.positions, (25, 20)) / np.linalg.norm(dots.positions, axis=1).max()
    places = middle(canvas) + flat * scale * [1, -1]
    rightmost = places[:, 0].argmax()
    phone.touchscreen.tap(places[rightmost, 0] + 10, places[rightmost, 1])
    expect(word).to_have_value(dots.labels[rightmost])

    x, y = middle(canvas)
    scrolled = phone.evaluate("scrollY")
    swipe(phone, (x - 50, y), (x + 50, y))
    expect(slider(root, "Turn")).to_have_value("65")
    assert phone.evaluate("scrollY") == scrolled
    swipe(phone, (x, y + 60), (x, y - 60))
    phone.wait_for_function(f"scrollY > {scrolled}")
    expect(slider(root, "Tilt")).to_have_value("20")
    expect(word).to_have_value(dots.labels[rightmost])
