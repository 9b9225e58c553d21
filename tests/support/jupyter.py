"""A real JupyterLab on this machine, which asks no other host for news or extensions."""

import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

OPTIONS = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
OPTIONS += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
OPTIONS += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "docmanager-extension/plugin": {"autosave": False},
}
KERNEL_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
)


@contextmanager
def lab(folder, cells):
    """The address of a notebook of these `cells`. All that Jupyter writes stays in `folder`."""
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [code | {"id": f"c{n}", "source": source} for n, source in enumerate(cells)],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python"}},
    }
    (folder / "work.ipynb").write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}))
    for name, values in SETTINGS.items():
        path = folder / f".jupyter/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    token = secrets.token_hex()
    environment = os.environ | dict.fromkeys(homes, str(folder / ".jupyter"))
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *OPTIONS],
        cwd=folder,
        env=environment | {"JUPYTER_TOKEN": token},
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            origins = (re.search(r"http://127.0.0.1:[1-9]\d*", line) for line in server.stderr)
            yield f"{next(filter(None, origins))[0]}/lab/tree/work.ipynb?token={token}"
        finally:
            server.terminate()
            server.communicate()


def run_cell(page, number):
    """Returns the cell, once it has run."""
    page.wait_for_function(KERNEL_IDLE)
    page.evaluate(
        """(number) => {
          jupyterapp.shell.currentWidget.content.activeCellIndex = number;
          return jupyterapp.commands.execute("notebook:run-cell");
        }""",
        number,
    )
    cell = page.locator(f'.jp-Cell[data-windowed-list-index="{number}"]')
    expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"))
    return cell


def explorer_in(cell):
    return cell.frame_locator("iframe").locator("[data-figure]")
