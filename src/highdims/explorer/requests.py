"""From what the page sends to typed actions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from highdims.base.errors import InputError
from highdims.base.work import Work
from highdims.explorer import actions as do
from highdims.explorer import choices, sources
from highdims.explorer.actions import Action, Column, MapOptions, Marks, PictureKind, Table
from highdims.explorer.names import COLUMN
from highdims.explorer.rows import Rows
from highdims.explorer.session import Session
from highdims.explorer.settings import MEANING, Settings, color_from, settings_of
from highdims.explorer.shown import Shown
from highdims.explorer.sources import Example, Given
from highdims.explorer.workspace import Workspace
from highdims.figures.kit.preview import asking
from highdims.figures.kit.settings import controls_of
from highdims.figures.kit.view import Elsewhere, Refusal
from highdims.readers import formats, images
from highdims.readers.choices import Choices, Question, from_text
from highdims.readers.source import from_path
from highdims.readers.vectors import open_vectors

NEIGHBORHOOD = 100


def moved(settings: Settings, before: Settings) -> dict[str, Any]:
    """The value of each control that differs from `before`. So all actions are among them."""
    values = ((name, getattr(settings, name)) for name in controls_of(settings))
    return {name: value for name, value in values if value != getattr(before, name)}


def as_texts(values: dict[str, Any]) -> dict[str, str]:
    controls = controls_of(Settings)
    return {name: controls[name].format(value) for name, value in values.items()}


def for_files(settings: Settings, session: Session) -> Work[list[Action]]:
    """Opening and closing, which come before all else that was asked with them."""
    held, actions = session.workspace.vectors, list[Action]()
    how, labels = from_text(settings.choices), settings.labels
    if session.is_fixed and (settings.files or settings.example or settings.go == "close"):
        raise Refusal("This shows the vectors that hd.view was given. Call it again for others.")
    files, pictured = _apart_from_images(settings.files)
    if how.preview:
        # This asks a question from the first rows alone, so it needs no room.
        held_paths = held.paths if isinstance(held, Given) else []
        yield from open_vectors(files or held_paths, how)
    if files and labels and (how.label_column or how.metadata):
        # The columns that are named may lie in either file.
        vectors = yield from _vectors([*files, *labels], how, settings, session)
        actions, labels = [do.Open(replace(vectors, labels=labels[0]))], ()
    elif files:
        actions.append(do.Open((yield from _vectors(files, how, settings, session))))
    elif settings.go == "close":
        if not session.has_room_for(0):
            raise Elsewhere({})
        actions.append(do.Close())
    elif settings.example != session.settings.example and not isinstance(held, Given):
        actions.append(do.Open(Example(settings.example)) if settings.example else do.Close())
    elif settings.choices and not labels:
        actions.append(do.Reread(how))

    if labels:
        _check_one(labels, "labels", bool(actions or held))
        actions.append(do.SetLabels((yield from sources.given(labels, how))))
    how = from_text(settings.layout_choices)
    if settings.layout:
        _check_one(settings.layout, "layout", bool(actions or held))
        actions.append(do.AddLayout((yield from sources.given(settings.layout, how))))
    elif settings.layout_choices and session.workspace.layout:
        actions.append(do.AddLayout(replace(session.workspace.layout, choices=how)))
    if pictured := settings.images or pictured:
        _check_one(pictured[:1], "images", bool(actions or held))
        if len([path for path in pictured if not _is_config(path)]) != 1:
            raise Refusal("Add the images as one zip, or as one sprite with its config.", "images")
        actions.append(do.SetImages((yield from sources.given(pictured))))
    return actions


def _apart_from_images(paths: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The files of vectors, and of images. A Projector config may speak of both."""
    pictured = [path for path in paths if images.holds_images(from_path(path))]
    others = [path for path in paths if path not in pictured]
    configs = list(filter(_is_config, others)) if pictured else []
    return [] if others == configs else others, [*pictured, *configs]


def _is_config(path: str) -> bool:
    with suppress(InputError):
        return formats.format_of(from_path(path)) == "config"
    return False


def _check_one(paths: Sequence[str], control: str, has_vectors: bool) -> None:
    if not has_vectors:
        raise Refusal(f"Open the vectors first, and then add their {control}.")
    if len(paths) > 1:
        raise Refusal(f"Add one file as the {control}, not {len(paths)}.", control)


def _vectors(
    paths: Sequence[str], how: Choices, settings: Settings, session: Session
) -> Work[Given]:
    """The files chosen, if they are the open ones or this engine has room for them."""
    held, sizes = session.workspace.vectors, sources.sizes_of(paths)
    old = held.ordered if isinstance(held, Given) else []
    has_room = session.has_room_for(sum(sizes))
    if has_room or sizes == [file.size for file in old]:
        given = yield from sources.given(paths, how)
        if has_room or given.ordered == old:
            return given
    # With nothing open, a link's settings go along.
    raise Elsewhere(as_texts(moved(settings, session.settings if held else Settings())))


def refusal_for(
    question: Question, settings: Settings, session: Session, wanted: Workspace
) -> Refusal:
    """Each of its answers asks for the `wanted` workspace again, with one more choice made."""
    name = "layout_choices" if question.about == "layout" else "choices"
    control = "files" if question.about == "vectors" else question.about
    if settings.files or getattr(settings, control):
        asked = as_texts(moved(settings, session.settings))
        so_far = from_text(getattr(settings, name))
    elif isinstance(wanted.vectors, Given) and (control == "files" or not wanted.labels):
        asked = {}
        so_far = from_text(settings.choices) if settings.choices else wanted.vectors.choices
    else:
        return Refusal(f"The added labels would no longer fit. {question.doubt}")
    control = control if getattr(settings, control) else "files"
    return asking(question, so_far, lambda choices: asked | {name: choices.as_text()}, control)


