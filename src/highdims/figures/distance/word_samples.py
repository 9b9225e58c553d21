"""Real words, and two kinds of fake points to hold against them."""

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.figures.kit.fakes import shuffled
from highdims.numerics.checks import sample_of
from highdims.numerics.directions import at_length_one
from highdims.readers.words import Vocabulary

SAMPLE = 300


def sample(vocabulary: Vocabulary, count: int, seed: int = 0) -> Integers:
    return sample_of(np.arange(len(vocabulary.labels)), count, seed)


def clouds(vocabulary: Vocabulary, dimensions: str, count: int, seed: int = 0) -> dict[str, Floats]:
    """Equally many points of each kind, all at length 1, so that only their directions differ."""
    vectors = vocabulary.space(dimensions).vectors
    real = at_length_one(vectors[sample(vocabulary, count, seed)].astype(np.float64))
    random = np.random.default_rng([seed, 1])
    return {
        "real": real,
        "shuffled": shuffled(real, random),
        "random": at_length_one(random.standard_normal(real.shape)),
    }


def as_made(vocabulary: Vocabulary) -> str:
    """The dimensions of the model's own vectors, if the usual ones are their centered summary.

    Only the package's own words come in both forms.
    """
    return next(map(str, list(vocabulary.notes)[1:]), "")


def centering_remarks(vocabulary: Vocabulary, dimensions: str) -> list[str]:
    if as_made(vocabulary) in ("", dimensions):
        return []
    return [f"The mean cosine is near 0 because these {dimensions} dimensions were centered."]
