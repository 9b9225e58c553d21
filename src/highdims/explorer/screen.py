"""Where each part of the explorer's view stands on the page, in the order of the Tab key.

toolbar
tools | picture | overview | tabs
      |         |          | the open tab's parts
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from highdims.explorer.selection import EVERY_TAB
from highdims.explorer.tab import ControlFor, Part
from highdims.explorer.work import Recent
from highdims.explorer.workspace import OVERVIEW, SELECTION
from highdims.figures.kit import markup as kit
from highdims.figures.kit.control_markup import control_markup
from highdims.figures.kit.model_offer import offer_markup
from highdims.figures.kit.settings import controls_of, texts_of
from highdims.figures.kit.tags import Content, Html, join, tag
from highdims.figures.kit.view import Button, Chart, Grid, Panel, Picks, Readout, View

_FILES = ("files", "labels", "layout", "images")
_PLACED = {"find", "within", "picture", "color", "color_as", "torn", "paste", *_FILES}
_PLACED |= {name for tab in EVERY_TAB for name in tab.controls}

_KEYS = (
    "Arrow keys move it. With Lasso or Box chosen they move a pointer: Space sets a corner, "
    "and Enter selects."
)

# Outlines in a square of 16.
_ICONS = {
    "Move": "M8 1.5V14.5M1.5 8H14.5M6 3.5L8 1.5L10 3.5M6 12.5L8 14.5L10 12.5M3.5 6L1.5 8L3.5 10"
    "M12.5 6L14.5 8L12.5 10",
    "Lasso": "M4.5 10.2C2.7 9.4 1.5 8.1 1.5 6.6C1.5 4 4.4 2 8 2S14.5 4 14.5 6.6S11.6 11 8 11C5 11 "
    "3.5 9 5.2 8.6C7.5 8.2 7 13 3.5 14.5",
    "Box": "M2 5V2H5M11 2H14V5M14 11V14H11M5 14H2V11M7.3 2H8.7M7.3 14H8.7M2 7.3V8.7M14 7.3V8.7",
    "Zoom in": "M8 3V13M3 8H13",
    "Zoom out": "M3 8H13",
    "Center the selected point": "M8 4A4 4 0 1 0 8 12A4 4 0 1 0 8 4M8 1V4M8 12V15M1 8H4M12 8H15",
    "Reset view": "M2 7.5L8 2L14 7.5M3.8 6.5V13.5H12.2V6.5",
    "Undo": "M5.5 3L2.5 6L5.5 9M2.5 6H9.8A3.7 3.7 0 0 1 9.8 13.4H6.5",
    "Redo": "M10.5 3L13.5 6L10.5 9M13.5 6H6.2A3.7 3.7 0 0 0 6.2 13.4H9.5",
}
_TOOLS = {"Move": "move", "Lasso": "lasso", "Box": "box"}
_ZOOMS = {"Zoom in": "in", "Zoom out": "out", "Center the selected point": "center"}

_HELP = {
    "Variance kept": "is the share of the vectors’ spread that lies along the drawn axes.",
    "True neighbors kept": "is the share of each point’s nearest neighbors that are nearest in "
    "the picture too.",
    "Trustworthiness": "falls from 1 as far points are drawn near. Dots scattered at random "
    "score about 0.5; a random projection scores higher, for it is still a shadow of the data.",
    "Continuity": "falls in the same way as near points are drawn far.",
    "Rank correlation": "is 1 if all distances, long ones too, keep their order in the picture, "
    "and about 0 if the places of groups mean nothing.",
    "Every number": "describes the points that are shown. Distances are Euclidean, and nothing "
    "is normalized, unless you ask.",
    "Orange lines": "lead to a point’s true neighbors and dashed rings mark its neighbors on "
    "screen: where they differ, the picture misleads.",
    "Drag": "to turn, Shift-drag to pan, and scroll or pinch to zoom. With the keyboard, the "
    "arrows turn, Shift and the arrows pan, + and − zoom, and Home resets.",
    "Lasso and Box": "select many points; Shift adds, and Alt takes away. With the keyboard, the "
    "arrows move a pointer, Space sets a corner and Enter selects. Escape clears.",
}
_HELP_MARKUP = join(tag("p", tag("strong", term), " ", text) for term, text in _HELP.items())


# A click changes little, and writing all the rest again would take a third of its time.
_WRITTEN: Recent[Content] = Recent(96)


class Inspector(NamedTuple):
    """The open tab's parts, and what the screen must know of the selection."""

    parts: Sequence[Part]
    selected: int  # how many points
    is_wordy: bool  # Lists of long texts need the whole width.