def for_controls(values: dict[str, Any], workspace: Workspace, color: str = "") -> Iterator[Action]:
    """For the controls that were moved to `values`. `color` is the one that the data suggested."""
    now = replace(settings_of(workspace), **values)
    if values.keys() & {"turn", "tilt"}:
        yield do.Turn(now.turn, now.tilt)
    if values.keys() & {"zoom", "x", "y"}:
        yield do.Frame(now.zoom, now.x, now.y)
    if values.keys() & {"metric", "normalize", "neighbors"}:
        yield do.Measure(now.metric, now.normalize, now.neighbors)
    if values.keys() & {"across", "up", "deep"}:
        yield do.UseComponents((now.across, now.up, now.deep))
    if values.keys() & {"deep_map", "perplexity", "map_neighbors", "min_dist", "seed"}:
        axes = 3 if now.deep_map else 2
        yield do.TuneMaps(
            MapOptions(axes, now.perplexity, now.map_neighbors, now.min_dist, now.seed)
        )
    if values.keys() & {"layout_x", "layout_y", "layout_z"}:
        yield do.LayOutBy((now.layout_x, now.layout_y, now.layout_z))
    if "picture" in values:
        yield do.Show(cast(PictureKind, now.picture))
    if "torn" in values:
        yield do.MarkTears(now.torn)
    if not workspace.vectors:
        return
    if values.get("color") or values.get("color_as"):
        yield do.ColorBy(color_from(now.color or color, values.get("color_as", "")))
    if values.get("marks"):
        yield do.DrawAs(cast(Marks, now.marks))
    if "within" in values:
        column = now.within.removeprefix(COLUMN) if now.within.startswith(COLUMN) else None
        yield do.SearchIn(column, now.within == MEANING)
    if values.get("label"):
        yield do.LabelWith(now.label.removeprefix(COLUMN))
    if values.get("point", "").isdecimal():
        yield do.Select(int(now.point))
    if "query" in values:
        yield do.Search(now.query)
    if "select" in values:
        yield do.SelectRows(Rows.from_text(now.select))
    if values.keys() & {"order", "table_page"}:
        key, page = now.order.removeprefix("-"), values.get("table_page", 0)
        yield do.List(Table(key, key != now.order, page))
    if "tab" in values:
        yield do.OpenTab(now.tab)


def for_presses(settings: Settings, shown: Shown) -> Iterator[Action]:
    """For the buttons and boxes whose meaning depends on what is `shown`."""
    workspace, names = shown.workspace, shown.names
    yield from choices.rereading(settings, workspace, shown.reading.opened)
    if settings.find.strip():
        yield from (do.Select(shown.row(place)) for place in shown.matches(settings.find)[:1])
    if settings.across_labels:
        yield do.UsePair(0, names.pair(settings.across_labels))
    if settings.up_labels:
        yield do.UsePair(1, names.pair(settings.up_labels))
    if settings.group.isdecimal() and isinstance(workspace.color, Column):
        rows = Rows.of(names.groups(workspace.color).rows(int(settings.group)))
        yield do.Unhide(rows) if rows in workspace.hidden else do.Hide(rows)
    yield from _for_button(settings.go, shown)


def _for_button(button: str, shown: Shown) -> Iterator[Action]:
    picture, selected, rows = shown.picture, shown.selected, shown.picture.subset.rows
    match button:
        case "remove-labels":
            yield do.SetLabels(None)
        case "remove-layout":
            yield do.RemoveLayout()
        case "remove-images":
            yield do.SetImages(None)
        case "deselect":
            yield do.SelectRows(Rows())
        case "clear":
            yield from (do.Search(""), do.SelectRows(Rows()))
        case "table":
            yield do.SelectRows(shown.workspace.chosen)
        case "select-matches":
            yield do.SelectRows(Rows.of(rows[shown.matches(shown.workspace.query)]))
            yield do.Search("")
        case "isolate-selection":
            yield from (do.Isolate(shown.workspace.chosen), do.SelectRows(Rows()))
        case "hide-selection" if len(shown.chosen):
            yield from (do.Hide(shown.workspace.chosen), do.SelectRows(Rows()))
        case "pause" | "resume":
            yield do.Pause(button == "pause")
        case "leave-map":
            yield do.Show("3d")
        case "components":
            yield from (do.UsePair(0, None), do.UsePair(1, None))
        case "hide" if selected is not None:
            yield do.Hide(Rows.of([shown.row(selected)]))
            yield do.SelectRows(Rows.of(rows[shown.chosen[shown.chosen != selected]]))
        case "show-all":
            yield do.ShowAll()
        case "isolate-shown":
            yield do.Isolate(Rows.of(rows[picture.shown]))
        case "isolate-matches":
            yield do.Isolate(Rows.of(rows[shown.matches(shown.workspace.query)]))
        case "isolate-neighbors" if selected is not None:
            near = picture.index.neighbors(selected, NEIGHBORHOOD).indices
            yield do.Isolate(Rows.of(rows[[selected, *near]]))
