"""The dots that the page draws: all that are shown, or a sample of them and a few more."""

import os
from base64 import b64encode
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.explorer.actions import Color, Column
from highdims.explorer.images import Images
from highdims.explorer.names import COLUMN, Names
from highdims.explorer.placement import in_layout
from highdims.explorer.rows import Rows
from highdims.explorer.scores import Picture, positions_of
from highdims.figures.kit import palette, shadow
from highdims.figures.kit.answer import packed
from highdims.figures.kit.groups import Groups
from highdims.figures.kit.numbers import shortened
from highdims.figures.kit.view import Button, Dots, Extra, Picks, Scene
from highdims.numerics.checks import sample_of

DRAWING_LIMIT = 200_000
_LETTERS = 6_000_000  # of all labels together: the page holds them, to show one on hover
_LISTED = 300  # letters of a label in a list


class Twin(NamedTuple):
    """A second picture of the same points, with the same colors, selection and hover."""

    title: str
    coordinates: Floats  # (n, 2) for the places of the subset; the same array while it is the same


class Extras(NamedTuple):
    images: Images | None
    twin: Twin | None

    @property
    def key(self) -> Hashable:
        """`Painted` holds on to the twin's array, so no other can have its id."""
        images, twin = self
        return images and images.sent["key"], twin and (twin.title, id(twin.coordinates))


