"""Finds Chromium for the browser tests. Run as a script, it installs one if none is found."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell is the same engine without the browser's windows, and takes a fifth less time.
SHELL = "chromium-headless-shell"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def find(playwright, quick=False):
    """$CHROMIUM if it is set; else one on the PATH, or Playwright's own."""
    named = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else None
    candidates = named or [
        *[SHELL] * quick,
        *NAMES,
        MAC_CHROME,
        playwright.chromium.executable_path,
    ]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright, *arguments, quick=False):
    path = find(playwright, quick)
    assert path, "Chromium was not found: install it, or set CHROMIUM to its path."
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic", *arguments])


def install():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and Path("/etc/debian_version").exists():
        subprocess.run(["apt-get", "update"])
        yield subprocess.run(["apt-get", "install", "--yes", "chromium", SHELL])
    yield subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    with sync_playwright() as driver:
        if not find(driver):
            print("== Installing Chromium", flush=True)
            if not any(find(driver) for _ in install()):
                sys.exit("Chromium is needed: install it, or set CHROMIUM to its path.")
