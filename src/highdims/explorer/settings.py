"""The explorer's controls, as the page sends and shows them. The state itself is a `Workspace`.

Whatever comes from the reader's data is private.
"""

from dataclasses import dataclass
from typing import cast

from highdims.explorer.actions import Color, Column
from highdims.explorer.examples import EXAMPLES
from highdims.explorer.names import COLUMN
from highdims.explorer.sources import Example
from highdims.explorer.workspace import Workspace
from highdims.figures.kit import shadow
from highdims.figures.kit.controls import (
    Action,
    Choice,
    Control,
    Entry,
    Files,
    Slider,
    Switch,
    setting,
)
from highdims.figures.kit.groups import Kind
from highdims.readers.words import SHIPPED, Vocabulary

_USUAL = Workspace()

MEANING = "meaning"
PICTURES = {"3d": "3D", "2d": "2D", "tsne": "t-SNE", "umap": "UMAP", "layout": "Your layout"}
_EXAMPLES = {"": "none"} | {name: example.title for name, example in EXAMPLES.items()}
NEIGHBORS, MOST_NEIGHBORS = _USUAL.neighbors, 30


class _Handed(Files):
    """Files that are handed over once: the workspace keeps them."""

    once = True


class _Several(_Handed):
    several = True


def _angle(like: Slider) -> Slider:
    return Slider(like.label, like.default, like.low, like.high, 1.0, "°", camera=True, folded=True)


def _shift(label: str) -> Slider:
    return Slider(label, 0.0, -1, 1, 0.01, camera=True, folded=True)


@dataclass(frozen=True)
class Settings:
    files: tuple[str, ...] = setting(_Handed("Open files", "large"))
    # The page turns this text into a file.
    paste: str = setting(Entry("Or paste rows of numbers, or lines of text", "Open", lines=3))
    example: str = setting(Choice("Example", "", _EXAMPLES, hidden=True))
    labels: tuple[str, ...] = setting(_Handed("Add labels"))
    layout: tuple[str, ...] = setting(_Handed("Add a layout"))
    second: tuple[str, ...] = setting(_Several("Add a second embedding"))
    images: tuple[str, ...] = setting(_Several("Add images"))
    find: str = setting(Entry("Search", "Find", typing="query"))
    within: str = setting(Choice("Look in", "", private=True))
    color: str = setting(Choice("Color by", "", private=True))
    color_as: str = setting(Choice("Take it as", "", private=True, chips=True))
    picture: str = setting(Choice("Picture", _USUAL.picture, PICTURES, chips=True))
    torn: bool = setting(Switch("Show torn neighbors", False))

    turn: float = setting(_angle(shadow.TURN))
    tilt: float = setting(_angle(shadow.TILT))
    zoom: float = setting(Slider("Zoom", 1.0, 0.5, 1000, 0.1, camera=True, hidden=True))
    x: float = setting(_shift("Look right"))
    y: float = setting(_shift("Look up"))
    metric: str = setting(Choice("Metric", _USUAL.metric, shadow.METRIC.options, folded=True))
    normalize: bool = setting(Switch("Scale each vector to length 1", False, folded=True))
    neighbors: int = setting(Slider("Neighbors", NEIGHBORS, 1, MOST_NEIGHBORS, folded=True))
    perplexity: int = setting(Slider("Perplexity", _USUAL.maps.perplexity, 2, 100, folded=True))
    map_neighbors: int = setting(
        Slider("UMAP’s neighbors", _USUAL.maps.neighbors, 2, 100, folded=True)
    )
    min_dist: float = setting(
        Slider("Least distance", _USUAL.maps.min_dist, 0, 1, 0.05, folded=True)
    )
    seed: int = setting(Slider("Seed", 0, 0, 20, folded=True))
    deep_map: bool = setting(Switch("Map in 3D", False, folded=True))
    across: int = setting(shadow.component_control("Component across", 1))
    up: int = setting(shadow.component_control("Component up", 2))
    deep: int = setting(shadow.component_control("Component in depth", 3))
    across_labels: str = setting(Entry("Across, as two labels: “man, woman”", "Set", folded=True))
    up_labels: str = setting(Entry("Up, as two labels", "Set", folded=True))
    label: str = setting(Choice("Label with", "", private=True, folded=True))
    marks: str = setting(Choice("Draw points as", "", private=True, chips=True, folded=True))
    layout_x: str = setting(Choice("A column as x", "", private=True, folded=True))
    layout_y: str = setting(Choice("A column as y", "", private=True, folded=True))
    layout_z: str = setting(Choice("A column as z", "", private=True, folded=True))
    column: str = setting(Entry("Switch a column to or from the dimensions", "Switch", folded=True))

    # Not actions, for only the latest of a run of taps or keys is wanted.
    point: str = setting(Control("The selected row", "", private=True, hidden=True))
    query: str = setting(Control("The text searched for", "", private=True, hidden=True))
    tab: str = setting(Control("The open tab", _USUAL.tab, private=True, hidden=True))
    order: str = setting(Control("What the table is sorted by", "", private=True, hidden=True))
    table_page: int = setting(Slider("The table’s page", 0, 0, 10**9, private=True, hidden=True))

    lasso: str = setting(Action("An outline around the points to select"))
    select: str = setting(Action("The rows to select"))
    finding: str = setting(Action("What a button in a finding’s tab does"))
    choices: str = setting(Action("How to take the vectors and labels that come with it"))
    layout_choices: str = setting(Action("How to take the layout"))
    array: str = setting(Action("The array to read"))
    header: str = setting(Action("Whether the first row names the columns"))
    group: str = setting(Action("The group of the legend to hide or show"))
    go: str = setting(Action("What a button does"))
    save: str = setting(Action("What to save"))

    vocabulary: Vocabulary = SHIPPED


