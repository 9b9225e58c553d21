"""The files that pages load. Each is named by its content, so old and new can never be mixed."""

import gzip
from collections.abc import Mapping
from pathlib import PurePosixPath

from highdims.base import shipped
from highdims.base.errors import InputError
from highdims.publish.output import digest
from highdims.text.files import ModelFiles

SITE = shipped.ROOT / "site"
BUILT = SITE / "built"

_EMPTY_LAYER = (2).to_bytes(4, "little") + b"[]"  # see site/js/engine/layers.js


class Assets:
    """`files` by their path in the site; `paths` and `engine` find them by their plain names.

    `data` holds the files of data/ that ship. Without `parquet`, Python has no reader of that.
    """

    def __init__(self, data: Mapping[str, bytes], parquet: bool = True) -> None:
        if not BUILT.is_dir():
            raise InputError("The browser's files are not bundled yet: run `python3 build.py`.")
        self._notices = {name: text for name, text in data.items() if name.endswith("/NOTICE.txt")}
        self.files: dict[str, bytes] = {}
        self.paths = {
            name: self.add(name, (BUILT / name).read_bytes())
            for name in (
                "page.js",
                "opener.js",
                "worker.js",
                "plotly.js",
                "site.css",
                "tools.js",
                "tools.css",
                "serif.woff2",
            )
        }
        runtime = {
            f"runtime/{p.name}": p.read_bytes() for p in sorted((BUILT / "runtime").iterdir())
        }
        if not parquet:
            # Empty, not absent: the library tries some imports that it can do without.
            runtime["runtime/parquet"] = gzip.compress(_EMPTY_LAYER, mtime=0)
        names = [name for name in data if name not in self._notices]
        # Level 1: the vectors hardly compress, and a rebuild should take seconds.
        packed = {name: gzip.compress(data[name], 1, mtime=0) for name in names}
        self.engine = {
            name: self.add(f"{PurePosixPath(name).stem}.bin", content)
            for name, content in (runtime | packed).items()
        }
        self.engine["runtime/script"] = self.add("pyodide.js", (BUILT / "pyodide.js").read_bytes())

    def add_model(self, files: ModelFiles) -> None:
        """The sentence model and what runs it, which a page fetches only when its reader asks."""
        parts = {"network": files.network, "tokenizer": files.tokenizer}
        for name, content in (parts | {"wasm": (BUILT / "encoder/wasm").read_bytes()}).items():
            self.engine[f"encoder/{name}"] = self.add(f"encoder-{name}.bin", content)
        script = (BUILT / "encoder/script.js").read_bytes()
        self.engine["encoder/script"] = self.add("encoder.js", script)

    def add(self, name: str, content: bytes) -> str:
        stem, _, suffix = name.rpartition(".")
        path = f"assets/{stem}.{digest(content)[:10]}.{suffix}"
        self.files[path] = content
        return path

    def for_page(self, root: str) -> dict[str, object]:
        """What a page's script must know. `root` leads from the page to the top of the site."""
        return {
            "worker": root + self.paths["worker.js"],
            "opener": root + self.paths["opener.js"],
            "plotly": root + self.paths["plotly.js"],
            "files": {
                name: (root + path, len(self.files[path])) for name, path in self.engine.items()
            },
        }

    def notices(self) -> bytes:
        """The licences of all that the site ships."""
        of_code = [(shipped.ROOT / "LICENSE").read_bytes(), (BUILT / "notices.txt").read_bytes()]
        return b"\n\n".join([*of_code, *self._notices.values()])
