"""The explorer as the page drives it, without a page."""

import struct
import zipfile
import zlib

import numpy as np

from highdims.base.work import Progress
from highdims.explorer import FIGURE
from highdims.figures.kit.answer import drawing_of, message
from highdims.figures.kit.settings import texts_of
from highdims.figures.kit.view import Button, Elsewhere, Piece, View


class Explorer:
    """Each question starts from the settings of the answer before, and ends at its first view."""

    def __init__(self, *paths, **changes):
        self.texts, self.session, self.engines = {}, FIGURE.state(), 1
        self.set(files="\n".join(map(str, paths)), **changes)

    def ask(self, **changes):
        """The steps of a question, for a test to take."""
        return _steps(self.texts, changes, self.session)

    def set(self, **changes):
        self.progress, self.pieces = [], []
        try:
            return self._show(self.ask(**changes))
        except Elsewhere as elsewhere:
            session = FIGURE.state()
            self._show(_steps({}, elsewhere.changes, session))
            self.session, self.engines = session, self.engines + 1
            return self

    def _show(self, steps):
        while isinstance(step := next(steps), Progress | Piece):
            if isinstance(step, Piece):
                self.pieces.append(step.content)
            else:
                self.progress.append(step.task)
        steps.close()
        self.view, self.texts = step, texts_of(step.settings)
        return self

    def finish(self):
        *_, self.view = (step for step in self.ask() if isinstance(step, View))
        return self

    def press(self, label):
        buttons = [*self.view.buttons, *(b for picks in self.view.picks for b in picks.buttons)]
        buttons += [part for part in self.view.sentences if isinstance(part, Button)]
        return self.set(**next(b for b in buttons if b.label.startswith(label)).changes)

    def saved(self, path):
        path.write_bytes(b"".join(self.set(save="workspace").pieces))
        return path

    def hide(self, group):
        return self.set(**next(b for b in self.picks("legend") if b.label == group).changes)

    def hide_rows(self, *rows):
        for row in rows:
            self.set(point=row).press("Hide this point")
        return self

    def picks(self, name):
        return next((picks.buttons for picks in self.view.picks if picks.name == name), [])

    def readout(self, name):
        return next(readout.value for readout in self.view.readouts if readout.name == name)

    def message(self, known_dots=""):
        return message("explorer", self.view, known_dots)

    @property
    def workspace(self):
        return self.session.workspace

    @property
    def legend(self):
        return [(key.label, key.detail) for key in self.picks("legend")]

    @property
    def neighbors(self):
        return [(button.label, button.detail) for button in self.picks("true-neighbors")]

    @property
    def details(self):
        """The selected point's label, and what is known of it."""
        (picks,) = (picks for picks in self.view.picks if picks.name == "details")
        return picks.label, {key.label: key.detail for key in picks.buttons}

    @property
    def dots(self):
        return self.view.scene.dots

    @property
    def notes(self):
        return " ".join(self.view.notes)


def _steps(texts, changes, session):
    """A drawing whose last view is yielded like the others."""
    asked = texts | {name: str(value) for name, value in changes.items()}
    yield (yield from drawing_of(FIGURE, asked, state=session))


def write(path, text):
    path.write_text(text, "utf-8")
    return path


def save(path, vectors):
    np.save(path, vectors)
    return path


def png(pixels):
    """Of bytes (height, width, 3)."""
    height, width, _ = pixels.shape
    lines = b"".join(b"\0" + line.tobytes() for line in pixels.astype(np.uint8))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(lines), b"IEND"]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def write_zip(path, files):
    """Stored and deflated by turns."""
    with zipfile.ZipFile(path, "w") as archive:
        for number, (name, content) in enumerate(files.items()):
            archive.writestr(name, content, zipfile.ZIP_DEFLATED * (number % 2))
    return path


def clusters(count, dimensions, seed=0):
    """Float32 vectors in which row i belongs to cluster i % 3."""
    random = np.random.default_rng(seed)
    middles = 2 * random.normal(size=(3, dimensions))
    return (middles[np.arange(count) % 3] + random.normal(size=(count, dimensions))).astype("f4")


def write_table(path, vectors):
    """A CSV of `clusters`, with the columns word, kind and year."""
    header = ["word", "kind", "year", *(f"d{i}" for i in range(vectors.shape[1]))]
    rows = (
        [f"w{row}", ("elm", "oak", "yew")[row % 3], 1900 + row % 100, *vector]
        for row, vector in enumerate(vectors.tolist())
    )
    return write(path, "\n".join(",".join(map(str, row)) for row in [header, *rows]))


def write_doubtful(path, vectors):
    """A CSV whose column of whole numbers, level, may be a class or one more dimension."""
    header = ["word", "level", *"abcdefgh"[: vectors.shape[1]]]
    rows = ([f"w{row}", row % 3, *vector] for row, vector in enumerate(vectors.tolist()))
    return write(path, "\n".join(",".join(map(str, row)) for row in [header, *rows]))
