"""Takes up what a teacher drops on the page: vectors, a course file, or both."""

import json
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from highdims.base.errors import InputError
from highdims.base.work import Work
from highdims.figures.kit.preview import asking
from highdims.figures.kit.view import Refusal
from highdims.readers import choices
from highdims.readers.choices import Choices, Question
from highdims.readers.course_file import ABOUT_VECTORS, HOW_TO_READ
from highdims.readers.vectors import open_vectors
from highdims.teaching import lookup
from highdims.teaching.course_text import reopened
from highdims.teaching.long_files import start_of
from highdims.teaching.lookup import WordFile
from highdims.teaching.settings import Settings


class Files:
    """The file that was read last, which may have taken a minute."""

    def __init__(self) -> None:
        self._last: dict[tuple[str, Choices], WordFile] = {}

    def read(self, settings: Settings) -> Work[WordFile]:
        how = choices.from_text(settings.reading)
        if (key := (settings.opened, how)) not in self._last:
            self._last.clear()
            self._last[key] = yield from _read(settings, how)
        return self._last[key]


def _read(settings: Settings, how: Choices) -> Work[WordFile]:
    paths = settings.opened.split("\n")
    try:
        if len(paths) == 1 and (start := (yield from start_of(Path(paths[0])))):
            return WordFile(start)
        opened = yield from open_vectors(paths, how)
    except Question as question:
        # The refusal puts back the settings from before, so an answer must bring these again.
        again = {name: getattr(settings, name) for name in ("opened", "source", "course", "kept")}
        raise asking(question, how, lambda c: again | {"reading": c.as_text()}, "file") from None
    except InputError as error:
        raise Refusal(str(error), "file") from None
    file = WordFile(opened.space)
    if not opened.taken.label_column and all(word.isdigit() for word in file.rows):
        reason = (
            "These vectors come with no words. Choose their file together with that of the words."
        )
        raise Refusal(reason, "file")
    if opened.space.vectors.shape[1] < 2:
        raise Refusal("These vectors have one number each, and the figures need two.", "file")
    return file


def keys_of(settings: Settings) -> dict[str, Any]:
    keys: dict[str, Any] = json.loads(settings.course or "{}")
    return keys


def with_chosen_files(settings: Settings) -> Settings:
    courses = [path for path in settings.file if ".toml" in Path(path.lower()).suffixes]
    vectors = [path for path in settings.file if path not in courses]
    if len(courses) > 1:
        raise Refusal("Open one course file at a time.", "file")
    if courses:
        settings = _with_course(settings, Path(courses[0]))
    if vectors:
        names = _names(vectors)
        if names != settings.source:
            settings = replace(without_source(settings), source=names)
        settings = replace(settings, opened="\n".join(vectors), kept="")
    return replace(settings, file=())


def without_source(settings: Settings) -> Settings:
    """With the site's words, and nothing left that told of other vectors."""
    of_file = {"vectors", "vocabulary", *ABOUT_VECTORS} if settings.source else set()
    keys = {key: value for key, value in keys_of(settings).items() if key not in of_file}
    return replace(settings, source="", opened="", reading="", kept="", course=json.dumps(keys))


def _with_course(settings: Settings, path: Path) -> Settings:
    try:
        typed, keys, table, vectors = reopened(path)
        reading = Choices(**{key: keys[key] for key in HOW_TO_READ if key in keys}).as_text()
    except InputError as error:
        raise Refusal(str(error), "file") from None
    named = _names([keys[key] for key in ("vectors", "labels") if key in keys])
    # Vectors that were dropped first are the course's, if it names them.
    same = named and named == settings.source
    if typed and typed != settings.typed:
        settings = replace(settings, typed=typed, before=settings.typed, by_rows="")
    return replace(
        settings,
        edition=next_edition(settings),
        course=json.dumps(keys),
        source=path.name if table == "vectors" else named,
        opened=settings.opened if same else "",
        reading=reading or (settings.reading if same else ""),
        kept=settings.kept if same else lookup.as_text(vectors),
    )


def next_edition(settings: Settings) -> str:
    return str(int(settings.edition or 0) + 1)


def _names(paths: list[str]) -> str:
    return "\n".join(sorted(PurePosixPath(path.replace("\\", "/")).name for path in paths))
