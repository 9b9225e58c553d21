"""Groups of words, from a text as people type or paste it.

A line is a list, with or without a name before a colon, or else a heading or one word. A block
copied from a spreadsheet is a table.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise, zip_longest
from typing import NamedTuple

from highdims.readers.word_groups import Groups
from highdims.readers.words import folded, tidy

# Commas and their like, in Latin, Chinese, Japanese and Arabic writing.
_BETWEEN = ",;|\t，；、､،؛"
_OPENING, _CLOSING = "\"'“”‘„«「『", "\"'”“’»」』"
# Marks of direction and the like come along with a copy, and cannot be seen.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_BULLET = re.compile(r"^\s*(?:[-*+–—]\s|[•◦▪·]|\d{1,3}[.)]\s|\d{1,3}[．、])\s*")
_HEADING = re.compile(r"#+\s+(.+?):?|\[([^\"',]+)\]|\*\*([^*]+?):?\*\*:?")
_QUOTED = r'"(?:[^"]|"")*"'
_NAMED = re.compile(rf'({_QUOTED}|[^"{_BETWEEN}]+?|[^"]+?(?=[:：]))\s*(?:[:：=]|\s[-–—]\s)(.*)')
_IN_QUOTES = rf"{_QUOTED}|[{_OPENING}][^{_CLOSING}]{{0,200}}[{_CLOSING}]"
_ITEM = re.compile(rf" *(?:{_IN_QUOTES}) *(?=[{_BETWEEN}]|$)|[^{_BETWEEN}]+")
# A rule, the fence of a block of code, or a spreadsheet's hint.
_NO_WORDS = re.compile(r"[\s|,:]*(?:[-=_*]{3}[-=_*\s|,:]*|```\w*\s*|sep=.\s*)")
_GROUP_HEADERS = {"group", "category", "class", "topic"}
_WORD_HEADERS = {"word", "words", "term", "terms", "examples"}


class Typed(NamedTuple):
    groups: dict[str, list[str]]
    turnable: bool = False  # a table, whose rows might be the groups as well as its columns
    parted: Sequence[str] = ()  # such as "fish and chips", if that was taken as two words


_Line = tuple[str | None, list[str]]
"""The name, if one is given, and the words. A blank line has neither."""


def read_typed(text: str, by_rows: bool = False) -> Typed:
    """No word is dropped: what is not plainly a name is taken as a word."""
    text = _UNSEEN.sub("", text.encode(errors="replace").decode())
    # The patterns below would try every way to share out a long run of spaces.
    text = re.sub(r"[^\S\t\n\r\v\u2028]+", " ", text)
    if listed := _from_json(text):
        return Typed(_gathered(listed))
    lines = ["" if _NO_WORDS.fullmatch(line) else line for line in text.splitlines()]
    # A table in Markdown.
    lines = [re.sub(r"^\s*\|(.*)\|\s*$", lambda row: row[1].replace("|", "\t"), x) for x in lines]
    filled = [line for line in lines if line.strip()]
    if headed := _from_headed(filled):
        return Typed(_gathered(headed))
    if not any(_NAMED.match(line) for line in filled):
        if pairs := _from_pairs([_items(line) for line in filled]):
            return Typed(_gathered(pairs))
        if len(filled) > 1 and any("\t" in line.strip() for line in filled):
            return Typed(_gathered(_from_table(filled, by_rows)), turnable=True)
    groups = _gathered(_from_lines([_line(line) for line in lines]))
    joined = (" and ".join(pair) for words in groups.values() for pair in pairwise(words))
    return Typed(groups, parted=[phrase for phrase in joined if phrase in text])


def as_typed(groups: Groups) -> str:
    """A text that `read_typed` reads as these groups."""

    def written(text: str) -> str:
        plain = re.fullmatch(r"\w+(?:[ '’-]\w+)*", text) and not re.search(r"\band ", text)
        return text if plain else '"{}"'.format(text.replace('"', '""'))

    return "".join(
        f"{written(name)}: {', '.join(map(written, words))}\n" for name, words in groups.items()
    )


def _from_json(text: str) -> list[_Line]:
    with suppress(ValueError, RecursionError, AttributeError, TypeError):
        listed = json.loads(text).items()
        if all(isinstance(words, list) for _, words in listed):
            return [
                (name, [tidy(word) for word in words if word.strip()]) for name, words in listed
            ]
    return []


def _from_headed(lines: list[str]) -> list[_Line]:
    """A table whose header tells the columns of groups and of words. Above it stands its title."""
    rows = [[*map(_unquoted, line.split("\t"))] if "\t" in line else _items(line) for line in lines]
    for at, header in enumerate(rows):
        group, word = (
            next((place for place, cell in enumerate(header) if folded(cell) in names), -1)
            for names in (_GROUP_HEADERS, _WORD_HEADERS)
        )
        if min(group, word) < 0:
            continue
        below = rows[at + 1 :]
        if all(len(row) > max(group, word) for row in below):
            is_list = folded(header[word]).endswith("s")
            return [
                (row[group], _items(row[word]) if is_list else row[word : word + 1])
                for row in below
                if row[word]
            ]
    return []


def _from_pairs(rows: list[list[str]]) -> list[_Line]:
    """Two columns, of which one repeats itself: it names each word's group."""
    if {len(row) for row in rows} != {2}:
        return []
    kinds = [len(set(column)) for column in zip(*rows, strict=True)]
    side = kinds.index(min(kinds))
    # A list of pairs may hold a word twice by mistake.
    if len(rows) - kinds[side] < 2:
        return []
    has_header = folded(rows[0][side]) in _GROUP_HEADERS
    return [(row[side], [row[1 - side]]) for row in rows[has_header:]]


