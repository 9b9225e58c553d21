"""Share, the teaching page, and their snippets at work."""

import re
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from highdims.publish.snippets import HOSTS
from support import hosts
from support.frames import EMBEDS, course, framed
from support.pages import expect_native_readouts, figure, output, settled, without_python


def settings_in(link):
    return dict(parse_qsl(urlsplit(link).fragment, keep_blank_values=True))


def shared(root):
    root.get_by_role("button", name="Share", exact=True).click()
    return root.get_by_role("dialog")


def test_a_shared_frame_shows_the_same_picture_from_the_same_camera(new_page, site, tmp_path):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(site + "projection.html#word=wolf&groups=animals,food&theme=dark")
    root = settled(figure(page, "cloud"))
    for key in ["ArrowRight"] * 7 + ["ArrowUp"] * 2:
        root.locator(".scene").press(key)
    camera = {name: root.locator(f"[name={name}]").input_value() for name in ("turn", "tilt")}
    on_screen = output(root, "screen-neighbors").text_content()
    dialog = shared(root)
    assert settings_in(dialog.get_by_label("Link", exact=True).input_value()) == camera | {
        "word": "wolf",
        "groups": "animals,food",
        "theme": "dark",
    }
    expect(dialog).to_contain_text("works only on this computer")
    dialog.get_by_role("button", name="Copy the frame").click()
    expect(dialog).to_contain_text("Copied.")
    snippet = page.evaluate("navigator.clipboard.readText()")
    page.keyboard.press("Escape")
    expect(root.get_by_role("button", name="Share", exact=True)).to_be_focused()

    with course(tmp_path, snippet) as address:
        page.goto(address)
    expect_native_readouts(framed(page), "cloud", word="wolf", groups="animals,food", **camera)
    expect(output(framed(page), "screen-neighbors")).to_have_text(on_screen)


def test_odd_text_stays_text_and_a_denied_clipboard_leaves_it_selected(new_page, site, tmp_path):
    page = without_python(new_page())
    page.add_init_script("delete Navigator.prototype.clipboard; document.execCommand = () => false")
    page.goto(site + "embed/cloud.html#turn=5&added=%22%3E%3Cb%3E%60%60%60$%26[src]%26copy;")
    dialog = shared(figure(page, "cloud"))
    link = dialog.get_by_label("Link", exact=True).input_value()
    assert settings_in(link) == {"turn": "5", "added": '"><b>```$&[src]&copy;'}
    dialog.get_by_role("button", name="Copy the frame").click()
    expect(dialog).to_contain_text("Selected: now copy it.")
    with course(tmp_path, page.evaluate("String(getSelection())")) as address:
        page.goto(address)
    assert page.locator("iframe").get_attribute("src") == link


def test_share_says_that_a_link_leaves_out_the_readers_own_table(page, site):
    page.goto(site + "embed/biplot.html")
    root = settled(figure(page, "biplot"))
    table = {
        "name": "secret.csv",
        "mimeType": "text/csv",
        "buffer": b",a,b,c\nx,9,2,3\ny,4,5,1\nz,1,7,8",
    }
    root.locator("[type=file]").set_input_files(table)
    dialog = shared(settled(root))
    expect(dialog).to_contain_text("cannot carry your own file")
    expect(dialog.get_by_label("Link", exact=True)).to_have_value(site + "embed/biplot.html")


def choose(page, name):
    page.locator(".composer").get_by_role("radio", name=name, exact=True).check()


def snippet_box(page):
    return page.get_by_label("Snippet", exact=True)


def test_the_preview_and_the_choices_flow_into_every_snippet(page, site):
    page.goto(site + "teach.html#figure=distances")
    offered = page.locator("[name=figure]").evaluate_all("all => all.map(one => one.value)")
    assert sorted(offered) == EMBEDS
    expect(page.locator(".reference")).to_contain_text("a whole number from 1 to 10,000")
    preview = framed(page)
    preview.get_by_role("slider", name="Dimensions").press("End")
    expect(snippet_box(page)).to_have_value(re.compile("dimensions=10000"))
    for box in page.get_by_role("checkbox").all():
        box.set_checked(box.get_attribute("value") == "dimensions")
    choose(page, "Dark")
    expect(preview.get_by_role("button", name="New points")).to_be_hidden()
    expect(preview.get_by_role("spinbutton")).to_have_value("10000")
    expect(preview).to_have_css("color-scheme", "dark")
    page.get_by_label("Height").fill("450")
    page.get_by_label("Site’s address").fill("https://school.example/my course/embed/cloud.html")
    expect(page.locator(".composer .warning")).to_be_empty()
    link = (
        "https://school.example/my%20course/embed/distances.html"
        "#dimensions=10000&controls=dimensions&theme=dark&resize=off"
    )
    for name, host in HOSTS.items():
        choose(page, host.label)
        snippet = snippet_box(page).input_value()
        assert (link if name == "myst" else link.replace("&", "&amp;")) in snippet
        assert ('height="450"' in snippet) == (name not in ("myst", "reveal"))
        assert "[" not in snippet and "<script" not in snippet
    page.get_by_label("Site’s address").fill("school.example")
    expect(page.locator(".composer .warning")).to_contain_text("must start with https://")

    page.locator("[name=figure][value=cloud]").check()
    expect(preview).to_have_attribute("data-figure", "cloud")
    expect(page.get_by_label("Link", exact=True)).to_have_value(
        re.compile(f"^{site}embed/cloud.html#(?!.*dimensions).*theme=dark&resize=off$")
    )


@pytest.fixture
def deck(new_page, site, tmp_path):
    """A reveal.js deck whose second slide is the teaching page's snippet."""
    page = new_page()
    page.goto(site + "teach.html#figure=distances")
    choose(page, "reveal.js")
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(hosts.PROJECT / "site/node_modules/reveal.js/dist" / name, tmp_path)
    body = f"""<link rel="stylesheet" href="reveal.css">
        <div class="reveal"><div class="slides">
        <section>First</section>{snippet_box(page).input_value()}<section>Last</section>
        </div></div>
        <script src="reveal.js"></script><script>Reveal.initialize()</script>"""
    with course(tmp_path, body) as address:
        page.goto(address)
        yield page


def test_a_slide_computes_and_a_clicker_leaves_it_and_ends_its_python(deck):
    deck.wait_for_function("Reveal.isReady()")
    deck.keyboard.press("PageDown")
    root = framed(deck)
    with deck.expect_worker() as started:
        root.get_by_role("button", name="New points").press("Enter")
    expect_native_readouts(root, "distances", seed=1)
    with started.value.expect_event("close"):
        deck.keyboard.press("PageDown")
    expect(deck.locator("section.present")).to_have_text("Last")
