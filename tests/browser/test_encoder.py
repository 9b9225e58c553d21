"""The sentence model in the page: asked for, downloaded once, and the same as natively."""

import re

import pytest
from playwright.sync_api import expect

import highdims as hd
from support import frames, hosts
from support.pages import figure, listed, output, settled
from support.texts import REFERENCE, TEXTS, cosines

PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


@pytest.fixture
def downloads(page):
    """The model's files that `page` has asked for. The next test finds none of them kept."""
    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"encoder-(\w+)", request.url)))
    yield asked
    page.evaluate("""new Promise(done =>
        indexedDB.deleteDatabase("highdims-encoder").onsuccess = () => done())""")


def test_the_model_comes_when_asked_for_and_then_serves_every_page(page, site, downloads):
    page.goto(site + "embed/cloud.html#word=lower manhattan")
    root = settled(figure(page, "cloud"))
    offer, word = root.locator(".model-offer"), root.get_by_label("Word", exact=True)
    expect(offer).to_contain_text("“lower manhattan”")
    page.reload()
    expect(offer.get_by_role("button")).to_have_text("Download the model (21 MB)")
    assert not downloads

    held = []
    page.route("**/encoder-network.*", lambda route: held.append(route))
    with page.expect_request("**/encoder-network.*"):
        offer.get_by_role("button").click()
    expect(offer).to_contain_text("3 of 21 MB")
    offer.get_by_role("button", name="Cancel").click()
    with page.expect_request("**/encoder-network.*"):
        offer.get_by_role("button", name="Download the model (17 MB)").click()
    page.wait_for_timeout(0)
    held[-1].fulfill(body=b"cut short")
    expect(offer.get_by_role("alert")).to_contain_text("a download failed")
    page.unroute("**/encoder-network.*")
    offer.get_by_role("button", name="Retry").click()
    expect(word).to_have_value("lower manhattan")
    expect(offer).to_have_count(0)

    box = root.get_by_label("Add a word")
    box.evaluate(PASTE, "habeas corpus\r\n你好\r\nWell, ice cream\r\n")
    box.press("Enter")
    expect(root.get_by_role("alert")).to_contain_text("cannot read “你好”")
    assert listed(root, "added-words")[1:] == ["− habeas corpus", "− Well, ice cream"]

    page.goto(site + "explore.html")
    root = settled(figure(page, "explorer"))
    root.evaluate(PASTE, "\n".join([*TEXTS, "😀"]))
    expect(root).to_contain_text("Left out: 1 text. The model cannot read “😀”")
    expect(root).to_contain_text("Cut after 254 tokens")
    search = root.get_by_label("Search")
    search.fill("a French dessert")
    search.press("Enter")
    expect(output(root, "matches").get_by_role("button").first).to_contain_text("Crème brûlée")
    with page.expect_download() as saving:
        root.locator("[data-set*=workspace]").dispatch_event("click")
    saved = hd.read_vectors(saving.value.path())
    assert (list(saved.labels), saved.model) == (TEXTS, "all-MiniLM-L6-v2")
    assert cosines(saved, REFERENCE).min() > 0.97
    assert cosines(saved, hd.encode(TEXTS)).min() > 0.99
    assert downloads == ["wasm", "network", "network", "network", "tokenizer"]


def test_it_works_in_a_frame_with_no_storage_on_a_host_with_few_types(new_page, tmp_path):
    with hosts.host(cors=True, few_types=True) as site:
        body = frames.iframe(
            f"{site}embed/cloud.html#word=tort", attributes="sandbox=allow-scripts"
        )
        with frames.course(tmp_path, body) as address:
            page = new_page()
            page.goto(address)
            root = page.frame_locator("iframe").locator("figure")
            root.get_by_role("button", name="Download the model").click()
            expect(root.get_by_label("Word", exact=True)).to_have_value("tort")
            assert listed(root, "vocabulary-neighbors")[0] == "+ tortoise"


def test_the_site_ships_the_model_s_licence():
    assert "the sentence model (Apache-2.0)" in (hosts.DIST / "THIRD-PARTY-NOTICES.txt").read_text()
