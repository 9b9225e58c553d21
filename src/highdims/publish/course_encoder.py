"""Which sentence model a course offers, and the files that its site needs for that."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from highdims.base import shipped
from highdims.base.errors import InputError
from highdims.base.work import finish
from highdims.publish.course_words import Words
from highdims.publish.other_model import other_model
from highdims.readers.wording import quoted
from highdims.readers.words import Vocabulary
from highdims.text.at_hand import OTHER_MODEL, OTHER_WORDS
from highdims.text.encoder import PROJECTION, Encoder
from highdims.text.files import ModelFiles, standard_files
from highdims.text.model import STANDARD
from highdims.text.native import Native

_PROBES = 20
_ALIKE = 0.9  # Rounding leaves a cosine of 0.97 or more; another model, or centering, far less.

EncoderChoice = ModelFiles | Literal["unsaid", "none"]


class Chosen(NamedTuple):
    encoder: EncoderChoice
    words: Words  # now known to be this model's, or not
    notes: tuple[str, ...]


def choose_encoder(name: str, words: Words, folder: Path, pooling: Any = None) -> Chosen:
    """`name` is "standard", "none", a folder or a name on the hub."""
    keyword = name.strip().lower()
    if pooling not in (None, "mean", "first"):
        raise InputError(f'“pooling” must be "mean" or "first", not {quoted(pooling)}.')
    if pooling and keyword in ("none", "standard"):
        raise InputError("“pooling” describes a model of your own, but “encoder” names none.")
    if not keyword:
        raise InputError('“encoder” is empty. For a course without one, write "none".')
    if keyword == "none":
        return Chosen("none", words, ())
    files, notes = (
        (standard_files(), [])
        if keyword == "standard"
        else other_model(name.strip(), folder, pooling)
    )
    if not words.model and _made(files, words):
        words = replace(words, model=files.model.id)
    if words.model != files.model.id:
        notes.append(
            f"The vectors of {words.source} are not those of {files.model.name}, "
            "so readers cannot set texts of their own among these words."
        )
    return Chosen(files, words, tuple(notes))


def _made(files: ModelFiles, words: Words) -> bool:
    """Whether the model gives these words the vectors that they have, length and all."""
    if (stored := words.spaces.get(files.model.dimensions)) is None:
        return False
    rows = np.linspace(0, len(stored) - 1, _PROBES).astype(int)
    encoder = Encoder(files.model, Native(lambda: (files.network, files.tokenizer)))
    found = finish(encoder.embed([words.labels[row] for row in rows]))
    assert found is not None
    gaps = ((stored[rows] - found.vectors)[~found.unreadable] ** 2).sum(axis=1)
    return len(gaps) > 0 and bool(gaps.max() < 2 * (1 - _ALIKE))


def offered(choice: EncoderChoice, scorm: bool) -> ModelFiles | None:
    """A package leaves the model out unless the course names one."""
    if isinstance(choice, ModelFiles):
        return choice
    return None if scorm or choice == "none" else standard_files()


def encoder_data(files: ModelFiles | None, words: Vocabulary, with_words: bool) -> dict[str, bytes]:
    """The small files by which Python knows the model and the words, as `Assets` takes data."""
    data = {}
    if with_words and words.model == STANDARD.id:
        data[PROJECTION] = shipped.read(PROJECTION)
    elif with_words:
        data[OTHER_WORDS] = words.model.encode()
    if files:
        data["encoder/NOTICE.txt"] = files.notice
        if files.model != STANDARD:
            data[OTHER_MODEL] = files.model.to_json().encode()
    return data
