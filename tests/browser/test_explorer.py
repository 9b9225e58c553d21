import json
import subprocess
import sys
from urllib.parse import urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import highdims as hd
from highdims.explorer.session import LARGE
from support import hosts
from support.explorer import Explorer, clusters, save, write, write_doubtful, write_table
from support.pages import PATIENCE_MS, figure, output, settled

VECTORS = clusters(150, 12)
MARKUP = "<img src=x onerror=alert(1)>&"

TRANSFER = """([type, name, text]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name)); else data.setData("text/plain", text);
  const init = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
  document.querySelector("h1").dispatchEvent(new (name ? DragEvent : ClipboardEvent)(type, init));
}"""


# In one task of the page, so that Python cannot answer in between.
CHOOSE_AT_ONCE = """(root, chosen) => {
  for (const [setting, name, text] of chosen) {
    const [input, data] = [root.querySelector(`input[name=${setting}]`), new DataTransfer()];
    data.items.add(new File([text], name));
    input.files = data.files;
    input.dispatchEvent(new Event("change", {bubbles: true}));
  }
}"""
IS_WARNED = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


def explorer(page, site, link=""):
    page.goto(site + "explore.html" + link)
    return figure(page, "explorer")


def choose(root, path, setting="files"):
    root.locator(f"input[name={setting}]").set_input_files(path)


def choose_at_once(root, **paths):
    chosen = [[setting, path.name, path.read_text("utf-8")] for setting, path in paths.items()]
    root.evaluate(CHOOSE_AT_ONCE, chosen)


def names(folder, count):
    return write(folder / "names.txt", "\n".join(f"n{row}" for row in range(count)))


def expect_readouts_of(root, native):
    for readout in native.finish().view.readouts:
        expect(output(root, readout.name)).to_have_text(readout.value)


def shows(root, text):
    expect(root.locator(".notes")).to_contain_text(text)


def press(root, name):
    root.get_by_role("button", name=name).first.click()


def download(page, root, name):
    with page.expect_download() as saving:
        press(root, name)
    return saving.value.path().read_bytes()


def selected(root):
    return root.locator(".details .label")


def select(root, label):
    root.get_by_label("Search").fill(label)
    root.get_by_label("Search").press("Enter")
    expect(selected(root)).to_have_text(label)


def last_worker(page):
    """An ended worker takes a moment to go."""
    for _ in range(PATIENCE_MS // 100):
        if len(page.workers) > 1:
            page.wait_for_timeout(100)
    (worker,) = page.workers
    return worker


def expect_drawn(page, root, *labels):
    """In the saved picture, once the dots have glided into place."""
    for _ in range(20):
        picture = ElementTree.fromstring(download(page, root, "SVG"))
        drawn = {text.text for text in picture.findall(".//{*}text")}
        if drawn >= set(labels):
            break
        page.wait_for_timeout(200)
    assert drawn >= set(labels)


def test_a_whole_visit_matches_python_and_nothing_leaves_the_browser(new_page, site, tmp_path):
    page, requests, sockets = new_page(), [], []
    page.context.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: sockets.append(socket))
    root = explorer(page, site)
    path = write_table(tmp_path / "trees.csv", VECTORS)
    choose(root, path)
    expect_readouts_of(root, Explorer(path))
    expect(root.locator(".plot .main-svg .cartesianlayer")).to_have_count(2)

    select(root, "w14")
    output(root, "legend").get_by_role("button", name="elm").click()
    press(root, "Isolate what is shown")
    shows(root, "100 isolated")
    choose(root, save(tmp_path / "umap.npy", VECTORS[:, :2]), "layout")
    expect(root.get_by_role("radio", name="Your layout")).to_be_checked()
    choose(root, write(tmp_path / "l.txt", "\n".join(f"{i}{MARKUP}" for i in range(150))), "labels")
    expect(selected(root)).to_have_text(f"14{MARKUP}")
    shows(root, "100 isolated")

    expect_drawn(page, root, f"14{MARKUP}", "oak")
    assert download(page, root, "PNG").startswith(b"\x89PNG")
    assert len(download(page, root, "Coordinates").splitlines()) == 101
    assert root.locator("img").count() == 0

    for request in requests:
        url = urlsplit(request.url)
        assert (request.method, request.post_data, url.query) == ("GET", None, "")
        assert (hosts.DIST / request.url.removeprefix(site)).is_file()
        assert "vectors-" not in url.path
    assert (sockets, page.url) == ([], site + "explore.html#picture=layout")
    kept = page.evaluate("[localStorage.length, sessionStorage.length, document.cookie]")
    assert kept == [0, 0, ""]


