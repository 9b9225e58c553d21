"""The explorer's page as one document, which loads nothing."""

from base64 import b64encode
from functools import cache

from highdims.base.errors import InputError
from highdims.publish.assets import BUILT
from highdims.publish.figure_block import FigureBlock
from highdims.publish.templates import render
from highdims.readers.words import SHIPPED


def built(name: str) -> str:
    if not BUILT.is_dir():
        raise InputError("The browser's files are not bundled yet: run `python3 build.py`.")
    return (BUILT / name).read_text("utf-8")


def _as_address(name: str, content: bytes) -> str:
    kind = "css" if name.endswith(".css") else "javascript"
    return f"data:text/{kind};charset=utf-8;base64,{b64encode(content).decode()}"


@cache
def document() -> bytes:
    names = "notebook/frame.js", "tools.css", "plotly.js"
    addresses = {name: _as_address(name, built(name).encode()) for name in names}
    block = FigureBlock("explorer", [], _as_address, SHIPPED)
    return render("notebook.html", addresses=addresses, figure=block.html("", main=True)).encode()
