"""The package as the browser's worker runs it. Only this module knows about Pyodide."""

import gc
import json
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from highdims.base import shipped
from highdims.figures.kit.figure import Figure
from highdims.host import Host, Message
from highdims.registry import figure_named


class _Layers:
    """The last finder: fetches the layer of the runtime that holds a module not yet here.

    So the runtime can start from few files, and no late import can fail for that.
    """

    def __init__(self, install: Callable[[str], None]) -> None:
        self._install = install

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        for layer, modules in json.loads(
            Path(__file__).with_name("layers.json").read_bytes()
        ).items():
            if name in modules:
                self._install(layer)
                sys.path_importer_cache.clear()
                return PathFinder.find_spec(name, path)
        return None


def start(unpack: Callable[[Any], None]) -> None:
    """`unpack` puts a layer's files in place."""

    def install(layer: str) -> None:
        unpack(to_js(shipped.from_site(f"runtime/{layer}")))

    sys.meta_path.append(_Layers(cache(install)))
    gc.freeze()
    gc.enable()


def _answering(name: str) -> Figure:
    """The homework desk asks the figures in its turn, so it is not listed among them."""
    if name != "homework":
        return figure_named(name)
    from highdims.homework.desk import DESK

    return DESK


def connect(post: Callable[[str, Any], None]) -> Any:
    """A host's `hear` and `step`, for the worker's script. Messages and reports are JSON."""

    def send(report: Message, positions: bytes) -> None:
        post(json.dumps(report, allow_nan=False), to_js(positions) if positions else None)

    host = Host(_answering, send)
    return to_js([lambda heard: host.hear(json.loads(heard)), host.step])
