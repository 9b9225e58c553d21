"""A teacher's course, read from a TOML file. Every mistake is named by its key."""

import json
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from highdims.base.errors import InputError
from highdims.publish import course_words
from highdims.publish.course_encoder import EncoderChoice, choose_encoder
from highdims.publish.course_words import Words
from highdims.publish.lessons import about, page_names
from highdims.readers.choices import Question
from highdims.readers.vectors import read_vectors
from highdims.readers.word_groups import check_groups
from highdims.readers.wording import quoted

MOST_BYTES = 1_000_000
LONGEST_TITLE = 200  # SCORM's limit

_KINDS = {
    str: "a text in quotes",
    bool: "true or false",
    int: "a whole number",
    list: 'a list of texts, such as ["one", "two"]',
    dict: "a table of lists, under the heading [groups]",
}
# The keywords of `read_vectors`.
_HOW_TO_READ = {
    "label_column": str,
    "dimensions": list,
    "metadata": list,
    "array": str,
    "header": bool,
    "decimal": str,
    "encoding": str,
    "orient": str,
    "labels_header": bool,
    "match": str,
}
_ABOUT_VECTORS = {"labels": str, **_HOW_TO_READ, "credit": str}
KEYS = {
    "title": str,
    "summary": str,
    "lessons": list,
    "vocabulary": int,
    "vectors": str,
    **_ABOUT_VECTORS,
    "encoder": str,
    "pooling": str,
    "groups": dict,
}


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
        return _course(_checked_keys(_parsed(path)), path.parent)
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
            raise InputError(f"{key} has no lesson {quoted(name)}. {_choices(name, known)}")
    return chosen


def _choices(wrong: str, known: Iterable[str]) -> str:
    guess = "".join(f"Did you mean “{each}”? " for each in get_close_matches(wrong[:40], known, 1))
    return f"{guess}Choose from: {', '.join(known)}."


def _parsed(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) <= MOST_BYTES:
            return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML. {error}.") from None
    raise InputError(f"a course file has at most {MOST_BYTES:,} bytes; this one has more.")


def _checked_keys(values: dict[str, Any]) -> dict[str, Any]:
    for key, value in values.items():
        if key not in KEYS:
            raise InputError(f"there is no key {quoted(key)}. {_choices(key.lower(), KEYS)}")
        _check_kind(key, value, KEYS[key])
    for name, members in values.get("groups", {}).items():
        # In TOML, all that follows a heading belongs to it.
        if name in KEYS and (name == "lessons" or not isinstance(members, list)):
            raise InputError(f"“{name}” stands under [groups]. Move it above that heading.")
        _check_kind(f"groups.{name}", members, list)
    for key in _ABOUT_VECTORS:
        if key in values and "vectors" not in values:
            raise InputError(f"“{key}” describes a file of your own, but “vectors” names none.")
    return values


def _check_kind(key: str, value: object, kind: type) -> None:
    items = value if isinstance(value, list) else []
    if type(value) is not kind or not all(isinstance(item, str) for item in items):
        raise InputError(f"{quoted(key)} must be {_KINDS[kind]}, not {quoted(str(value))}.")


def _course(values: dict[str, Any], folder: Path) -> Course:
    title = " ".join(values.get("title", "").split())
    if "title" in values and not 0 < len(title) <= LONGEST_TITLE:
        raise InputError(f"“title” must have 1 to {LONGEST_TITLE} characters, not {len(title):,}.")
    if any(letter < " " for letter in title):
        raise InputError("“title” holds a control character. For a backslash, write two.")
    if (vocabulary := values.get("vocabulary")) is not None and vocabulary < 0:
        raise InputError(f"“vocabulary” must be 0 or more, not {vocabulary:,}.")
    lessons = chosen_lessons(values["lessons"], "“lessons”") if "lessons" in values else ()
    if "groups" in values:
        check_groups(values["groups"])
    words, notes = _own_words(values, folder) if "vectors" in values else (None, ())
    words = (words or course_words.standard()).grouped(values.get("groups"))
    words.check_size(vocabulary)
    course = Course(title, values.get("summary", ""), lessons, words, vocabulary, notes)
    if "encoder" not in values and "pooling" not in values:
        return course
    return course.with_encoder(values.get("encoder", "standard"), folder, values.get("pooling"))


def _own_words(values: dict[str, Any], folder: Path) -> tuple[Words, tuple[str, ...]]:
    paths = {key: folder / values[key] for key in ("vectors", "labels") if key in values}
    for key, path in paths.items():
        if not path.is_file():
            raise InputError(f"“{key}” names {path}, which is not a file.")
    choices = {key: values.get(key) for key in _HOW_TO_READ}
    try:
        space = read_vectors(paths["vectors"], paths.get("labels"), **choices)
    except Question as question:
        raise InputError(question.worded(_as_toml, " and ")) from None
    return course_words.own(space, paths["vectors"].name, values.get("credit", "")), space.notes


def _as_toml(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"
