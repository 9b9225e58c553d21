"""The keys of a course file, and what each takes. Every mistake is named by its key."""

import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.readers.wording import quoted

MOST_BYTES = 1_000_000

_KINDS = {
    str: "a text in quotes",
    bool: "true or false",
    int: "a whole number",
    list: 'a list of texts, such as ["one", "two"]',
    dict: "a table of lists, under the heading [{key}]",
}
# The keywords of `read_vectors`.
HOW_TO_READ = {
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
ABOUT_VECTORS = {"labels": str, **HOW_TO_READ, "credit": str}
KEYS = {
    "title": str,
    "summary": str,
    "lessons": list,
    "homework": list,
    "vocabulary": int,
    "vectors": str,
    **ABOUT_VECTORS,
    "encoder": str,
    "pooling": str,
    "encoded": dict,
    "groups": dict,
}


def course_keys(path: Path) -> dict[str, Any]:
    return _checked_keys(_parsed(path))


def choices_among(wrong: str, known: Iterable[str]) -> str:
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
            raise InputError(f"there is no key {quoted(key)}. {choices_among(key.lower(), KEYS)}")
        if not (key == "vectors" and isinstance(value, dict)):
            _check_kind(key, value, KEYS[key])
    for name, members in values.get("groups", {}).items():
        # In TOML, all that follows a heading belongs to it.
        if name in KEYS and (name == "lessons" or not isinstance(members, list)):
            raise InputError(f"“{name}” stands under [groups]. Move it above that heading.")
        _check_kind(f"groups.{name}", members, list)
    for key in ABOUT_VECTORS:
        if key in values and "vectors" not in values:
            raise InputError(f"“{key}” describes a file of your own, but “vectors” names none.")
    if "encoded" in values and "vectors" in values:
        raise InputError("[encoded] adds to the standard words, so it cannot go with “vectors”.")
    return values


def _check_kind(key: str, value: object, kind: type) -> None:
    items = value if isinstance(value, list) else []
    if type(value) is not kind or not all(isinstance(item, str) for item in items):
        raise InputError(
            f"{quoted(key)} must be {_KINDS[kind].format(key=key)}, not {quoted(str(value))}."
        )


def listed_vectors(values: Mapping[str, Any], key: str) -> Space:
    """The vectors that stand in the file itself, under the heading `key`."""
    table = values[key]
    size = len(next(iter(table.values()))) if table and all(map(_is_vector, table.values())) else 0
    if not size or any(len(numbers) != size for numbers in table.values()):
        raise InputError(f"Under [{key}], each word must have a list of equally many numbers.")
    return Space(np.array([*table.values()], np.float64), tuple(table))


def _is_vector(value: object) -> bool:
    return type(value) is list and all(
        type(number) in (int, float) and abs(number) < 3e38 for number in value
    )
