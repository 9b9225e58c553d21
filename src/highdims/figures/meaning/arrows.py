"""Two arrows, and three numbers that each say how alike they are."""

from dataclasses import dataclass, replace

import numpy as np

from highdims.figures.kit.controls import Action, Slider, setting
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.numbers import signed
from highdims.figures.kit.palette import ACCENT, COLORS
from highdims.figures.kit.sketch import INK, MUTED, RULE, Sketch, dragged
from highdims.figures.kit.view import Grid, Readout, View
from highdims.figures.meaning.drawing import ORIGIN, direction, snapped

ARROW, SHADOW, TURN, GAP = COLORS[0], ACCENT, COLORS[1], COLORS[2]

_ANGLE = Slider("Angle", 35, 0, 180, unit="°")
_LENGTH = Slider("Length", 1.8, 0.2, 2, 0.05)
_QUERY = direction(0)


@dataclass(frozen=True)
class Settings:
    angle: int = setting(_ANGLE)
    length: float = setting(_LENGTH)
    drag: str = setting(Action("Where the tip is dragged: tip:x,y"))


def draw(settings: Settings) -> View:
    handle, (x, y) = dragged(settings.drag)
    if handle == "tip":
        angle = int(snapped(_ANGLE, np.degrees(np.arctan2(y if y > 0 else 0, x))))
        settings = replace(settings, angle=angle, length=snapped(_LENGTH, np.hypot(x, y)))
    tip = settings.length * direction(settings.angle)
    readouts = [
        Readout("dot", "Dot product", signed(tip[0])),
        Readout("cosine", "Cosine", signed(tip[0] / settings.length)),
        Readout("distance", "Distance", signed(float(np.linalg.norm(tip - _QUERY)))),
    ]
    return View(
        description=(
            f"An arrow of length {settings.length:g} at {settings.angle}° to one of length 1. "
            + " ".join(f"{each.label}: {each.value}." for each in readouts)
        ),
        data=Grid("The two arrows", ["Measure", "Value"], [[r.label, r.value] for r in readouts]),
        charts=[_picture(settings).panel("Drag the tip of the arrow")],
        readouts=readouts,
        settings=settings,
    )


def _picture(settings: Settings) -> Sketch:
    way = direction(settings.angle)
    tip = settings.length * way
    sketch = Sketch((-2.15, 2.15), (0, 2.15), (340, 215), margin=(0, 0, 45, 0))
    sketch.axis(0, (-2.1, 2.1), {at: signed(at, 0) for at in range(-2, 3)})

    sketch.paths([direction(np.arange(0, 181, 5))], 1, color=RULE, name="cosine")
    sketch.lines(way, way * [1, 0], 1.2, dash=True, color=TURN, name="cosine")
    sketch.lines(tip, way, 0.7, color=MUTED, name="cosine")
    sketch.lines(tip, _QUERY, 2, color=GAP, name="distance")
    sketch.lines(tip, tip * [1, 0], 1.2, dash=True, color=SHADOW, name="dot")
    sketch.lines(ORIGIN, tip * [1, 0], 6, color=SHADOW, opacity=0.6, name="dot")

    sketch.lines(ORIGIN, _QUERY, 2, arrow=True, color=INK)
    sketch.lines(ORIGIN, tip, 2, arrow=True, color=ARROW)
    sketch.dots([way, way * [1, 0]], 3, color=TURN, name="cosine")
    sketch.texts(_QUERY, ["query"], offset=(0, 28))
    sketch.texts(ORIGIN, ["origin"], offset=(0, 28), color=MUTED)
    sketch.handles(tip, "drag", keys=["tip"], color=ARROW)
    return sketch


FIGURE = Figure(
    title="Dot product, cosine and distance",
    caption="The dot product is the arrow’s shadow. The cosine is the shadow it has at length 1.",
    settings=Settings,
    draw=draw,
)
