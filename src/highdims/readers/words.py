"""Words with their vectors and groups: the package's own, or a teacher's."""

import io
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from highdims.base import shipped
from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.text.at_hand import ENCODER, WORDS_MODEL
from highdims.text.encoder import Encoder

OPENING_GROUPS = 3


class Vocabulary:
    """The files of a folder like data/words, whose README tells their formats.

    `read` gives a file by its name, and is asked for it only when it is needed. A vocabulary
    never changes, so it can be part of a cache's key.

    `encoder` embeds any text, unless the course has none. `model` is the id of the model that made
    the words, if that is known: it need not be the encoder's.
    """

    def __init__(
        self, read: Callable[[str], bytes], encoder: Encoder | None = None, model: str = ""
    ) -> None:
        self.read, self.encoder, self.model = read, encoder, model
        self._spaces: dict[int, Space] = {}

    @cached_property
    def notes(self) -> Mapping[int, tuple[str, ...]]:
        """The numbers of dimensions on offer, the usual one first, each with how it was made."""
        listed = json.loads(self.read("spaces.json"))
        return MappingProxyType({int(size): tuple(notes) for size, notes in listed.items()})

    @cached_property
    def groups(self) -> Mapping[str, tuple[str, ...]]:
        """The words that the lessons show, by the name of their group."""
        listed = json.loads(self.read("groups.json"))
        return MappingProxyType({name: tuple(members) for name, members in listed.items()})

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.read("vocabulary.txt").decode().splitlines())

    @cached_property
    def group_column(self) -> tuple[str, ...]:
        """Each word's group; a word in none has an empty text."""
        group_of = {word: name for name, members in self.groups.items() for word in members}
        return tuple(group_of.get(word, "") for word in self.labels)

    @cached_property
    def rows(self) -> Mapping[str, int]:
        return {word: row for row, word in enumerate(self.labels)}

    @property
    def word_encoder(self) -> Encoder | None:
        """The encoder, if its vectors may stand among these words."""
        return self.encoder if self.encoder and self.encoder.model.id == self.model else None

    @property
    def usual_dimensions(self) -> int:
        return next(iter(self.notes))

    @property
    def usual_files(self) -> tuple[str, ...]:
        """The files behind the usual space."""
        vectors = f"vectors-{self.usual_dimensions}.npy"
        return vectors, "vocabulary.txt", "groups.json", "spaces.json"

    @cached_property
    def checksum(self) -> int:
        """Tells this vocabulary from another, in any process."""
        return zlib.crc32(b"".join(map(self.read, self.usual_files)))

    @property
    def opening_groups(self) -> tuple[str, ...]:
        return tuple(self.groups)[:OPENING_GROUPS]

    @property
    def opening_word(self) -> str:
        return next(iter(self.groups.values()))[0]

    def stored(self, dimensions: int) -> NDArray[Any]:
        """Every word's numbers as they stand in their file."""
        numbers: NDArray[Any] = np.load(io.BytesIO(self.read(f"vectors-{dimensions}.npy")))
        return numbers

    def new_space(self, dimensions: int | None = None) -> Space:
        """Every word, in arrays that are the caller's own."""
        if dimensions is None:
            dimensions = self.usual_dimensions
        if not isinstance(dimensions, int | np.integer) or dimensions not in self.notes:
            allowed = " or ".join(map(str, self.notes))
            raise InputError(f"The words come in {allowed} dimensions, not {dimensions!r}.")
        stored = self.stored(dimensions)
        vectors = stored.astype(np.float32)
        if stored.dtype == np.int8:  # Eight bits hold only a direction.
            vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
        return Space(
            vectors, self.labels, {"group": self.group_column}, self.notes[dimensions], self.model
        )

    def space(self, dimensions: int | str = 0) -> Space:
        """Every word, in arrays that are kept and shared; by default, in the usual dimensions."""
        size = int(dimensions) or self.usual_dimensions
        if size not in self._spaces:
            self._spaces[size] = self.new_space(size)
        return self._spaces[size]

    def shown(
        self, groups: Sequence[str], added: Sequence[str] = (), dimensions: int | str = 0
    ) -> Space:
        """The words of `groups` and then the added ones, each once."""
        whole = self.space(dimensions)
        grouped = (word for name in groups for word in self.groups[name])
        labels = tuple(dict.fromkeys([*grouped, *added]))
        picked = np.array([self.rows[word] for word in labels], np.intp)
        column = tuple(whole.metadata["group"][row] for row in picked)
        return Space(whole.vectors[picked], labels, {"group": column}, whole.notes, whole.model)

    def spelled(self, typed: str) -> str:
        """The word that `typed` means, whatever its case and spacing; if none, `typed` tidied."""
        word = tidy(typed)
        if not word or word in self.rows:
            return word
        return word.lower() if word.lower() in self.rows else self.by_folded.get(folded(word), word)

    @cached_property
    def by_folded(self) -> Mapping[str, str]:
        return first_by_folded(self.labels)


SHIPPED = Vocabulary(lambda name: shipped.read(f"words/{name}"), ENCODER, WORDS_MODEL)
"""The package's own words. In the browser they are the site's, and so a course's."""


def words(dimensions: int | None = None) -> Space:
    """About 10,000 English words, roughly commonest first, as float32 vectors of length 1.

    They come in 100 dimensions, the default, or in 384. On the site of a teacher's course they
    are that course's words and vectors instead, as the result's `notes` tell.
    The metadata column "group" names each word's group in the lessons, or is "" if it has none.
    """
    return SHIPPED.new_space(dimensions)


def npy(array: NDArray[Any]) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def tidy(word: str) -> str:
    """On one line, with no space at either end."""
    return " ".join(word.split())


def folded(word: str) -> str:
    """The same for all that differ only in case, in spacing or in how an accent is encoded."""
    return normalize("NFC", tidy(word)).casefold()


def first_by_folded(labels: Sequence[str]) -> dict[str, str]:
    return {folded(label): label for label in reversed(labels)}
