"""A figure saved as one file, and opened with no network."""

import gzip
import json
import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from highdims.figures.kit.word_link import Contents, fingerprint, write_link
from highdims.readers.words import SHIPPED
from highdims.registry import view_of
from support import hosts
from support.frames import EMBEDS, course, framed, iframe
from support.one_file import SAVE, save, shared
from support.pages import expect_native_readouts, figure, listed, output, settled

ODD = '</script><img src=x onerror="throw 1">$& 東京'


def test_from_a_file_the_cloud_is_live_with_a_teachers_words_and_a_readers_phrase(
    new_page, site, tmp_path
):
    groups = {ODD: ["wolf", "fox", "tiger"], "fruit": ["apple", "lemon", "grape"]}
    words = [word for members in groups.values() for word in members]
    link = write_link(Contents(groups, site=fingerprint(SHIPPED, words)))
    page = new_page()
    page.goto(f"{site}embed/cloud.html#{urlencode({'word': 'sea wolf', 'vocabulary': link})}")
    root = figure(page, "cloud")
    root.get_by_role("button", name="Download the model").click()
    expect(root.get_by_label("Word", exact=True)).to_have_value("sea wolf")
    settled(root).locator(".scene").press("ArrowRight")
    dialog = shared(root)
    seen = [listed(root, name) for name in ("true-neighbors", "vocabulary-neighbors")]
    turn = root.locator("[name=turn]").input_value()
    path = save(dialog, tmp_path)
    page.close()

    page = new_page(offline=True)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    page.goto(path.as_uri())
    root = settled(page.locator("[data-figure]"))
    assert [listed(root, name) for name in ("true-neighbors", "vocabulary-neighbors")] == seen
    expect(root.locator("[name=turn]")).to_have_value(turn)
    expect(root).to_contain_text(ODD)
    expect(page.locator("img, .share")).to_have_count(0)
    page.evaluate("link => location.hash = 'dimensions=384&vocabulary=' + link", link)
    for readout in view_of("cloud", {"dimensions": "384", "vocabulary": link}).readouts:
        expect(output(root, readout.name)).to_have_text(readout.value)
    root.get_by_label("Add a word").fill("another phrase")
    page.keyboard.press("Enter")
    expect(root).to_contain_text("This copy of the page has no model.")
    assert asked.count("file") == 1 and set(asked) <= {"file", "data"}


def test_in_a_sandboxed_frame_the_biplot_has_the_readers_own_table(page, new_page, site, tmp_path):
    table = ",Käse,</script>,c\nx,9,2,3\ny,4,5,1\nz,1,7,8"
    page.goto(site + "embed/biplot.html")
    root = settled(figure(page, "biplot"))
    own = {"name": "<b>own.csv", "mimeType": "text/csv", "buffer": table.encode("utf-16")}
    root.locator("[type=file]").set_input_files(own)
    expect_native_readouts(root, "biplot", paste=table)
    dialog = shared(root)
    html = (hosts.DIST / "embed/biplot.html").read_text("utf-8")
    heavy = re.sub(r'(eye-color\.\w+\.bin",)\d+', r"\g<1>8000000", html)
    page.route("**/biplot.html", lambda route: route.fulfill(body=heavy), times=1)
    dialog.get_by_role("button", name=SAVE).click()
    expect(dialog).to_contain_text("MB or more, and a file may have 14.")
    page.route("**/core.*", lambda route: route.fulfill(body=b"cut short"), times=1)
    dialog.get_by_role("button", name=SAVE).click()
    expect(dialog).to_contain_text("It could not be saved: a download failed")
    path = save(dialog, tmp_path)
    (tmp_path / "cut.html").write_bytes(path.read_bytes()[:900_000])

    page = new_page()
    with course(tmp_path, iframe(path.name, attributes='sandbox="allow-scripts"')) as address:
        page.goto(address)
        expect_native_readouts(framed(page), "biplot", paste=table)
        expect(framed(page).get_by_label("x, </script>")).to_have_value("2")
        page.goto(address + "cut.html")
        expect(page.get_by_role("status")).to_contain_text("cut short")


def test_all_that_any_figure_needs_fits_in_its_file():
    kinds = [
        "page.*.js",
        "worker.*.js",
        "plotly.*.js",
        "pyodide.*.js",
        "site.*.css",
        "projection.*.bin",
    ]
    common = [next(hosts.DIST.glob(f"assets/{kind}")).read_bytes() for kind in kinds]
    common.append((hosts.DIST / "THIRD-PARTY-NOTICES.txt").read_bytes())
    base = sum(len(gzip.compress(content, 6)) for content in common)
    layers = [f"runtime/{layer}" for layer in ("wasm", "core", "more", "products")]
    for name in EMBEDS:
        html = (hosts.DIST / f"embed/{name}.html").read_text("utf-8")
        site, config = map(json.loads, re.findall('"application/json"[^>]*>(.*?)</script', html))
        zipped = sum(site["files"][file][1] for file in {*layers, *config["reads"]})
        # site/tests/letters.test.js checks the factor.
        assert 1.016 * (base + zipped + len(gzip.compress(html.encode()))) < 13_980_000, name
