"""Remake the vectors from the texts beside this file: `.venv/bin/python data/meaning/make.py`.

They come from the package's own encoder, so that a reader's sentence is measured just as these are.
"""

import json
from pathlib import Path

import numpy as np

import highdims as hd
from highdims.base.work import finish
from highdims.readers.words import SHIPPED

HERE = Path(__file__).resolve().parent


def sentences() -> np.ndarray:
    """(sets, texts of a set, 384)"""
    sets = json.loads((HERE / "sentences.json").read_text("utf-8"))
    return np.array([hd.encode(list(each.values())).vectors for each in sets])


def contexts() -> np.ndarray:
    """(words, places, 384): the mean of each end, the word alone, and the word in each sentence."""

    def placed(word: str, texts: list[str]) -> list[np.ndarray]:
        return [finish(SHIPPED.encoder.in_context(word, text)) for text in texts]

    return np.array(
        [
            [np.mean(placed(word, texts), axis=0) for texts in entry["ends"].values()]
            + placed(word, [word, *entry["clear"], *entry["hard"]])
            for word, entry in json.loads((HERE / "contexts.json").read_text("utf-8")).items()
        ]
    )


if __name__ == "__main__":
    for make in (sentences, contexts):
        np.save(HERE / f"{make.__name__}.npy", make().astype(np.float16))
