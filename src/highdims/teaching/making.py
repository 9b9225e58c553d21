"""From the words that were found to their link and their course file."""

import json
from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.figures.kit.numbers import counted
from highdims.figures.kit.word_link import LONGEST_WORD, TURNED, is_turned, linked
from highdims.readers.word_groups import (
    FEWEST_OPENING,
    MOST_GROUPED,
    MOST_GROUPS,
    words_of,
)
from highdims.readers.wording import quoted
from highdims.teaching.course_text import course_text
from highdims.teaching.lookup import Found
from highdims.teaching.opening import keys_of
from highdims.teaching.rounding import ROOM, errors, file_link, site_link
from highdims.teaching.settings import Settings
from highdims.text.model import STANDARD


class Made(NamedTuple):
    link: str = ""
    holds: str = ""
    problem: str = ""  # why there is no link


def make_link(settings: Settings, found: Found) -> Made:
    words = words_of(found.groups)
    carried = {word: found.vectors[word] for word in words if word in found.vectors}
    try:
        _check(found, len(words))
        if settings.source:
            link = file_link(found.groups, np.array([*carried.values()]))
        else:
            carried = {word: row / np.linalg.norm(row) for word, row in carried.items()}
            link = site_link(settings.vocabulary, found.groups, carried)
    except InputError as error:
        return Made(problem=str(error))
    return Made(link, "\n".join(_holds(settings, found, link, carried)))


def _check(found: Found, count: int) -> None:
    if count < FEWEST_OPENING:
        raise InputError(f"The figures need at least {FEWEST_OPENING} words, and have {count}.")
    if count > MOST_GROUPED:
        raise InputError(f"The figures take up to {MOST_GROUPED} words, and these are {count:,}.")
    if len(found.groups) > MOST_GROUPS:
        raise InputError(f"The figures take up to {MOST_GROUPS} groups, not {len(found.groups):,}.")
    for name in found.groups:
        if len(name) > LONGEST_WORD:
            raise InputError(f"The name {quoted(name)} has more than {LONGEST_WORD} characters.")


def _holds(settings: Settings, found: Found, link: str, carried: dict[str, Floats]) -> list[str]:
    words, groups = (
        counted(len(words_of(found.groups)), "word"),
        counted(len(found.groups), "group"),
    )
    said = [f"The link holds the figure’s settings, your {words} and the names of their {groups}."]
    if not carried:
        said += ["It holds no vectors: students get those from the site."]
    elif settings.source:
        said += [
            "It holds those words’ vectors from your file, so check that its license lets you "
            "share them. Nothing else of the file is in it, so students can add no other words."
        ]
    else:
        said += [
            f"It holds the vectors of the {counted(len(carried), 'word')} that the language model "
            "placed, so students need no model."
        ]
    if carried:
        said += _rounding(settings, found, link, carried)
    if left := len(words_of(found.left_out)):
        said += [f"Left out: {counted(left, 'word')} that you typed."]
    if len(link) > ROOM:
        said += [
            f"At {len(link) / 1000:.0f} kB it is longer than the 8 kB that most programs take, so "
            "try it where students will find it."
        ]
    return [*said, "Anyone who has the link can read all this. None of it is sent to the site."]


def _rounding(settings: Settings, found: Found, link: str, carried: dict[str, Floats]) -> list[str]:
    """Measured on the very vectors that students get."""
    size = len(next(iter(carried.values())))
    students = linked(link, settings.vocabulary)
    sent = students.shown(tuple(found.groups), dimensions=size)
    exact = [carried.get(word, row) for word, row in zip(sent.labels, sent.vectors, strict=True)]
    most = np.ceil(1000 * errors(np.array(exact), sent.vectors).cosine + 1e-9) / 1000
    rounding = (
        f"The vectors are rounded, which moves no cosine between your words by more than {most:g}. "
        "The preview shows them so."
    )
    return [rounding] + [TURNED] * (is_turned(students))


def make_course(settings: Settings, found: Found) -> str:
    keys, site = keys_of(settings), settings.vocabulary
    words = words_of(found.groups)
    table, vectors = (
        "encoded",
        {word: found.vectors[word] for word in words if word in found.vectors},
    )
    is_one_file = "\n" not in settings.source and ".toml" not in settings.source.lower()
    if settings.source and (is_one_file or "vectors" in keys):
        keys = {"vectors": settings.source} | keys | json.loads(settings.reading or "{}")
        keys.pop("preview", None)
        vectors = {}
    elif settings.source:
        table = "vectors"
    elif site.model != STANDARD.id:  # A build would not find this site's words by itself.
        table, vectors = "vectors", dict(zip(words, site.shown((), words).vectors, strict=True))
    return course_text(keys, found.groups, found.left_out, table, vectors)
