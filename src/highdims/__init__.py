"""How high-dimensional data behaves, and how pictures of it mislead."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from highdims.base.errors import InputError
from highdims.base.result import Result
from highdims.base.space import Space

if TYPE_CHECKING:
    from highdims.maths.audit import audit
    from highdims.maths.concentration import concentration
    from highdims.maths.correspondence import correspondence
    from highdims.maths.faithfulness import faithfulness
    from highdims.maths.maps import tsne, umap
    from highdims.maths.nearest import nearest
    from highdims.maths.neighbors import neighbors
    from highdims.maths.pca import pca
    from highdims.maths.regions import regions
    from highdims.maths.sizes import compress
    from highdims.notebook import view
    from highdims.paired import compare
    from highdims.readers.table import read_table
    from highdims.readers.vectors import read_vectors
    from highdims.readers.words import words
    from highdims.text.encode import encode

__all__ = [
    "InputError",
    "Space",
    "audit",
    "compare",
    "compress",
    "concentration",
    "correspondence",
    "encode",
    "faithfulness",
    "nearest",
    "neighbors",
    "pca",
    "read_table",
    "read_vectors",
    "regions",
    "tsne",
    "umap",
    "view",
    "words",
]

# Imported on first use, so that a page loads only the modules that its figures need.
_HOMES = {
    "audit": "maths.audit",
    "compare": "paired",
    "compress": "maths.sizes",
    "concentration": "maths.concentration",
    "correspondence": "maths.correspondence",
    "encode": "text.encode",
    "faithfulness": "maths.faithfulness",
    "nearest": "maths.nearest",
    "neighbors": "maths.neighbors",
    "pca": "maths.pca",
    "read_table": "readers.table",
    "read_vectors": "readers.vectors",
    "regions": "maths.regions",
    "tsne": "maths.maps",
    "umap": "maths.maps",
    "view": "notebook",
    "words": "readers.words",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'highdims' has no attribute {name!r}")
    return getattr(import_module(f"highdims.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


def _plot(result: Result, color: Any) -> Any:
    from highdims.figures.kit.results import plotly_figure

    return plotly_figure(result, color)


Result.plotter = _plot
