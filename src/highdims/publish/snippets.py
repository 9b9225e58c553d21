"""What to paste into each kind of course page.

The page fills in [height], the figure's address as [url] or, escaped for HTML, as [src], and
the address of the resizing script as [script].
"""

from collections.abc import Callable
from typing import NamedTuple

from highdims.figures.kit.figure import Figure
from highdims.publish.assets import SITE
from highdims.publish.templates import render

_RESIZER = '<script async src="[script]"></script>'


class Host(NamedTuple):
    label: str
    advice: str
    wrap: Callable[[str], str]  # from the plain frame to this host's snippet

    @property
    def has_script(self) -> bool:
        return "<script" in self.wrap("")


def _plain(frame: str) -> str:
    return frame


def _resized(frame: str) -> str:
    return f"{frame}\n{_RESIZER}"


def _quarto(frame: str) -> str:
    # With embed-resources, Pandoc would otherwise copy the page in, without the files it loads.
    html = _resized(frame).replace(" src=", ' data-external="1" src=')
    return f"```{{=html}}\n{html}\n```"


def _myst(_: str) -> str:
    return "```{iframe} [url]\n:width: 100%\n```"


def _slide(frame: str) -> str:
    # The deck loads data-src when the slide is shown, and stretches the frame to the room left.
    stretched = frame.replace(" src=", ' class="r-stretch" data-src=', 1)
    return "<section>\n  {}\n</section>".format(stretched.replace(' height="[height]"', ""))


HOSTS = {
    "html": Host("HTML", "Paste it into the page.", _resized),
    "canvas": Host(
        "Canvas",
        "Edit a page, switch to the HTML editor (</>), and paste. Canvas removes scripts, but "
        "on the web it resizes the frame by itself, unless you give a height.",
        _plain,
    ),
    "moodle": Host(
        "Moodle",
        "Add a Page, open the editor’s source code view, and paste. Moodle may remove frames "
        "from forum posts and other text that it cleans.",
        _plain,
    ),
    "edx": Host("Open edX", "Add a Text component, choose Raw HTML, and paste.", _resized),
    "quarto": Host("Quarto", "Paste it into a .qmd file.", _quarto),
    "myst": Host(
        "MyST",
        "For mystmd and Jupyter Book 2, which choose the frame’s height themselves. With Sphinx "
        "or Jupyter Book 1, use the HTML snippet.",
        _myst,
    ),
    "mkdocs": Host(
        "MkDocs",
        "Paste it into a Markdown file, with an empty line before and after.",
        _resized,
    ),
    "reveal": Host(
        "reveal.js",
        "Paste it among the deck’s sections. The figure loads when its slide is shown, and fills "
        "the room under any heading that you add.",
        _slide,
    ),
}


def snippets(figure: Figure) -> dict[str, str]:
    """The template of each host's snippet."""
    frame = render("frame.html", figure=figure)
    return {name: host.wrap(frame) for name, host in HOSTS.items()}


def resizer_files() -> dict[str, bytes]:
    """The resizing script. Other people's pages name it, so its path never changes."""
    return {"resize.js": (SITE / "js/resize.js").read_bytes()}
