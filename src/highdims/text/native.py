"""Runs a model with ONNX Runtime, outside the browser."""

from collections.abc import Callable, Generator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from highdims.base.errors import InputError
from highdims.base.space import Floats

MISSING = 'Embedding text needs the “text” extra: pip install "highdims[text]"'


class Native:
    """`files` gives the network and the tokenizer. Nothing is loaded until it is used."""

    def __init__(self, files: Callable[[], Sequence[Path]]) -> None:
        self._files = files

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        try:
            from onnxruntime import InferenceSession, SessionOptions
            from tokenizers import Tokenizer

            network, tokenizer = self._files()
        except ImportError:
            raise InputError(MISSING) from None
        options = SessionOptions()
        # One short text is too little work to share out.
        options.intra_op_num_threads = 1
        session = InferenceSession(network, options, providers=["CPUExecutionProvider"])
        return session, Tokenizer.from_file(str(tokenizer)).compile()

    def tokenize(self, texts: Sequence[str]) -> Generator[None, None, list[list[int]]]:
        yield from ()
        tokenizer = self._loaded[1]
        return [list(tokenizer.encode(text, padding=None, truncation=None).ids) for text in texts]

    def run(self, texts: Sequence[Sequence[int]]) -> Generator[Floats, None, None]:
        session = self._loaded[0]
        wanted = [each.name for each in session.get_inputs()]
        for tokens in texts:
            ids = np.array([tokens], np.int64)
            given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            yield session.run(None, {name: given[name] for name in wanted})[0][0]
