"""The ways of storing the collection, each tried once."""

from functools import lru_cache

from highdims.base.work import Work, remembered
from highdims.figures.kit.fakes import KIND_COLORS
from highdims.figures.kit.numbers import percent, spread
from highdims.figures.kit.palette import COLORS
from highdims.figures.search.collection import Collection, K
from highdims.maths.compression import Store, Trial, sizes
from highdims.maths.neighbors import Index

QUERIES, SHORTLIST = 200, 50
SHORT_NAMES = {"cut": "Cut off", "pca": "PCA", "random": "Random", "byte": "8 bits", "bit": "1 bit"}
METHOD_COLORS = {
    "cut": COLORS[3],
    "pca": COLORS[0],
    "random": KIND_COLORS["random"],
    "byte": COLORS[1],
    "bit": COLORS[4],
}


@lru_cache(2)
def store(words: Collection) -> Store:
    return Store(Index(words.points), K, QUERIES)


@remembered(64)
def trial(words: Collection, method: str, numbers: int) -> Work[Trial]:
    return (yield from store(words).trial(method, numbers, SHORTLIST))


def stops(method: str, dimensions: int) -> list[int]:
    return sizes(method, dimensions) or [1]


def measured_on(tried: Trial) -> str:
    """Its margin and its sample."""
    sample = f"{len(tried.found):,} words"
    return f"{spread(tried.margin)}, {sample}" if tried.margin else sample


def share(recall: float) -> str:
    """Only a perfect one is 100%."""
    return percent(recall, 1 if 0.99 <= recall < 1 else 0)
