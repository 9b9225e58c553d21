"""Where each part of the explorer's view stands on the page."""

from collections.abc import Sequence
from functools import partial

from highdims.explorer.findings.tabs import TABS
from highdims.explorer.tab import ControlFor, Part
from highdims.explorer.workspace import OVERVIEW
from highdims.figures.kit import markup as kit
from highdims.figures.kit.control_markup import control_markup
from highdims.figures.kit.settings import controls_of, texts_of
from highdims.figures.kit.tags import Html, join, tag
from highdims.figures.kit.view import Button, Chart, Grid, Panel, Picks, Readout, View


def with_parts(view: View, parts: Sequence[Part]) -> View:
    """`view`, and the open tab's `parts`."""
    return view._replace(
        charts=[*view.charts, *(part for part in parts if isinstance(part, Chart | Panel))],
        grids=[*view.grids, *(part for part in parts if isinstance(part, Grid))],
        readouts=[*view.readouts, *(part for part in parts if isinstance(part, Readout))],
        picks=[*view.picks, *(part for part in parts if isinstance(part, Picks))],
        buttons=[*view.buttons, *(part for part in parts if isinstance(part, Button))],
        arranged=partial(_arranged, view, parts),
    )


def _arranged(own: View, parts: Sequence[Part], figure: str, view: View) -> Html:
    titles = {OVERVIEW: "Overview"} | {tab.name: tab.title for tab in TABS}
    tabs = (kit.button_markup(Button(title, {"tab": name})) for name, title in titles.items())
    unused = [*own.unused, *(name for tab in TABS for name in tab.controls)]
    rest = kit.markup(figure, own._replace(notes=view.notes, unused=unused), view.settings)
    return join([rest, tag("div", tabs, (_part(figure, view, part) for part in parts))])


def _part(figure: str, view: View, part: Part) -> Html | None:
    match part:
        case Html():
            return part
        case str():
            return tag("p", part)
        case Button():
            return kit.button_markup(part)
        case Picks():
            return kit.picks_markup(figure, part)
        case Grid():
            return kit.grid_markup(part)
        case Readout():
            return kit.readout_markup(part)
        case ControlFor(name):
            control, text = controls_of(view.settings)[name], texts_of(view.settings).get(name, "")
            return control_markup(figure, name, control, text, view.options)
    index = next(index for index, chart in enumerate(view.charts) if chart is part)
    return kit.chart_markup(figure, view, index)
