"""From texts to vectors. A runtime only splits texts into tokens and runs the network."""

import io
from collections import OrderedDict
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import cache
from itertools import groupby
from typing import NamedTuple, Protocol

import numpy as np

from highdims.base import shipped
from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers, Space
from highdims.base.work import Progress, Waiting, Work, slices
from highdims.text.embedded import Embedded, named
from highdims.text.legibility import Legibility, by_letters, by_tokens
from highdims.text.model import STANDARD, Model

TASK = "Embedding"
PROJECTION = "encoder/projection.npy"
_REMEMBERED = 2_000
_AT_A_TIME = 1_000
_BATCH_TOKENS = 192  # Larger batches are no faster, and would be slower to cancel.
_LONGEST_TOKEN = 100  # characters, so that no time goes into splitting what would be cut


class Runtime(Protocol):
    def tokenize(self, texts: Sequence[str]) -> Generator[None, None, list[list[int]] | None]:
        """Each text's tokens, uncut; None if the model is not there. It yields while it waits."""

    def run(self, batches: Sequence[Integers]) -> Generator[Floats | None, None, None]:
        """For each (texts, tokens) in turn its (texts, tokens, dimensions); None while it waits."""


class Unfetched:
    """The runtime of a page whose reader has not asked for the model, as a build draws it."""

    def tokenize(self, texts: Sequence[str]) -> Generator[None, None, None]:
        yield from ()

    def run(self, batches: Sequence[Integers]) -> Generator[Floats | None, None, None]:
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

    def may_read(self, text: str) -> bool:
        """As far as can be told without the model."""
        return by_letters(self._tidy(text), self.model) != Legibility.NONE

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
        with closing(self._runtime.run([np.array([tokens])])) as outputs:
            while (rows := next(outputs)) is None:
                yield Waiting(TASK, 0)
        return _unit(rows[0, starts[0] : starts[0] + len(own)].mean(axis=0))

    def _tidy(self, text: str) -> str:
        # Half of a surrogate pair would stop the tokenizer.
        return " ".join(text.split())[: self._longest].encode(errors="replace").decode()

    @property
    def _longest(self) -> int:
        return self.model.limit * _LONGEST_TOKEN

    def _look_up(self, texts: list[str], part: slice, total: int) -> Work[dict[str, _Read] | None]:
        """`texts` are that `part` of a `total`."""
        found = {text: self._recent[text] for text in texts if text in self._recent}
        letters = {text: by_letters(text, self.model) for text in texts if text not in found}
        found |= dict.fromkeys(letters, _UNREADABLE)
        if new := [text for text in letters if letters[text] != Legibility.NONE]:
            split = yield from _waiting(self._runtime.tokenize(new), part.start / total)
            if split is None:
                return None
            whole = dict(zip(new, split, strict=True))
            kept = {text: self._within_limit(tokens) for text, tokens in whole.items()}
            legible = {text: max(letters[text], by_tokens(kept[text], self.model)) for text in new}
            wanted = {text: kept[text] for text in new if legible[text] != Legibility.NONE}
            vectors = yield from self._vectors(wanted, part.start / total, part.stop / total)
            for text, vector in vectors.items():
                cut = len(whole[text]) > self.model.limit or len(text) == self._longest
                found[text] = _Read(vector, cut, legible[text])
        self._remember(found)
        return found

    def _vectors(
        self, tokens: dict[str, list[int]], start: float, end: float
    ) -> Work[dict[str, Floats]]:
        groups = _batched(tokens, _BATCH_TOKENS if self.model.steady else 1)
        batches = [np.array([tokens[text] for text in group], np.int32) for group in groups]
        vectors: dict[str, Floats] = {}
        with closing(self._runtime.run(batches)) as outputs:
            for done, group in enumerate(groups):
                fraction = start + (end - start) * done / len(groups)
                while (states := next(outputs)) is None:
                    yield Waiting(TASK, fraction)
                vectors.update(zip(group, map(self._pooled, states), strict=True))
                yield Progress(TASK, fraction)
        return vectors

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


def _batched(tokens: dict[str, list[int]], most: int) -> list[list[str]]:
    """Texts of equally many tokens go through together, so that none needs padding."""

    def length(text: str) -> int:
        return len(tokens[text])

    lengths = [(size, [*alike]) for size, alike in groupby(sorted(tokens, key=length), length)]
    return [alike[part] for size, alike in lengths for part in slices(len(alike), most // size)]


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
    stored: Floats = np.load(io.BytesIO(shipped.read(PROJECTION)))
    return stored.astype(np.float32)


def reduced(vector: Floats) -> Floats:
    """A vector of the standard model, as the shipped words were taken to 100 dimensions."""
    mean, components = projection()[0], projection()[1:]
    return _unit(np.einsum("ij,j->i", components, vector - mean))


def _unit(vector: Floats) -> Floats:
    unit: Floats = vector / np.sqrt(np.einsum("i,i", vector, vector))
    return unit
