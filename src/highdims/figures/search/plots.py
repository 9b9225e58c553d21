"""What the two charts of recall share."""

from collections.abc import Mapping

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
    pixels, x, y = [], 6.0, 7
    for name in colors:
        if x + text_width(name) + 8 > sketch.size[0]:
            x, y = 6, y + 15
        pixels.append((x, y))
        x += text_width(name) + 26
    places, tints = sketch.units(pixels), list(colors.values())
    sketch.dots(places, 3.5, SHAPES[: len(colors)], color=tints)
    sketch.texts(places, list(colors), "start", (10, 0), color=tints)
