"""What the two charts of recall share."""

from collections.abc import Mapping

import numpy as np

from highdims.figures.kit.numbers import percent
from highdims.figures.kit.palette import SHAPES
from highdims.figures.kit.sketch import MUTED, RULE, Sketch, Span
from highdims.figures.kit.sketch_names import text_width


def recall_axis(sketch: Sketch, span: Span) -> None:
    levels = (0, 0.25, 0.5, 0.75, 1)
    starts = [(span[0], level) for level in levels]
    sketch.lines(starts, [(span[1], level) for level in levels], 1, color=RULE)
    sketch.texts(starts, [percent(level, 0) for level in levels], "end", (-4, 0), color=MUTED)


def write_key(sketch: Sketch, colors: Mapping[str, str]) -> None:
    """Along the top, since curves that meet leave no room for their names."""
    widths = np.array([text_width(name) + 24 for name in colors])
    lefts = 6 + widths.cumsum() - widths
    places, tints = sketch.units([(left, 7) for left in lefts]), list(colors.values())
    sketch.dots(places, 3.5, SHAPES[: len(colors)], color=tints)
    sketch.texts(places, list(colors), "start", (10, 0), color=tints)
