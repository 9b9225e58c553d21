"""Still pictures of charts and clouds, for print, and until (or unless) scripts run."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from highdims.base.space import Floats
from highdims.figures.kit import charts
from highdims.figures.kit.charts import Plotly
from highdims.figures.kit.control_markup import swatch
from highdims.figures.kit.palette import ACCENT, NEUTRAL, OUTLINES
from highdims.figures.kit.scaling import in_unit_ball
from highdims.figures.kit.sketch_names import placed_names
from highdims.figures.kit.tags import Content, Html, tag
from highdims.figures.kit.view import Chart, Panel, Scene, View
from highdims.maths.views import on_screen

_MOST_SHAPES, _MOST_DOTS = 120, 500
_PHONE = 280  # pixels across a cloud
_TEXT_ACROSS = {"right": ("start", 7), "left": ("end", -7), "center": ("middle", 0)}
_TEXT_DOWN = {"top": -8, "middle": 4, "bottom": 16}


def pictures_of(view: View) -> list[Scene | Chart | Panel]:
    return [*filter(None, [view.scene]), *view.charts]


def still_of(view: View, picture: Scene | Chart | Panel, lighten: Callable[[Html], Html]) -> Html:
    """`lighten` may take from a sketch what only a live one needs."""
    if isinstance(picture, Panel):
        return lighten(picture.svg)
    return still(
        _flattened(picture, view.settings) if isinstance(picture, Scene) else picture.plotly
    )


def thumbnail(view: View, index: int = 0, lighten: Callable[[Html], Html] = Html) -> Html:
    """One of the view's pictures, to stand outside any figure."""
    if not (pictures := pictures_of(view)):
        return Html()
    picture = pictures[index]
    drawn = still_of(view, picture, lighten)
    if isinstance(picture, Panel):
        drawn = tag("div", drawn, class_="sketch", style=picture.measures)
    return tag("div", drawn, class_="thumbnail", aria_hidden="true")


def _flattened(scene: Scene, settings: Any) -> Plotly:
    dots = scene.dots
    points = on_screen(in_unit_ball(dots.positions), (settings.turn, settings.tilt))
    across, up = points.T
    reach = 1.08
    traces = [
        charts.dots(across[dots.styles == style], up[dots.styles == style], "", color, shape)
        for style, (color, shape) in enumerate(dots.palette)
    ]
    first = [] if scene.selected is None else [scene.selected, *scene.neighbors]
    traces += [
        charts.line(across[[first[0], row]], up[[first[0], row]], "", ACCENT) for row in first[1:]
    ]
    order = list(dict.fromkeys([*first, *scene.notable, *range(min(len(points), _MOST_SHAPES))]))
    traces += _names(points[order], [dots.labels[row] for row in order], reach, len(first))
    return charts.square_map(traces, reach)


def _names(points: Floats, texts: list[str], reach: float, urgent: int) -> list[Plotly]:
    """Labels, placed for a phone. Only the first `urgent` may stand off on leaders."""
    scale = _PHONE / 2 / reach
    frame = np.array([(-_PHONE, -_PHONE), (_PHONE, _PHONE)]) / 2
    placed = placed_names(scale * points, texts, np.full(len(points), 4.0), frame)
    placed = {row: at for row, at in placed.items() if row < urgent or (at[1] == at[2]).all()}
    rows = list(placed)
    middles, starts, tips = np.reshape([*placed.values()], (-1, 3, 2)).swapaxes(0, 1) / scale
    sides = [
        f"{('bottom', 'middle', 'top')[up]} {('left', 'center', 'right')[across]}"
        for across, up in 1 + np.sign((middles - tips).round(6)).astype(int)
    ]
    # Text is written a little off its place, as if a dot stood there.
    x, y = (tips - starts + points[rows]).T
    written = {"mode": "markers+text", "text": [charts.plain(texts[row]) for row in rows]}
    led = (starts != tips).any(axis=1)
    return [
        charts.segments(starts[led], tips[led], NEUTRAL, 0.7),
        charts.dots(x, y, color=charts.CLEAR, textposition=sides) | written,
    ]


class _Axis:
    """From a chart's units to percent of the plot's width or height."""

    def __init__(self, plotly: Plotly, name: str) -> None:
        self.spec, self.upward = plotly["layout"][f"{name}axis"], name == "y"
        self.log = self.spec["type"] == "log"
        values = [value for trace in plotly["data"] for value in trace[name]]
        from_zero = self.upward and any(
            trace["type"] == "bar" or "fill" in trace for trace in plotly["data"]
        )
        scaled = self._scaled([*values, *[0] * from_zero])
        scaled = scaled[np.isfinite(scaled)]
        low, high = (scaled.min(), scaled.max()) if len(scaled) else (0, 1)
        pad = 0.05 * (high - low or 1)
        self.low, self.high = self.spec.get("range", (low - pad * (not from_zero), high + pad))

    def _scaled(self, values: Any) -> Floats:
        numbers = np.array(values, float)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.log10(numbers) if self.log else numbers

    def place(self, values: Any) -> Floats:
        share = (self._scaled(values) - self.low) / (self.high - self.low)
        placed: Floats = np.clip(100 * (1 - share if self.upward else share), 0, 100).round(1)
        return placed

    def ticks(self) -> Iterator[tuple[float, str]]:
        if not self.spec.get("visible", True):
            return
        rough = (self.high - self.low) / 6
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
        step = max(step, 1) if self.log else step
        multiples = np.arange(math.ceil(self.low / step), math.floor(self.high / step) + 1) * step
        values = self.spec.get("tickvals", 10.0**multiples if self.log else multiples)
        percent = "%" in self.spec.get("tickformat", "")
        texts = self.spec.get("ticktext") or [
            f"{100 * value:g}%" if percent else f"{value:,g}" for value in values
        ]
        yield from zip(self.place(values).tolist(), texts, strict=True)


