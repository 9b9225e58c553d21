"""Bytes to columns. A file's content says which format it has.

Readers are imported as they are needed, because a browser pays for each import.
"""

import re
from typing import Literal

from highdims.base.work import Work
from highdims.readers.choices import Choices
from highdims.readers.columns import Columns, Contents
from highdims.readers.formats import archives, cells, refusals, text
from highdims.readers.source import HEAD_BYTES, Source

Format = Literal["npy", "npz", "safetensors", "parquet", "word2vec", "config", "json", "text"]

_WORD2VEC_HEADER = re.compile(rb"[0-9]{1,30} [0-9]{1,30}[ \r]*\n")
_TEXT_ROW = re.compile(rb"\s*+(?:[^\n]*[ \t][-+.,\w]++[ \t\r]*+(?:\n|\Z)|\Z)")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*([{\["\]]|[-+.,\deE\s]*+(\][ \r]*(\n|\Z)|\Z)))')
_CONFIG = re.compile(
    r'embeddings"?\s*:?\s*\[?\s*\{[^{}]{0,2000}?\btensor(_?[pP]ath|_?[nN]ame)"?\s*:'
)


def format_of(source: Source) -> Format:
    head = source.head
    if head.startswith(b"\x93NUMPY"):
        return "npy"
    if head.startswith(archives.ZIP):
        return "npz"
    if head.startswith(b"PAR1") and (source.suffix == ".parquet" or b"\0" in head):
        return "parquet"
    if head[5:9] == b"\0\0\0{":
        return "safetensors"
    refusals.check_kind(source)
    header = _WORD2VEC_HEADER.match(head)
    # A zero completes a text row that the head cuts off.
    sample = head + b"0" * (len(head) == HEAD_BYTES)
    if header and (b"\0" in head or not _TEXT_ROW.match(sample, header.end())):
        return "word2vec"
    # Only ASCII matters here, and that is the same in every encoding once the rest is dropped.
    start = head[:4096].replace(b"\0", b"").decode("ascii", "ignore")
    if _CONFIG.search(start):
        return "config"
    if _JSON.match(start) or (source.suffix in (".json", ".jsonl", ".ndjson") and start.strip()):
        return "json"
    return "text"


def read(source: Source, choices: Choices) -> Work[Contents | Columns]:
    if source.suffix == ".bytes":
        raise source.error("raw float32 has no shape. Open it together with its Projector config.")
    yield source.progress
    source.encoding = choices.encoding or source.encoding
    match format_of(source):
        case "npz" if archives.is_workspace(source):
            from highdims.readers.formats import workspace

            return (yield from workspace.read(source, choices))
        case "npy" | "npz" as kind:
            from highdims.readers.formats import npy

            return (yield from (npy.read if kind == "npy" else npy.read_archive)(source, choices))
        case "safetensors":
            from highdims.readers.formats import safetensors

            return (yield from safetensors.read(source, choices))
        case "parquet":
            from highdims.readers.formats import parquet

            return parquet.read(source)
        case "word2vec":
            from highdims.readers.formats import word2vec

            return (yield from word2vec.read_binary(source))
        case "json":
            from highdims.readers.formats import json_file

            return json_file.read(source, choices)
        case "config":
            raise source.error("this is a Projector config. Open it together with its vectors.")
    from highdims.readers.formats import header, word2vec

    opening = text.opening(source)
    if shape := word2vec.declared_shape(opening):
        return (yield from word2vec.read(source, width=shape[1], count=shape[0]))
    separator = cells.separator_of(opening)
    is_free = choices.dimensions is None and choices.header is None
    if separator == " " and is_free and (width := word2vec.plain_width(opening)):
        return (yield from word2vec.read(source, width))
    return header.columns_of(header.open_sheet(source, separator), choices)
