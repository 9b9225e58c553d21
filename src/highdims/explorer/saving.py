"""The whole workspace as one file, and from that file the workspace as it was."""

import io
import json
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from highdims.base.errors import InputError
from highdims.base.work import Progress, Work
from highdims.explorer.actions import PictureKind
from highdims.explorer.findings import second
from highdims.explorer.images import Images
from highdims.explorer.plain import Mismatch, as_plain, from_plain
from highdims.explorer.reading import Reading
from highdims.explorer.settings import Settings, settings_of
from highdims.explorer.shown import Shown
from highdims.explorer.sources import Given
from highdims.explorer.workspace import Workspace
from highdims.figures.kit.settings import parse, texts_of
from highdims.figures.kit.view import Download, Piece
from highdims.readers import limits
from highdims.readers.choices import Choices
from highdims.readers.formats import archives, npy
from highdims.readers.formats import workspace as stored
from highdims.readers.layout import Placed
from highdims.readers.source import CHUNK_BYTES, Source, from_path
from highdims.readers.wording import megabytes

NAME = "workspace.npz"
_MAPS: tuple[PictureKind, ...] = ("tsne", "umap")


def download(shown: Shown) -> Generator[Progress | Piece, None, Download]:
    """In pieces, so that the engine never holds a second copy of the vectors."""
    size, done = shown.reading.vectors.nbytes, 0
    for piece in _pieces(shown):
        done += len(piece)
        yield Piece(piece)
        yield Progress(f"Writing {NAME}", min(1, done / size))
    return Download(NAME, "")


def write(shown: Shown, path: Path) -> None:
    """A file that is there already stays whole until the new one is."""
    with TemporaryDirectory(dir=path.parent) as folder:
        with (draft := Path(folder, NAME)).open("wb") as file:
            file.writelines(_pieces(shown))
        draft.replace(path)


class _Outlet(io.RawIOBase):
    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, content: Any) -> int:
        self._written.append(bytes(content))
        return len(self._written[-1])

    def taken(self) -> bytes:
        written, self._written = self._written, []
        return b"".join(written)


def _pieces(shown: Shown) -> Iterator[bytes]:
    import zipfile

    arrays, documents = _parts(shown)
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for name, document in documents.items():
            text = json.dumps(document, allow_nan=False, separators=(",", ":"))
            if len(text) > limits.DOCUMENT_BYTES:
                limit = megabytes(limits.DOCUMENT_BYTES)
                raise InputError(f"A workspace can hold {limit} of texts; these are more.")
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 1)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                header = {"descr": array.dtype.str, "fortran_order": False, "shape": array.shape}
                np.lib.format.write_array_header_1_0(member, header)
                rows = max(1, CHUNK_BYTES // array[0].nbytes)
                for start in range(0, len(array), rows):
                    member.write(array[start : start + rows].tobytes())
                    yield outlet.taken()
    yield outlet.taken()


def _parts(shown: Shown) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    """The arrays and the JSON documents. Added labels are stored among the vectors' columns."""
    workspace, opened = shown.workspace, shown.names.opened
    if isinstance(shown.layout, InputError):
        raise InputError("The layout is not matched to the rows yet. Settle that, or remove it.")
    arrays: dict[str, np.ndarray] = {stored.VECTORS: shown.reading.vectors}
    if workspace.layout and isinstance(shown.layout, Placed):
        arrays["layout"] = shown.layout.coordinates
    if workspace.images:
        if not isinstance(shown.images, Images):
            raise InputError("The images do not fit the rows any more. Remove them first.")
        arrays |= shown.images.arrays()
    findings = workspace.findings
    if findings.second:
        arrays["second"], findings = second.to_save(shown), replace(findings, pair_by="")
    recalls = {}
    for kind in _MAPS:
        if forming := shown.reading.settled_map(replace(workspace, picture=kind)):
            arrays[kind], recalls[kind] = forming.places, forming.recall
    chosen = replace(
        workspace, vectors=None, labels=None, label_column=None, paused=False, findings=findings
    )
    view = {"workspace": as_plain(chosen), "maps": recalls}
    manifest = stored.Manifest(stored.VERSION, shown.names.label_column, opened.space.model, view)
    columns = {stored.VECTORS: opened.texts}
    return arrays, {archives.MANIFEST: manifest._asdict(), "columns.json": columns}


def _saved(given: Given) -> Source | None:
    source = from_path(given.paths[0])
    return source if len(given.files) == 1 and archives.is_workspace(source) else None


def saved_in(given: Given) -> Workspace | None:
    """The workspace that these files hold, if they are a saved one."""
    if not (source := _saved(given)):
        return None
    plain = stored.manifest_of(source).view.get("workspace")
    count, *_ = *npy.header_of(stored.member(source, f"{stored.VECTORS}.npy")).shape, 0

    def array(name: str) -> Given:
        return replace(given, choices=Choices(array=name))

    try:
        workspace: Workspace = from_plain(Workspace, plain, count, array)
    except Mismatch as error:
        raise stored.damaged(source, f"its “{error!s:.40}” is wrong") from None
    for note in parse(Settings, texts_of(settings_of(workspace)))[1]:
        raise stored.damaged(source, note.rpartition(". Showing")[0])
    ends = [row for pair in workspace.pairs if pair for row in (pair.start, pair.end)]
    if not all(0 <= row < count for row in ends) or workspace.maps.axes not in (2, 3):
        raise stored.damaged(source, "its axes are wrong")
    return replace(workspace, vectors=given, labels=None)


def restore_maps(given: Given, reading: Reading) -> Work[None]:
    """Another machine might round differently, and a map would come out another way."""
    if not (source := _saved(given)) or not (workspace := saved_in(given)):
        return
    recalls = stored.manifest_of(source).view.get("maps")
    for kind in _MAPS:
        if not isinstance(recalls, dict) or type(recalls.get(kind, 1.0)) not in (int, float):
            raise stored.damaged(source, "its maps are wrong")
        if kind in recalls:
            places = (yield from stored.read(source, Choices(array=kind))).vectors
            if not reading.keep_map(replace(workspace, picture=kind), places, recalls[kind]):
                raise stored.damaged(source, f"its “{kind}” does not fit the vectors")