class Painted:
    """A picture with its labels and colors."""

    def __init__(self, picture: Picture, names: Names, color: Color, extras: Extras) -> None:
        self._picture, self._names, (images, self._twin) = picture, names, extras
        self._column = color if isinstance(color, Column) else None
        self._title = shortened(self._column.name) if self._column else "True neighbors kept"
        self.groups = _groups(picture, names, self._column, color == "faithfulness")
        self._present = np.flatnonzero(np.bincount(self.groups.of_row)).tolist()
        of_shown = self.groups.of_row[picture.shown]
        self._sizes = np.bincount(of_shown, minlength=len(self.groups.names))
        self._drawn = drawn = _sample(picture)
        rows = picture.subset.rows[drawn].tolist()
        letters, labels = min(_LISTED, max(40, _LETTERS // (len(rows) + 1))), names.labels
        self._dots = Dots(
            # The page may hold the dots of another engine, so a count would not do.
            key=(images.sent["key"] if images else "") + os.urandom(8).hex(),
            positions=picture.positions[drawn],
            labels=[shortened(labels[row], letters) for row in rows],
            styles=self.groups.of_row[drawn],
            palette=self.groups.looks,
            axes=picture.placement.axes,
            ids=list(map(str, rows)),
            groups=list(map(shortened, self.groups.names)),
            twin=self._twin and {"title": self._twin.title, "positions": self._twin_text()},
            images=images and images.sent,
            quiet=names.are_wordy or (len(rows) > 120 and not names.label_column),
            bare=picture.placement.shares is None and picture.is_flat,
        )

    @cached_property
    def twin_positions(self) -> Floats:
        """As `Picture.positions`, but at the scale of the dots drawn."""
        assert self._twin
        positions = positions_of(in_layout(self._twin.coordinates), self._picture.is_shown)
        scaled: Floats = positions / (
            np.linalg.norm(positions[self._drawn], axis=1).max(initial=0) or 1
        )
        return scaled

    def _twin_text(self) -> str:
        return b64encode(packed(self.twin_positions[self._drawn])).decode()

    def marked(self, places: Integers) -> str:
        """A bit for each dot drawn, in base64."""
        is_marked = np.zeros(len(self._picture.subset), bool)
        is_marked[places] = True
        return b64encode(np.packbits(is_marked[self._drawn]).tobytes()).decode()

    @property
    def positions(self) -> Floats:
        """Of the dots drawn, as they are now: a map moves as it forms."""
        positions = self._picture.positions
        return positions if len(self._drawn) == len(positions) else positions[self._drawn]

    def colors(self, places: Integers) -> tuple[str, ...]:
        return tuple(self.groups.looks[group][0] for group in self.groups.of_row[places].tolist())

    def lines(self, pairs: Integers) -> list[list[int]]:
        """Those of the `pairs` of places that are both drawn, by their dots' numbers."""
        numbers = self._drawn.searchsorted(pairs).clip(max=len(self._drawn) - 1)
        found: list[list[int]] = numbers[(self._drawn[numbers] == pairs).all(axis=1)].tolist()
        return found

    def scene(self, selected: int | None, neighbors: Sequence[int], tied: Sequence[int]) -> Scene:
        """`selected`, `neighbors` and `tied` are places in the subset."""
        numbers, extras = [], list[Extra]()
        for place in [] if selected is None else [selected, *neighbors]:
            number = int(np.searchsorted(self._drawn, place))
            if number == len(self._drawn) or self._drawn[number] != place:
                number = len(self._drawn) + len(extras)
                extras.append(self._extra(place))
            numbers.append(number)
        first = numbers[0] if numbers else None
        looks = list(self._dots.palette)
        backdrop = looks.index(palette.OTHER) if palette.OTHER in looks else -1
        as_near = np.flatnonzero(np.isin(self._drawn, tied)).tolist() if tied else []
        dots = self._dots._replace(positions=self.positions)
        return Scene(dots, "point", first, numbers[1:], len(neighbors), extras, backdrop, as_near)

    def _extra(self, place: int) -> Extra:
        row = self._picture.subset.rows[place]
        return Extra(
            position=self._picture.positions[place].tolist(),
            label=shortened(self._names.labels[row]),
            style=int(self.groups.of_row[place]),
            id=str(row),
        )

    def button(self, place: int, detail: str = "") -> Button:
        """Selects the point, and shows it in its own color."""
        row = int(self._picture.subset.rows[place])
        button = Button(shortened(self._names.labels[row], _LISTED), {"point": row}, detail)
        color, shape = self.groups.looks[self.groups.of_row[place]]
        return button._replace(color=color, shape=shape) if len(self._sizes) > 1 else button

    def legend(self, hidden: frozenset[Rows]) -> list[Picks]:
        """It counts the points shown. Pressing a column's group hides it, or shows it again."""
        if len(self._sizes) == 1:
            return []
        buttons = []
        for group in self._present:
            name, (color, shape) = self.groups.names[group], self.groups.looks[group]
            button = Button(
                shortened(name), {}, f"{self._sizes[group]:,}", color=color, shape=shape
            )
            if self._column is not None:
                button = button._replace(
                    changes={"color": COLUMN + self._column.name, "group": group}
                )
                is_empty = not self._sizes[group]
                if is_empty and Rows.of(self._names.groups(self._column).rows(group)) in hidden:
                    button = button._replace(detail="hidden")
            if button.changes or self._sizes[group]:
                buttons.append(button)
        hint = "" if self._column is None else " (press to hide or show)"
        return [Picks("legend", self._title + hint, buttons)]

    def notes(self) -> list[str]:
        shown = len(self._picture.shown)
        note = (
            f"A seeded sample of {DRAWING_LIMIT:,} of the {shown:,} points is drawn, and always "
            "the selected one and its true neighbors. PCA, neighbors, search and the lasso use "
            "every row."
        )
        return [note] if shown > DRAWING_LIMIT else []


def _sample(picture: Picture) -> Integers:
    shown = picture.shown
    if len(shown) <= DRAWING_LIMIT:
        return shown
    # The farthest point is always among them, for it sets the scale that the extras share.
    farthest = shown[np.square(picture.positions[shown]).sum(axis=1).argmax()]
    others = sample_of(shown[shown != farthest], DRAWING_LIMIT - 1, 0)
    return np.sort(np.append(others, farthest))


def _groups(picture: Picture, names: Names, column: Column | None, by_score: bool) -> Groups:
    """With a group for each place in the subset."""
    if column is not None:
        groups = names.groups(column)
        return groups._replace(of_row=groups.of_row[picture.subset.rows])
    if not by_score:
        return Groups([""], palette.styles(1), np.zeros(len(picture.subset), np.intp))
    levels = [key.label for key in shadow.kept_legend()]
    of_row = np.full(len(picture.subset), len(levels), np.intp)
    if picture.kept_by_all.result is not None:
        of_row[:] = shadow.kept_styles(picture.kept_by_all.result)
    if scores := picture.scores.result:
        of_row[scores.queries] = shadow.kept_styles(scores.kept)
    return Groups([*levels, "not scored"], [*palette.FAITHFULNESS, palette.OTHER], of_row)
