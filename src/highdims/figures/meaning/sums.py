"""Analogies as sums of words: our list of them, and those that a reader types."""

import json
import re
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from highdims.base import shipped
from highdims.base.errors import InputError
from highdims.figures.kit.search import known
from highdims.figures.meaning.words import among, has
from highdims.readers.words import Vocabulary

LIST = "meaning/analogies.json"

# Spaced signs go first, for a word may hold a hyphen.
_FORMS = [
    form.replace("-", f"{gap}[-−–]{gap}").replace("&", rf"{gap}\+{gap}")
    for gap in (" ", " ?")
    for form in (
        "(?P<plus>.+?)-(?P<minus>.+?)&(?P<base>.+)",
        "(?P<plus>.+?)&(?P<base>.+?)-(?P<minus>.+)",
    )
]
_LONGEST = 300


class Sum(NamedTuple):
    """king - man + woman: the step from `minus` to `plus`, taken from `base`."""

    plus: str
    minus: str
    base: str

    def __str__(self) -> str:
        return "{} − {} + {}".format(*self)

    def rows(self, vocabulary: Vocabulary) -> list[int]:
        return [vocabulary.rows[word] for word in self]


class Analogy(NamedTuple):
    kind: str
    sum: Sum
    wanted: str


@lru_cache(2)
def analogies(vocabulary: Vocabulary) -> list[Analogy]:
    """Each pair of a kind against each other pair of it, as far as the vocabulary has them."""
    found = []
    for kind, listed in json.loads(shipped.read(LIST)).items():
        pairs = [among(vocabulary, pair) for pair in listed if has(vocabulary, pair)]
        for (minus, plus), (base, wanted) in permutations(pairs, 2):
            found.append(Analogy(kind, Sum(plus, minus, base), wanted))
    return found


def read_sum(vocabulary: Vocabulary, text: str) -> Sum:
    tidied = " ".join(text[:_LONGEST].split())
    for form in _FORMS:
        if match := re.fullmatch(form, tidied):
            words = Sum(*(known(vocabulary, match[part]) for part in Sum._fields))
            if len(set(words)) < len(words):
                raise InputError("The sum needs three different words.")
            return words
    raise InputError("Write three words with a minus and a plus, as in: king - man + woman.")
