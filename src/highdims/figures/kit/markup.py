"""A view as HTML. The build writes it into the page, and the worker sends it to replace that."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from highdims.figures.kit.control_markup import control_markup, swatch
from highdims.figures.kit.key import key_markup
from highdims.figures.kit.model_offer import offer_markup
from highdims.figures.kit.numbers import percent
from highdims.figures.kit.settings import controls_of, texts_of
from highdims.figures.kit.tags import Content, Html, join, tag
from highdims.figures.kit.view import Button, Cell, Changes, Grid, Panel, Picks, Readout, View

_PHONE_AREA = 340 * 270


def changes_json(changes: Changes) -> str:
    return json.dumps({name: str(value) for name, value in changes.items()})


def markup(figure: str, view: View, settings: Any, stills: Sequence[Html] = ()) -> Html:
    """`stills` are pictures of the scene and then of each chart, to show until those are drawn."""
    if view.arranged:
        return view.arranged(figure, view)
    pictures = [*view.charts, *filter(None, [view.scene])]
    sketches = _share_a_phone(pictures)
    swiped = len(pictures) > 1 and not sketches
    more = [
        join(_controls(figure, view, settings, folded=True)),
        join(picks_markup(figure, picks) for picks in view.picks if picks.folded),
    ]
    return join(
        [
            tag(
                "div",
                _stage(figure, view, stills),
                class_="stage" + " swiped" * swiped + " sketches" * sketches,
                id=f"{figure}-stage",
                tabindex=0 if swiped else None,
            ),
            tag(
                "div",
                (readout_markup(each) for each in view.readouts if each.under is None),
                (picks_markup(figure, picks) for picks in view.picks if not picks.folded),
                class_="side",
            ),
            tag("div", _controls(figure, view, settings, folded=False), class_="controls"),
            key_markup(view, settings),
            tag("div", (tag("p", note) for note in view.notes), class_="notes", role="status"),
            tag(
                "div",
                (tag("p", _cell(each)) for each in view.sentences),
                class_="sentences",
                data_part="sentences",
            ),
            tag("div", map(grid_markup, view.grids), class_="grids"),
            tag(
                "details",
                tag("summary", "More"),
                tag("div", more, class_="controls"),
                class_="more" if any(more) else "more empty",
                id=f"{figure}-more",
            ),
            tag(
                "details",
                tag("summary", "Data"),
                tag("p", view.description, id=f"{figure}-description"),
                grid_markup(view.data),
                class_="data",
                id=f"{figure}-data",
            ),
        ]
    )


def _share_a_phone(pictures: Sequence[object]) -> bool:
    """Only sketches can, and only if no two of them need more than half its room."""
    areas = [each.size[0] * each.size[1] for each in pictures if isinstance(each, Panel)]
    return len(areas) == len(pictures) and sum(area > _PHONE_AREA / 2 for area in areas) < 2


def _stage(figure: str, view: View, stills: Sequence[Html]) -> Iterator[Content]:
    pictures = iter(stills)
    if view.scene:
        yield scene_markup(figure, next(pictures, None))
    for index in range(len(view.charts)):
        yield chart_markup(figure, view, index, next(pictures, None))


def scene_markup(figure: str, still: Html | None = None, keys: str = "Arrow keys move it.") -> Html:
    return tag(
        "div",
        still,
        class_="scene",
        id=f"{figure}-scene",
        tabindex=0,
        role="application",
        aria_label=f"Cloud of points. {keys}",
        aria_describedby=f"{figure}-description",
        data_keep=True,
    )


def chart_markup(figure: str, view: View, index: int, still: Html | None = None) -> Html:
    chart = view.charts[index]
    if isinstance(chart, Panel):
        id_ = f"{figure}-sketch-{chart.name or index}"
        kind, style = "chart panel", chart.measures
        picture = tag("div", still or chart.svg, class_="sketch", id=id_, data_keep=True)
        under = chart.under
    else:
        kind, style = "chart tall" if chart.tall else "chart", None
        under = ""
        picture = tag("div", still, class_="plot", id=f"{figure}-plot-{index}", data_keep=True)
    scores = [each for each in view.readouts if each.under == index]
    said = filter(None, [chart.title, under, *(f"{s.label} {s.value}" for s in scores)])
    return tag(
        "div",
        tag("p", chart.title),
        picture,
        tag("p", under, class_="detail") if under else None,
        map(_score, scores),
        class_=kind,
        style=style,
        data_part=chart.name or None,
        id=f"{figure}-chart-{index}",
        role="img",
        aria_label=". ".join(said) or "The picture",
        aria_describedby=f"{figure}-description",
    )


def _controls(figure: str, view: View, settings: Any, folded: bool) -> Iterator[Content]:
    texts = texts_of(settings)
    offer = None if folded else view.wants_model
    for name, control in controls_of(settings).items():
        if control.traits.get("folded", False) == folded and name not in view.unused:
            yield control_markup(figure, name, control, texts.get(name, ""), view.options)
            if offer and offer.control == name:
                yield offer_markup(figure, offer)
                offer = None
    if offer:
        yield offer_markup(figure, offer)
    buttons = [button_markup(button) for button in view.buttons if button.folded == folded]
    if view.scene and len(view.scene.dots.axes) == 3 and not folded:
        buttons.insert(0, tag("button", "Turn slowly", type="button", data_spin=True))
    if buttons:
        yield tag(
            "div", buttons, class_="control buttons", data_control="buttons", data_part="buttons"
        )


def readout_markup(readout: Readout) -> Html:
    parts = [*readout.shares, ("hidden", max(0.0, 1 - sum(s for _, s in readout.shares)))]
    bar = [
        tag("div", (tag("i", style=f"width:{percent(s, 2)}") for _, s in parts), class_="bar"),
        tag("p", (tag("span", f"{name} {percent(s)} ") for name, s in parts), class_="shares"),
    ]
    return tag(
        "div",
        tag("span", readout.label, class_="label"),
        _output(readout.name, readout.label, readout.value),
        bar if readout.shares else None,
        tag("p", readout.detail, class_="detail") if readout.detail else None,
        class_="readout wide" if readout.shares else "readout",
        data_camera=readout.camera,
        data_part=readout.name,
    )


def _score(readout: Readout) -> Html:
    value = _output(readout.name, readout.label, tag("strong", readout.value))
    return tag("p", readout.label, " ", value, class_="detail", data_part=readout.name)


def _output(name: str, label: str, content: Content, **attributes: object) -> Html:
    # An output announces every change by itself; the page announces one settled description.
    return tag("output", content, name=name, aria_label=label, aria_live="off", **attributes)


def picks_markup(figure: str, picks: Picks) -> Html:
    items = [[button_markup(button), " "] for button in picks.buttons] or picks.empty
    pages_own = picks.name == "screen-neighbors"
    return tag(
        "div",
        tag("span", picks.label, class_="label"),
        _output(picks.name, picks.label, items, id=f"{figure}-{picks.name}", data_keep=pages_own),
        class_=f"picks {picks.name}",
        id=f"{figure}-{picks.name}-picks",
        data_part=picks.name,
    )


def button_markup(button: Button) -> Html:
    content = [
        swatch(button.color, button.shape) if button.color else None,
        button.label,
        [" ", tag("small", button.detail)] if button.detail else None,
    ]
    if not button.changes:
        return tag("span", content, class_="key")
    return tag(
        "button",
        content,
        type="button",
        data_set=changes_json(button.changes),
        # Unlike `disabled`, this does not throw the keyboard's focus out of the figure.
        aria_disabled="true" if button.disabled else None,
    )


def grid_markup(grid: Grid) -> Html:
    # Not by `tag`, for a table has hundreds of cells and is written on every answer.
    rows = (
        Html(f'<tr><th scope="row">{name}</th>{"".join([f"<td>{c}</td>" for c in cells])}</tr>')
        for name, *cells in (map(_cell, row) for row in grid.rows)
    )
    header = (tag("th", name, scope="col") if name else tag("td") for name in grid.header)
    table = tag(
        "table", tag("caption", grid.title), tag("thead", tag("tr", header)), tag("tbody", rows)
    )
    box = tag("div", table, class_="grid", tabindex=0, role="group", aria_label=grid.title)
    if grid.folded:
        return tag("details", tag("summary", grid.title), box, data_part=grid.name or None)
    return tag("div", box, data_part=grid.name) if grid.name else box


def _cell(cell: str | Cell | Button) -> Html:
    if isinstance(cell, Button):
        return button_markup(cell)
    if isinstance(cell, Cell):
        return tag(
            "input",
            name=cell.action,
            value=cell.text,
            data_prefix=cell.prefix,
            aria_label=cell.label,
            inputmode="decimal",
        )
    return join(cell)
