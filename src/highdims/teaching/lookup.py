"""Finds a vector for each typed word, all in one space, and says which words have none."""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats, Space
from highdims.base.work import Work
from highdims.figures.kit.word_link import LONGEST_WORD, as_shipped
from highdims.readers.word_groups import (
    FEWEST_IN_GROUP,
    MOST_GROUPED,
    Groups,
    spellings,
    usable_rows,
    words_of,
)
from highdims.readers.words import Vocabulary, folded
from highdims.text.model import STANDARD

Vectors = dict[str, Floats]


class Found(NamedTuple):
    groups: dict[str, list[str]]  # the words that can be shown, as their source spells them
    vectors: Vectors  # of those that are not among the site's words
    unknown: list[str]
    repeated: list[str]
    lone: list[str]  # known, but with no other word in their group
    left_out: dict[str, list[str]]  # all of those three, by group
    wants_model: bool = False
    remarks: tuple[str, ...] = ()


class WordFile:
    def __init__(self, space: Space) -> None:
        self.space, self.rows = space, usable_rows(space)


def in_file(typed: Groups, file: WordFile) -> Found:
    spelled = spellings(words_of(typed), file.rows)
    rows = {word: file.rows[word] for word in spelled.values() if word}
    vectors = {word: file.space.vectors[row].astype(np.float32) for word, row in rows.items()}
    return _sorted_out(typed, spelled, vectors)


def in_site(typed: Groups, site: Vocabulary, kept: Vectors) -> Work[Found]:
    """Among the site's words, else among those `kept` from the encoder, else from the encoder."""
    encoder = site.word_encoder if site.model == STANDARD.id else None
    vectors = dict(kept) if site.model == STANDARD.id else {}
    spelled = spellings(words_of(typed), {**site.rows, **vectors})
    # The model knows no letter case.
    first = {folded(word): word for word in reversed(spelled) if not spelled[word]}
    new = [word for word in reversed(first.values()) if len(word) <= LONGEST_WORD]
    if not encoder or not new or len(new) > MOST_GROUPED:
        return _sorted_out(typed, spelled, vectors)
    try:
        embedded = yield from encoder.embed(new)
    except InputError as error:  # The other words can still be shown.
        return _sorted_out(typed, spelled, vectors)._replace(remarks=(str(error),))
    if embedded is None:
        return _sorted_out(typed, spelled, vectors)._replace(wants_model=True)
    for word, vector in zip(new, embedded.vectors, strict=True):
        if vector.any():
            # Rounded as a course file holds it, so that the file gives the same link again.
            vectors[word] = as_shipped(vector[None], len(vector))[0].astype(np.float32)
    spelled = spellings(words_of(typed), {**site.rows, **vectors})
    return _sorted_out(typed, spelled, vectors)._replace(remarks=tuple(embedded.notes))


def _sorted_out(typed: Groups, spelled: Mapping[str, str], vectors: Vectors) -> Found:
    found = Found({}, {}, [], [], [], {})
    for name, words in typed.items():
        taken, kept = set(words_of(found.groups)), []
        for word in words:
            label = spelled[word] if len(spelled[word]) <= LONGEST_WORD else ""
            if label and label not in taken:
                taken.add(label)
                kept.append(label)
            else:
                (found.repeated if label else found.unknown).append(word)
                found.left_out.setdefault(name, []).append(word)
        if len(kept) >= FEWEST_IN_GROUP:
            found.groups[name] = kept
        elif kept:
            found.lone.extend(kept)
            found.left_out.setdefault(name, []).extend(kept)
    found.vectors.update({word: vectors[word] for word in spelled.values() if word in vectors})
    return found


def as_text(vectors: Vectors) -> str:
    """For the page to keep through a reload, when the file or the model may be gone."""
    packed = {word: b2a_base64(row.astype("<f4").tobytes()) for word, row in vectors.items()}
    return json.dumps({word: text.decode() for word, text in packed.items()}) if packed else ""


def from_text(text: str) -> Vectors:
    return {
        word: np.frombuffer(a2b_base64(row), "<f4")
        for word, row in json.loads(text or "{}").items()
    }


def file_of(vectors: Vectors) -> WordFile:
    return WordFile(Space(np.array([*vectors.values()] or np.empty((0, 0))), tuple(vectors)))
