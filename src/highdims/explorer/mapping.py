"""The explorer's maps on the page: the frames of one as it forms, and what is said of it."""

import time
from collections.abc import Callable, Generator

from highdims.base.work import Progress
from highdims.explorer.shown import Shown
from highdims.figures.kit.numbers import percent
from highdims.figures.kit.view import Button, Positions, View

_SCORINGS = 5
# A frame follows after so long or so many steps, so that even a small map is seen to form.
_FRAME_SECONDS, _FRAME_STEPS = 0.04, 8


def frames(
    shown: Shown, view: Callable[[], View]
) -> Generator[Progress | Positions | View, None, None]:
    """From wherever the map stands, until it has settled."""
    forming, picture = shown.forming, shown.picture
    assert forming
    method = forming.recipe.method
    yield from forming.preparing()
    due = time.monotonic()
    while True:
        forming.advance()
        if forming.is_done:
            return
        yield Progress(f"Forming the {method.name} map", forming.step / method.steps)
        if is_scored := forming.step % (method.steps // _SCORINGS) == 0:
            yield from forming.estimating(shown.workspace.neighbors)
        if is_scored or forming.step % _FRAME_STEPS == 0 or time.monotonic() >= due:
            picture.move_to(forming.places)
            yield view() if is_scored else Positions(shown.painted.positions)
            due = time.monotonic() + _FRAME_SECONDS


def remarks(shown: Shown) -> list[str | Button]:
    """On a map that has not settled."""
    forming = shown.forming
    if not forming or forming.is_done:
        return []
    name, leave = forming.recipe.method.name, Button("Back to PCA", {"go": "leave-map"})
    if shown.workspace.paused:
        where = f"The {name} map is paused at step {forming.step} of {forming.recipe.method.steps}."
        return [where, Button("Resume", {"go": "resume"}), leave]
    so_far = ""
    if forming.kept:
        so_far = " So far it keeps {} (±{}) of true neighbors.".format(
            *(percent(share, 0) for share in forming.kept)
        )
    where = f"The {name} map is forming, out of PCA’s picture.{so_far}"
    return [where, Button("Pause", {"go": "pause"}), leave]


def notes(shown: Shown) -> list[str]:
    forming = shown.forming
    return [recall_note(forming.recall)] if forming and forming.recall < 1 else []


def recall_note(recall: float) -> str:
    return (
        f"The map is made from approximate neighbors, of which about {percent(recall, 0)} are "
        "true ones. Its scores use true neighbors."
    )