class Verdict(NamedTuple):
    """The `whole` is too long to stand above the legend, so only its `lead` does."""

    lead: Sequence[str | Button]
    rest: Sequence[str | Button] = ()
    whole: Sequence[str | Button] = ()


def arranged(view: View, verdict: Verdict, inspector: Inspector) -> View:
    """`view`, with the open tab's parts after its own."""
    parts = inspector.parts
    return view._replace(
        charts=[*view.charts, *(part for part in parts if isinstance(part, Chart | Panel))],
        grids=[*view.grids, *(part for part in parts if isinstance(part, Grid))],
        readouts=[*view.readouts, *(part for part in parts if isinstance(part, Readout))],
        picks=[*view.picks, *(part for part in parts if isinstance(part, Picks))],
        buttons=[*view.buttons, *(part for part in parts if isinstance(part, Button))],
        arranged=partial(_screen, view, verdict, inspector),
    )


def _screen(own: View, verdict: Verdict, inspector: Inspector, figure: str, view: View) -> Html:
    page = _Page(figure, view)
    buttons = {button.label: button for button in own.buttons}
    rail = [buttons.pop(label) for label in ("Reset view", "Undo", "Redo")]
    return join(
        [
            page.toolbar(buttons.pop("Close")),
            page.region("rail", _rail(rail), role="group", aria_label="Tools"),
            page.region("pictures", kit.scene_markup(figure, keys=_KEYS), page.twin()),
            page.region("grip", _GRIP),
            page.overview(own, verdict, list(buttons.values())),
            page.tabs(inspector.selected),
            page.region(
                "inspector",
                page.parts(inspector.parts),
                role="region",
                aria_label="The open tab",
                tabindex=0,
                data_tab=view.settings.tab,
                data_wordy=inspector.is_wordy,
            ),
        ]
    )


def _icon(label: str, **attributes: object) -> Html:
    outline = tag("svg", tag("path", d=_ICONS[label]), viewBox="0 0 16 16", aria_hidden="true")
    return tag("button", outline, type="button", aria_label=label, title=label, **attributes)


# These are the page's own to press and release.
_PAGES_OWN = join(
    [
        (
            _icon(label, data_tool=tool, aria_pressed=str(tool == "move").lower(), data_keep=True)
            for label, tool in _TOOLS.items()
        ),
        (_icon(label, data_zoom=zoom) for label, zoom in _ZOOMS.items()),
    ]
)
_GRIP, _FILES_FOLD = (
    tag("button", text, type="button", data_toggle=name, aria_expanded="false", data_keep=True)
    for name, text in [
        ("raised", tag("span", "Taller panels", class_="unseen")),
        ("filing", "Files"),
    ]
)


def _rail(buttons: Iterable[Button]) -> Iterator[Html]:
    yield _PAGES_OWN
    for label, changes, _, _, disabled, *_ in buttons:
        yield _icon(
            label, data_set=kit.changes_json(changes), aria_disabled="true" if disabled else None
        )