def test_bad_and_cancelled_files_lose_nothing_and_old_engines_end(new_page, site, tmp_path):
    page = new_page()
    root = explorer(page, site)
    page.evaluate(TRANSFER, ["paste", "", "elm 1 0 0\noak 0 2 0\nyew 0 1 3"])
    shows(root, "Pasted text: 3 vectors")
    select(root, "elm")
    (holder,) = page.workers
    output(root, "true-neighbors").get_by_role("button", name="oak").click()
    expect(selected(root)).to_have_text("oak")

    page.evaluate(TRANSFER, ["drop", "bad.csv", "a,1,2\nb,3,4\nc,5\nd,6,7"])
    expect(root.get_by_role("alert")).to_contain_text("bad.csv, line 3")
    choose(root, write(tmp_path / "two.txt", "a\nb"), "labels")
    expect(root.get_by_role("alert")).to_contain_text("2 labels, but there are 3 vectors")

    line = " ".join(["word", *["0.12345"] * 100]) + "\n"
    choose(root, write(tmp_path / "long.txt", line * (2 * LARGE // len(line))))
    press(root, "Cancel")
    expect(selected(settled(root))).to_have_text("oak")
    output(root, "true-neighbors").get_by_role("button", name="yew").click()
    expect(selected(root)).to_have_text("yew")

    for count in range(4, 24):
        choose(root, save(tmp_path / f"{count}.npy", VECTORS[:count]))
        if count in (4, 5, 23):
            shows(root, f"{count}.npy: {count} vectors")
    expect(selected(root)).to_have_count(0)
    expect(output(root, "continuity")).not_to_have_text("…")
    assert last_worker(page) is holder

    # Only the file is large, so that little has to be worked out.
    np.savez(tmp_path / "large.npz", vectors=VECTORS, padding=np.zeros(LARGE, np.uint8))
    choose(root, tmp_path / "large.npz")
    choose(root, names(tmp_path, 150), "labels")
    select(root, "n0")
    assert (large_holder := last_worker(page)) is not holder
    press(root, "Hide this point")
    choose(root, (tmp_path / "large.npz").rename(tmp_path / "again.npz"))
    shows(root, "again.npz: 150 vectors, 1 hidden")
    assert last_worker(page) is large_holder


def test_a_file_in_doubt_is_previewed_and_labels_added_meanwhile_are_kept(page, site, tmp_path):
    root = explorer(page, site)
    choose_at_once(
        root, files=write_table(tmp_path / "trees.csv", VECTORS), labels=names(tmp_path, 150)
    )
    select(root, "n0")

    path = write_doubtful(tmp_path / "doubt.csv", VECTORS[:60, :3])
    labels = write(tmp_path / "l.txt", "\n".join(f"m{row}" for row in range(60)))
    choose_at_once(root, files=path, labels=labels)
    expect(root.get_by_role("alert")).to_contain_text("“level” could be")
    roles = root.locator(".preview tbody tr").first.locator("td")
    expect(roles).to_have_text(["label", "metadata", *["dimension"] * 3])
    expect(selected(root)).to_have_text("n0")
    roles.last.get_by_role("button").click()
    expect(roles.last).to_have_text("metadata")
    press(root, "Read it with these roles")
    select(root, "m0")
    shows(root, "2 numbers a row")
    expect(root.locator(".preview")).to_have_count(0)


def test_a_layout_added_before_its_labels_is_scored_against_the_right_rows(page, site, tmp_path):
    root = explorer(page, site)
    choose(root, save(tmp_path / "v.npy", VECTORS))
    rows = (f"n{row},{x},{y}" for row, (x, y) in enumerate(VECTORS[:, :2].tolist()))
    choose(root, write(tmp_path / "map.csv", "\n".join(["word,x,y", *sorted(rows)])), "layout")
    expect(root.get_by_role("alert")).to_contain_text("the vectors lack those labels")
    choose(root, names(tmp_path, 150), "labels")
    shows(root, "map.csv: its rows were matched to the vectors by “word”")
    kept = hd.faithfulness(VECTORS, VECTORS[:, :2]).kept.mean()
    expect(output(root, "neighbors-kept")).to_have_text(f"{kept:.0%}")


def test_the_numbers_follow_hiding_and_the_offer_of_cosine(page, site, tmp_path):
    root = explorer(page, site)
    lengths = np.random.default_rng(0).uniform(0.1, 10, (len(VECTORS), 1))
    path = write_table(tmp_path / "trees.csv", VECTORS * lengths)
    choose(root, path)
    output(root, "legend").get_by_role("button", name="elm").click()
    expect_readouts_of(root, native := Explorer(path).hide("elm"))
    expect(root.locator(".chart > p")).to_contain_text(["100 points"] * 2)
    press(root, "Use cosine on unit vectors")
    expect_readouts_of(root, native.set(metric="cosine", normalize="on"))
    page.wait_for_url("**metric=cosine&normalize=on")


def test_only_the_readers_own_data_warns_before_leaving(page, site, tmp_path):
    root = explorer(page, site, "#example=groups&neighbors=3")
    select(root, "dog")
    expect(output(root, "true-neighbors").get_by_role("button")).to_have_count(3)
    assert not page.evaluate(IS_WARNED)
    choose(root, save(tmp_path / "v.npy", VECTORS))
    shows(root, "v.npy")
    root.locator(".scene").click()
    with page.expect_event("dialog") as asking:
        page.evaluate("setTimeout(() => location.reload())")
    assert asking.value.type == "beforeunload"
    asking.value.dismiss()
    press(root, "Close")
    expect(root.locator(".scene")).to_have_count(0)
    assert not page.evaluate(IS_WARNED)


@pytest.mark.parametrize(
    ("label", "text", "cause"),
    [("Across, as two", "w1, ash", "none is “ash”"), ("Switch a column", "kind", "called “kind”")],
)
def test_refused_text_stays_with_its_message_beside_it(phone, site, tmp_path, label, text, cause):
    root = explorer(phone, site)
    choose(root, write_table(tmp_path / "trees.csv", VECTORS))
    root.get_by_text("More", exact=True).click()
    box, message = root.get_by_label(label), root.get_by_role("alert")
    box.fill(text)
    box.press("Enter")
    expect(root.locator(".chart")).to_have_count(2)
    expect(message).to_contain_text(cause)
    expect(message).to_be_in_viewport()
    expect(box).to_have_value(text)
    expect(box).to_be_focused()
    assert 0 < message.bounding_box()["y"] - box.bounding_box()["y"] < 100


def test_the_focus_stays_in_the_explorer_whatever_is_chosen(page, site):
    root = explorer(page, site)

    def choose_by_key(button):
        button.first.press("Enter")
        expect(settled(root).locator(":focus")).to_be_visible()

    choose_by_key(root.get_by_role("button", name="The lessons’ words"))
    select(root, "dog")
    for name in ("true-neighbors", "screen-neighbors", "legend"):
        choose_by_key(output(root, name).get_by_role("button"))
    for name in ("Isolate what is shown", "Show all", "Close"):
        choose_by_key(root.get_by_role("button", name=name))


def test_on_a_phone_a_tap_near_a_dot_selects_it_and_a_drag_does_not(phone, site):
    root = explorer(phone, site)
    root.get_by_label("Or paste").fill("森 9 0\nлес -9 1\nغابة 0 -5")
    root.get_by_role("button", name="Open", exact=True).last.click()
    root.get_by_role("radio", name="2D").check()
    expect(root.get_by_role("button", name="Turn slowly")).to_have_count(0)
    select(root, "森")
    output(root, "true-neighbors").get_by_role("button", name="лес").click()
    expect(selected(root)).to_have_text("лес")
    phone.wait_for_timeout(700)  # The dots glide into place.
    press(root, "Overview")
    expect_drawn(phone, root, "森", "лес", "غابة")
    press(root, "Selection")
    press(root, "Center the selected point")
    press(root, "Zoom in")
    phone.wait_for_url("**zoom=1.6**")
    output(root, "true-neighbors").get_by_role("button", name="森").click()
    expect(selected(root)).to_have_text("森")

    scene = root.locator(".scene")
    scene.scroll_into_view_if_needed()
    box = scene.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.mouse.move(x, y)
    phone.mouse.down()
    phone.mouse.move(x, y + 40, steps=4)
    phone.mouse.up()
    expect(selected(settled(root))).to_have_text("森")
    phone.touchscreen.tap(x + 10, y + 40)
    expect(selected(root)).to_have_text("лес")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_view_command_opens_a_file_past_the_drawing_limit_with_its_options(new_page, tmp_path):
    page, vectors = new_page(), clusters(210_000, 4)
    labels = write(tmp_path / "l.txt", "\n".join(f"w{row}." for row in range(len(vectors))))
    np.savez(tmp_path / "v.npz", wanted=vectors, other=clusters(210_000, 5))
    layout = save(tmp_path / "map.npy", vectors[:, :2])
    arguments = [tmp_path / "v.npz", "--array", "wanted", "--labels", labels, "--layout", layout]
    command = [sys.executable, "-m", "highdims", "view", *arguments, "--no-browser", "--port=0"]
    drawn = Explorer(save(tmp_path / "v.npy", vectors), layout=layout).dots.ids
    undrawn = min(set(range(100, 500)) - set(map(int, drawn)))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(server.stdout.readline().split()[1])
            root = figure(page, "explorer")
            shows(root, "sample of 200,000 of the 210,000")
            expect(root.get_by_role("radio", name="Your layout")).to_be_checked()
            root.get_by_label("Search").fill(f"w{undrawn}.")
            output(root, "matches").get_by_role("button").first.click()
            expect(selected(root)).to_have_text(f"w{undrawn}.")
            changes = output(root, "true-neighbors").evaluate(
                "list => [...list.children].map(button => button.dataset.set)"
            )
            rows = [int(json.loads(change)["point"]) for change in changes]
            assert np.array_equal(rows, hd.neighbors(vectors, undrawn, 10, "euclidean").indices)
            expect_drawn(page, root, f"w{undrawn}.")
        finally:
            server.terminate()
