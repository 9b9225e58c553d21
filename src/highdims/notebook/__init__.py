"""The explorer in a notebook, with the kernel as its engine. Never sent to a browser.

widget.py <-> conversation.py <-comm-> js/notebook/widget.js <-> a frame: js/notebook/frame.js
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from highdims.notebook.widget import Explorer


def view(vectors: Any, *, metadata: Any = None, layout: Any = None) -> "Explorer":
    """The explorer as a widget for Jupyter or marimo. It needs the `notebook` extra.

    `vectors` is an (n, d) array, a `Space`, or the path of a file or a saved workspace.
    `metadata` is a data frame, a dict of columns or a list of labels, and `layout` an (n, 2 or 3)
    array or a map. Both are matched to the vectors by position.
    """
    try:
        import anywidget  # noqa: F401
    except ImportError:
        raise ImportError("view() needs anywidget: run `pip install anywidget`") from None
    from highdims.notebook.widget import Explorer

    return Explorer(vectors, metadata, layout)
