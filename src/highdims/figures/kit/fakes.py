"""Fake points to hold against real ones, and the color that each kind has in every lesson."""

import numpy as np

from highdims.base.space import Floats
from highdims.figures.kit.palette import COLORS, NEUTRAL
from highdims.numerics.directions import at_length_one

KIND_COLORS = {"real": COLORS[0], "shuffled": COLORS[2], "random": NEUTRAL}


def shuffled(points: Floats, random: np.random.Generator) -> Floats:
    """Each coordinate keeps its values, but they are dealt out to the points afresh."""
    return at_length_one(random.permuted(points, axis=0))
