"""The widget: one session of the explorer, any number of places that show it, and `selection`."""

import os
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np
from anywidget import AnyWidget
from traitlets import Int, TraitType, observe

from highdims.base.work import finish
from highdims.explorer import actions as do
from highdims.explorer import saving, sources
from highdims.explorer.rows import Rows
from highdims.explorer.session import Session
from highdims.explorer.sources import Held
from highdims.explorer.workspace import Workspace
from highdims.notebook import data, page
from highdims.notebook.conversation import Conversation
from highdims.notebook.uploads import Uploads
from highdims.numerics.checks import as_layout
from highdims.readers.formats.archives import is_workspace
from highdims.readers.source import FilePath, from_path
from highdims.readers.vectors import read_vectors
from highdims.readers.words import SHIPPED


class _RowNumbers(TraitType[list[int], Any]):
    def validate(self, widget: "Explorer", value: Any) -> list[int]:
        rows: list[int] = data.rows_in(value, widget._count).tolist()
        return rows


class Explorer(AnyWidget):
    """`selection` is a rising list of row numbers. Read it, set it, or `observe` it.

    No data is among the widget's synced state, so none is saved with the notebook.
    """

    _esm = page.built("notebook/widget.js")
    height = Int(640, min=320).tag(sync=True)
    selection = _RowNumbers(())
    # marimo runs cells again only when the page changes a synced value, so the page counts here.
    _selections = Int(0).tag(sync=True)

    def __init__(self, vectors: Any, metadata: Any, layout: Any) -> None:
        self._uploads = Uploads()
        workspace = self._opening(vectors, metadata, layout)
        assert workspace.vectors
        self._session = Session(workspace)
        self._conversations: dict[str, Conversation] = {}
        # Jupyter may handle a widget's messages in another thread than the cells.
        self._lock = RLock()
        self._chosen = self._session.workspace.chosen
        self._count = len(finish(self._session.reading(workspace.vectors, SHIPPED)).vectors)
        super().__init__(selection=self._chosen.numbers)
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return f"Explorer({self._count:,} vectors, {len(self.selection):,} selected)"

    def _opening(self, vectors: Any, metadata: Any, layout: Any) -> Workspace:
        if isinstance(vectors, str | os.PathLike):
            if metadata is None and layout is None and is_workspace(from_path(vectors)):
                return saving.saved_in(finish(sources.given([os.fspath(vectors)]))) or Workspace()
            vectors = read_vectors(vectors)
        opened = data.opened(vectors, metadata)
        workspace = Workspace(Held(opened))
        if layout is None:
            return workspace
        place = self._uploads.place("layout.npy")
        np.save(place, as_layout(layout, len(opened.space)))
        return workspace.apply(do.AddLayout(finish(sources.given([str(place)]))))

    def save(self, path: FilePath) -> None:
        """Write the workspace as it is now, for `hd.view(path)` or the site's explorer to open."""
        with self._lock:
            shown = finish(self._session.shown(self._session.wanted, SHIPPED))
            saving.write(shown, Path(path))

    def close(self) -> None:
        super().close()
        # Also called for a widget whose arguments were refused.
        if hasattr(self, "_uploads"):
            self._uploads.close()

    @observe("selection")
    def _select(self, change: dict[str, Any]) -> None:
        with self._lock:
            if (rows := Rows.of(change["new"])) != self._chosen:
                self._chosen = rows
                self._session.waiting = (do.SelectRows(rows),)
                self.send({"type": "outdated"})

    def _hear(self, widget: "Explorer", heard: dict[str, Any], buffers: list[memoryview]) -> None:
        place = heard["place"]
        with self._lock:
            match heard["type"]:
                case "hello":
                    self.send({"type": "page", "to": place}, [page.document()])
                case "start":
                    self._conversations[place] = Conversation(self._session, self._uploads)
                case "file":
                    self._uploads.append(heard["path"], bytes(buffers[0]))
                case "bye":
                    self._conversations.pop(place, None)
                case _ if place in self._conversations:
                    self._answer(place, heard.get("message"))

    def _answer(self, place: str, message: dict[str, Any] | None) -> None:
        session, before = self._session, self._session.workspace
        delay, reports = self._conversations[place].reply(message)
        self.send({"type": "reply", "to": place, "delay": delay}, reports)
        if session.workspace == before:
            return
        if len(self._conversations) > 1:
            self.send({"type": "outdated", "but": place})
        if not session.waiting and session.workspace.chosen != self._chosen:
            self._chosen = session.workspace.chosen
            self.selection = self._chosen.numbers
            self.send({"type": "selected", "to": place})
