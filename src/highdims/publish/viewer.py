"""The explorer's page, set to open a user's files."""

import json
import secrets
import sys
from pathlib import Path

import numpy as np

from highdims.publish.server import Files
from highdims.publish.site import build_site
from highdims.publish.terminal import with_progress
from highdims.readers import formats
from highdims.readers.choices import AUTOMATIC, Choices
from highdims.readers.formats import archives
from highdims.readers.source import from_path
from highdims.readers.vectors import open_beside
from highdims.readers.words import npy

_SHORT_LABEL = 64  # An array is far quicker to read than JSON, but pads every label to the longest.

Given = dict[str, tuple[str, bytes | Path]]
"""For each of the explorer's settings that takes a file: its name and content."""


def explorer_on(
    vectors: Path,
    labels: Path | None,
    layout: Path | None = None,
    choices: Choices = AUTOMATIC,
    layout_choices: Choices = AUTOMATIC,
    method: str | None = None,
) -> Files:
    chosen = {"files": vectors, "labels": labels, "layout": layout}
    given: Given = {setting: (from_path(p).name, p) for setting, p in chosen.items() if p}
    if _is_lone_config(vectors):
        given |= _converted(vectors, labels, choices)
        choices = Choices(label_column="label")
    texts = {"choices": choices.as_text(), "layout_choices": layout_choices.as_text()}
    texts = {setting: text for setting, text in (texts | {"picture": method}).items() if text}

    # No other page that is open in the browser can guess these addresses.
    paths = {setting: f"files/{secrets.token_urlsafe()}" for setting in given}
    files = {setting: (paths[setting], name) for setting, (name, _) in given.items()}
    data = json.dumps({"files": files, "texts": texts}).replace("<", "\\u003c")
    script = f'<script type="application/json" id="given-files">{data}</script></head>'
    site = build_site(["explore"])
    page = site["explore.html"].replace(b"</head>", script.encode(), 1)
    contents = {paths[setting]: content for setting, (_, content) in given.items()}
    return {**site, "explore.html": page, "index.html": page, **contents}


def _is_lone_config(path: Path) -> bool:
    """A browser cannot look beside a config for the files that it names."""
    first, *others = archives.unpack(from_path(path))
    return not others and formats.format_of(first) == "config"


def _converted(vectors: Path, labels: Path | None, choices: Choices) -> Given:
    space = with_progress(open_beside(vectors, labels, choices)).space
    # The page will see only the converted files, so it cannot say what was taken as what.
    print(*space.notes, sep="\n", file=sys.stderr)
    vectors_file = f"{vectors.stem}.npy", npy(space.vectors)
    if not space.metadata and max(map(len, space.labels)) <= _SHORT_LABEL:
        return {"files": vectors_file, "labels": ("labels.npy", npy(np.array(space.labels, str)))}
    columns = {"label": space.labels}
    for name, column in space.metadata.items():
        columns[f"{name} (metadata)" if name == "label" else name] = column
    records = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return {
        "files": vectors_file,
        "labels": ("labels.jsonl", "\n".join(map(json.dumps, records)).encode()),
    }
