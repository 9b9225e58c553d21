"""Classes set against neighbors: rows that lie among another class, and classes that mix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.maths.distinct import grouped

MIXED = 0.05


@dataclass(frozen=True, eq=False)
class Mix:
    """A `share` of the neighbors of class `first` are of `second`; no more the other way round.

    `rows` are those of either class that have a neighbor in the other.
    """

    first: str
    second: str
    share: float
    rows: Integers

    def __repr__(self) -> str:
        return f"Mix({self.share:.0%} of the neighbors of {self.first!r} are {self.second!r})"


def numbered(classes: Sequence[str]) -> tuple[list[str], Integers]:
    """The different names in order of appearance, and each row's number: -1 for no class."""
    numbers = {"": -1}
    found = [numbers.setdefault(name.strip(), len(numbers) - 1) for name in classes]
    return list(numbers)[1:], np.array(found, np.intp)


def commonest(groups: Integers, classes: Integers, count: int) -> Integers:
    """The class that most rows of each of `count` groups have; -1 if none has any."""
    known, base = classes >= 0, np.int64(classes.max(initial=0) + 1)
    pairs, sizes = np.unique(groups[known] * base + classes[known], return_counts=True)
    pairs = pairs[np.argsort(sizes, kind="stable")]
    found = np.full(count, -1)
    found[pairs // base] = pairs % base
    return found


def rivals(own: Integers, around: Integers, sizes: Integers) -> tuple[Integers, Floats, Floats]:
    """For each row, the commonest other class `around` it, that one's share and its own class's.

    A class of s rows can fill only s - 1 places, so its rows are judged on twice so many.
    """
    heard = np.arange(around.shape[1]) < 2 * (sizes[own, None] - 1)
    votes = np.where(heard, around, -1)
    tallies = np.stack([(votes == column[:, None]).sum(axis=1) for column in votes.T], axis=1)
    tallies[(votes < 0) | (votes == own[:, None])] = 0
    lines, best, voters = np.arange(len(own)), tallies.argmax(axis=1), heard.sum(axis=1).clip(1)
    at_home = (votes == own[:, None]).sum(axis=1)
    return votes[lines, best], tallies[lines, best] / voters, at_home / voters


def mixes(
    names: Sequence[str], rows: Integers, own: Integers, around: Integers, sizes: Integers
) -> list[Mix]:
    """The pairs that mix, most first. In a class of s, a row's s - 1 nearest count at most."""
    heard = np.arange(around.shape[1]) < sizes[own, None] - 1
    totals = np.bincount(own, heard.sum(axis=1), len(names)).clip(1)
    lines, columns = np.nonzero(heard & (around >= 0) & (around != own[:, None]))
    a, b = own[lines], around[lines, columns]
    found = []
    for links in grouped(np.minimum(a, b) * np.int64(len(names)) + np.maximum(a, b)):
        one, other = a[links[0]], b[links[0]]
        there = np.count_nonzero(a[links] == one)
        ways = (there / totals[one], one, other), ((len(links) - there) / totals[other], other, one)
        share, first, second = max(ways)
        if share >= MIXED:
            members = np.array(sorted(set(rows[lines[links]].tolist())))
            found.append(Mix(names[first], names[second], float(share), members))
    return sorted(found, key=lambda mix: -mix.share)
