"""A teacher's course, read from a TOML file. Every mistake is named by its key."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from highdims.base.errors import InputError
from highdims.publish import course_words
from highdims.publish.course_encoder import EncoderChoice, choose_encoder
from highdims.publish.course_words import Words
from highdims.publish.homework import is_known, picked
from highdims.publish.lessons import about, page_names
from highdims.readers.choices import Question
from highdims.readers.course_file import HOW_TO_READ, choices_among, course_keys, listed_vectors
from highdims.readers.vectors import read_vectors
from highdims.readers.word_groups import check_groups
from highdims.readers.wording import quoted

LONGEST_TITLE = 200  # SCORM's limit


@dataclass(frozen=True)
class Course:
    """What is left empty stays as on the standard site. `notes` tell how the vectors were read."""

    title: str = ""
    summary: str = ""
    lessons: tuple[str, ...] = ()
    words: Words = field(default_factory=course_words.standard)
    vocabulary: int | None = None  # how many words to take from the top of the list
    notes: tuple[str, ...] = ()
    encoder: EncoderChoice = "unsaid"
    homework: tuple[str, ...] = ()  # exercises, which in a package count toward the score

    def with_encoder(self, name: str, folder: Path, pooling: str | None = None) -> "Course":
        encoder, words, notes = choose_encoder(name, self.words, folder, pooling)
        return replace(self, encoder=encoder, words=words, notes=(*self.notes, *notes))


def read_course(path: Path) -> Course:
    try:
        return _course(course_keys(path), path.parent)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def chosen_lessons(names: Sequence[str], key: str) -> tuple[str, ...]:
    """The pages that `names` mean, in their order, each once. `key` is for messages."""
    known = [name for name in page_names() if name != "index" and "with" not in about(name)]
    chosen = tuple(dict.fromkeys(name.strip().lower() for name in names))
    if not chosen:
        raise InputError(f"{key} is empty. Choose from: {', '.join(known)}.")
    for name in chosen:
        if name not in known:
            raise InputError(f"{key} has no lesson {quoted(name)}. {choices_among(name, known)}")
    return chosen


def _course(values: dict[str, Any], folder: Path) -> Course:
    title = " ".join(values.get("title", "").split())
    if "title" in values and not 0 < len(title) <= LONGEST_TITLE:
        raise InputError(f"“title” must have 1 to {LONGEST_TITLE} characters, not {len(title):,}.")
    if any(letter < " " for letter in title):
        raise InputError("“title” holds a control character. For a backslash, write two.")
    if (vocabulary := values.get("vocabulary")) is not None and vocabulary < 0:
        raise InputError(f"“vocabulary” must be 0 or more, not {vocabulary:,}.")
    lessons = chosen_lessons(values["lessons"], "“lessons”") if "lessons" in values else ()
    if (stray := values.get("groups", {}).get("homework")) and all(map(is_known, stray)):
        # Words that are no exercises may well make a group of that name.
        raise InputError("“homework” stands under [groups]. Move it above that heading.")
    if "groups" in values:
        check_groups(values["groups"])
    words, notes = _own_words(values, folder) if "vectors" in values else (None, ())
    if "encoded" in values:
        words = course_words.standard().with_encoded(listed_vectors(values, "encoded"))
    words = (words or course_words.standard()).grouped(values.get("groups"))
    words.check_size(vocabulary)
    course = Course(title, values.get("summary", ""), lessons, words, vocabulary, notes)
    if names := values.get("homework"):
        course = replace(course, homework=picked(names, lessons, words.vocabulary(vocabulary)))
    if "encoder" not in values and "pooling" not in values:
        return course
    return course.with_encoder(values.get("encoder", "standard"), folder, values.get("pooling"))


def _own_words(values: dict[str, Any], folder: Path) -> tuple[Words, tuple[str, ...]]:
    if isinstance(values["vectors"], dict):
        listed = listed_vectors(values, "vectors")
        return course_words.own(listed, "the course file", values.get("credit", "")), ()
    paths = {key: folder / values[key] for key in ("vectors", "labels") if key in values}
    for key, path in paths.items():
        if not path.is_file():
            raise InputError(f"“{key}” names {path}, which is not a file.")
    choices = {key: values.get(key) for key in HOW_TO_READ}
    try:
        space = read_vectors(paths["vectors"], paths.get("labels"), **choices)
    except Question as question:
        raise InputError(question.worded(_as_toml, " and ")) from None
    return course_words.own(space, paths["vectors"].name, values.get("credit", "")), space.notes


def _as_toml(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"
