"""What the readers need of a browser: the layers fetched on demand, and a question's buttons."""

import pandas as pd
from playwright.sync_api import expect

from support.explorer import Explorer, clusters, write
from support.pages import expect_native_readouts, figure, output, settled

VECTORS = clusters(40, 6)
AGES = "age,tea,coffee,milk\n18,10,20,3\n25,5,9,8\n40,7,1,4\n"


def test_parquet_and_older_encodings_open_and_only_they_fetch_their_code(new_page, site, tmp_path):
    page, fetched = new_page(noisy=True), []
    page.context.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    page.goto(site + "explore.html")
    root = figure(page, "explorer")

    def choose(path, setting="files"):
        root.locator(f"input[name={setting}]").set_input_files(path)

    def layers():
        return {name.partition(".")[0] for name in fetched} & {"parquet", "encodings", "rest"}

    choose(write(tmp_path / "plain.csv", "elm,1,2\noak,3,5\nyew,4,1\n"))
    root.get_by_label("Search").fill("elm")
    root.get_by_label("Search").press("Enter")
    expect(root.locator(".details .label")).to_have_text("elm")
    assert layers() == set()

    (labels := tmp_path / "labels.txt").write_bytes("森林\n河流\n山脉\n".encode("gbk"))
    choose(labels, "labels")
    expect(root.locator(".details .label")).to_have_text("森林")
    assert layers() == {"encodings"}

    times = pd.date_range("2024", periods=40, freq="ns", tz="Europe/Paris")
    table = pd.DataFrame({"word": [f"w{row}" for row in range(40)], "at": times})
    table.assign(embedding=list(VECTORS)).to_parquet(
        path := tmp_path / "v.parquet", compression="zstd"
    )
    content = path.read_bytes()
    (damaged := tmp_path / "damaged.parquet").write_bytes(
        content[:-600] + bytes(592) + content[-8:]
    )
    choose(damaged)
    expect(root.get_by_role("alert")).to_contain_text("the Parquet file is damaged")
    choose(path)
    root.get_by_label("Search").fill("w0")
    root.get_by_label("Search").press("Enter")
    expect(root.locator(".details .label")).to_have_text("w0")
    kept = Explorer(path).finish().readout("variance-kept")
    expect(output(root, "variance-kept")).to_have_text(kept)
    assert layers() == {"encodings", "parquet"}


def test_a_table_in_doubt_is_previewed_and_one_press_maps_it(phone, site, tmp_path):
    phone.goto(site + "embed/biplot.html")
    root = settled(figure(phone, "biplot"))
    root.get_by_text("More", exact=True).click()
    roles = root.locator(".preview tbody tr").first.locator("td")

    root.get_by_label("Paste your own table").fill(AGES)
    root.get_by_role("button", name="Map it").click()
    expect(root.get_by_role("alert")).to_contain_text("“age” could name the rows")
    expect(roles).to_have_text(["row names", "counts", "counts", "counts"])
    root.get_by_role("button", name="It names the rows").click()
    expect_native_readouts(root, "biplot", paste=AGES.replace("age", ""))

    root.get_by_label("open a CSV").set_input_files(write(tmp_path / "ages.csv", AGES))
    expect(root.get_by_role("alert")).to_contain_text("ages.csv")
    roles.first.get_by_role("button").click()
    expect(roles.first).to_have_text("unused")
    root.get_by_role("button", name="Read it with these roles").click()
    expect(root.get_by_label("1, tea")).to_have_value("10")
    expect(root.locator(".preview")).to_have_count(0)
    expect(phone).to_have_url(site + "embed/biplot.html")
