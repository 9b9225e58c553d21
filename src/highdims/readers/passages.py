"""The shipped passages, and the prepared queries for them. data/passages tells their formats."""

import io
from functools import cache

import numpy as np

from highdims.base import shipped
from highdims.base.space import Space
from highdims.text.model import STANDARD

PASSAGE_FILES = ("passages/passages.tsv", "passages/passages.npy")
QUERY_FILES = ("passages/queries.tsv", "passages/queries.npy")


def passages() -> Space:
    """Sentences with their "topic", in arrays that are kept and shared."""
    return _read(*PASSAGE_FILES)


def queries() -> Space:
    """Each with its "kind", and its "answer": a row of `passages`, or ""."""
    return _read(*QUERY_FILES)


@cache
def _read(table: str, array: str) -> Space:
    lines = (line.split("\t") for line in shipped.read(table).decode().splitlines())
    texts, *columns = zip(*lines, strict=True)
    vectors = np.load(io.BytesIO(shipped.read(array))).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    metadata = {column[0]: column[1:] for column in columns}
    return Space(vectors, texts[1:], metadata, model=STANDARD.id)
