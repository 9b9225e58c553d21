"""Finding a label from what someone types."""

from collections.abc import Iterable, Sequence
from itertools import islice

from highdims.base.errors import InputError
from highdims.figures.kit.numbers import listed, shortened
from highdims.readers.words import Vocabulary


def matches(typed: str, folded: Sequence[str]) -> list[int]:
    """The rows that equal `typed`, then those that begin with it, then those that contain it.

    `folded` holds the labels after `str.casefold`.
    """
    wanted = typed.strip().casefold()
    rows = [row for row, label in enumerate(folded) if wanted in label] if wanted else []
    return sorted(rows, key=lambda row: (folded[row] != wanted) + (folded[row].find(wanted) > 0))


def completions(typed: str, labels: Sequence[str], most: int = 8) -> list[str]:
    """The labels that match `typed` best, in any letter case."""
    rows = matches(typed, [label.casefold() for label in labels]) if typed else []
    return list(islice(dict.fromkeys(labels[row] for row in rows), most))


def suggestions(typed: str, labels: Iterable[str], most: int = 4) -> list[str]:
    """The labels spelled most like `typed`."""
    from difflib import get_close_matches  # Rarely needed, and slow to import in a browser.

    return get_close_matches(typed.strip().casefold()[:40], labels, most)


def known(vocabulary: Vocabulary, typed: str) -> str:
    """The word that `typed` means."""
    if (word := vocabulary.spelled(typed)) in vocabulary.rows:
        return word
    close = [vocabulary.by_folded[each] for each in suggestions(word, vocabulary.by_folded, 3)]
    raise InputError(
        f"“{shortened(word)}” is not among the {len(vocabulary.labels):,} words."
        + f" Spelled most like it: {listed(close)}." * bool(close)
    )