def still(plotly: Plotly) -> Html:
    """The chart in SVG that stretches with the page while its text keeps its size."""
    layout, traces = plotly["layout"], plotly["data"]
    x, y = _Axis(plotly, "x"), _Axis(plotly, "y")
    grid = "".join(
        [*(f"M{at} 0V100" for at, _ in x.ticks()), *(f"M0 {at}H100" for at, _ in y.ticks())]
    )
    stretched = tag(
        "svg",
        tag("path", d=grid, class_="rule"),
        (_path(trace, x, y) for trace in traces),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    # Plotly's texts are escaped already, in a way that HTML reads too.
    lettering = [
        *(_text(Html(text), at, 100, "middle", 0, 16) for at, text in x.ticks()),
        *(_text(Html(text), 0, at, "end", -4, 4) for at, text in y.ticks()),
        _text(Html(x.spec["title"]["text"]), 50, 100, "middle", 0, 35),
        tag(
            "svg", _text(Html(y.spec["title"]["text"]), 0, 0, "middle", 0, -42, "upright"), y="50%"
        ),
    ]
    ratio = (x.high - x.low) / (y.high - y.low)
    picture = tag(
        "svg",
        stretched,
        (_symbols(trace, x, y) for trace in traces if "markers" in trace.get("mode", "")),
        lettering,
        style=f"width:min(100cqw,{ratio:.4g}*100cqh);height:min(100cqh,100cqw/{ratio:.4g})"
        if "scaleanchor" in y.spec
        else None,
    )
    legend = (
        tag("span", swatch(_color(trace), _shape(trace)), Html(trace["name"]))
        for trace in traces
        if trace["showlegend"]
    )
    inset = " ".join(f"{layout['margin'][side]}px" for side in "trbl")
    return tag("div", tag("p", legend), picture, class_="still", style=f"inset:{inset}")


def _color(trace: Plotly) -> str:
    color = (trace.get("line") or trace["marker"])["color"]
    return str(color[0] if isinstance(color, list) else color)


def _shape(trace: Plotly) -> str:
    shape = trace.get("marker", {}).get("symbol")
    return shape if isinstance(shape, str) and shape in OUTLINES else "square"


def _places(trace: Plotly, x: _Axis, y: _Axis) -> list[tuple[float, float]]:
    return list(zip(x.place(trace["x"]).tolist(), y.place(trace["y"]).tolist(), strict=True))


def _path(trace: Plotly, x: _Axis, y: _Axis) -> Content:
    """Bars, lines and crowds of dots, as paths that may be stretched."""
    look = {"opacity": trace.get("opacity")}
    places = _places(trace, x, y)
    if not places:
        return None
    if trace["type"] == "bar":
        middles = np.array(trace["x"], float)
        half = (
            np.array(trace.get("width", 0.8 * np.diff(middles).min(initial=np.ptp(middles) or 1)))
            / 2
        )
        sides = zip(x.place(middles - half), x.place(middles + half), places, strict=True)
        outline = "".join(f"M{left} 100V{top}H{right}V100Z" for left, right, (_, top) in sides)
        return tag("path", d=outline, fill=_color(trace), **look)
    if "lines" in trace["mode"]:
        line = trace["line"]
        runs = " ".join("M" if math.isnan(a + b) else f"{a},{b}" for a, b in places).split("M")
        outline = "".join(f"M{run.strip()}" for run in runs if run.strip())
        look["stroke_dasharray"] = None if line["dash"] == "solid" else "5 5"
        look["style"] = f"fill:{trace['fillcolor']}" if "fill" in trace else None
        return tag("path", d=outline, stroke=line["color"], stroke_width=line["width"], **look)
    if len(places) <= _MOST_SHAPES:
        return None
    some = places[:: math.ceil(len(places) / _MOST_DOTS)]
    outline = "".join(f"M{a} {b}h0" for a, b in some if not math.isnan(a + b))
    return tag("path", d=outline, stroke=_color(trace), stroke_width=_size(trace), **look)


def _size(trace: Plotly) -> float:
    return float(np.mean(trace["marker"]["size"]))


def _symbols(trace: Plotly, x: _Axis, y: _Axis) -> Iterator[Content]:
    places = _places(trace, x, y)
    if "text" in trace["mode"]:
        sides = np.broadcast_to(trace["textposition"], len(places))
        for (a, b), text, side in zip(places, trace["text"], sides, strict=True):
            down, across = side.split()
            yield _text(Html(text), a, b, *_TEXT_ACROSS[across], _TEXT_DOWN[down])
    if 0 < len(places) <= _MOST_SHAPES and _color(trace) != charts.CLEAR:
        scale = f"scale({_size(trace) / 2:.1f})"
        shape = tag("path", d=OUTLINES[_shape(trace)], transform=scale, fill=_color(trace))
        yield (tag("svg", shape, x=f"{a}%", y=f"{b}%") for a, b in places if not math.isnan(a + b))


def _text(
    text: Html, x: float, y: float, anchor: str, dx: int, dy: int, kind: str | None = None
) -> Html:
    return tag("text", text, x=f"{x}%", y=f"{y}%", dx=dx, dy=dy, text_anchor=anchor, class_=kind)
