"""What one explorer keeps between questions: its workspace, and the files that were read for it."""

from functools import reduce

from highdims.base.work import Work
from highdims.explorer import texts
from highdims.explorer.actions import Action
from highdims.explorer.examples import EXAMPLES
from highdims.explorer.history import History
from highdims.explorer.reading import Reading
from highdims.explorer.saving import restore_maps
from highdims.explorer.settings import Settings
from highdims.explorer.shown import Shown, shown_of
from highdims.explorer.sources import Example, Given, Held, Vectors, check_unchanged
from highdims.explorer.workspace import Workspace
from highdims.readers.layout import Layout, open_layout
from highdims.readers.vectors import Opened, open_beside, open_vectors
from highdims.readers.words import Vocabulary

LARGE = 32_000_000
"""Bytes. An engine never gives memory back, so it holds no other data beside so much."""


class Session:
    def __init__(self, fixed: Workspace | None = None) -> None:
        """A notebook names rows by number, so its vectors are `fixed`: no others can be opened."""
        self.workspace, self.is_fixed = fixed or Workspace(), fixed is not None
        self.waiting: tuple[Action, ...] = ()  # from a notebook's cells, until they are shown
        self.history = History()
        self.settings = Settings()  # as last shown, to tell which controls have been moved
        self._readings: dict[Vectors, Reading] = {}
        self._layouts: dict[Given, Layout] = {}
        self._most_read = 0

    def keep(
        self, workspace: Workspace, settings: Settings, history: History | None = None
    ) -> None:
        """Only once a workspace can be shown, so that a refusal or Cancel changes nothing."""
        self.history = history or self.history.noting(self.workspace, workspace)
        self.workspace, self.settings = workspace, settings
        self._readings = {k: v for k, v in self._readings.items() if k == workspace.vectors}
        self._layouts = {k: v for k, v in self._layouts.items() if k == _layout_read(workspace)}

    @property
    def wanted(self) -> Workspace:
        return reduce(Workspace.apply, self.waiting, self.workspace)

    def has_room_for(self, size: int) -> bool:
        """Whether other vectors of `size` bytes may be read in this engine."""
        return not self._most_read or max(self._most_read, size) <= LARGE

    def shown(self, workspace: Workspace, vocabulary: Vocabulary) -> Work[Shown]:
        assert workspace.vectors
        reading = yield from self.reading(workspace.vectors, vocabulary)
        given = _layout_read(workspace)
        if given and given not in self._layouts:
            self._layouts[given] = yield from open_layout(given.paths[0], given.choices)
        layout = self._layouts[given] if given else None
        return (yield from shown_of(workspace, reading, layout, vocabulary.encoder))

    def reading(self, vectors: Vectors, vocabulary: Vocabulary) -> Work[Reading]:
        if vectors not in self._readings:
            reading = Reading((yield from self._read(vectors, vocabulary)))
            self._most_read = max(self._most_read, reading.vectors.nbytes)
            if isinstance(vectors, Given):
                yield from restore_maps(vectors, reading)
            self._readings[vectors] = reading
        return self._readings[vectors]

    def _read(self, vectors: Vectors, vocabulary: Vocabulary) -> Work[Opened]:
        if isinstance(vectors, Held):
            return vectors.opened
        if isinstance(vectors, Example):
            return EXAMPLES[vectors.name].open(vocabulary)
        held = self.workspace
        if isinstance(held.vectors, Given) and held.vectors.files == vectors.files:
            for given in filter(None, [vectors, held.labels]):
                yield from check_unchanged(given)
            if not self.has_room_for(0):
                # Should this fail, the files can give the vectors back.
                self._readings.clear()
        self._most_read = max(self._most_read, sum(file.size for file in vectors.files))
        if vectors.labels:
            return (yield from open_beside(vectors.paths[0], vectors.labels, vectors.choices))
        as_vectors = open_vectors(vectors.paths, vectors.choices)
        closes = isinstance(held.vectors, Given) and held.vectors.files != vectors.files
        return (yield from texts.opening(vectors, as_vectors, vocabulary.encoder, closes))


def _layout_read(workspace: Workspace) -> Given | None:
    """How its rows are matched is no reason to read a layout again."""
    return workspace.layout.unmatched() if workspace.layout else None
