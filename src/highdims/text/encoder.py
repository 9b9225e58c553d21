"""From texts to vectors. A runtime only splits texts into tokens and runs the network."""

import io
from collections import OrderedDict
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from highdims.base import shipped
from highdims.base.errors import InputError
from highdims.base.space import Floats, Space
from highdims.base.work import Progress, Waiting, Work, slices
from highdims.text.embedded import Embedded, named
from highdims.text.legibility import Legibility, by_letters, by_tokens
from highdims.text.model import STANDARD, Model

TASK = "Embedding"
_REMEMBERED = 2_000
_AT_A_TIME = 1_000
_LONGEST_TOKEN = 100  # characters, so that no time goes into splitting what would be cut


class Runtime(Protocol):
    def tokenize(self, texts: Sequence[str]) -> Generator[None, None, list[list[int]] | None]:
        """Each text's tokens, uncut; None if the model is not there. It yields while it waits."""

    def run(self, texts: Sequence[Sequence[int]]) -> Generator[Floats | None, None, None]:
        """For each text in turn a row for each of its tokens, and None while it waits."""


class Unfetched:
    """The runtime of a page whose reader has not asked for the model, as a build draws it."""

    def tokenize(self, texts: Sequence[str]) -> Generator[None, None, None]:
        yield from ()

    def run(self, texts: Sequence[Sequence[int]]) -> Generator[Floats | None, None, None]:
        yield from ()


class _Read(NamedTuple):
    vector: Floats | None
    cut: bool
    legibility: Legibility


_UNREADABLE = _Read(None, False, Legibility.NONE)


class Encoder:
    def __init__(self, model: Model, runtime: Runtime) -> None:
        self.model, self._runtime = model, runtime
        self._recent: OrderedDict[str, _Read] = OrderedDict()

    @property
    def standard(self) -> bool:
        """Whether this is the model of the shipped words, and of all prepared examples."""
        return self.model.id == STANDARD.id

    def reaches(self, space: Space) -> bool:
        """Whether a text can be set among these vectors."""
        return space.model == self.model.id and space.vectors.shape[1] in self._sizes

    @property
    def _sizes(self) -> tuple[int, ...]:
        return (self.model.dimensions, *[_REDUCED] * self.standard)

    def embed(self, texts: Sequence[str], dimensions: int | str = 0) -> Work[Embedded | None]:
        """None if that takes a model which the reader has yet to download.

        `dimensions` are those of a space that it `reaches`; by default, the model's own.
        Recent texts cost nothing, so a figure may ask for the same ones on every draw.
        """
        size = int(dimensions) or self.model.dimensions
        if size not in self._sizes:
            raise InputError(f"{self.model.name} gives no vectors of {size:,} dimensions.")
        vectors = np.zeros((len(texts), size), np.float32)
        cut, legibility = np.zeros(len(texts), bool), np.zeros(len(texts), np.int8)
        for part in slices(len(texts), _AT_A_TIME):
            tidied = [self._tidy(text) for text in texts[part]]
            found = yield from self._look_up(tidied, part, len(texts))
            if found is None:
                return None
            for row, text in enumerate(tidied, part.start):
                vector, cut[row], legibility[row] = found[text]
                if vector is not None:
                    vectors[row] = vector if size == len(vector) else reduced(vector)
        unreadable, partly = legibility == Legibility.NONE, legibility == Legibility.PARTLY
        return Embedded(self.model, tuple(texts), vectors, cut, unreadable, partly)

    def in_context(self, word: str, text: str) -> Work[Floats | None]:
        """The unit vector of `word` where it first stands in `text`: the mean of its tokens there.

        None if the reader has yet to download the model. A word that is not there is refused.
        """
        both = [self._tidy(word), self._tidy(text)]
        split = yield from _waiting(self._runtime.tokenize(both), 0)
        if split is None:
            return None
        before, after = self.model.marks
        own, tokens = split[0][before : len(split[0]) - after], self._within_limit(split[1])
        starts = [at for at in range(len(tokens)) if own and tokens[at : at + len(own)] == own]
        if not starts:
            raise InputError(f"The model does not find the word {named([word])} in this text.")
        with closing(self._runtime.run([tokens])) as outputs:
            while (rows := next(outputs)) is None:
                yield Waiting(TASK, 0)
        return _unit(rows[starts[0] : starts[0] + len(own)].mean(axis=0))

    def _tidy(self, text: str) -> str:
        # Half of a surrogate pair would stop the tokenizer.
        return " ".join(text.split())[: self._longest].encode(errors="replace").decode()

    @property
    def _longest(self) -> int:
        return self.model.limit * _LONGEST_TOKEN

    def _look_up(self, texts: list[str], part: slice, total: int) -> Work[dict[str, _Read] | None]:
        found = {text: self._recent[text] for text in texts if text in self._recent}
        letters = {text: by_letters(text, self.model) for text in texts if text not in found}
        new = [text for text, legibility in letters.items() if legibility != Legibility.NONE]
        found |= dict.fromkeys(letters, _UNREADABLE)
        if new:
            split = yield from _waiting(self._runtime.tokenize(new), part.start / total)
            if split is None:
                return None
            tokens = dict(zip(new, split, strict=True))
            kept = {text: self._within_limit(tokens[text]) for text in new}
            legible = {text: max(letters[text], by_tokens(kept[text], self.model)) for text in new}
            new = [text for text in new if legible[text] != Legibility.NONE]
            done = 0
            with closing(self._runtime.run([kept[text] for text in new])) as outputs:
                for rows in outputs:
                    fraction = (part.start + len(texts) * done / len(new)) / total
                    if rows is None:
                        yield Waiting(TASK, fraction)
                        continue
                    text, done = new[done], done + 1
                    cut = len(tokens[text]) > self.model.limit or len(text) == self._longest
                    found[text] = _Read(self._pooled(rows), cut, legible[text])
                    yield Progress(TASK, fraction)
        self._remember(found)
        return found

    def _within_limit(self, tokens: list[int]) -> list[int]:
        limit, closing_marks = self.model.limit, self.model.marks[1]
        if len(tokens) <= limit:
            return tokens
        return tokens[: limit - closing_marks] + tokens[len(tokens) - closing_marks :]

    def _pooled(self, rows: Floats) -> Floats:
        return _unit(rows.mean(axis=0) if self.model.pooling == "mean" else rows[0])

    def _remember(self, found: dict[str, _Read]) -> None:
        for text, read in found.items():
            self._recent[text] = read
            self._recent.move_to_end(text)
        while len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)


def _waiting(
    tokenizing: Generator[None, None, list[list[int]] | None], fraction: float
) -> Work[list[list[int]] | None]:
    with closing(tokenizing):
        while True:
            try:
                next(tokenizing)
            except StopIteration as end:
                split: list[list[int]] | None = end.value
                return split
            yield Waiting(TASK, fraction)


_REDUCED = 100


@cache
def projection() -> Floats:
    """The shipped words' mean, and under it their top principal components."""
    stored: Floats = np.load(io.BytesIO(shipped.read("encoder/projection.npy")))
    return stored.astype(np.float32)


def reduced(vector: Floats) -> Floats:
    """A vector of the standard model, as the shipped words were taken to 100 dimensions."""
    mean, components = projection()[0], projection()[1:]
    return _unit(np.einsum("ij,j->i", components, vector - mean))


def _unit(vector: Floats) -> Floats:
    unit: Floats = vector / np.sqrt(np.einsum("i,i", vector, vector))
    return unit
