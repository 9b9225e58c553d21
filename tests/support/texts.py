"""Texts, and the vectors that Sentence Transformers gives them."""

import numpy as np

from support.hosts import PROJECT

TEXTS = (PROJECT / "tests/text/reference.txt").read_text("utf-8").splitlines()
REFERENCE = np.load(PROJECT / "tests/text/reference.npy").astype(float)


def cosines(first, second):
    first, second = (np.asarray(each, float) for each in (first, second))
    return (
        (first * second).sum(-1) / np.linalg.norm(first, axis=-1) / np.linalg.norm(second, axis=-1)
    )