class _Page:
    def __init__(self, figure: str, view: View) -> None:
        self._figure, self._view = figure, view
        self._controls, self._texts = controls_of(view.settings), texts_of(view.settings)

    def region(self, name: str, *content: Content, **attributes: object) -> Html:
        """With an id, it stays the same element from answer to answer, and so keeps its scroll."""
        return tag("div", content, class_=name, id=f"{self._figure}-{name}-region", **attributes)

    def fold(self, name: str, title: str, *content: Content) -> Html:
        id_ = f"{self._figure}-{name}"
        return tag("details", tag("summary", title), content, class_=name, id=id_)

    def controls(self, *names: str) -> list[Content]:
        return [self._control(name) for name in names if name not in self._view.unused]

    def _control(self, name: str) -> Content:
        text, options = self._texts.get(name, ""), self._view.options
        write = partial(control_markup, self._figure, name, self._controls[name], text, options)
        return _WRITTEN.get((self._figure, name, text, repr(options.get(name))), write)

    def _others(self, folded: bool) -> list[Content]:
        return self.controls(
            *(
                name
                for name, control in self._controls.items()
                if name not in _PLACED and control.traits.get("folded", False) == folded
            )
        )

    def toolbar(self, close: Button) -> Html:
        return self.region(
            "toolbar",
            self.region("searching", self.controls("find", "within"), self._others(folded=False)),
            self.controls("picture"),
            _FILES_FOLD,
            self.region(
                "filing",
                tag("div", self.controls(_FILES[0]), class_="opening"),
                self.controls(*_FILES[1:]),
                tag("div", kit.button_markup(close), class_="opening"),
            ),
            self._view.wants_model and offer_markup(self._figure, self._view.wants_model),
        )

    def twin(self) -> Html | None:
        twin = self._view.scene and self._view.scene.dots.twin
        if not twin:
            return None
        scene = tag(
            "div",
            class_="scene",
            id=f"{self._figure}-twin",
            tabindex=0,
            role="application",
            aria_label=f"{twin['title']}. {_KEYS}",
            data_keep=True,
        )
        return self.region("twin", scene, tag("p", twin["title"]))

    def overview(self, own: View, verdict: Verdict, buttons: Sequence[Button]) -> Html:
        view, picks = self._view, {each.name: each for each in own.picks}
        first, legend, last = (
            [self.part(picks.pop(name)) for name in names if name in picks]
            for names in (["layout-rows", "layout-columns"], ["legend", "narrow"], ["save"])
        )

        def row(folded: bool) -> Content:
            """What has no place of its own."""
            pressed = [self.part(button) for button in buttons if button.folded == folded]
            if not folded and view.scene and len(view.scene.dots.axes) == 3:
                pressed.insert(0, tag("button", "Turn slowly", type="button", data_spin=True))
            return [
                tag("div", pressed, class_="control buttons") if pressed else None,
                (self.part(each) for each in picks.values() if each.folded == folded),
            ]

        return self.region(
            "overview",
            self.region("verdict", first, map(self._sentence, verdict.lead)),
            self.region("scores", map(self.part, own.readouts[:2])),
            self.region("coloring", self.controls("color"), legend, self.controls("color_as")),
            self.region("notes", (tag("p", note) for note in view.notes), role="status"),
            self.region("rest", row(folded=False), last),
            self.region("sentences", map(self._sentence, verdict.rest)),
            self.region("side", map(self.part, own.readouts[2:]), self.controls("torn")),
            self.region("grids", map(self.part, own.grids)),
            self.region("charts", map(self.part, own.charts)),
            self.fold("more", "More", self.region("controls", self._others(True), row(True))),
            self.fold(
                "data",
                "Data",
                tag("p", view.description, id=f"{self._figure}-description"),
                kit.grid_markup(view.data),
            ),
            self.fold("help", "How to read this", _HELP_MARKUP),
            role="region",
            aria_label="Overview",
            data_open=view.settings.tab == OVERVIEW,
        )

    def tabs(self, selected: int) -> Html:
        titles = {OVERVIEW: "Overview"} | {tab.name: tab.title for tab in EVERY_TAB}
        count = tag("small", f"{selected:,}") if selected > 1 else None
        buttons = (
            tag(
                "button",
                [title, " ", count if name == SELECTION else None],
                type="button",
                data_set=kit.changes_json({"tab": name}),
                data_tab=name,
                aria_current="true" if name == self._view.settings.tab else None,
            )
            for name, title in titles.items()
        )
        return self.region("tabs", buttons, role="group", aria_label="Tabs")

    def parts(self, parts: Sequence[Part]) -> Iterator[Content]:
        """The two lists of neighbors stand side by side."""

        def is_neighbors(part: Part) -> bool:
            return isinstance(part, Picks) and part.name.endswith("-neighbors")

        for are_neighbors, run in groupby(parts, is_neighbors):
            written = list(map(self.part, run))
            yield tag("div", written, class_="neighbors") if are_neighbors else written

    def _sentence(self, part: Part) -> Html:
        return tag("p", part if isinstance(part, str) else self.part(part))

    def part(self, part: Part) -> Content:
        match part:
            case Html():
                return part
            case str():
                return tag("p", part)
            case Button():
                return kit.button_markup(part)
            case Picks():
                write = partial(kit.picks_markup, self._figure, part)
                return _WRITTEN.get((self._figure, repr(part)), write)
            case Grid():
                return kit.grid_markup(part)
            case Readout():
                return kit.readout_markup(part)
            case ControlFor(name):
                return self.controls(name)
        index = next(index for index, chart in enumerate(self._view.charts) if chart is part)
        return kit.chart_markup(self._figure, self._view, index)
