"""Whether a model can read a text. It gives a vector for anything, so this must be asked."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum

from highdims.text.model import Model


class Legibility(IntEnum):
    WHOLE = 0
    PARTLY = 1
    NONE = 2


def script_of(letter: str) -> str:
    """Such as "LATIN", "CYRILLIC" or "CJK"."""
    return unicodedata.name(letter, "").partition(" ")[0]


def by_letters(text: str, model: Model) -> Legibility:
    """An English model spells out Russian letter by letter, and all of it lands in one spot."""
    if not any(map(str.isalnum, text)):
        return Legibility.NONE
    if text.isascii() and "LATIN" in model.scripts:
        return Legibility.WHOLE
    letters = [letter for letter in text if letter.isalpha()]
    foreign = sum(script_of(letter) not in model.scripts for letter in letters)
    if not foreign:
        return Legibility.WHOLE
    return Legibility.NONE if 2 * foreign > len(letters) else Legibility.PARTLY


def by_tokens(tokens: Sequence[int], model: Model) -> Legibility:
    """`tokens` include the model's own marks."""
    unknown = sum(token == model.unknown for token in tokens)
    if unknown == len(tokens) - sum(model.marks):
        return Legibility.NONE
    return Legibility.PARTLY if unknown else Legibility.WHOLE
