"""A model's files, and where the standard model's come from. Run it to fill data/encoder/model."""

import gzip
import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from highdims.base import shipped
from highdims.base.errors import InputError
from highdims.text.model import STANDARD, Model
from highdims.text.steady import steadied

HOME = shipped.DATA / "encoder"
_READY = [HOME / "model/network.gz", HOME / "model/tokenizer.gz"]


class ModelFiles(NamedTuple):
    """`network` and `tokenizer` are gzipped, as a site serves them."""

    model: Model
    network: bytes
    tokenizer: bytes
    notice: bytes


@cache
def standard_files() -> ModelFiles:
    """Those that `build.py` made and a wheel carries, or else the same again from the hub."""
    ready = all(path.is_file() for path in _READY)
    network, tokenizer = (path.read_bytes() for path in _READY) if ready else _from_hub()
    return ModelFiles(STANDARD, network, tokenizer, (HOME / "NOTICE.txt").read_bytes())


def pinned_checksums() -> list[str]:
    """Of the standard network and tokenizer, as their hub has them."""
    return list(json.loads((HOME / "model.json").read_bytes())["sha256"].values())


def packed(content: bytes) -> bytes:
    # Weights hardly compress, so a higher level would only take longer.
    return gzip.compress(content, 1 if len(content) > 2_000_000 else 9, mtime=0)


def _from_hub() -> tuple[bytes, bytes]:
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise InputError("The sentence model is not here yet: run `python3 build.py`.") from None

    pin = json.loads((HOME / "model.json").read_bytes())
    contents = []
    for name, checksum in pin["sha256"].items():
        path = Path(hf_hub_download(pin["repository"], name, revision=pin["revision"]))
        contents.append(path.read_bytes())
        if hashlib.sha256(contents[-1]).hexdigest() != checksum:
            raise InputError(f"{path} does not have its pinned checksum. Delete it, and try again.")
    network, tokenizer = contents
    return packed(steadied(network)), packed(tokenizer)


if __name__ == "__main__":
    for path, content in zip(_READY, _from_hub(), strict=True):
        path.parent.mkdir(exist_ok=True)
        path.with_suffix(".draft").write_bytes(content)
        path.with_suffix(".draft").replace(path)