def settings_of(workspace: Workspace) -> Settings:
    """Where the controls stand for `workspace`."""
    (turn, tilt), (zoom, x, y) = workspace.camera, workspace.frame
    across, up, deep = workspace.components
    within = "" if workspace.searched is None else COLUMN + workspace.searched
    layout_x, layout_y, layout_z = workspace.layout_columns
    color, table = workspace.color, workspace.table
    return Settings(
        example=workspace.vectors.name if isinstance(workspace.vectors, Example) else "",
        color=color_text(workspace.color),
        color_as=(color.taken_as if isinstance(color, Column) else None) or "",
        marks=workspace.marks or "",
        layout_x=layout_x,
        layout_y=layout_y,
        layout_z=layout_z,
        within=MEANING if workspace.by_meaning else within,
        order="-" * table.descending + table.sorted_by,
        table_page=table.page,
        picture=workspace.picture,
        torn=workspace.tears_marked,
        perplexity=workspace.maps.perplexity,
        map_neighbors=workspace.maps.neighbors,
        min_dist=workspace.maps.min_dist,
        seed=workspace.maps.seed,
        deep_map=workspace.maps.axes == 3,
        turn=turn,
        tilt=tilt,
        zoom=zoom,
        x=x,
        y=y,
        metric=workspace.metric,
        normalize=workspace.normalize,
        neighbors=workspace.neighbors,
        across=across,
        up=up,
        deep=deep,
        label="" if workspace.label_column is None else COLUMN + workspace.label_column,
        point="" if workspace.selected is None else str(workspace.selected),
        query=workspace.query,
        tab=workspace.tab,
    )


def color_text(color: Color | None) -> str:
    return COLUMN + color.name if isinstance(color, Column) else color or ""


def color_from(text: str, kind: str = "") -> Color:
    if text.startswith(COLUMN):
        return Column(text.removeprefix(COLUMN), cast(Kind | None, kind or None))
    return "faithfulness" if text == "faithfulness" else "none"
