"""Course pages that hold figures in frames."""

import re
from contextlib import contextmanager

from support import hosts
from support.sweeps import some

EMBEDS = sorted(path.stem for path in hosts.DIST.glob("embed/*.html"))


def _arrangement(name):
    html = (hosts.DIST / f"embed/{name}.html").read_text("utf-8")
    parts = re.findall(r'data-layout="[^"]*"|class="(?:stage[^"]*|scene|plot|sketch)"', html)
    return frozenset(parts)


# Those of 0.1.0, which other sites may have in frames.
RELEASED = [
    "best-line",
    "biplot",
    "cloud",
    "distances",
    "iteration",
    "layouts",
    "mean-projection",
    "piling",
    "power-law",
    "spectrum",
    "structure",
]
_ONE_OF_EACH_KIND = {_arrangement(name): name for name in EMBEDS + RELEASED}.values()
CHECKED = some(EMBEDS, sorted({"cloud", "distances", *_ONE_OF_EACH_KIND}))


def iframe(src, width=800, height=700, attributes=""):
    size = f'width="{width}" height="{height}"'
    return f'<iframe src="{src}" {size} frameborder="0" {attributes}></iframe>'


@contextmanager
def course(folder, body):
    """The address of a page on another site than the figures'."""
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    (folder / "index.html").write_text(head + body, "utf-8")
    with hosts.host(folder) as address:
        yield address.replace("127.0.0.1", "localhost")


def framed(page, index=0):
    """The figure in one of the page's frames."""
    return page.locator("iframe").nth(index).content_frame.locator("[data-figure]")
