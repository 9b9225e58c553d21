"""The HTML of each kind of control. The page reads and sets them through `name`."""

from collections.abc import Mapping

from highdims.figures.kit.controls import (
    Choice,
    Control,
    Entry,
    Files,
    Options,
    Slider,
    Stops,
    Switch,
    Toggles,
)
from highdims.figures.kit.palette import OUTLINES, styles
from highdims.figures.kit.tags import Content, Html, tag

_MOST_SEGMENTS = 4


def swatch(color: str, shape: str) -> Html:
    path = tag("path", d=OUTLINES[shape], fill=color, color=color)
    return tag("svg", path, class_="swatch", viewBox="-1.5 -1.5 3 3", aria_hidden="true")


def control_markup(
    figure: str, name: str, control: Control, text: str, options: Mapping[str, Options]
) -> Html | None:
    """`text` is the current value. A control with nothing to choose from is left out."""
    id_ = f"{figure}-{name}"
    label = tag("label", control.label, for_=id_)
    content: Content
    match control:
        case _ if control.traits.get("hidden"):
            return None
        case Slider():
            kind, content = "slider", [label, _slider(id_, name, control, text)]
        case Choice():
            offered = options.get(name, control.options)
            if not offered:
                return None
            if isinstance(control, Toggles) or control.traits.get(
                "chips", 0 < len(control.options) <= _MOST_SEGMENTS
            ):
                return _chips(id_, name, control, text, offered)
            items = (tag("option", v, value=k, selected=k == text) for k, v in offered.items())
            kind, content = "choice", [label, tag("select", items, id=id_, name=name)]
        case Switch():
            box = tag("input", type="checkbox", id=id_, name=name, checked=text == "on")
            kind, content = "switch", [box, label]
        case Entry():
            kind, content = "entry", [label, _entry(id_, name, control, options.get(name, {}))]
        case Files():
            several = control.several or control.size == "large"
            box = tag("input", type="file", id=id_, name=name, multiple=several)
            kind, content = "files", [label, box]
        case _:
            return None
    return tag(
        "div",
        content,
        class_=f"control {kind}",
        id=f"{id_}-control",
        data_control=name,
        data_part=name,
        data_changes_only=" ".join(control.traits.get("changes", ())) or None,
    )


def _slider(id_: str, name: str, control: Slider, text: str) -> Content:
    span = {"min": control.low, "max": control.high, "step": control.step, "value": text}
    if not isinstance(control, Stops):
        shown = tag("span", text, class_="value", data_value=name, data_unit=control.unit)
        return [tag("input", type="range", id=id_, name=name, **span), shown]
    position = sum(stop <= int(text) for stop in control.stops) - 1
    stops = ",".join(map(str, control.stops))
    last = len(control.stops) - 1
    return [
        tag("input", type="range", id=id_, name=name, max=last, value=position, data_stops=stops),
        tag("input", type="number", name=name, aria_label=f"{control.label}, typed", **span),
    ]


def _chips(id_: str, name: str, control: Choice, text: str, offered: Options) -> Html:
    several = isinstance(control, Toggles)
    kind = "checkbox" if several else "radio"
    chosen = text.split(",") if several else [text]
    chips = (
        tag(
            "label",
            tag("input", type=kind, name=id_, data_name=name, value=value, checked=value in chosen),
            swatch(*style) if several else None,
            label,
        )
        for (value, label), style in zip(offered.items(), styles(len(offered)), strict=True)
    )
    return tag(
        "div",
        tag("span", control.label, id=id_),
        tag("span", chips, class_="chips"),
        class_=f"control {'toggles' if several else 'segments'}",
        id=f"{id_}-control",
        role="group" if several else "radiogroup",
        aria_labelledby=id_,
        data_control=name,
        data_part=name,
        data_changes_only=" ".join(control.traits.get("changes", ())) or None,
    )


def _entry(id_: str, name: str, control: Entry, completions: Options) -> Content:
    common = {"id": id_, "name": name, "autocapitalize": "off", "spellcheck": "false"}
    send = tag("button", control.verb, type="button", data_send=id_)
    if control.lines > 1:
        return [tag("textarea", rows=control.lines, **common), send]
    data = {"data_typing": control.typing or None, "data_separator": control.separator or None}
    box = tag("input", list=f"{id_}-list", autocomplete="off", **data, **common)
    items = (tag("option", value=value) for value in completions)
    return [box, tag("datalist", items, id=f"{id_}-list"), send]
