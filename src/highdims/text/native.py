"""Runs a model with ONNX Runtime, outside the browser."""

import zlib
from collections.abc import Callable, Generator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats, Integers

MISSING = 'Embedding text needs the “text” extra: pip install "highdims[text]"'


class Native:
    """`files` gives the network and the tokenizer, gzipped. It is called on first use."""

    def __init__(self, files: Callable[[], tuple[bytes, bytes]]) -> None:
        self._files = files

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        try:
            from onnxruntime import InferenceSession, SessionOptions
            from tokenizers import Tokenizer

            network, tokenizer = (zlib.decompress(each, wbits=31) for each in self._files())
        except ImportError:
            raise InputError(MISSING) from None
        options = SessionOptions()
        # Threads that spin between two batches would slow whatever else is running.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        session = InferenceSession(network, options, providers=["CPUExecutionProvider"])
        return session, Tokenizer.from_str(tokenizer.decode()).compile()

    def tokenize(self, texts: Sequence[str]) -> Generator[None, None, list[list[int]]]:
        yield from ()
        tokenizer = self._loaded[1]
        return [list(tokenizer.encode(text, padding=None, truncation=None).ids) for text in texts]

    def run(self, batches: Sequence[Integers]) -> Generator[Floats, None, None]:
        session = self._loaded[0]
        wanted = [each.name for each in session.get_inputs()]
        for batch in batches:
            ids = batch.astype(np.int64)
            given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            yield session.run(None, {name: given[name] for name in wanted})[0]
