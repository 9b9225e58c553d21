"""The explorer as a figure: do what was asked, show the picture, and let the scores follow."""

from collections.abc import Generator, Iterable
from copy import copy
from functools import partial, reduce
from typing import Any

from highdims.base.errors import InputError
from highdims.base.work import Progress, Work
from highdims.explorer import actions as do
from highdims.explorer import exports, lasso, mapping, panels, requests, saving
from highdims.explorer.history import History
from highdims.explorer.selection import EVERY_TAB
from highdims.explorer.session import Session
from highdims.explorer.settings import Settings, settings_of
from highdims.explorer.shown import Shown
from highdims.explorer.sources import Given
from highdims.explorer.work import Task
from highdims.explorer.workspace import Workspace
from highdims.figures.kit import shadow
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.view import Download, Drawing, Piece
from highdims.readers.choices import Question
from highdims.readers.layout import Placed


def draw(settings: Settings, session: Session) -> Drawing:
    workspace, waiting = session.workspace, session.waiting
    try:
        workspace = yield from _asked_for(settings, session)
        workspace, history = _in_history(settings.go, session, workspace)
        if not workspace.vectors:
            session.keep(workspace, settings_of(workspace))
            return panels.invitation(workspace)
        shown = yield from session.shown(workspace, settings.vocabulary)
        _check_layout(settings, session, workspace, shown.layout)
        _check_images(session.workspace, workspace, shown)
    except Question as question:
        raise requests.refusal_for(question, settings, session, workspace) from None
    going, notes = yield from _going(settings.go, shown)
    if going:
        workspace = workspace.apply(going)
        shown = yield from session.shown(workspace, settings.vocabulary)
    download = yield from _saving(settings.save, shown)
    history = history or session.history.noting(session.workspace, workspace)
    view_of = partial(panels.view, notes=notes, history=history)
    view = view_of(shown)._replace(download=download)
    session.keep(workspace, view.settings, history)
    if session.waiting is waiting:
        session.waiting = ()

    if shown.forming and not shown.forming.is_done and not workspace.paused:
        yield view
        yield from mapping.frames(shown, partial(view_of, shown))
        shown = yield from session.shown(workspace, settings.vocabulary)
        view = view_of(shown)
    while task := next((task for task in tasks(shown) if not task.finished), None):
        yield view._replace(settled=True)
        yield from task.completing()
        view = view_of(shown)
    return view


def tasks(shown: Shown) -> list[Task[Any]]:
    """The picture's own scores, then what the reader asked to see, then all the rest."""
    workspace, picture = shown.workspace, shown.picture
    own = picture.tasks(workspace.camera)
    wanted: list[Task[Any]] = [picture.tears] * workspace.tears_marked
    wanted += [picture.kept_by_all] * (workspace.color == "faithfulness")
    wanted += [task for tab in EVERY_TAB for task in tab.tasks(shown)]
    return [*own[:1], *wanted, *(other.scores for other in shown.gallery.values()), *own[1:]]


def _asked_for(settings: Settings, session: Session) -> Work[Workspace]:
    workspace = session.wanted
    for action in (yield from requests.for_files(settings, session)):
        workspace = workspace.apply(action)
        if isinstance(action, do.Open) and isinstance(workspace.vectors, Given):
            workspace = saving.saved_in(workspace.vectors) or workspace
    moved = requests.moved(settings, session.settings)
    workspace = _after(workspace, requests.for_controls(moved, workspace, session.settings.color))
    if not workspace.vectors:
        return workspace
    if settings.find.strip():
        workspace = workspace.apply(do.Search(settings.find))
    # What was shown must go out of scope here, for its subset may be a copy of all the vectors.
    shown = yield from session.shown(workspace, settings.vocabulary)
    workspace = _after(workspace, requests.for_presses(settings, shown))
    if settings.lasso:
        rows = lasso.selection_by(settings.lasso, panels.with_twin(shown))
        workspace = workspace.apply(do.SelectRows(rows))
    for tab in EVERY_TAB:
        workspace = _after(workspace, (yield from tab.actions(settings, shown)))
    return workspace


def _in_history(
    go: str, session: Session, workspace: Workspace
) -> tuple[Workspace, History | None]:
    """A step back or forth, if that is where to `go`."""
    if go not in ("undo", "redo"):
        return workspace, None
    history = session.history.noting(session.workspace, workspace)
    return history.undone(workspace) if go == "undo" else history.redone(workspace)


def _saving(what: str, shown: Shown) -> Generator[Progress | Piece, None, Download | None]:
    if not what:
        return None
    if what == "workspace":
        return (yield from saving.download(shown))
    for tab in EVERY_TAB:
        if download := (yield from tab.download(what, shown)):
            return download
    return (yield from exports.saving(what, shown))


def _check_layout(
    settings: Settings, session: Session, workspace: Workspace, layout: Placed | InputError | None
) -> None:
    """A new layout must fit. Only where it displaces none can one in doubt wait for its labels."""
    is_new = bool(settings.layout or settings.layout_choices)
    is_new = is_new or workspace.layout_columns != session.workspace.layout_columns
    if not (isinstance(layout, InputError) and is_new):
        return
    if isinstance(layout, Question) and settings.files:
        return
    if isinstance(layout, Question) and not session.workspace.layout:
        session.keep(workspace, session.settings)
    raise copy(layout)  # The one that is kept must hold no traceback, and so no vectors.


def _check_images(before: Workspace, workspace: Workspace, shown: Shown) -> None:
    is_new = (workspace.images, workspace.marks) != (before.images, before.marks)
    if isinstance(shown.images, InputError) and is_new:
        raise copy(shown.images)


def _after(workspace: Workspace, actions: Iterable[do.Action]) -> Workspace:
    return reduce(Workspace.apply, actions, workspace)


def _going(where: str, shown: Shown) -> Work[tuple[do.Action | None, list[str]]]:
    """The action that goes to a view or an impostor, and what to say of it."""
    picture = shown.picture
    if where in ("best", "worst") and picture.can_be_scored:
        return do.Turn(*(yield from picture.shadow.extremes())[where]), []
    if where == "impostor" and picture.can_be_scored:
        camera = (0, 0) if picture.is_flat else shown.workspace.camera
        point, drawn, rank = yield from picture.shadow.impostor(camera)
        labels = shortened(shown.label(point)), shortened(shown.label(drawn))
        sentence = shadow.impostor_sentence(*labels, rank, picture.usable_count - 1)
        return do.Select(shown.row(point)), [sentence]
    return None, []
