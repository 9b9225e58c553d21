"""How faithful a picture is. The work goes on between the reader's clicks."""

from functools import cached_property
from typing import Any

import numpy as np

from highdims.base.space import Floats, Integers
from highdims.base.work import Work
from highdims.explorer import lies
from highdims.explorer.forming import MOST_POINTS
from highdims.explorer.kept import Kept
from highdims.explorer.placement import Placement
from highdims.explorer.shortlist import is_worthwhile
from highdims.explorer.subset import Portion
from highdims.explorer.work import Recent, Task
from highdims.figures.kit.neighborhood import Neighborhood, neighborhood
from highdims.figures.kit.scaling import in_unit_ball
from highdims.figures.kit.shadow import Shadow
from highdims.maths.faithfulness import Faithfulness, scoring
from highdims.maths.neighbors import Index
from highdims.maths.views import Camera


class Picture:
    """A placement of a subset, of which the rows of `portion` are neighbors to each other."""

    def __init__(
        self, portion: Portion, placement: Placement, metric: str, k: int, is_moving: bool = False
    ) -> None:
        """One that `is_moving` is a map that still forms, and has no scores of its own."""
        self.portion, self.placement, self.metric = portion, placement, metric
        self.subset, self.is_shown, self.shown = portion.subset, portion.is_shown, portion.places
        self.index = portion.index(metric)
        self.is_flat = len(placement.axes) == 2
        self.positions = positions_of(placement, self.is_shown)
        self.usable_count = len(self.index.usable)
        self.directionless = np.flatnonzero(self.is_shown & ~self.index.metric.usable)
        self.can_be_scored = self.usable_count > 1 and not portion.is_one_point and not is_moving
        self.scores: Task[Faithfulness] = Task(_nothing())
        self.tears: Task[lies.Tears] = Task(_nothing())
        self.kept_by_all: Task[Floats] = Task(_nothing())
        self.findings: Recent[Any] = Recent(2)  # what the tabs have worked out of this picture
        self._views: Recent[Task[float]] = Recent(16)
        self._neighborhoods: Recent[Neighborhood] = Recent(16)
        if self.can_be_scored:
            self.shadow = Shadow(self.index, self.positions, placement.variance or 0, k)
            self.scores = Task(scoring(self.shadow.comparison, placement.coordinates))
            comparison = self.shadow.comparison
            self.tears = Task(lies.tears(comparison, self.positions))
            is_sampled = len(comparison.queries) < comparison.count
            if is_sampled and comparison.count == len(self.subset) <= MOST_POINTS:
                work = lies.kept_by_all(self.subset, metric, placement.coordinates, comparison.k)
                self.kept_by_all = Task(work)

    @cached_property
    def kept(self) -> Kept:
        comparison = self.shadow.comparison if self.can_be_scored else None
        usable, width = self.index.metric.usable, self.subset.vectors.shape[1]
        return Kept(comparison, usable, self.placement.coordinates, width)

    def places_of(self, rows: Integers) -> Integers:
        """Of those `rows` of the file that are shown, in their order."""
        own = self.subset.rows
        is_whole = own[-1] == len(own) - 1
        places = (rows if is_whole else np.searchsorted(own, rows)).clip(max=len(own) - 1)
        found: Integers = places[(own[places] == rows) & self.is_shown[places]]
        return found

    def neighborhood(self, place: int, k: int) -> Neighborhood:
        """Every answer shows it again, and each would be a pass over all the vectors."""
        return self._neighborhoods.get((place, k), lambda: self._neighborhood(place, k))

    def _neighborhood(self, place: int, k: int) -> Neighborhood:
        shortlist = self.subset.shortlist(self.metric).result
        near = shortlist.around(self.index, place, k) if shortlist else None
        if near is None:
            return neighborhood(self.index, place, k)
        index = Index(self.subset.vectors[near], self.metric)
        nearest, distances, tied = neighborhood(index, int(near.searchsorted(place)), k)
        return Neighborhood(near[nearest].tolist(), distances, near[tied].tolist())

    def move_to(self, coordinates: Floats) -> None:
        self.placement = self.placement._replace(coordinates=coordinates)
        self.positions = positions_of(self.placement, self.is_shown)

    def view(self, camera: Camera) -> Task[float]:
        """The share of true neighbors that reach the screen."""
        return self._views.get(camera, lambda: Task(self.shadow.kept_from(camera)))

    def tasks(self, camera: Camera | None = None) -> list[Task[Any]]:
        """All that there is to measure, in the order in which to do it."""
        if not self.can_be_scored:
            return []
        view = [self.view(camera)] if camera and not self.is_flat else []
        rows = self.portion
        quick = [self.subset.shortlist(self.metric)] * is_worthwhile(self.subset.vectors)
        last: list[Task[Any]] = [rows.spectrum, rows.by_cosine_too, rows.distances(self.metric)]
        return [self.scores, *view, *quick, *last]


def _nothing() -> Work[None]:
    yield from ()


def positions_of(placement: Placement, shown: np.ndarray) -> Floats:
    """(n, 3), on one scale for all axes, with the farthest point shown at distance 1."""
    some = placement.coordinates if shown.all() else placement.coordinates[shown]
    if placement.shares is None and len(some):
        # Axis by axis, which is far quicker, for every frame of a map comes through here.
        some = some - [axis.min() / 2 + axis.max() / 2 for axis in some.T]
    places = np.zeros((len(shown), 3))
    places[slice(None) if shown.all() else shown, : some.shape[1]] = in_unit_ball(some)
    return places
