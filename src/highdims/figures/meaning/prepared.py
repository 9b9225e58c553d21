"""Sentences with vectors made beforehand, and the model that places a reader's beside them."""

import io
import json
from functools import cache
from typing import Any

import numpy as np

from highdims.base import shipped
from highdims.base.space import Floats
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.sketch_names import text_width
from highdims.readers.words import Vocabulary
from highdims.text.encoder import Encoder

NO_MODEL = "This course cannot embed a sentence of your own, so only prepared ones are shown."


def files(name: str) -> list[str]:
    return [f"meaning/{name}.json", f"meaning/{name}.npy"]


@cache
def prepared(name: str) -> tuple[Any, Floats]:
    """The texts and their vectors, as data/meaning/README.md describes them."""
    texts, vectors = map(shipped.read, files(name))
    return json.loads(texts), np.load(io.BytesIO(vectors)).astype(np.float32)


def same_encoder(vocabulary: Vocabulary) -> Encoder | None:
    """The course's encoder, if it is the one that made the prepared vectors."""
    return vocabulary.encoder if vocabulary.encoder and vocabulary.encoder.standard else None


def on_one_line(text: str, pixels: float = 350) -> str:
    """As much of it as fits."""
    most = next(n for n in range(80, 0, -1) if text_width(shortened(text, n)) <= pixels)
    return shortened(text, most)
