"""The audit, regions, comparison and sizes: in the page, and beside scikit-learn in Python."""

from functools import partial

import numpy as np

import highdims as hd
from bench import browser as chrome
from bench import peers
from bench.explorer import at_rest
from bench.rows import Row, timed
from bench.samples import embeddings
from support.explorer import save, write

PLANTED = 50

OPEN_TAB = """(root, [tab, done]) => new Promise(resolve => {
  const began = performance.now();
  new MutationObserver(() => {
    if (root.querySelector(done)) resolve((performance.now() - began) / 1000);
  }).observe(root, {subtree: true, childList: true});
  root.querySelector(`button[data-tab=${tab}]`).click();
})"""


def with_faults(count, dimensions=384):
    """15 classes. The first rows are copies of the last, then come outliers, then wrong classes."""
    random = np.random.default_rng(0)
    classes = np.arange(count) % 15
    vectors = embeddings(count, dimensions)
    vectors += 0.15 * random.standard_normal((15, dimensions), np.float32)[classes]
    copies, far, wrong = np.arange(3 * PLANTED).reshape(3, -1)
    vectors[copies], classes[copies] = vectors[-PLANTED:].astype(np.float16), classes[-PLANTED:]
    vectors[far] = 0.25 * random.standard_normal((PLANTED, dimensions))
    classes[wrong] = (classes[wrong] + 1) % 15
    return vectors, classes


def peer_audit(vectors, classes):
    """What a user of scikit-learn would write, on one graph: its rows for each kind of fault."""
    from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors

    graph = NearestNeighbors(n_neighbors=11, n_jobs=-1).fit(vectors)
    graph = graph.kneighbors_graph(mode="distance")
    table, distances = (each.reshape(-1, 11)[:, :10] for each in (graph.indices, graph.data))
    factors = LocalOutlierFactor(10, metric="precomputed").fit_predict(graph)
    return (
        np.flatnonzero(distances[:, 0] < 0.25 * np.median(distances[:, 0])),
        np.flatnonzero(factors < 0),
        np.flatnonzero((classes[table] != classes[:, None]).mean(axis=1) > 0.5),
    )


def peer_compare(first, second):
    from sklearn.neighbors import NearestNeighbors

    a, b = (
        NearestNeighbors(n_neighbors=10, n_jobs=-1).fit(v).kneighbors()[1] for v in (first, second)
    )
    return (a[:, :, None] == b[:, None]).any(axis=2).mean(axis=1)


def percent_found(lists):
    planted = np.arange(3 * PLANTED).reshape(3, -1)
    return 100 * np.mean([np.isin(*pair) for pair in zip(planted, lists, strict=True)])


def native(vectors, classes):
    shape = "{:,} × {}".format(*vectors.shape)
    hd.audit(vectors[:50]), peer_audit(vectors[:50], classes[:50])
    ours, found = timed(partial(hd.audit, vectors, classes))
    theirs, lists = timed(partial(peer_audit, vectors, classes))
    yield Row(f"`audit`, {shape}", ours, theirs, "scikit-learn", ratio=2)
    our_lists = np.concatenate(found.duplicates), found.outliers, found.suspects
    shares = percent_found(our_lists), percent_found(lists)
    yield Row("…planted faults found", *shares, "scikit-learn", "%", over=99)
    first = vectors[: len(vectors) // 2]
    both = first, np.ascontiguousarray(first[:, ::2])
    ours, theirs = (timed(partial(compare, *both))[0] for compare in (hd.compare, peer_compare))
    yield Row(f"`compare`, {len(first):,} rows", ours, theirs, "scikit-learn")


def in_the_page(scratch, vectors, classes):
    path = save(scratch / "vectors.npy", vectors)
    lines = (f"item {row}\tclass {number}" for row, number in enumerate(classes))
    labels = write(scratch / "labels.tsv", "\n".join(["text\tclass", *lines]))
    with (
        peers.our_viewer(path) as address,
        chrome.launched() as browser,
        chrome.fresh_page(browser) as page,
    ):
        page.goto(address)
        chrome.seconds_until(page, "marks.picture")
        page.locator("input[name=labels]").set_input_files(labels)
        page.locator("[name=legend]").wait_for()
        opening = partial(at_rest(page).evaluate, OPEN_TAB)
        what = "The audit in the page, {:,} × {}".format(*vectors.shape)
        yield Row(what, opening(["audit", "[name=found-suspects]"]), under=5)
        yield Row("…then its regions", opening(["regions", "[name=regions-trusted]"]))
        yield Row("…then its sizes", opening(["sizes", "[name=smallest-size]"]))


def all_rows(scratch, count=20_000):
    vectors, classes = with_faults(count)
    yield from in_the_page(scratch, vectors, classes)
    yield from native(vectors, classes)
