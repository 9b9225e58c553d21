"""Free drawings: SVG from keyed marks, which needs no script to be seen and no plotly to move.

Places are in the drawing's own units, with y upward. Sizes are in pixels at the sketch's `size`,
and scale with it. Each call adds a layer over the earlier ones. From one answer to the next, a
mark travels to where the mark with its key now is, in the layer of the same name.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape
from itertools import count, repeat
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from highdims.base.space import Floats
from highdims.figures.kit.markup import changes_json
from highdims.figures.kit.palette import COLORS, OUTLINES
from highdims.figures.kit.tags import Html, join, tag
from highdims.figures.kit.view import Changes, Panel

INK, MUTED, RULE, PAPER = (f"var(--{name})" for name in ("ink", "muted", "rule", "paper"))
"""Colors that follow the theme."""

Span = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

_TEXT_SIZE = 12
_ARROW = 7
_KNOB = 8
_FAR = 1e100  # Places can still be multiplied.
_SHADES = (0.15, 0.45, 0.75)


class Look(TypedDict, total=False):
    """What any layer takes. `color` and `opacity` are one for all marks, or one for each."""

    color: str | Sequence[str]
    opacity: ArrayLike
    name: str  # for `reveal`, and for a layer that is not in every state
    keys: Iterable[object]  # by default a mark's place in its layer
    taps: Iterable[Changes]  # what a tap on or near each mark changes
    hover: Iterable[str]
    enter: ArrayLike  # the place or places that new marks come from; by default they fade in
    moving: bool  # `Positions` moves these dots or images, one such layer after another


class Sketch:
    """`x` and `y` are the units at its edges, or at `margin` (top, right, bottom, left) from them.

    With `to_scale` a unit is equally long both ways, and the longer side shows more.
    """

    def __init__(
        self,
        x: Span,
        y: Span,
        size: tuple[int, int] = (360, 300),
        margin: tuple[float, float, float, float] = (0, 0, 0, 0),
        to_scale: bool = True,
    ) -> None:
        top, right, bottom, left = margin
        room = np.array([size[0] - left - right, size[1] - top - bottom])
        scale = room / np.array([x[1] - x[0], y[1] - y[0]])
        self.size = size
        self.scale: Floats = (scale.min() if to_scale else scale) * np.array([1.0, -1.0])
        self._origin = [left, top] + room / 2 - self.scale * [sum(x) / 2, sum(y) / 2]
        self._shapes: list[Html] = []
        self._lettering: list[Html] = []
        self._kinds: Counter[str] = Counter()

    def pixels(self, points: ArrayLike) -> Floats:
        """Where (n, 2) points are drawn, from the top left corner."""
        placed: Floats = np.reshape(points, (-1, 2)) * self.scale + self._origin
        return placed

    def units(self, pixels: ArrayLike) -> Floats:
        """The points that are drawn at (n, 2) `pixels`."""
        points: Floats = (np.reshape(pixels, (-1, 2)) - self._origin) / self.scale
        return points

    def dots(
        self,
        points: ArrayLike,
        radius: ArrayLike = 3.5,
        shape: str | Sequence[str] = "circle",
        hollow: bool = False,
        **look: Unpack[Look],
    ) -> None:
        places = self._rounded(points)
        marks = [
            f'circle cx="{x}" cy="{y}" r="{r:.3g}"'
            if form == "circle"
            else f'path d="{OUTLINES[form]}" transform="translate({x} {y})scale({r:.3g})"'
            for (x, y), r, form in zip(places, _each(radius), _each(shape), strict=False)
        ]
        self._shapes.append(self._layer("dots", marks, look, _stroke(1.5) if hollow else {}))

    def handles(self, points: ArrayLike, action: str, **look: Unpack[Look]) -> None:
        """Knobs to drag. Each sends its key and the pointer's place to `action`: see `dragged`."""
        marks = [f'circle cx="{x}" cy="{y}" r="{_KNOB}"' for x, y in self._rounded(points)]
        style = _stroke(1, fill=0.18) | {"data_drag": action}
        self._shapes.append(self._layer("handles", marks, look, style))

    def lines(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        width: float = 1.5,
        dash: bool = False,
        arrow: bool = False,
        **look: Unpack[Look],
    ) -> None:
        """From each of `starts` to each of `ends`. Either may be a single point."""
        tails, heads = np.broadcast_arrays(self.pixels(starts), self.pixels(ends))
        corners, outline = [tails, heads], "M{} {}L{} {}"
        if arrow:
            back = tails - heads
            back *= _ARROW / np.maximum(np.hypot(*back.T), _ARROW)[:, None]
            aside = back[:, ::-1] * [0.45, -0.45]
            corners += [heads + back + aside, heads, heads + back - aside]
            outline += "M{} {}L{} {}L{} {}"
        marks = [f'path d="{outline.format(*row)}"' for row in np.hstack(corners).round(1).tolist()]
        self._shapes.append(self._layer("lines", marks, look, _stroke(width, dash)))

    def paths(
        self,
        paths: Iterable[ArrayLike],
        width: float = 2,
        dash: bool = False,
        fill: float = 0,
        closed: bool = False,
        **look: Unpack[Look],
    ) -> None:
        """Curves or polygons, each through (n, 2) points. `fill` is their insides' opacity."""
        runs = ("L".join([f"{x} {y}" for x, y in self._rounded(path)]) for path in paths)
        marks = [f'path d="{"M" * bool(run)}{run}{"Z" * (closed and bool(run))}"' for run in runs]
        self._shapes.append(self._layer("paths", marks, look, _stroke(width, dash, fill)))

    def circles(
        self,
        centers: ArrayLike,
        radii: ArrayLike,
        width: float = 1.5,
        dash: bool = False,
        fill: float = 0,
        **look: Unpack[Look],
    ) -> None:
        """Rings whose `radii` are in the drawing's units."""
        sizes = np.reshape(radii, (-1, 1)) * np.abs(self.scale)
        rows = np.hstack(np.broadcast_arrays(self.pixels(centers), sizes)).round(1).tolist()
        marks = ['ellipse cx="{}" cy="{}" rx="{}" ry="{}"'.format(*row) for row in rows]
        self._shapes.append(self._layer("circles", marks, look, _stroke(width, dash, fill)))

    def rects(self, corners: ArrayLike, opposites: ArrayLike, **look: Unpack[Look]) -> None:
        """Filled boxes, such as bars and cells, each between two opposite corners."""
        one, other = self.pixels(corners), self.pixels(opposites)
        rows = np.hstack([np.minimum(one, other), np.abs(one - other)]).round(1).tolist()
        marks = ['rect x="{}" y="{}" width="{}" height="{}"'.format(*row) for row in rows]
        self._shapes.append(self._layer("rects", marks, look, {}))

    def images(
        self, points: ArrayLike, images: ArrayLike, width: float = 16, **look: Unpack[Look]
    ) -> None:
        """Small pictures, (n, rows, columns) of ink from 0 to 1, centered on `points`."""
        shades = np.searchsorted(_SHADES, images).astype(np.uint8)
        columns = shades.shape[-1]
        scale = f"scale({width / columns:.3g})"
        marks = [f'g transform="translate({x} {y}){scale}"' for x, y in self._rounded(points)]
        insides = [_inked(each.tobytes(), columns) for each in shades]
        self._shapes.append(self._layer("images", marks, look, {}, insides))

    def texts(
        self,
        points: ArrayLike,
        texts: Sequence[str],
        anchor: Anchor | Sequence[Anchor] = "middle",
        offset: ArrayLike = (0, 0),
        size: float = _TEXT_SIZE,
        bold: bool = False,
        halo: bool = True,
        **look: Unpack[Look],
    ) -> None:
        """Over all shapes, centered in height on `points` plus `offset` pixels right and down.

        In a large picture text and its offset grow less than the rest, so nothing new overprints.
        """
        shares = (100 * self.pixels(points) / self.size).round(2)
        shifts = (np.reshape(offset, (-1, 2)) / size + [0, 0.35]).round(2)
        rows = np.hstack(np.broadcast_arrays(shares, shifts)).tolist()
        marks = [
            f'text x="{x}%" y="{y}%" dx="{dx}em" dy="{dy}em" text-anchor="{side}"'
            for (x, y, dx, dy), side in zip(rows, _each(anchor), strict=False)
        ]
        style = {"font_size": f"{size / _TEXT_SIZE:.3g}em", "font_weight": 600 if bold else None}
        style["stroke_opacity"] = None if halo else 0
        insides = [join(text) for text in texts]
        self._lettering.append(self._layer("texts", marks, {"color": INK} | look, style, insides))

    def axis(self, y: float, span: Span, ticks: dict[float, str], title: str = "") -> None:
        """A level line with its ticks' texts and a title, which take 36 pixels under it."""
        places = np.array([(at, y) for at in ticks])
        self.lines((span[0], y), (span[1], y), 1, color=MUTED)
        self.lines(places, np.add(places, (0, 4 / self.scale[1])), 1, color=MUTED, keys=ticks)
        self.texts(places, list(ticks.values()), offset=(0, 13), color=MUTED, keys=ticks)
        self.texts((sum(span) / 2, y), [title], offset=(0, 28), color=MUTED)

    def panel(self, title: str, name: str = "", aim: str = "", under: str = "") -> Panel:
        """The finished drawing, for `View.charts`. `aim` is as a chart's; `under`, a line."""
        width, height = self.size
        svg = tag(
            "svg",
            tag("svg", self._shapes, viewBox=f"0 0 {width} {height}", class_="shapes"),
            tag("g", self._lettering, class_="lettering"),
            data_aim=aim or None,
            data_units=" ".join(f"{n:.8g}" for n in (*self._origin, *self.scale)),
        )
        return Panel(title, svg, self.size, name, under)

    def _rounded(self, points: ArrayLike) -> list[list[float]]:
        rounded: list[list[float]] = self.pixels(points).round(1).tolist()
        return rounded

    def _layer(
        self,
        kind: str,
        marks: list[str],
        look: Look,
        style: dict[str, Any],
        insides: Iterable[str] = repeat(""),
    ) -> Html:
        # Not by `tag`, for a thousand marks may be written thirty times a second.
        color, opacity = look.get("color", COLORS[0]), np.asarray(look.get("opacity", 1)).round(2)
        own: dict[str, Iterable[object]] = {"data-mark": look.get("keys", count())}
        if not isinstance(color, str):
            own["style"] = (f"color:{each}" for each in color)
        if opacity.ndim:
            own["opacity"] = opacity.tolist()
        if "taps" in look:
            own["data-tap"] = map(changes_json, look["taps"])
        if "enter" in look:
            starts = np.broadcast_to(self.pixels(look["enter"]), (len(marks), 2))
            own["data-enter"] = (f"{x:.1f} {y:.1f}" for x, y in starts.tolist())
        for name, values in own.items():
            pairs = zip(marks, values, strict=False)
            marks = [f'{mark} {name}="{_quoted(value)}"' for mark, value in pairs]
        if "hover" in look:
            titles = zip(insides, look["hover"], strict=False)
            insides = [f"{inside}<title>{escape(text)}</title>" for inside, text in titles]
        written = [
            f"<{mark}>{inside}</{mark[: mark.index(' ')]}>"
            for mark, inside in zip(marks, insides, strict=False)
        ]
        self._kinds[label := look.get("name", kind)] += 1
        return tag(
            "g",
            Html("".join(written)),
            class_=kind,
            data_mark=f"{label}-{self._kinds[label]}",
            data_moving="true" if look.get("moving") else None,
            data_part=look.get("name"),
            style=f"color:{color}" if isinstance(color, str) else None,
            opacity=None if opacity.ndim or opacity == 1 else opacity,
            **style,
        )


