"""The lesson on search, as its reader uses it."""

from playwright.sync_api import expect

from support.pages import expect_native_readouts, figure, output, settled


def test_passages_reorder_and_keywords_work_before_the_model_is_there(phone, site):
    phone.goto(site + "search.html")
    root = settled(figure(phone, "search"))
    root.get_by_label("Query", exact=True).select_option("medieval plague")
    expect_native_readouts(root, "search", query="medieval plague")
    expect(root.locator(".sketch")).to_contain_text("The Black Death")
    root.locator("""[data-tap='{"passage": "151"}']""").first.tap(force=True)
    phone.wait_for_url("**passage=*")

    phone.goto(site + "embed/search-keywords.html")
    root = settled(figure(phone, "search-keywords"))
    root.get_by_label("Your own").fill("<i>oboes</i>")
    root.get_by_role("button", name="Search").tap()
    expect(root.locator("tspan")).to_have_text(["oboe."])
    expect(root.get_by_role("button", name="Download the model")).to_be_visible()
    expect(output(root, "meaning")).to_have_text("–")


def test_python_finds_in_the_page_what_the_text_says(page, site):
    page.goto(site + "search.html")
    for name in ("hub-words", "shrink", "walk-words"):
        expect_native_readouts(figure(page, name), name)
    root = settled(figure(page, "walk-plane"))
    root.locator(".sketch").click()
    page.wait_for_url("**walk-plane.x=65*")
