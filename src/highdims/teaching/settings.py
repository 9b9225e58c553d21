"""All that the teaching page knows of a teacher's words. None of it stands in its address."""

from dataclasses import dataclass
from typing import Any

from highdims.figures.kit.controls import Action, Control, Files, setting
from highdims.readers.words import Vocabulary


def _text(label: str) -> Any:
    return setting(Control(label, "", hidden=True, private=True))


@dataclass(frozen=True)
class Settings:
    vocabulary: Vocabulary
    file: tuple[str, ...] = setting(Files("Open a file of vectors, or a course.toml", "large"))
    go: str = setting(Action("“save” the course, or go back to the “site” and its words"))
    figures: str = _text("The figures to draw, with commas")
    opened: str = _text("The paths of the open files, a line each")
    # The page keeps the following through a reload.
    typed: str = _text("The groups, as typed")
    by_rows: str = _text("Whether a table’s rows are the groups")
    before: str = _text("What was typed before a course was opened")
    edition: str = _text("Changes whenever Python has rewritten what is typed")
    source: str = _text("The names of the files that the vectors come from, a line each")
    reading: str = _text("How to read those files")
    kept: str = _text("The vectors that came from those files, or else from the encoder")
    course: str = _text("The other keys of the course that was opened")
    # What comes of it all.
    link: str = _text("The words as a link holds them")
    holds: str = _text("What that link holds, in plain words")