def dragged(text: str) -> tuple[str, Floats]:
    """What a handle sent, "key:x,y", as its key and place. For any other text the key is empty."""
    key, _, place = text.rpartition(":")
    with suppress(ValueError):
        x, y = map(float, place.split(","))
        if np.isfinite([x, y]).all():
            return key, np.clip([x, y], -_FAR, _FAR)
    return "", np.zeros(2)


def _quoted(value: object) -> object:
    return value if isinstance(value, int | float) else escape(str(value))


def _each(values: Any) -> Iterable[Any]:
    """One value for all marks, or one for each, as one for each."""
    return np.asarray(values).tolist() if np.ndim(values) else repeat(values)


def _stroke(width: float, dash: bool = False, fill: float = 0) -> dict[str, Any]:
    return {
        "stroke": "currentColor",
        "stroke_width": width,
        "stroke_dasharray": "4 4" if dash else None,
        "fill_opacity": fill,
    }


@lru_cache(4096)
def _inked(shades: bytes, columns: int) -> str:
    """An image as strokes along its rows, one path for each shade, each laid over the lighter."""
    image = np.frombuffer(shades, np.uint8).reshape(-1, columns)
    paths = []
    for shade in range(len(_SHADES)):
        rows, edges = np.nonzero(np.diff(image > shade, prepend=False, append=False))
        tops, lefts = rows[::2] - (len(image) - 1) / 2, edges[::2] - columns / 2
        runs = zip(lefts.tolist(), tops.tolist(), np.diff(edges)[::2].tolist(), strict=True)
        paths.append(f'<path d="{"".join([f"M{x:g} {y:g}h{run}" for x, y, run in runs])}"/>')
    return "".join(paths)
