"""The package as the browser's worker runs it. Only this module knows about Pyodide."""

import gc
import json
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from highdims.base import shipped
from highdims.figures.kit.figure import Figure
from highdims.host import Host, Message
from highdims.registry import figure_named


class _Layers:
    """Fetches the layer of the runtime that holds a module, just before it is looked for.

    So the runtime can start from few files, and no late import can fail for that. Afterwards
    would be too late: a folder that another layer has begun would pass for the package.
    """

    def __init__(self, unpack: Callable[[Any], None]) -> None:
        self._unpack = unpack
        layers = json.loads(Path(__file__).with_name("layers.json").read_bytes())
        self._lacking = {layer: set(modules) for layer, modules in layers.items()}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        for layer in [layer for layer, modules in self._lacking.items() if name in modules]:
            self._unpack(to_js(shipped.from_site(f"runtime/{layer}")))
            del self._lacking[layer]
            sys.path_importer_cache.clear()


def start(unpack: Callable[[Any], None]) -> None:
    """`unpack` puts a layer's files in place."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Layers(unpack))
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
