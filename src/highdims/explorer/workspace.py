"""All that the reader has chosen, as one value. It holds no vectors, so it is cheap to keep."""

from dataclasses import dataclass, replace
from typing import assert_never

from highdims.base.errors import InputError
from highdims.explorer import actions as do
from highdims.explorer.actions import Action, Color, MapOptions, Marks, Pair, PictureKind, Table
from highdims.explorer.findings.state import Findings
from highdims.explorer.rows import Rows
from highdims.explorer.sources import Given, Vectors
from highdims.figures.kit.shadow import OPENING_CAMERA
from highdims.maths.views import Camera
from highdims.readers.choices import AUTOMATIC, Choices

_WHOLE = (1.0, 0.0, 0.0)
_NO_COLUMNS = ("", "", "")
_USUAL_MAPS, _NO_ROWS, _UNSORTED, _NO_FINDINGS = MapOptions(), Rows(), Table(), Findings()

OVERVIEW, SELECTION = "overview", "selection"
"""The tabs that are always there."""


@dataclass(frozen=True)
class Workspace:
    """None leaves a label column, a color or the marks to the data."""

    vectors: Vectors | None = None
    labels: Given | None = None
    layout: Given | None = None
    layout_columns: tuple[str, str, str] = _NO_COLUMNS  # x, y and z, in place of `layout`
    images: Given | None = None
    label_column: str | None = None
    color: Color | None = None
    marks: Marks | None = None

    picture: PictureKind = "3d"
    maps: MapOptions = _USUAL_MAPS
    paused: bool = False  # the forming of a map
    tears_marked: bool = False
    components: tuple[int, int, int] = (1, 2, 3)
    pairs: tuple[Pair | None, Pair | None] = (None, None)  # in place of the first two components
    camera: Camera = (OPENING_CAMERA["turn"], OPENING_CAMERA["tilt"])
    frame: tuple[float, float, float] = _WHOLE  # zoom, and the place in the middle

    metric: str = "euclidean"
    normalize: bool = False
    neighbors: int = 10

    isolated: Rows | None = None
    hidden: frozenset[Rows] = frozenset()
    selection: Rows = _NO_ROWS  # two rows or more, or none
    selected: int | None = None  # the one point whose neighbors are shown
    query: str = ""
    searched: str | None = None  # a column, or None for all
    by_meaning: bool | None = None

    tab: str = OVERVIEW
    table: Table = _UNSORTED
    findings: Findings = _NO_FINDINGS

    @property
    def chosen(self) -> Rows:
        """All that is selected, be it one point or many."""
        return self.selection or Rows.of([] if self.selected is None else [self.selected])

    @property
    def has_layout(self) -> bool:
        return self.layout is not None or all(self.layout_columns[:2])

    def has_vectors_of(self, other: "Workspace") -> bool:
        if isinstance(self.vectors, Given) and isinstance(other.vectors, Given):
            return self.vectors.files == other.vectors.files
        return self.vectors is not None and self.vectors == other.vectors

    def apply(self, action: Action) -> "Workspace":
        match action:
            case do.Open(vectors):
                return self._opening(vectors)
            case do.Close():
                return Workspace()
            case do.Reread(choices):
                return self._rereading(choices)
            case do.SetLabels(labels):
                return self._labelled(labels)
            case do.AddLayout(layout):
                layout = _again(self.layout, layout) or layout
                return self._laid_out(layout, _NO_COLUMNS)
            case do.LayOutBy(columns):
                return self._laid_out(None if all(columns[:2]) else self.layout, columns)
            case do.RemoveLayout():
                return self._laid_out(None, _NO_COLUMNS)
            case do.SetImages(images):
                return replace(self, images=images, marks=None)
            case do.DrawAs(marks):
                return replace(self, marks=marks)
            case do.SearchIn(column, by_meaning):
                return replace(self, searched=column, by_meaning=by_meaning)
            case do.LabelWith(column):
                return replace(self, label_column=column)
            case do.ColorBy(color):
                return replace(self, color=color)
            case do.Show(picture):
                can_show = picture != "layout" or self.has_layout
                frame = self.frame if {picture, self.picture} <= {"2d", "3d"} else _WHOLE
                return (
                    replace(self, picture=picture, paused=False, frame=frame) if can_show else self
                )
            case do.TuneMaps(options):
                return replace(self, maps=options, paused=False)
            case do.Pause(paused):
                return replace(self, paused=paused)
            case do.MarkTears(marked):
                return replace(self, tears_marked=marked)
            case do.UseComponents(numbers):
                return replace(self, components=numbers)
            case do.UsePair(axis, pair):
                pairs = (pair, self.pairs[1]) if axis == 0 else (self.pairs[0], pair)
                picture = "2d" if pair and self.picture != "3d" else self.picture
                return replace(self, pairs=pairs, picture=picture)
            case do.Measure(metric, normalize, neighbors):
                return replace(self, metric=metric, normalize=normalize, neighbors=neighbors)
            case do.Turn(turn, tilt):
                return replace(self, camera=(turn, tilt))
            case do.Frame(zoom, x, y):
                return replace(self, frame=(zoom, x, y))
            case do.Select(row):
                return self._selecting(self.selection if row in self.selection else _NO_ROWS, row)
            case do.SelectRows(rows) if len(rows) == 1:
                return self._selecting(_NO_ROWS, int(rows.numbers[0]))
            case do.SelectRows(rows):
                return self._selecting(rows, None)
            case do.List(table):
                return replace(self, table=table)
            case do.OpenTab(name):
                return replace(self, tab=name)
            case do.SetFindings(findings):
                return replace(self, findings=findings)
            case do.Search(query):
                return replace(self, query=query, tab=SELECTION if query.strip() else self.tab)
            case do.Hide(rows):
                return replace(self, hidden=self.hidden | {rows})
            case do.Unhide(rows):
                return replace(self, hidden=self.hidden - {rows})
            case do.Isolate(rows):
                if not rows.bits:
                    raise InputError("No points are left to isolate. Show some first.")
                return replace(self, isolated=rows, hidden=frozenset(), frame=_WHOLE)
            case do.ShowAll():
                return replace(self, isolated=None, hidden=frozenset())
        assert_never(action)

    def _laid_out(self, layout: Given | None, columns: tuple[str, str, str]) -> "Workspace":
        changed = replace(self, layout=layout, layout_columns=columns)
        if changed.has_layout:
            return replace(changed, picture="layout", frame=_WHOLE)
        return replace(changed, picture="3d", frame=_WHOLE) if self.picture == "layout" else changed

    def _selecting(self, selection: Rows, selected: int | None) -> "Workspace":
        """A finding's tab stays open while its lists are gone through."""
        tab = SELECTION if selection or selected is not None or self.query else OVERVIEW
        return replace(
            self,
            selection=selection,
            selected=selected,
            tab=tab if self.tab in (OVERVIEW, SELECTION) else self.tab,
            table=self.table if selection == self.selection else replace(self.table, page=0),
        )

    def _opening(self, vectors: Vectors) -> "Workspace":
        if isinstance(vectors, Given) and (same := _again(self.vectors, vectors)):
            return replace(self._rereading(same.choices), vectors=same)
        # With nothing open, the settings are those of a link, and are meant for these vectors.
        if self.vectors in (None, vectors):
            return replace(self, vectors=vectors)
        return Workspace(vectors)

    def _rereading(self, choices: Choices) -> "Workspace":
        if not isinstance(self.vectors, Given):
            return self
        old, changed = (
            self.vectors.choices,
            replace(self, vectors=replace(self.vectors, choices=choices)),
        )
        if (choices.array, choices.header, choices.embed) == (old.array, old.header, old.embed):
            return changed
        # A row's number may now mean another point, and a column's name another column.
        return replace(
            changed,
            layout_columns=_NO_COLUMNS,
            label_column=None,
            color=None,
            picture="3d" if self.picture == "layout" else self.picture,
            pairs=(None, None),
            isolated=None,
            hidden=frozenset(),
            selection=_NO_ROWS,
            selected=None,
            findings=_NO_FINDINGS,
        )

    def _labelled(self, labels: Given | None) -> "Workspace":
        labels = labels and (_again(self.labels, labels) or labels)
        if labels == self.labels:
            return replace(self, labels=labels)
        # New labels may share a key with the layout, which outranks how it was matched before.
        layout = self.layout.unmatched() if self.layout else None
        color = None if self.color == "none" else self.color
        return replace(self, labels=labels, layout=layout, label_column=None, color=color)


def _again(old: Vectors | None, new: Given) -> Given | None:
    """If `new` is the same bytes: those at their new paths, taken as before unless it says how."""
    if not isinstance(old, Given) or old.files != new.files:
        return None
    return replace(new, choices=old.choices) if new.choices == AUTOMATIC else new
