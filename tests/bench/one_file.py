"""Saving a figure as one file, and opening that with no network."""

from bench import browser as chrome
from bench.rows import Row, seconds, timed
from support import hosts, one_file
from support.pages import figure, settled


def all_rows(scratch):
    with hosts.host() as site, chrome.launched() as browser:
        for name in ("cloud", "distances"):
            yield from _rows(browser, f"{site}embed/{name}.html", name, scratch)


def _rows(browser, address, name, scratch):
    with chrome.fresh_page(browser) as page:
        page.goto(address)
        dialog = one_file.shared(settled(figure(page, name)))
        taken, path = timed(lambda: one_file.save(dialog, scratch))
    yield Row(f"Saving “{name}” as one file", taken)
    yield Row(f"The file of “{name}”", path.stat().st_size / 1e6, unit="MB", under=14)
    with chrome.fresh_page(browser, offline=True) as page:

        def open_it():
            page.goto(path.as_uri())
            page.wait_for_function("document.querySelector('[data-state=live]')", polling=20)

        yield Row(f"From opening the file of “{name}” to live Python", seconds(open_it))
