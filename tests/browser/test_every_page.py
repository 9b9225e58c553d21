"""What must hold on every page, present or future."""

import pytest

from support.frames import CHECKED
from support.hosts import DIST, PROJECT
from support.pages import settled
from support.sweeps import some

PAGES = sorted(path.name for path in DIST.glob("*.html"))
EMBEDS = [f"embed/{name}.html" for name in CHECKED]
LOOKS = [("light", 1280), ("dark", 320)]
AXE = PROJECT / "site/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => (await axe.run({
    rules: {"target-size": {enabled: true}}, resultTypes: ["violations"],
  })).violations
    .map(({id, nodes}) => `${id}: ${nodes.slice(0, 3).map(node => node.html.slice(0, 160))}`)"""


def check_themes_and_widths(page, looks=LOOKS):
    page.evaluate(AXE.read_text("utf-8"))
    for theme, width in looks:
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        # Text that is still fading in would be judged too faint.
        page.wait_for_function("!document.getAnimations().some(a => a instanceof CSSTransition)")
        assert page.evaluate(VIOLATIONS) == []


@pytest.mark.parametrize("path", PAGES)
def test_a_page_comes_alive_reflows_and_has_no_accessibility_violation(page, site, path):
    page.goto(site + path)
    for root in page.locator("[data-figure]").all():
        root.scroll_into_view_if_needed()
        settled(root)
    page.evaluate("document.querySelectorAll('details.more').forEach(fold => fold.open = true)")
    # The lessons share their styles, and are long.
    is_further_lesson = path != "projection.html" and page.locator(".questions").count()
    check_themes_and_widths(page, some(LOOKS, LOOKS[1:]) if is_further_lesson else LOOKS)


@pytest.mark.parametrize("path", EMBEDS)
def test_an_embed_has_a_description_a_table_and_no_accessibility_violation(page, site, path):
    page.goto(site + path)
    root = settled(page.locator("[data-figure]"))
    root.locator("summary", has_text="Data").press("Enter")
    assert root.locator("details.data > p").inner_text()
    assert root.locator("details.data tbody tr").count()
    check_themes_and_widths(page)
