"""Porter's stemmer (1980): "cooling", "cools" and "cooled" all become "cool"."""

import re

_LONG_ENDINGS = (
    "ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e "
    "ousli:ous ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous "
    "aliti:al iviti:ive biliti:ble logi:log"
)
_MIDDLE_ENDINGS = "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:"
_LAST_ENDING = re.compile(
    "(al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize)$"
)
_RULES = [
    dict(rule.split(":") for rule in rules.split()) for rules in (_LONG_ENDINGS, _MIDDLE_ENDINGS)
]
_LONGEST = 64


def stem(word: str) -> str:
    """Of a word in lower case."""
    if not 2 < len(word) <= _LONGEST:
        return word
    word = _without_tense(re.sub("(?<=ss)es$|(?<=.i)es$|(?<!s)s$", "", word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for rules in _RULES:
        ending = max(filter(word.endswith, rules), key=len, default="")
        if ending and _syllables(start := word.removesuffix(ending)):
            word = start + rules[ending]
    if _syllables(start := _LAST_ENDING.sub("", word)) > 1:
        word = start
    if word.endswith("e") and _syllables(word[:-1]) and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _syllables(word) > 1 else word


def _without_tense(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _syllables(word[:-3]) else word
    start = re.sub("(ed|ing)$", "", word)
    if start == word or "v" not in _shape(start):
        return word
    if re.search(r"([^aeioulsz])\1$", start):
        return start[:-1]
    return start + "e" * (start.endswith(("at", "bl", "iz")) or _is_short(start))


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _syllables(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """As "hop" is, which an e would turn into another word."""
    return _syllables(word) == 1 and _shape(word).endswith("cvc") and word[-1] not in "wxy"
