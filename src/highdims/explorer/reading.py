"""The vectors that are open, and all that has been worked out from them.

Each result is kept under the very values of a workspace that it depends on, so an action pays
only for what it changes, and one step back costs little.
"""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TypeVar

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats
from highdims.base.work import Work
from highdims.explorer import images, placement
from highdims.explorer.dots import Extras, Painted
from highdims.explorer.forming import Forming, Recipe, begun
from highdims.explorer.images import Images
from highdims.explorer.names import Names
from highdims.explorer.placement import Difference
from highdims.explorer.rows import Rows
from highdims.explorer.scores import Picture
from highdims.explorer.sources import Given
from highdims.explorer.subset import Portion, Subset
from highdims.explorer.work import Recent, Task, Underway
from highdims.explorer.workspace import Workspace
from highdims.figures.kit.numbers import shortened
from highdims.maths.maps import Method, Umap, usual_tsne
from highdims.readers.layout import Layout, Placed, from_columns, place
from highdims.readers.pairing import Paired
from highdims.readers.vectors import Opened, add_labels, labelled_by

T = TypeVar("T")


class _Part:
    """All that was worked out from a subset goes when it does, and so its copy of the vectors."""

    def __init__(self, subset: Subset) -> None:
        self.subset = subset
        self.portions: Recent[Portion] = Recent(3)
        self.pictures: Underway[Picture] = Underway(7)
        self.formings: Recent[Forming] = Recent(4)
        self.painted: Recent[Painted] = Recent(1)


class Reading:
    def __init__(self, opened: Opened) -> None:
        self.opened, self.vectors = opened, opened.space.vectors
        self._labelled: Recent[Opened] = Recent(2)
        self._names: Recent[Names] = Recent(2)
        self._placed: Recent[Placed | InputError] = Recent(2)
        self._images: Recent[Images | InputError] = Recent(2)
        self._whole = _Part(Subset(self.vectors))
        self._parts: Recent[_Part] = Recent(1)
        self.seconds: Recent[Opened] = Recent(1)  # embeddings to compare with
        self.pairings: Recent[Task[Paired | InputError]] = Recent(1)

    def labelled(self, labels: Given | None) -> Work[Opened]:
        if labels is None:
            return self.opened
        work = add_labels(self.opened, labels.paths[0], labels.choices)
        return (yield from self._labelled.worked(labels, work))

    def names(self, workspace: Workspace) -> Work[Names]:
        opened = yield from self.labelled(workspace.labels)
        column = workspace.label_column
        if column not in ("", *opened.space.metadata):
            column = None
        return self._names.get(
            (workspace.labels, column),
            lambda: Names(opened if column is None else labelled_by(opened, column)),
        )

    def placed(
        self, workspace: Workspace, layout: Layout | None
    ) -> Work[Placed | InputError | None]:
        """The workspace's layout in the order of the vectors, or why that cannot be told."""
        if not workspace.has_layout:
            return None
        opened = yield from self.labelled(workspace.labels)
        key = workspace.layout.choices.match if workspace.layout else None

        def match() -> Placed:
            if layout:
                return place(layout, opened, key)
            return from_columns(opened, [name for name in workspace.layout_columns if name])

        return self._placed.get(_layout_key(workspace), lambda: _or_error(match))

    @cached_property
    def are_pixels(self) -> bool:
        return images.are_pixels(self.vectors)

    def images(self, workspace: Workspace) -> Work[Images | InputError | None]:
        """Those that were added, or else the rows' own pixels."""
        if given := workspace.images:
            opened = yield from self.labelled(workspace.labels)
            key = given, workspace.labels
            return self._images.get(key, lambda: _or_error(lambda: images.in_files(given, opened)))
        is_wanted = workspace.marks == "images" and images.side_of(self.vectors.shape[1])
        if not (is_wanted or self.are_pixels):
            return None
        return self._images.get(None, lambda: _or_error(lambda: images.in_rows(self.vectors)))

    def forming(self, workspace: Workspace) -> Work[Forming | None]:
        """The map that `workspace` shows, if it shows one."""
        part = self._part(workspace)
        recipe = _recipe(workspace, len(part.subset))
        return recipe and (yield from part.formings.worked(recipe, begun(part.subset, recipe)))

    def settled_map(self, workspace: Workspace) -> Forming | None:
        """As `forming`, if that was finished already."""
        part = self._part(workspace)
        forming = part.formings.find(_recipe(workspace, len(part.subset)))
        return forming if forming and forming.is_done else None

    def keep_map(self, workspace: Workspace, places: Floats, recall: float) -> bool:
        """Take `places` as the settled map that `workspace` shows, if they can be."""
        part = self._part(workspace)
        recipe = _recipe(workspace, len(part.subset))
        if not recipe or places.shape != (len(part.subset), recipe.axes):
            return False
        forming = part.formings.get(recipe, lambda: Forming(part.subset, recipe, places))
        forming.step, forming.recall = recipe.method.steps, recall
        return True

    def picture(
        self, workspace: Workspace, names: Names, layout: Placed | Forming | None
    ) -> Work[Picture]:
        """Of `layout`, if one is given."""
        part, hidden = self._part(workspace), workspace.hidden
        subset = part.subset
        portion = part.portions.get(
            hidden, lambda: Portion(subset, self._left(hidden)[subset.rows])
        )
        differences = {} if layout else self._differences(workspace, names)
        work = _picture(workspace, portion, layout, differences)
        axes: Hashable = _layout_key(workspace)
        if isinstance(layout, Forming):
            axes = layout, layout.step if _is_still(layout, workspace) else None
        elif not layout:
            # Labels count only where they name an axis.
            axes = _numbers(workspace), workspace.pairs, any(workspace.pairs) and names
        key = axes, hidden, workspace.metric, workspace.neighbors
        picture = yield from part.pictures.result(key, work)
        if isinstance(layout, Forming) and not _is_still(layout, workspace):
            picture.move_to(layout.places)
        return picture

    def painted(
        self, workspace: Workspace, picture: Picture, names: Names, extras: Extras
    ) -> Painted:
        color = workspace.color or "none"
        scored = color == "faithfulness" and (
            picture.scores.finished,
            picture.kept_by_all.result is None,
        )
        return self._part(workspace).painted.get(
            (picture, names, color, scored, extras.key),
            lambda: Painted(picture, names, color, extras),
        )

    def _part(self, workspace: Workspace) -> _Part:
        isolated, normalize = key = workspace.isolated, workspace.normalize
        if not any(key):
            return self._whole

        def make() -> _Part:
            return _Part(Subset(self.vectors, isolated.numbers if isolated else None, normalize))

        return self._parts.get(key, make)

    def _left(self, hidden: frozenset[Rows]) -> np.ndarray:
        left = np.ones(len(self.vectors), bool)
        for rows in hidden:
            left[rows.numbers] = False
        return left

    def _differences(self, workspace: Workspace, names: Names) -> dict[int, Difference]:
        differences = {}
        for axis, pair in enumerate(workspace.pairs):
            if pair:
                rows = np.array([pair.start, pair.end])
                start, end = Subset(self.vectors, rows, workspace.normalize).vectors.astype(float)
                name = " → ".join(shortened(names.labels[row], 14) for row in rows)
                differences[axis] = Difference(name, end - start)
        return differences


