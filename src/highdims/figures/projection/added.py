"""What a reader adds to the cloud: words of the vocabulary, and any text that the model reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from highdims.base.space import Space
from highdims.base.work import Work
from highdims.figures.kit.numbers import listed, shortened
from highdims.figures.kit.view import ModelOffer
from highdims.readers.words import Vocabulary, first_by_folded, folded
from highdims.text.embedded import named
from highdims.text.encoder import Encoder

MOST_ADDED = 100
MOST_CHARACTERS = 20_000  # They all stand in the address.
SEPARATOR = " | "
_FULL = f"At most {MOST_ADDED} words can be added"
_LONGEST_ITEM = 5  # words, of a list with commas

Phrases = tuple[tuple[str, bytes], ...]
"""Texts outside the vocabulary with their float32 vectors, in a form that can key a cache."""


@dataclass
class Added:
    """`texts` stay in the address. Of those, the `waiting` are drawn once the model is there."""

    texts: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    phrases: Phrases = ()
    typed: list[str] = field(default_factory=list)  # of what was just typed, all that is kept
    misspelled: str = ""  # the one to find similar words for
    notes: list[str] = field(default_factory=list)
    refusal: str = ""  # why some of what was typed is not kept
    offer: ModelOffer | None = None

    @property
    def drawn(self) -> tuple[str, ...]:
        return tuple(text for text in self.texts if text not in self.waiting)


def items_of(typed: str, vocabulary: Vocabulary) -> list[str]:
    """The texts of a list, or else the one text. The commas of a sentence do not split it."""
    if (whole := vocabulary.spelled(typed)) in vocabulary.rows:
        return [whole]
    items = re.split(r"[\n\r\t|]", typed)
    if len(items) == 1 and not whole.endswith((".", "?", "!")):
        pieces = re.split(r",(?!\d{3}\b)|;", typed)
        items = pieces if all(len(each.split()) <= _LONGEST_ITEM for each in pieces) else items
    found = [item if item in vocabulary.rows else item.strip(",; ") for item in items]
    return [*filter(None, map(vocabulary.spelled, found))] or [*filter(None, [whole])]


def settle(
    vocabulary: Vocabulary, linked: Sequence[str], typed: str, shown: Sequence[str], size: str
) -> Work[Added]:
    """`linked` come from the address, and `shown` from the groups. `size` is the dimensions."""
    added, encoder = Added(), vocabulary.word_encoder
    old = [*dict.fromkeys(as_kept(each, vocabulary) for each in linked)]
    if len(old) > MOST_ADDED:
        added.notes.append(f"{_FULL}; the last {MOST_ADDED} are shown.")
        old = old[-MOST_ADDED:]
    items = [as_kept(item, vocabulary) for item in items_of(typed, vocabulary)]
    spellings = first_by_folded([*old, *items])
    items = [item if item in vocabulary.rows else spellings[folded(item)] for item in items]
    held = {*old, *shown}
    new = [item for item in dict.fromkeys(items) if item not in held]
    if added_too_much := _too_much(old, new):
        added.refusal, items, new = added_too_much, [], []

    outside = [text for text in [*old, *new] if text not in vocabulary.rows]
    if encoder:
        dropped = yield from _embed(added, encoder, outside, size)
    else:
        dropped = outside
    if lost := [text for text in dropped if text in old]:
        added.notes.append(_why_not(vocabulary, lost))
    if lost := [text for text in dropped if text in new]:
        added.refusal = _why_not(vocabulary, lost)
    if added.waiting:
        them = "it" if len(added.waiting) == 1 else "them"
        unknown = f"Not among the {len(vocabulary.rows):,} words: {named(added.waiting)}."
        added.offer = ModelOffer(f"{unknown} To place {them}", "add")
    added.texts = [text for text in [*old, *new] if text not in dropped]
    added.typed = [text for text in items if text not in dropped]
    doubtful = [text for text in outside if text in (*new, *dropped, *added.waiting)]
    added.misspelled = doubtful[-1] if doubtful else ""
    return added


def as_kept(text: str, vocabulary: Vocabulary) -> str:
    """No more of it than the model reads and a little, for it stands in the address."""
    text, encoder = vocabulary.spelled(text), vocabulary.word_encoder
    return " ".join(text.split()[: encoder.model.limit]) if encoder else text


def _too_much(old: Sequence[str], new: Sequence[str]) -> str:
    if new and len(old) == MOST_ADDED:
        return f"{_FULL}. Remove one first."
    if len(old) + len(new) > MOST_ADDED:
        return f"{_FULL}, and this list would make {len(old) + len(new):,}."
    if new and sum(map(len, [*old, *new])) > MOST_CHARACTERS:
        return (
            f"Added texts may have {MOST_CHARACTERS:,} characters in all. The explorer takes more."
        )
    return ""


def _embed(added: Added, encoder: Encoder, texts: list[str], size: str) -> Work[list[str]]:
    """Fills in `phrases` or `waiting`, and returns the texts that the model cannot read."""
    found = yield from encoder.embed(texts, size)
    if found is None:
        added.waiting = [text for text in texts if encoder.may_read(text)]
        return [text for text in texts if text not in added.waiting]
    rows = np.flatnonzero(~found.unreadable)
    added.phrases = tuple((texts[row], found.vectors[row].tobytes()) for row in rows)
    added.notes += found.warnings
    return [texts[row] for row in np.flatnonzero(found.unreadable)]


def _why_not(vocabulary: Vocabulary, texts: Sequence[str]) -> str:
    if vocabulary.word_encoder:
        return vocabulary.word_encoder.model.cannot_read(named(texts))
    quoted = listed([f"“{shortened(each)}”" for each in texts[:5]])
    return f"Not among the {len(vocabulary.rows):,} words: {quoted}."


def with_phrases(
    vocabulary: Vocabulary, groups: Sequence[str], added: Sequence[str], phrases: Phrases, size: str
) -> Space:
    """The words of `groups`, the added words of the vocabulary, and then the `phrases`."""
    words = vocabulary.shown(groups, [word for word in added if word in vocabulary.rows], size)
    more = [np.frombuffer(vector, np.float32) for _, vector in phrases]
    return Space(
        np.vstack([words.vectors, *more]),
        (*words.labels, *dict(phrases)),
        {"group": (*words.metadata["group"], *[""] * len(phrases))},
    )
