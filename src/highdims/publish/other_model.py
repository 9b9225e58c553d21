"""A sentence model that a course names, from a folder or from the Hugging Face hub."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np

from highdims.base.errors import InputError
from highdims.base.work import finish
from highdims.text.files import ModelFiles, packed, pinned_checksums, standard_files
from highdims.text.legibility import script_of
from highdims.text.model import Model
from highdims.text.native import MISSING, Native
from highdims.text.steady import steadied

MOST_BYTES = 500_000_000
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MOST_TOKENS = 512  # Longer texts would take a browser seconds each.
# A script with fewer tokens than this is only spelled out.
_TOKENS_OF_A_SCRIPT = 1_000

Find = Callable[[str], Path | None]
Pooling = Literal["mean", "first"]


def other_model(name: str, folder: Path, pooling: Pooling | None) -> tuple[ModelFiles, list[str]]:
    """Its files, and notes on what was assumed. A relative path starts from `folder`."""
    try:
        path = folder / Path(name).expanduser()
        if path.is_dir():
            return _read(path.resolve().name, lambda file: _if_there(path / file), pooling)
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
            raise InputError(
                f"{path} is not a folder. Give a folder, a hub name such as "
                '"Xenova/all-MiniLM-L12-v2", "standard" or "none".'
            )
        return _read(name, _on_hub(name), pooling)
    except ImportError:
        raise InputError(MISSING) from None


def _if_there(path: Path) -> Path | None:
    return path if path.is_file() else None


def _on_hub(repository: str) -> Find:
    """All its files come from one revision."""
    from huggingface_hub import hf_hub_download, model_info

    with _asking_hub(repository):
        found = model_info(repository)
    names = {each.rfilename for each in found.siblings or ()}

    def find(file: str) -> Path | None:
        if file not in names:
            return None
        with _asking_hub(repository):
            return Path(hf_hub_download(repository, file, revision=found.sha))

    return find


@contextmanager
def _asking_hub(repository: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The client passes on its HTTP library's own errors.
        raise InputError(
            f"{repository} is no folder, and the hub did not give it: {_reason(error)}"
        ) from None


def _reason(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:300]


def _read(name: str, find: Find, pooling: Pooling | None) -> tuple[ModelFiles, list[str]]:
    network_file = next(filter(None, map(find, _NETWORKS)), None)
    if not network_file:
        raise InputError(f"{name} has no ONNX network: none of {', '.join(_NETWORKS)}.")
    if (size := network_file.stat().st_size) > MOST_BYTES:
        raise InputError(
            f"{name} has {size // 10**6:,} MB, and a page can run {MOST_BYTES // 10**6}."
        )
    if not (tokenizer_file := find("tokenizer.json")):
        raise InputError(f"{name} has no tokenizer.json.")
    network, tokenizer = network_file.read_bytes(), tokenizer_file.read_bytes()
    checksums = [hashlib.sha256(content).hexdigest() for content in (network, tokenizer)]
    if checksums == pinned_checksums() and pooling != "first":
        return standard_files(), []

    def settings(file: str) -> Any:
        try:
            return json.loads(path.read_bytes()) if (path := find(file)) else {}
        except ValueError as error:
            raise InputError(f"{name}’s {file} is not valid JSON: {error}.") from None

    notes = []
    if not (pooling := pooling or _pooling(name, settings)):
        pooling = "mean"
        notes.append(
            f"{name} does not say how to pool its tokens, so their mean is taken. "
            'If its description says CLS, set pooling = "first".'
        )
    digest = hashlib.sha256(repr((checksums, pooling)).encode()).hexdigest()[:12]
    try:
        files = packed(steadied(network)), packed(tokenizer)
        measured = _measured(files, tokenizer.decode())
    except (InputError, ImportError):
        raise
    except Exception as error:  # Neither library has a class of its own for a bad file.
        raise InputError(f"{name} does not run as a sentence model: {_reason(error)}") from None
    model = Model(name, f"{name}@{digest}", limit=_limit(settings), pooling=pooling, **measured)
    licence = next(filter(None, map(find, ("LICENSE", "LICENSE.txt", "README.md"))), None)
    notice = f"== {name}, the sentence model ==\n\n".encode()
    return ModelFiles(model, *files, notice + (licence.read_bytes() if licence else b"")), notes


def _pooling(name: str, settings: Callable[[str], Any]) -> Pooling | None:
    """As Sentence Transformers stores it."""
    kinds = {step["type"].rpartition(".")[2] for step in settings("modules.json")}
    if others := kinds - {"Transformer", "Pooling", "Normalize"}:
        raise InputError(f"{name} has a step that its ONNX network lacks: {min(others)}.")
    config = settings("1_Pooling/config.json")
    modes = [key[13:] for key, on in config.items() if key.startswith("pooling_mode_") and on]
    match modes or [*filter(None, [config.get("pooling_mode")])]:
        case []:
            return None
        case ["mean_tokens" | "mean"]:
            return "mean"
        case ["cls_token" | "cls"]:
            return "first"
    raise InputError(f"{name} pools its tokens neither by their mean nor by the first.")


def _limit(settings: Callable[[str], Any]) -> int:
    said = [
        settings("sentence_bert_config.json").get("max_seq_length"),
        settings("tokenizer_config.json").get("model_max_length"),
        settings("config.json").get("max_position_embeddings"),
    ]
    return int(min([_MOST_TOKENS, *filter(None, said)]))


def _measured(files: tuple[bytes, bytes], tokenizer: str) -> dict[str, Any]:
    """The fields of `Model` that running it tells."""
    from tokenizers import Tokenizer

    runtime = Native(lambda: files)
    empty, text = finish(runtime.tokenize(["", "a river bank"]))
    before = next(at for at in range(len(empty) + 1) if text[: at + 1] != empty[: at + 1])
    other = [*text[:before], *reversed(text[before:])]
    alone, together = runtime.run([np.array([text]), np.array([text, other])])
    if alone.ndim != 3:
        raise ValueError("its first output is not a vector for each token.")

    splitter = Tokenizer.from_str(tokenizer).compile()
    pieces = [splitter.decode([token]) for token in splitter.get_vocab().values()]
    firsts = (next(filter(str.isalpha, piece), "") for piece in pieces)
    counts = Counter(map(script_of, filter(None, firsts)))
    least = min(_TOKENS_OF_A_SCRIPT, max(counts.values(), default=0))
    described = json.loads(tokenizer)["model"]
    unknown = described.get("unk_token")
    return {
        "dimensions": alone.shape[2],
        "marks": (before, len(empty) - before),
        "unknown": splitter.token_to_id(unknown) if unknown else described.get("unk_id"),
        "scripts": tuple(sorted(script for script, count in counts.items() if count >= least)),
        "steady": bool(np.allclose(alone[0], together[0], rtol=0, atol=1e-3 * abs(alone).max())),
    }