def _layout_key(workspace: Workspace) -> Hashable:
    return workspace.layout or workspace.layout_columns, workspace.labels


def _or_error(make: Callable[[], T]) -> T | InputError:
    try:
        return make()
    except InputError as error:
        return error.with_traceback(None)


def _picture(
    workspace: Workspace,
    portion: Portion,
    layout: Placed | Forming | None,
    chosen: dict[int, Difference],
) -> Work[Picture]:
    if isinstance(layout, Forming):
        placed, is_moving = placement.in_layout(layout.places), not _is_still(layout, workspace)
        return Picture(portion, placed, workspace.metric, workspace.neighbors, is_moving)
    if layout:
        placed = placement.in_layout(layout.coordinates[portion.subset.rows])
    elif chosen:
        placed = yield from placement.along(portion.subset, _numbers(workspace), chosen)
    else:
        placed = yield from placement.on_components(portion.subset, _numbers(workspace))
    placed = placement.for_shown(placed, portion)
    return Picture(portion, placed, workspace.metric, workspace.neighbors)


def _is_still(forming: Forming, workspace: Workspace) -> bool:
    return forming.is_done or workspace.paused


def _recipe(workspace: Workspace, count: int) -> Recipe | None:
    options = workspace.maps
    methods: dict[str, Method] = {
        "tsne": usual_tsne(count, options.perplexity),
        "umap": Umap(options.neighbors, options.min_dist),
    }
    method = methods.get(workspace.picture)
    return Recipe(method, options.axes, options.seed, workspace.metric) if method else None


def _numbers(workspace: Workspace) -> tuple[int, ...]:
    return workspace.components[: 2 if workspace.picture == "2d" else 3]
