"""Search in Python, and what the lesson on search works out once in the page."""

from functools import partial

from sklearn.neighbors import NearestNeighbors

import highdims as hd
from bench import browser as chrome
from bench.rows import Row, race, seconds
from bench.samples import embeddings
from highdims.base.work import finish
from highdims.maths.compression import compressing
from highdims.maths.neighbors import Index
from support.hosts import host

FIGURES = ("search", "hub-words", "shrink", "shrink-recall", "walk-words", "walk-recall")


def native(count):
    vectors = embeddings(count, 384)
    query, size = vectors[0] + vectors[1], f"{count:,} × 384"
    for metric in ("cosine", "euclidean"):
        peer = NearestNeighbors(n_neighbors=10, metric=metric, algorithm="brute")
        ours, theirs = race(
            partial(hd.nearest, vectors, query, metric=metric),
            lambda peer=peer: peer.fit(vectors).kneighbors(query[None]),
        )
        yield Row(f"`nearest`, {metric}, {size}", ours, theirs, "scikit-learn")
    trials = compressing(Index(vectors), sample=200)
    yield Row(f"Recall of every way of storing, {size}", seconds(partial(finish, trials)))


def all_rows(_):
    yield from native(100_000)
    with host(compress=True) as site, chrome.launched() as browser:
        for name in FIGURES:
            taken = chrome.first_visit(browser, f"{site}embed/{name}.html", "live")
            yield Row(f"`{name}` is live, from navigation", taken)
