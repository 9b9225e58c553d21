"""A workspace together with its data: all that the panels read."""

from dataclasses import dataclass, replace
from functools import cached_property

from highdims.base.errors import InputError
from highdims.base.space import Integers
from highdims.base.work import Work
from highdims.explorer.actions import Color, Column, PictureKind
from highdims.explorer.dots import Extras, Painted, Twin
from highdims.explorer.forming import Forming
from highdims.explorer.images import Images
from highdims.explorer.meaning import Alike, alike
from highdims.explorer.names import Names
from highdims.explorer.reading import Reading
from highdims.explorer.rows import Rows
from highdims.explorer.scores import Picture
from highdims.explorer.workspace import Workspace
from highdims.figures.kit.neighborhood import Neighborhood
from highdims.readers.layout import Layout, Placed
from highdims.text.encoder import Encoder


@dataclass(frozen=True, eq=False)
class Shown:
    """In `workspace`, what was left to the data is filled in, and only rows shown are selected."""

    workspace: Workspace
    reading: Reading
    names: Names
    layout: Placed | InputError | None  # an error, if its rows cannot be matched as yet
    images: Images | InputError | None  # the same
    picture: Picture
    selected: int | None  # a place in the picture's subset
    chosen: Integers  # the places of all that is selected
    forming: Forming | None  # the map that the picture is of
    gallery: dict[PictureKind, Picture]  # all that can be compared, if there are several
    twin: Twin | None = None
    encoder: Encoder | None = None
    alike: Alike | None = None  # to the workspace's query, in a search by meaning

    @property
    def painted(self) -> Painted:
        extras = Extras(self.images if isinstance(self.images, Images) else None, self.twin)
        return self.reading.painted(self.workspace, self.picture, self.names, extras)

    @cached_property
    def neighborhood(self) -> Neighborhood:
        if self.selected is None or not self.has_neighbors:
            return Neighborhood([], [], [])
        return self.picture.neighborhood(self.selected, self.workspace.neighbors)

    def row(self, place: int) -> int:
        return int(self.picture.subset.rows[place])

    def label(self, place: int) -> str:
        return self.names.labels[self.row(place)]

    def matches(self, query: str) -> Integers:
        """The places of the points shown that hold `query`, or mean much the same, best first."""
        if self.alike:
            return self.alike.places
        return self.picture.places_of(self.names.find(query, self.workspace.searched))

    @property
    def has_meanings(self) -> bool:
        """Whether the vectors are known to be the encoder's, so that a query can join them."""
        return self.encoder is not None and self.encoder.reaches(self.reading.opened.space)

    @property
    def has_neighbors(self) -> bool:
        return self.selected is not None and bool(self.picture.index.metric.usable[self.selected])


def shown_of(
    workspace: Workspace, reading: Reading, layout: Layout | None, encoder: Encoder | None
) -> Work[Shown]:
    names = yield from reading.names(workspace)
    placed = yield from reading.placed(workspace, layout)
    images = yield from reading.images(workspace)
    drawn = placed if workspace.picture == "layout" and isinstance(placed, Placed) else None
    forming = yield from reading.forming(workspace)
    picture = yield from reading.picture(workspace, names, drawn or forming)
    gallery = yield from _gallery(workspace, reading, names, placed)
    rows, chosen = picture.subset.rows, picture.places_of(workspace.chosen.numbers)
    own = chosen if len(chosen) == 1 else chosen[rows[chosen] == workspace.selected]
    selected = int(own[0]) if len(own) else None
    wanted = reading.opened.taken.embed if workspace.by_meaning is None else workspace.by_meaning
    found = (
        (yield from alike(workspace.query, picture.portion, encoder))
        if wanted and encoder and encoder.reaches(reading.opened.space)
        else None
    )
    filled_in = replace(
        workspace,
        label_column=names.label_column,
        color=_color(names, workspace.color),
        picture="3d" if workspace.picture == "layout" and not drawn else workspace.picture,
        selection=Rows.of(rows[chosen]) if len(chosen) > 1 else Rows(),
        selected=None if selected is None else int(rows[selected]),
        searched=workspace.searched if workspace.searched in names.columns else None,
        by_meaning=found is not None,
    )
    return Shown(
        filled_in,
        reading,
        names,
        placed,
        images,
        picture,
        selected,
        chosen,
        forming,
        gallery,
        encoder=encoder,
        alike=found,
    )


def _gallery(
    workspace: Workspace, reading: Reading, names: Names, placed: Placed | InputError | None
) -> Work[dict[PictureKind, Picture]]:
    """The settled maps and the reader's layout, after PCA in as many dimensions."""
    layouts: dict[PictureKind, Placed | Forming | None] = {
        "tsne": reading.settled_map(replace(workspace, picture="tsne")),
        "umap": reading.settled_map(replace(workspace, picture="umap")),
        "layout": placed if isinstance(placed, Placed) else None,
    }
    gallery = {}
    for kind, layout in layouts.items():
        if layout:
            gallery[kind] = yield from reading.picture(workspace, names, layout)
    if not any(picture.can_be_scored for picture in gallery.values()):
        return {}
    pca: PictureKind = "2d" if all(picture.is_flat for picture in gallery.values()) else "3d"
    return {
        pca: (yield from reading.picture(replace(workspace, picture=pca), names, None))
    } | gallery


def _color(names: Names, wanted: Color | None) -> Color:
    if wanted is None or (isinstance(wanted, Column) and wanted.name not in names.columns):
        return "none" if names.natural_color is None else Column(names.natural_color)
    return wanted
