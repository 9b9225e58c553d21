"""A view's pictures as a built page holds them."""

from highdims.figures.kit import stills as kit
from highdims.figures.kit.tags import Html
from highdims.figures.kit.view import View
from highdims.publish.sketch_stills import sketch_still


def stills(view: View) -> list[Html]:
    return [kit.still_of(view, picture, sketch_still) for picture in kit.pictures_of(view)]


def thumbnail(view: View, index: int) -> Html:
    return kit.thumbnail(view, index, sketch_still)