def _from_table(lines: list[str], by_rows: bool) -> Iterator[_Line]:
    rows = [[_unquoted(cell) for cell in line.split("\t")] for line in lines]
    for name, *words in rows if by_rows else zip_longest(*rows, fillvalue=""):
        if name or any(words):
            yield name or None, [word for word in words if word]


def _line(text: str) -> _Line:
    text = _BULLET.sub("", text).strip()
    if heading := _HEADING.fullmatch(text):
        return "".join(heading.groups("")), []
    named = _NAMED.fullmatch(re.sub(r"^\*\*(.+?)\*\*", r"\1", text))
    name, rest = (_unquoted(named[1]), named[2]) if named else (None, text)
    rest = re.sub(r"^[\[({]|[\])}],?$", "", rest.strip()) if _is_bracketed(rest.strip()) else rest
    # The full stop of a sentence, but not that of "U.S.".
    words = _items(re.sub(rf"((?:^|[\s{_BETWEEN}])[^.\s{_BETWEEN}]+)[.。]\s*$", r"\1", rest))
    if words and (named or len(words) > 1) and rest.rstrip()[-1] not in _CLOSING:
        words[-1:] = filter(None, re.split(r"(?:^| )and ", words[-1], maxsplit=1))
    return name, words


def _is_bracketed(text: str) -> bool:
    """Whether it is a list as a program writes it, or the first or last line of one."""
    return text[:1] in ("[", "(", "{") or text.rstrip(",")[-1:] in ("]", "}")


def _items(text: str) -> list[str]:
    return [word for match in _ITEM.finditer(text) if (word := _unquoted(match[0]))]


def _unquoted(text: str) -> str:
    text = tidy(text)
    if len(text) > 1 and text[0] in _OPENING and text[-1] in _CLOSING:
        return tidy(text[1:-1].replace('""', '"'))
    return text


def _from_lines(lines: list[_Line]) -> Iterator[_Line]:
    blocks: list[list[_Line]] = [[]]
    for name, words in lines:
        if name is None and not words:
            blocks.append([])
        elif len(words) > 1 and name is None and not blocks[-1] and _is_lone(blocks[-2:-1]):
            blocks[-2:] = [[*blocks[-2], (name, words)]]
        else:
            blocks[-1].append((name, words))
    blocks = [block for block in blocks if block]
    found: list[_Line] = []
    for block in blocks:
        block = _with_headings(block, several=len(blocks) > 1)
        for at, (name, words) in enumerate(block):
            last_name, last_words = found[-1] if found else (None, None)
            if at:
                goes_on = last_name is not None or len(words) == 1
            else:
                # A word processor puts a blank line under a heading, and between bullets.
                goes_on = not last_words or len(block) == len(words) == 1
            if name is None and last_words is not None and goes_on:
                last_words += words
            else:
                found.append((name, [*words]))
    # A group has several words, so a lone one with spaces in it is a list without commas.
    return ((name, words[0].split() if len(words) == 1 else words) for name, words in found)


def _is_lone(blocks: list[list[_Line]]) -> bool:
    return [len(words) for block in blocks for _, words in block] == [1]


def _with_headings(block: list[_Line], several: bool) -> list[_Line]:
    """With a lone word taken as a name: over a list, or as the only capital over a column."""
    lone = [words[0] if name is None and len(words) == 1 else "" for name, words in block]
    lists = [name is None and len(words) > 1 for name, words in block]
    if any(name is not None for name, _ in block):
        return block
    if several and len(block) > 2 and all(lone):
        capitals = [word[0].isupper() for word in lone]
        return [(lone[0], []), *block[1:]] if capitals[0] and sum(capitals) == 1 else block
    return [
        (word, []) if word and over_list else line
        for line, word, over_list in zip(block, lone, [*lists[1:], False], strict=True)
    ]


def _gathered(lines: Iterable[_Line]) -> dict[str, list[str]]:
    """Groups of one name are one group, and those with none get a number."""
    listed = [(tidy((name or "").replace(",", " ")), words) for name, words in lines]
    names = {folded(name): name for name, _ in reversed(listed)}
    numbered = (name for number in count(1) if (name := f"group {number}") not in names)
    groups: dict[str, list[str]] = {}
    for name, words in listed:
        if words:
            groups.setdefault(names[folded(name)] or next(numbered), []).extend(words)
    return groups
