"""What the pictures of this lesson share."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.space import Floats
from highdims.figures.kit.controls import Slider
from highdims.figures.kit.numbers import signed
from highdims.figures.kit.sketch import MUTED, RULE, Look, Sketch, Span

ORIGIN = np.zeros(2)


def direction(degrees: ArrayLike) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def snapped(slider: Slider, value: float) -> float:
    """The nearest value that `slider` can take, so that a drag and the keyboard agree."""
    steps = round((min(max(value, slider.low), slider.high) - slider.low) / slider.step)
    return round(slider.low + steps * slider.step, 6) + 0


def cosine_bars(
    size: tuple[int, int], labels: Sequence[str], scores: ArrayLike, **look: Unpack[Look]
) -> Sketch:
    """From the top down, each label over a bar that is as long as its cosine. Full width is 1."""
    lengths, rows = np.asarray(scores), -np.arange(len(labels))
    sketch = Sketch((0, 1), (0.6 - len(labels), 0.6), size, (0, 3, 0, 3), to_scale=False)
    starts, thickness = np.outer(rows, [0, 1]), np.array([0, 4 / sketch.scale[1]])
    ends = starts + np.array([1, 0])
    sketch.rects(starts, ends + thickness, color=RULE)
    sketch.rects(starts, np.column_stack([lengths.clip(0), rows]) + thickness, **look)
    sketch.texts(starts, labels, "start", (0, -9), **look)
    values = [signed(each) for each in lengths]
    sketch.texts(ends, values, "end", (0, -9), **look | {"color": MUTED})
    return sketch


def ladder(reach: float, count: int, band: Span, name: str) -> tuple[Sketch, Floats]:
    """A sketch from -`reach` to `reach` with a named band, and `count` heights, top first."""
    sketch = Sketch((-reach, reach), (0, count + 1.7), (340, 270), (0, 12, 36, 12), to_scale=False)
    sketch.rects((band[0], 0), (band[1], count + 1.7), color=RULE, opacity=0.55)
    sketch.texts((sum(band) / 2, count + 1.7), [name], offset=(0, 8), color=MUTED, halo=False)
    return sketch, np.arange(count, 0.0, -1)
