"""Seeded cases that are computed both natively and in the browser, to be compared."""

from dataclasses import fields

import numpy as np

import highdims as hd
from highdims.figures.kit.answer import message
from highdims.maths.concentration import mean_cosine
from highdims.maths.faithfulness import worst_impostor
from highdims.maths.intrinsic import intrinsic_dimension
from highdims.maths.neighbors import NEIGHBOR_METRICS, Index
from highdims.maths.pca import spectrum
from highdims.numerics.metrics import METRICS
from highdims.registry import view_of


def clouds():
    random = np.random.default_rng(0)
    tall = random.normal(size=(700, 40)) / np.arange(1, 41)
    yield "tall", tall
    yield "tall float32", tall.astype(np.float32)
    yield "wide", random.normal(size=(30, 3000)) * np.arange(1, 31)[:, None]
    yield "far from zero", tall[:100] + 1e3
    yield "ties and duplicates", random.integers(1, 4, (200, 4))
    yield "words float32", hd.words().vectors[:300]


def results(points):
    layout = points[:, :2]
    yield "pca", hd.pca(points)
    yield "spectrum", spectrum(points).explained_variance_ratio
    yield "mean cosine", mean_cosine(points)
    yield "intrinsic dimension", intrinsic_dimension(points)
    yield "inertias", hd.correspondence(abs(points), 3).eigenvalues
    yield "row norms", hd.correspondence(abs(points), 3).rows.norms
    yield "sampled concentration", hd.concentration(points, limit=25)
    for metric in METRICS:
        yield f"{metric} concentration", hd.concentration(points, metric)
    for metric in NEIGHBOR_METRICS:
        yield f"{metric} neighbors", hd.neighbors(points, 1, 5, metric)
        yield f"{metric} nearest", hd.nearest(points, points[1] + 0.3 * points[2], 5, metric)
        yield f"{metric} table", Index(points, metric).table(3)
        yield f"{metric} faithfulness", hd.faithfulness(points, layout, 5, metric)
        yield f"{metric} sample", hd.faithfulness(points, layout, 5, metric, limit=0, sample=20)
        yield f"{metric} impostor", worst_impostor(points, layout, metric)


def numbers_in(result):
    if not hasattr(result, "plot"):
        return {"value": result}
    # Rounding may cost or save a step.
    names = {field.name for field in fields(result)} - {
        "metric",
        "iterations",
        "labels",
        "metadata",
    }
    return {name: getattr(result, name) for name in names}


def maps():
    """A small map is the same to the last bit, or the build's would differ from the browser's."""
    words, counts = hd.words().vectors[:300], np.random.default_rng(0).integers(0, 4, (90, 6))
    return {
        f"{method.__name__} of {len(points)} in {k}D": method(points, k).coordinates.tolist()
        for method in (hd.tsne, hd.umap)
        for points, k in [(words, 2), (counts, 3)]
    }


def maths():
    return maps() | {
        f"{cloud}: {name}: {part}": np.asarray(values, float).ravel().tolist()
        for cloud, points in clouds()
        for name, result in results(points)
        for part, values in numbers_in(result).items()
    }


def figures(names):
    views = {name: view_of(name, {}) for name in names}
    return {
        name: [message(name, view)["description"], *(each.value for each in view.readouts)]
        for name, view in views.items()
    }
