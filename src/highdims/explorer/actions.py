"""All that can be done to a workspace. An action is a plain value, and names rows by number."""

from dataclasses import dataclass
from typing import Literal

from highdims.explorer.findings.state import Findings
from highdims.explorer.rows import Rows
from highdims.explorer.sources import Given, Vectors
from highdims.figures.kit.groups import Kind
from highdims.maths.tsne import PERPLEXITY
from highdims.maths.umap import MIN_DIST, NEIGHBORS
from highdims.readers.choices import Choices

PictureKind = Literal["3d", "2d", "tsne", "umap", "layout"]
Marks = Literal["dots", "images"]


@dataclass(frozen=True)
class Column:
    name: str
    taken_as: Kind | None = None  # None leaves that to its values


Color = Column | Literal["none", "faithfulness"]


@dataclass(frozen=True)
class Pair:
    """The direction from one row to another."""

    start: int
    end: int


@dataclass(frozen=True)
class MapOptions:
    axes: int = 2
    perplexity: int = PERPLEXITY
    neighbors: int = NEIGHBORS
    min_dist: float = MIN_DIST
    seed: int = 0


@dataclass(frozen=True)
class Table:
    """How the selection is listed."""

    sorted_by: str = ""  # a column's key; by default, the rows' order
    descending: bool = False
    page: int = 0


@dataclass(frozen=True)
class Open:
    """New vectors start afresh. The ones that are open already lose nothing."""

    vectors: Vectors


@dataclass(frozen=True)
class Close:
    pass


@dataclass(frozen=True)
class Reread:
    """Take the open files another way."""

    choices: Choices


@dataclass(frozen=True)
class SetLabels:
    labels: Given | None


@dataclass(frozen=True)
class AddLayout:
    layout: Given


@dataclass(frozen=True)
class LayOutBy:
    """Columns as the layout, in place of a file. It is drawn once the first two are named."""

    columns: tuple[str, str, str]


@dataclass(frozen=True)
class RemoveLayout:
    pass


@dataclass(frozen=True)
class SetImages:
    images: Given | None


@dataclass(frozen=True)
class DrawAs:
    marks: Marks


@dataclass(frozen=True)
class LabelWith:
    column: str  # "" for row numbers


@dataclass(frozen=True)
class ColorBy:
    color: Color


@dataclass(frozen=True)
class Show:
    picture: PictureKind


@dataclass(frozen=True)
class TuneMaps:
    options: MapOptions


@dataclass(frozen=True)
class Pause:
    paused: bool


@dataclass(frozen=True)
class MarkTears:
    marked: bool


@dataclass(frozen=True)
class UseComponents:
    numbers: tuple[int, int, int]  # across, up and in depth, counted from 1


@dataclass(frozen=True)
class UsePair:
    axis: Literal[0, 1]
    pair: Pair | None  # None goes back to the component


@dataclass(frozen=True)
class Measure:
    metric: str
    normalize: bool
    neighbors: int


@dataclass(frozen=True)
class Turn:
    turn: float
    tilt: float


@dataclass(frozen=True)
class Frame:
    zoom: float
    x: float
    y: float


@dataclass(frozen=True)
class Select:
    """One point, to see its neighbors. The selection stays if it holds that point."""

    row: int


@dataclass(frozen=True)
class SelectRows:
    """In place of all that was selected. No rows clear the selection."""

    rows: Rows


@dataclass(frozen=True)
class List:
    table: Table


@dataclass(frozen=True)
class OpenTab:
    name: str


@dataclass(frozen=True)
class SetFindings:
    findings: Findings


@dataclass(frozen=True)
class Search:
    query: str


@dataclass(frozen=True)
class SearchIn:
    column: str | None  # None for every column
    by_meaning: bool = False


@dataclass(frozen=True)
class Hide:
    rows: Rows


@dataclass(frozen=True)
class Unhide:
    """Takes back one `Hide`. Rows that another one names stay hidden."""

    rows: Rows


@dataclass(frozen=True)
class Isolate:
    rows: Rows


@dataclass(frozen=True)
class ShowAll:
    pass


Action = (
    Open
    | Close
    | Reread
    | SetLabels
    | AddLayout
    | LayOutBy
    | RemoveLayout
    | SetImages
    | DrawAs
    | LabelWith
    | ColorBy
    | Show
    | TuneMaps
    | Pause
    | MarkTears
    | UseComponents
    | UsePair
    | Measure
    | Turn
    | Frame
    | Select
    | SelectRows
    | List
    | OpenTab
    | SetFindings
    | Search
    | SearchIn
    | Hide
    | Unhide
    | Isolate
    | ShowAll
)
