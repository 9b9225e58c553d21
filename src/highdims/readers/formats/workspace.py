"""A saved workspace: an .npz that also holds JSON. docs/explorer.md describes it.

Here are its data. What was chosen in the explorer is `Manifest.view`, for explorer/saving.py.
"""

import json
from typing import Any, NamedTuple

from highdims.base.errors import InputError
from highdims.base.work import Work
from highdims.readers import limits
from highdims.readers.choices import Choices
from highdims.readers.columns import Contents, Texts
from highdims.readers.formats import archives, npy
from highdims.readers.source import Source

VERSION = 1
VECTORS = "vectors"


class Manifest(NamedTuple):
    version: int
    label_column: str
    model: str
    view: dict[str, Any]


def damaged(source: Source, what: str) -> InputError:
    return source.error(f"this workspace is damaged: {what}.")


def member(source: Source, name: str) -> Source:
    for found in archives.members(source):
        if found.name == name:
            found.name = f"{source.name} ({name})"
            return found
    raise damaged(source, f"it lacks {name}")


def _object(source: Source, name: str) -> dict[str, Any]:
    file = member(source, name)
    file.check_size(file.size, limits.DOCUMENT_BYTES)
    try:
        found = json.loads(b"".join(file.chunks()))
    except InputError:
        raise
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise damaged(source, f"{name} is no JSON object")
    return found


def manifest_of(source: Source) -> Manifest:
    found = _object(source, archives.MANIFEST)
    if type(version := found.get("version")) is int and version > VERSION:
        raise source.error(
            f"this workspace has format {version}, and this highdims reads up to {VERSION}. "
            "Open it in a later release."
        )
    for name, kind in zip(Manifest._fields, (int, str, str, dict), strict=True):
        if type(found.get(name)) is not kind:
            raise damaged(source, f"its “{name}” is missing or wrong")
    return Manifest(*(found[name] for name in Manifest._fields))


def read(source: Source, choices: Choices) -> Work[Contents]:
    """Any other array than the vectors comes with its own columns, if it has some."""
    manifest, name = manifest_of(source), choices.array or VECTORS
    vectors = (yield from npy.read(member(source, f"{name}.npy"), Choices())).vectors
    texts: Texts = _object(source, "columns.json").get(name, {})
    if not isinstance(texts, dict) or not all(_is_column(c, len(vectors)) for c in texts.values()):
        raise damaged(source, f"its columns do not hold a text for each row of “{name}”")
    if name != VECTORS:
        return Contents(vectors, texts, arrays=(name,), array=name)
    if manifest.label_column not in ("", *texts):
        raise damaged(source, "it lacks the column of its labels")
    return Contents(vectors, texts, label_column=manifest.label_column, model=manifest.model)


def _is_column(cells: object, count: int) -> bool:
    return isinstance(cells, list) and len(cells) == count and set(map(type, cells)) == {str}
