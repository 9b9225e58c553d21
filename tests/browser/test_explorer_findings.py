"""Every finding, in the browser's own Python: it is the native one, selects, and can be saved."""

import numpy as np
from playwright.sync_api import expect

import highdims as hd
from support.explorer import clusters, write, write_table
from support.hosts import PROJECT
from support.pages import figure, output

AXE = PROJECT / "site/node_modules/axe-core/axe.min.js"


def test_the_findings_on_a_phone(phone, site, tmp_path):
    vectors = clusters(120, 10)
    vectors[[30, 60]] = vectors[3]
    np.save(tmp_path / "second.npy", vectors[::-1, :6])
    labels = write(tmp_path / "labels.txt", "\n".join(f"w{row}" for row in range(120)[::-1]))
    phone.goto(site + "explore.html")
    root = figure(phone, "explorer")
    root.locator("input[name=files]").set_input_files(write_table(tmp_path / "t.csv", vectors))
    phone.evaluate(AXE.read_text("utf-8"))
    selection = root.locator("button[data-tab=selection]")

    def open_tab(name):
        root.locator(f"button[data-tab={name}]").click()

    def expect_accessible():
        assert phone.evaluate("axe.run('.inspector').then(found => found.violations)") == []

    open_tab("audit")
    root.get_by_role("button", name="w3 3 equal rows").click()
    expect(selection).to_have_text("Selection 3")
    with phone.expect_download() as download:
        root.get_by_role("button", name="Save as CSV").click()
    assert '"duplicates",1,60,"w60","elm"' in download.value.path().read_text("utf-8")

    open_tab("regions")
    expect(output(root, "regions-trusted")).to_have_text("3 of 3")

    open_tab("compare")
    root.get_by_label("Add a second embedding").set_input_files([tmp_path / "second.npy", labels])
    shared = hd.compare(vectors, vectors[:, :6]).shared
    expect(output(root, "neighbors-shared")).to_have_text(f"{shared:.1%}")
    expect(root.get_by_role("application", name="PCA of second.npy")).to_be_visible()
    output(root, "found-changed").get_by_role("button").first.click()
    expect(root.locator("[data-part=both-lists] tbody tr")).to_have_count(10)
    expect_accessible()

    open_tab("sizes")
    sizes = hd.compress(vectors)
    mark = root.locator("[data-part=sizes] .trace .point").last
    mark.scroll_into_view_if_needed()
    mark.tap(force=True)
    expect(selection).to_have_text(f"Selection {len(sizes.losing(sizes.of('bit')[0]))}")
    expect_accessible()
