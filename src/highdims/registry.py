"""Every figure, by the name that pages and links know it by."""

from importlib import import_module

from highdims.figures.kit import answer
from highdims.figures.kit.figure import Figure
from highdims.figures.kit.settings import Texts
from highdims.figures.kit.view import View
from highdims.readers.words import SHIPPED, Vocabulary

# The module that defines each one's `FIGURE`. It is imported on first use, so that a page loads
# only what it shows.
HOMES = {
    "cloud": "highdims.figures.projection.cloud",
    "strips": "highdims.figures.projection.strips",
    "solid": "highdims.figures.projection.solid",
    "overlap": "highdims.figures.projection.overlap",
    "best-line": "highdims.figures.projection.best_line",
    "iteration": "highdims.figures.projection.iteration",
    "spectrum": "highdims.figures.projection.spectrum",
    "layouts": "highdims.figures.projection.layouts",
    "square": "highdims.figures.distance.square",
    "ring": "highdims.figures.distance.ring",
    "distances": "highdims.figures.distance.distances",
    "shell": "highdims.figures.distance.shell",
    "angles": "highdims.figures.distance.angles",
    "clusters": "highdims.figures.distance.clusters",
    "structure": "highdims.figures.distance.structure",
    "standouts": "highdims.figures.distance.standouts",
    "cosines": "highdims.figures.distance.cosines",
    "arrows": "highdims.figures.meaning.arrows",
    "rankings": "highdims.figures.meaning.rankings",
    "cone": "highdims.figures.meaning.cone",
    "analogy": "highdims.figures.meaning.analogy",
    "analogies": "highdims.figures.meaning.analogies",
    "axis": "highdims.figures.meaning.axis",
    "bias": "highdims.figures.meaning.bias",
    "context": "highdims.figures.meaning.context",
    "negation": "highdims.figures.meaning.negation",
    "search": "highdims.figures.search.passages",
    "search-keywords": "highdims.figures.search.keywords",
    "search-chance": "highdims.figures.search.chance",
    "hub-arrows": "highdims.figures.search.hub_arrows",
    "hub-words": "highdims.figures.search.hub_words",
    "shrink": "highdims.figures.search.shrink",
    "random-shadows": "highdims.figures.search.random_shadows",
    "shrink-recall": "highdims.figures.search.shrink_recall",
    "walk-plane": "highdims.figures.search.walk_plane",
    "walk-words": "highdims.figures.search.walk_words",
    "walk-recall": "highdims.figures.search.walk_recall",
    "map-steps": "highdims.figures.maps.steps",
    "map-noise": "highdims.figures.maps.noise",
    "map-sizes": "highdims.figures.maps.sizes",
    "map-gaps": "highdims.figures.maps.gaps",
    "map-tears": "highdims.figures.maps.tears",
    "map-words": "highdims.figures.maps.words",
    "map-digits": "highdims.figures.maps.digits",
    "profiles": "highdims.figures.correspondence.profiles",
    "biplot": "highdims.figures.correspondence.biplot",
    "company": "highdims.figures.correspondence.company",
    "gathering": "highdims.figures.correspondence.gathering",
    "piling": "highdims.figures.correspondence.piling",
    "contributions": "highdims.figures.correspondence.contributions",
    "power-law": "highdims.figures.correspondence.power_law",
    "norms": "highdims.figures.correspondence.norms",
    "heavy-light": "highdims.figures.correspondence.heavy_light",
    "mean-weights": "highdims.figures.correspondence.mean_weights",
    "mean-projection": "highdims.figures.correspondence.mean_projection",
    "explorer": "highdims.explorer",
}


def figure_named(name: str) -> Figure:
    if name == "own-words":  # The teaching page's. It draws other figures, so it is handed them.
        panel: Figure = import_module("highdims.teaching.panel").figure_over(figure_named)
        return panel
    figure: Figure = import_module(HOMES[name]).FIGURE
    return figure


def figure_names() -> list[str]:
    """The figures that can be embedded: all but the explorer, which is a page of its own."""
    return [name for name in HOMES if name != "explorer"]


def view_of(
    name: str, texts: Texts, state: object = None, vocabulary: Vocabulary = SHIPPED
) -> View:
    return answer.view_of(figure_named(name), texts, state, vocabulary)
