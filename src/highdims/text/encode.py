"""`hd.encode`."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Space
from highdims.base.work import finish
from highdims.text import at_hand


def encode(
    texts: str | Iterable[str], *, unreadable: Literal["refuse", "drop"] = "refuse"
) -> Space:
    """A float32 vector of length 1 for each text, in the space of `words(384)`.

    It needs the `text` extra, and sends no text anywhere. The model reads a text's first 254
    tokens; the result's `notes` tell if any was longer, and its metadata column "cut" which.
    A text that the model cannot read, such as Chinese or only emoji, is refused. With
    `unreadable="drop"` it is left out, and the column "row" holds the others' places in `texts`.
    """
    if unreadable not in ("refuse", "drop"):
        raise InputError(f'unreadable must be "refuse" or "drop", not {unreadable!r}.')
    given = _listed(texts)
    found = finish(at_hand.ENCODER.embed(given)) if at_hand.ENCODER else None
    if found is None:
        raise InputError("encode does not run in a browser’s code cell. Install highdims[text].")
    rows = np.flatnonzero(~found.unreadable).tolist()
    if not rows:
        raise InputError(found.refusal)
    if found.refusal and unreadable == "refuse":
        first = f"The first is number {found.unreadable.argmax():,}, counting from 0."
        raise InputError(f'{found.refusal} {first} To leave such out, pass unreadable="drop".')
    metadata = {"cut": tuple("yes" if found.cut[row] else "no" for row in rows)}
    if unreadable == "drop":
        metadata["row"] = tuple(map(str, rows))
    labels = tuple(given[row] for row in rows)
    return Space(found.vectors[rows], labels, metadata, tuple(found.notes), found.model.id)


def _listed(texts: object) -> list[str]:
    if isinstance(texts, str):
        return [texts]
    # A table would give the names of its columns, and a set no order to match the rows to.
    unordered = isinstance(texts, bytes | dict | set) or getattr(texts, "ndim", 1) != 1
    if unordered or not isinstance(texts, Iterable):
        raise InputError(f"texts must be a text or a list of texts, not {type(texts).__name__}.")
    given = list(texts)
    if not given:
        raise InputError("texts is empty. Give at least one.")
    for row, text in enumerate(given):
        if not isinstance(text, str):
            raise InputError(f"texts must all be texts, but number {row:,} is {text!r:.40}.")
    return [str(text) for text in given]
