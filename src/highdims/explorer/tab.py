"""What a tab beside the picture can do. Each is a subclass, with no state of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from highdims.base.space import Integers
from highdims.base.work import Work
from highdims.explorer.actions import Action
from highdims.explorer.dots import Twin
from highdims.explorer.rows import Rows
from highdims.explorer.settings import Settings
from highdims.explorer.shown import Shown
from highdims.explorer.work import Task
from highdims.figures.kit.view import Button, Changes, Chart, Download, Grid, Panel, Picks, Readout

__all__ = ["ControlFor", "Part", "Place", "Tab", "Twin", "selecting"]


class ControlFor(NamedTuple):
    """The control of a field of `Settings`."""

    name: str


Part = str | Button | Picks | Grid | Readout | Chart | Panel | ControlFor
"""Text becomes a paragraph, and `Html` stands as it is."""


class Place(NamedTuple):
    """A name to write on the picture."""

    text: str
    position: Sequence[float]  # three numbers, as in `Picture.positions`
    is_doubtful: bool = False  # It is written more faintly.


def selecting(rows: Integers | list[int]) -> Changes:
    """For a button or a chart's mark that selects `rows` of the file."""
    return {"select": Rows.of(rows).as_text()}


class Tab:
    name: str
    title: str
    controls: tuple[str, ...] = ()  # the settings whose controls stand in its parts alone

    def parts(self, shown: Shown) -> Sequence[Part]:
        """Asked for on every answer while the tab is open, so it only looks results up."""
        raise NotImplementedError

    def actions(self, settings: Settings, shown: Shown) -> Work[Sequence[Action]]:
        """What its own buttons and controls ask for. An `InputError` refuses it."""
        yield from ()
        return ()

    def download(self, what: str, shown: Shown) -> Work[Download | None]:
        """For a button that sets `save`, if `what` is this tab's."""
        yield from ()
        return None

    # These three are asked of every tab, open or not.

    def tasks(self, shown: Shown) -> Sequence[Task[Any]]:
        """Work to do between clicks. The view is made anew, and this asked again, after each."""
        return ()

    def places(self, shown: Shown) -> Sequence[Place]:
        """The most wanted first. As many are written as have room, so zooming shows more."""
        return ()

    def twin(self, shown: Shown) -> Twin | None:
        return None
