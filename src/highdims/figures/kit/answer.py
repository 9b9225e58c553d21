"""From the texts in an address to all that the page needs to show them."""

from binascii import b2a_base64
from typing import Any

import numpy as np

from highdims.base.space import Floats
from highdims.base.work import finish
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.markup import markup
from highdims.figures.kit.neighborhood import flags
from highdims.figures.kit.numbers import ordinal
from highdims.figures.kit.palette import OUTLINES
from highdims.figures.kit.scaling import in_unit_ball
from highdims.figures.kit.settings import Texts, parse, texts_of
from highdims.figures.kit.view import Chart, Dots, Drawing, Scene, View
from highdims.figures.kit.word_link import TURNED, is_turned
from highdims.readers.words import SHIPPED, Vocabulary


def drawing_of(
    figure: Figure, texts: Texts, state: Any = None, vocabulary: Vocabulary = SHIPPED
) -> Drawing:
    """The figure's steps. Each view has its settings, and a note for each bad text."""
    settings, notes = parse(figure.settings, texts, vocabulary)
    if figure.by_coordinate and is_turned(settings.vocabulary):
        notes.append(TURNED)

    def completed(view: View) -> View:
        return view._replace(settings=view.settings or settings, notes=[*notes, *view.notes])

    kept = [figure.state() if state is None else state] if figure.state else []
    drawn = figure.draw(settings, *kept)
    if isinstance(drawn, View):
        return completed(drawn)
    try:
        while True:
            step = next(drawn)
            yield completed(step) if isinstance(step, View) else step
    except StopIteration as end:
        return completed(end.value)
    finally:
        drawn.close()


def view_of(
    figure: Figure, texts: Texts, state: Any = None, vocabulary: Vocabulary = SHIPPED
) -> View:
    """The figure's last view."""
    return finish(drawing_of(figure, texts, state, vocabulary))


def message(name: str, view: View, known_dots: str = "") -> dict[str, Any]:
    """`view` as JSON data. Dots that the page has already, by their key, are not sent again."""
    return {
        "texts": texts_of(view.settings),
        "html": markup(name, view, view.settings),
        "description": view.description,
        "scene": view.scene and _scene(view.scene, known_dots),
        "charts": [{"plotly": c.plotly, "aim": c.aim} for c in view.charts if isinstance(c, Chart)],
        "refused": dict(view.refused),
        "download": view.download and view.download._asdict(),
    }


def _scene(scene: Scene, known_dots: str) -> dict[str, Any]:
    fields = scene._asdict()
    del fields["tied"]
    return fields | {
        # The camera is the page's, so it is told what to call whichever dot it finds nearest.
        "flags": flags(scene),
        "ranks": [ordinal(rank) for rank in scene.ranks],
        "dots": None if scene.dots.key == known_dots else _dots(scene.dots, known_dots),
        "neighbors": [int(row) for row in scene.neighbors],
        "extras": [extra._asdict() for extra in scene.extras],
    }


def packed(positions: Floats) -> bytes:
    """Three float32 numbers a dot, scaled so that the cloud fits the unit ball however it turns."""
    places = np.zeros((len(positions), 3), "<f4")
    places[:, : positions.shape[1]] = in_unit_ball(positions)
    return places.tobytes()


def packed_as_given(positions: Floats) -> bytes:
    """Two float32 numbers a mark, for a sketch, which has its own scale."""
    return np.asarray(positions, "<f4").tobytes()


def _dots(dots: Dots, known_dots: str) -> dict[str, Any]:
    """Images are large and outlast many dots, whose keys then begin with theirs."""
    has_images = dots.images and known_dots.startswith(dots.images["key"])
    return dots._asdict() | {
        "images": {"key": dots.images["key"]} if dots.images and has_images else dots.images,
        "positions": b2a_base64(packed(dots.positions), newline=False).decode(),
        "styles": dots.styles.tolist(),
        "palette": [(color, OUTLINES[shape]) for color, shape in dots.palette],
    }
