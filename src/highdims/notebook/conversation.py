"""The kernel's side of one place where a widget is shown.

The page asks for every step, so nothing here needs a thread or an event loop, which each kind of
notebook has in its own way, and work ends by itself when the page is closed.
"""

import json
import time
from collections.abc import Mapping
from typing import Any

from highdims.explorer import FIGURE
from highdims.explorer.session import Session
from highdims.explorer.settings import Settings
from highdims.figures.kit.controls import Files
from highdims.figures.kit.settings import controls_of, texts_of
from highdims.host import Host, Message
from highdims.notebook.uploads import Uploads

# Long enough to be worth a message, and short enough that the next click is heard at once.
_REPLY_SECONDS = 0.03


class Conversation:
    def __init__(self, session: Session, uploads: Uploads) -> None:
        self._session, self._uploads = session, uploads
        figure = FIGURE._replace(state=lambda: session)
        self._host = Host(lambda name: figure, self._note)
        self._known: Mapping[str, str] = texts_of(Settings())  # as this page last had them
        self._reports: list[bytes] = []

    def reply(self, message: Message | None) -> tuple[float | None, list[bytes]]:
        """The seconds until the next step, if any, and each report followed by its bytes."""
        if message:
            self._host.hear(self._rebased(message) if message["type"] == "ask" else message)
        until = time.monotonic() + _REPLY_SECONDS
        while (delay := self._host.step()) == 0 and not self._reports and time.monotonic() < until:
            pass
        reports, self._reports = self._reports, []
        return delay, reports

    def _rebased(self, question: Message) -> Message:
        """Its changes alone, for another page may have moved the other controls since."""
        texts = texts_of(self._session.settings)
        controls = controls_of(Settings)
        for name, text in question["texts"].items():
            if isinstance(controls.get(name), Files):
                texts[name] = "\n".join(self._uploads.paths(text.splitlines()))
            elif text != self._known.get(name):
                texts[name] = text
        return {**question, "texts": texts}

    def _note(self, report: Mapping[str, Any], attached: bytes) -> None:
        if report["type"] == "view":
            self._known = report["answer"]["texts"]
        self._reports += [json.dumps(report, allow_nan=False).encode(), attached]
