"""Vectors that open in one tap."""

import io
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from highdims.base import shipped
from highdims.base.space import Space
from highdims.figures.kit.view import NOTHING, Changes
from highdims.readers.choices import Choices
from highdims.readers.passages import PASSAGE_FILES, passages
from highdims.readers.vectors import Opened
from highdims.readers.words import Vocabulary

_DIGITS = "digits/digits.npy"

FILES = [_DIGITS, *PASSAGE_FILES]


class Sample(NamedTuple):
    title: str
    about: str
    open: Callable[[Vocabulary], Opened]
    first: Changes = NOTHING  # what else its button sets


def _opened(space: Space, label_column: str) -> Opened:
    return Opened(space, {}, (), Choices(label_column))


def _groups(vocabulary: Vocabulary) -> Opened:
    return _opened(vocabulary.shown(list(vocabulary.groups)), "word")


def _words(vocabulary: Vocabulary) -> Opened:
    return _opened(vocabulary.space(), "word")


def _sentences(_: Vocabulary) -> Opened:
    return _opened(passages(), "text")


def _digits(_: Vocabulary) -> Opened:
    table = np.load(io.BytesIO(shipped.read(_DIGITS)))
    credit = "Handwritten digits by Alpaydin and Kaynak, under CC BY 4.0."
    digits = list(map(str, table[:, -1].tolist()))
    return _opened(Space(table[:, :-1].astype(np.float32), digits, notes=(credit,)), "digit")


EXAMPLES = {
    "groups": Sample("The lessons’ words", "a few groups", _groups),
    "words": Sample("The whole vocabulary", "every word", _words),
    "sentences": Sample("Sentences", "on a dozen topics", _sentences, {"picture": "tsne"}),
    "digits": Sample("Digits", "drawn as images", _digits, {"picture": "tsne"}),
}
