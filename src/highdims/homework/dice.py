"""Choices by lot that are the same in every Python, on every machine."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar
from unicodedata import normalize

T = TypeVar("T")


class Unfit(Exception):
    """What was drawn by lot does not make a sound exercise, so others must be drawn."""


def require(condition: object) -> None:
    if not condition:
        raise Unfit


def plain_seed(name: str) -> str:
    """Its letters and digits, unaccented: a phone writes O’Brien where a class list has O'BRIEN."""
    return "".join(filter(str.isalnum, normalize("NFKD", name).casefold())) or name


class Dice:
    """Only `random()` is used: Python promises its sequence, and not that of the other methods."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def whole(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self._random() * (high - low + 1))

    def scale(self, low: int, high: int) -> int:
        """A whole number, as likely to lie in one doubling as in another."""
        return round(low * float((high / low) ** self._random()))

    def some(self, items: Iterable[T], count: int) -> list[T]:
        """So many different ones, in any order."""
        left = list(items)
        require(len(left) >= count)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in range(count)]

    def pick(self, items: Iterable[T]) -> T:
        return self.some(items, 1)[0]
