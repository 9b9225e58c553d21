"""Colors that stand out on both themes. Shapes go with them, so that color never works alone."""

from itertools import cycle

ACCENT = "#dd6410"
NEUTRAL = "#7f8692"

COLORS = ("#3b7fd4", "#17976f", "#c8559c", "#9c8a0c", "#8a6ee0", "#2397ad", "#d0484f", "#a0714f")

# For a column of many groups. Each is the farthest in OKLab from those before it, and the accent.
_MORE_COLORS: tuple[str, ...] = (
    "#7a4a8c",
    "#4a6b14",
    "#e29af4",
    "#5eca52",
    "#d6ac82",
    "#2450c8",
    "#a33014",
)
_MORE_COLORS += ("#76b8f4", "#106a7c", "#f47c94", "#b01c74", "#10cab8")

# By plotly's names, each as an SVG path of about the unit circle's area.
OUTLINES = {
    "circle": "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z",
    "square": "M-.9-.9H.9V.9H-.9Z",
    "triangle-up": "M0-1.3L1.2.85H-1.2Z",
    "diamond": "M0-1.25L1.25 0L0 1.25L-1.25 0Z",
    "triangle-down": "M0 1.3L1.2-.85H-1.2Z",
    "cross": "M-.4-1.2H.4V-.4H1.2V.4H.4V1.2H-.4V.4H-1.2V-.4H-.4Z",
    "x": "M0-.55L.55-1.1L1.1-.55L.55 0L1.1.55L.55 1.1L0 .55L-.55 1.1L-1.1.55L-.55 0L-1.1-.55"
    "L-.55-1.1Z",
    "star": "M0-1.4L.4-.5L1.35-.4L.62.25L.85 1.2L0 .7L-.85 1.2L-.62.25L-1.35-.4L-.4-.5Z",
}
SHAPES = tuple(OUTLINES)

OTHER = (NEUTRAL, "circle")

# From none to all of a point's neighbors kept.
FAITHFULNESS = (
    ("#d0484f", "x"),
    ("#b5832a", "triangle-down"),
    ("#2397ad", "square"),
    ("#3b62d4", "circle"),
)


def many_styles(count: int) -> list[tuple[str, str]]:
    """As `styles`, but with twenty colors, for in a crowd no shape can be seen."""
    colors = cycle([*COLORS, *_MORE_COLORS])
    return [(color, shape) for (_, shape), color in zip(styles(count), colors, strict=False)]


def styles(count: int) -> list[tuple[str, str]]:
    """A color and a shape for each of `count` groups; no two alike among the first 64."""
    return [
        (color, SHAPES[(index + index // len(COLORS)) % len(SHAPES)])
        for index, color in zip(range(count), cycle(COLORS))
    ]
