"""A real JupyterLab on this machine, which asks no other host for news or extensions."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect

OPTIONS = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
OPTIONS += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
OPTIONS += ["--port-retries=0", "--ServerApp.log_level=ERROR", "--LabApp.log_level=ERROR"]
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
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "jupyterlab", f"--port={port}", *OPTIONS]
    with subprocess.Popen(
        command, cwd=folder, env=environment | {"JUPYTER_TOKEN": token}
    ) as server:
        try:
            while not _listens(port):
                assert server.poll() is None, "JupyterLab did not start."
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/lab/tree/work.ipynb?token={token}"
        finally:
            server.terminate()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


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
