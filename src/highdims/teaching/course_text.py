"""Writes a teacher's groups as a course file, and takes up such a file again."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from highdims.base.errors import InputError
from highdims.readers.course_file import MOST_BYTES, course_keys, listed_vectors
from highdims.readers.word_groups import Groups
from highdims.teaching.lookup import Vectors
from highdims.teaching.typed import as_typed

_LEFT_OUT = "# Left out: "


class Reopened(NamedTuple):
    typed: str
    keys: dict[str, Any]  # all but its tables
    table: str  # "encoded", "vectors" or "": the heading that `vectors` stood under
    vectors: Vectors


def course_text(
    keys: Mapping[str, Any], groups: Groups, left_out: Groups, table: str, vectors: Vectors
) -> str:
    lines = ["# Build it with: highdims build --course course.toml"]
    if "vectors" in keys:
        lines += ["# The file of vectors must lie in the same folder, or its path be given here."]
    lines += [f"{key} = {_written(value)}" for key, value in keys.items()]
    lines += ["", "[groups]", *(f"{_written(n)} = {_written(w)}" for n, w in groups.items())]
    lines += [_LEFT_OUT + line for line in as_typed(left_out).splitlines()]
    if vectors:
        lines += ["", f"[{table}]"]
        # NumPy writes a float32 with as few digits as bring it back.
        numbers = {word: (str(n).removesuffix(".0") for n in row) for word, row in vectors.items()}
        lines += [f"{_written(word)} = [{','.join(row)}]" for word, row in numbers.items()]
    text = "\n".join([*lines, ""])
    if (size := len(text.encode())) > MOST_BYTES:
        raise InputError(
            f"With these words’ vectors the course file would have {size:,} bytes, and "
            f"{MOST_BYTES:,} is the most. Use fewer words."
        )
    return text


def _written(value: object) -> str:
    """JSON's texts, lists, whole numbers and truths are TOML's too, but for one character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def reopened(path: Path) -> Reopened:
    try:
        values = course_keys(path)
        table = next((key for key in ("encoded", "vectors") if type(values.get(key)) is dict), "")
        listed = listed_vectors(values, table) if table else None
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    left_out = re.findall(f"^{_LEFT_OUT}(.*\n?)", path.read_text("utf-8-sig"), re.MULTILINE)
    return Reopened(
        as_typed(values.get("groups", {})) + "".join(left_out),
        {key: value for key, value in values.items() if type(value) is not dict},
        table,
        dict(zip(listed.labels, listed.vectors.astype(np.float32), strict=True)) if listed else {},
    )
