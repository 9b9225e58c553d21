"""A name for each group of texts: the words that set it apart from the rest."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from highdims.base.space import Integers
from highdims.base.work import Progress, Work
from highdims.maths.keywords import STOP_WORDS
from highdims.numerics.checks import sample_of

WORDS, _LONGEST_NAME = 3, 60
_READ, _LONGEST = 400, 1000  # So many texts of a group are read, and so many letters of each.
_WORD = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*")


def distinctive_words(texts: Sequence[str], groups: Sequence[Integers]) -> Work[list[list[str]]]:
    """For each group of rows, the words in many of its texts and few of the others'."""
    shares, spellings = [], dict[str, str]()
    for done, rows in enumerate(groups):
        read = [_words(texts[row], spellings) for row in sample_of(rows, _READ, 0).tolist()]
        counts = Counter(word for words in read for word in words)
        shares.append({word: (count, count / len(read)) for word, count in counts.items()})
        yield Progress("Naming regions", done / len(groups))
    total, everywhere = sum(map(len, groups)), dict[str, float]()
    for rows, own in zip(groups, shares, strict=True):
        for word, (_, share) in own.items():
            everywhere[word] = everywhere.get(word, 0) + share * len(rows)
    found = []
    for rows, own in zip(groups, shares, strict=True):
        scores = {}
        for word, (count, share) in own.items():
            elsewhere = (everywhere[word] - share * len(rows) + 1) / (total - len(rows) + 2)
            if count >= 3 and share >= 0.08 and share >= 2 * elsewhere:
                scores[word] = share * math.log(share / elsewhere)
        found.append([spellings[word] for word in _best(scores)])
    return found


def examples(texts: Iterable[str]) -> list[str]:
    """To name a group with no words of its own: these, if they are short, or else the first."""
    found = list(dict.fromkeys(filter(None, map(str.strip, texts))))
    if sum(map(len, found)) <= _LONGEST_NAME:
        return found
    return [found[0][:_LONGEST_NAME] + "…" * (len(found[0]) > _LONGEST_NAME)]


def _words(text: str, spellings: dict[str, str]) -> list[str]:
    """Each once. Small letters are the spelling of any word that is ever written in them."""
    words = {word.casefold(): word for word in _WORD.findall(text[:_LONGEST])}
    for word, spelled in words.items():
        if word not in spellings or spelled.islower():
            spellings[word] = spelled
    return [word for word in words if word not in STOP_WORDS or len(words) == 1]


def _best(scores: dict[str, float]) -> list[str]:
    """Without a second form of one word, or one that says far less than the first."""
    best: list[str] = []
    for word in sorted(scores, key=lambda word: -scores[word]):
        is_new = all(word.removesuffix("s") != other.removesuffix("s") for other in best)
        if is_new and len(best) < WORDS and scores[word] >= max(scores.values()) / 8:
            best.append(word)
    return best
