"""Real Chromium on the built site. `python3 build.py test` builds dist/ first."""

from functools import cache
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from support import chromium, hosts
from support.pages import PATIENCE_MS
from support.warm import keep_python

DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, quick=True)


@pytest.fixture(scope="session")
def site():
    """The address of dist/, which is never at the top of its host."""
    assert (hosts.DIST / "index.html").exists(), "Run `python3 build.py` first."
    with hosts.host(prefix="/some/course/") as address:
        yield address


def watched(browser, faults, noisy=False, **options):
    """A context that notes what throws, calls another host or, unless `noisy`, logs an error."""

    def check_host(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"request to {request.url}")

    context = browser.new_context(**DESKTOP | options)
    context.set_default_timeout(PATIENCE_MS)
    context.on("request", check_host)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    if not noisy:
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    return context


@pytest.fixture
def new_page(browser):
    """Opens pages with Playwright's context options. Each starts its own Python, with no cache."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(watched(browser, faults, **options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def devices(browser, site):
    """For each kind of device, on first use: the page that keeps its Python, and its faults."""

    @cache
    def device(is_phone):
        faults = []
        return keep_python(watched(browser, faults, **PHONE if is_phone else {}), site), faults

    return device


def tab_on(keeper, faults):
    yield keeper.context.new_page()
    for page in keeper.context.pages:
        if page is not keeper:
            page.close()
    keeper.evaluate("forget()")
    found, faults[:] = faults[:], []
    assert not found


@pytest.fixture
def page(devices):
    """A new tab, whose first Python is running already. Leave its context as it is."""
    yield from tab_on(*devices(False))


@pytest.fixture
def phone(devices):
    yield from tab_on(*devices(True))


def pytest_collection_modifyitems(items):
    """The longest test goes first, or one process would be left waiting for it at the end."""
    items.sort(key=lambda item: item.path.name != "test_shipped_runtime.py")
