"""Files that are chosen in a widget, which the readers can only open on the kernel's disk."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory, mkdtemp


class Uploads:
    """They lie in a private folder, which is made for the first of them and goes with this."""

    def __init__(self) -> None:
        self._places: dict[str, Path] = {}

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="highdims-")

    def place(self, path: str) -> Path:
        """Where the file lies that a page knows as `path`."""
        if path not in self._places:
            # Windows has the most separators.
            name = PureWindowsPath(path).name.strip(". ") or "file"
            self._places[path] = Path(mkdtemp(dir=self._folder.name), name)
        return self._places[path]

    def append(self, path: str, piece: bytes) -> None:
        with self.place(path).open("ab") as file:
            file.write(piece)

    def close(self) -> None:
        if self._places:
            self._folder.cleanup()

    def paths(self, known_as: Iterable[str]) -> list[str]:
        """A page can name no file but those that it sent."""
        return [str(self.place(path)) for path in known_as]
