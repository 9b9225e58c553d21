"""A figure is a pure function from settings to a view, and a view is plain data."""

from collections.abc import Callable, Generator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers
from highdims.base.work import Progress
from highdims.figures.kit.controls import Options
from highdims.figures.kit.tags import Html

Changes = Mapping[str, object]
"""New values for some settings, as they would stand in the address."""

NOTHING: Mapping[str, Any] = MappingProxyType({})


class Chart(NamedTuple):
    """A plotly dictionary. Tapping a point applies the changes in its `customdata` (`charts.tap`).

    With `aim`, pressing or dragging anywhere sends "x,y" in the chart's units to that action.
    """

    title: str
    plotly: dict[str, Any]
    aim: str = ""
    tall: bool = False
    name: str = ""  # for a lesson's `reveal`


class Panel(NamedTuple):
    """A free drawing, as `sketch.Sketch` makes it. It stands among the charts."""

    title: str
    svg: Html
    size: tuple[int, int]
    name: str = ""
    under: str = ""  # a line of text under it, such as a score

    @property
    def measures(self) -> str:
        """Its size, as the styles need it."""
        return "--width:{};--height:{}".format(*self.size)


class Dots(NamedTuple):
    """What a cloud draws. `key` differs whenever anything else does, moves by `Positions` apart."""

    key: str
    positions: Floats  # (n, 3)
    labels: Sequence[str]
    styles: Integers  # for each dot, an index into `palette`
    palette: Sequence[tuple[str, str]]  # color and shape
    axes: Sequence[str]  # two names for a flat cloud
    ids: Sequence[str] | None = None  # what a tap sends, if not the label
    groups: Sequence[str] = ()  # what each style stands for, to tell on hover
    twin: Mapping[str, Any] | None = None  # a second picture of the same dots, as JSON data
    images: Mapping[str, Any] | None = None  # what to draw in place of the dots, as JSON data
    quiet: bool = False  # its labels would bury it, so only the selected dot's is written
    bare: bool = False  # its axes mean nothing, and are not drawn


class Extra(NamedTuple):
    """One more dot, in the units and palette of a scene's `Dots`."""

    position: Sequence[float]
    label: str
    style: int
    id: str


class Scene(NamedTuple):
    """A cloud on a canvas. Tapping a dot sets the setting named `pick`.

    `extras` are numbered on from `dots`. They come with every answer, so that selecting a point
    outside a sample does not send the sample again.
    """

    dots: Dots
    pick: str
    selected: int | None
    neighbors: Sequence[int]  # the selected dot's true neighbors
    nearest: int  # how many of the dots nearest on screen to mark
    extras: Sequence[Extra] = ()
    backdrop: int = -1  # the style whose dots, in a crowd, stay behind the others
    tied: Sequence[int] = ()  # dots as near as the last of `neighbors`: no impostors either
    torn: Sequence[Sequence[int]] = ()  # pairs of true neighbors that are drawn far apart
    ranks: Sequence[int] = ()  # each dot's place by true distance from the selected one, if known
    notable: Sequence[int] = ()  # dots whose labels come before others
    chosen: str = ""  # a bit for each dot, in base64, if many are selected
    names: Sequence[Sequence[Any]] = ()  # to write on it: text, position, whether doubtful


class Readout(NamedTuple):
    name: str
    label: str
    value: str
    detail: str = ""
    shares: Sequence[tuple[str, float]] = ()  # drawn as a bar; the rest of the bar is "hidden"
    camera: bool = False  # true only of the camera that it was computed for
    under: int | None = None  # the place in `View.charts` of the panel that it stands under


class Button(NamedTuple):
    """With no changes to make, it is a plain key, as in a legend."""

    label: str
    changes: Changes
    detail: str = ""
    folded: bool = False
    disabled: bool = False
    color: str = ""  # a swatch, for a legend
    shape: str = "circle"


class Picks(NamedTuple):
    """A titled list of things to press. The page fills the one named "screen-neighbors"."""

    name: str
    label: str
    buttons: Sequence[Button] = ()
    empty: str = "none"
    folded: bool = False


class Cell(NamedTuple):
    """A table cell that can be edited: the new text goes to `action` as `prefix` + text."""

    text: str
    label: str
    action: str
    prefix: str


class Grid(NamedTuple):
    """A table whose first column names the rows."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell | Button]]
    name: str = ""  # for a lesson's `reveal`
    folded: bool = False  # in a fold of its own, under its title


class Download(NamedTuple):
    name: str
    text: str


class ModelOffer(NamedTuple):
    """Offers to download the sentence model. Once that is there, the figure is drawn again."""

    purpose: str  # begins a sentence: "To place “new york”"
    control: str = ""  # the one that it stands after; by default, it follows them all
    then: Changes = NOTHING  # for one in a `Refusal`: what to send once the model is there


class View(NamedTuple):
    description: str  # what the picture shows now, for those who cannot see it
    data: Grid  # the same as a table
    scene: Scene | None = None
    charts: Sequence[Chart | Panel] = ()
    grids: Sequence[Grid] = ()  # tables that are part of the picture
    readouts: Sequence[Readout] = ()
    picks: Sequence[Picks] = ()
    sentences: Sequence[str | Button] = ()  # a button does what the one before it offers
    buttons: Sequence[Button] = ()
    notes: Sequence[str] = ()  # warnings, and what was assumed
    options: Mapping[str, Options] = NOTHING  # for controls whose options follow the data
    settings: Any = None  # the settings shown, where they are not the ones asked for
    download: Download | None = None
    colored_by: str = ""  # the `Toggles` whose swatches are the key to the picture's colors
    refused: Mapping[str, str] = NOTHING  # by control: why its text, which stays, was not taken
    settled: bool = False  # of a partial view: its picture is finished, and only numbers follow
    passing: bool = False  # of a partial view: it is only there for `Positions` to move
    unused: Sequence[str] = ()  # controls that do nothing under the other settings, so are left out
    wants_model: ModelOffer | None = None  # when `Encoder.embed` gave None
    arranged: Callable[[str, "View"], Html] | None = None  # its own HTML, given the figure's name


class Positions(NamedTuple):
    """New places for the dots of the last view, (n, 2) or (n, 3). Nothing else is sent again.

    In a view with no cloud they are for the sketches' moving layers, each in its sketch's units.
    """

    positions: Floats


class Piece(NamedTuple):
    """Bytes for the next view's `Download`, whose text comes after them."""

    content: bytes


class Wait(NamedTuple):
    """Time for the reader to look. The engine is free for others meanwhile."""

    seconds: float


Drawing = Generator[Progress | View | Positions | Piece | Wait, None, View]
"""A `draw` that takes long. It is closed at a `yield` if the reader cancels, or asks again."""


class Refusal(InputError):
    """Shown beside `control`, or else the one just used, with `html` to offer a way on."""

    def __init__(self, message: str, control: str = "", html: Html | None = None) -> None:
        super().__init__(message)
        self.control, self.html = control, html


class Elsewhere(Exception):
    """Ask for a fresh engine and state, and put `changes` of the default settings to those.

    WebAssembly never returns memory, so only ending an engine frees a large file. The old engine
    stays as it is until the new one has shown a view.
    """

    def __init__(self, changes: Changes) -> None:
        self.changes = changes
