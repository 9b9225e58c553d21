"""A teacher's words in a link: its length, and what its rounding changes in a figure."""

import numpy as np

import highdims as hd
from bench.rows import Row
from highdims.figures.kit.word_link import Linked
from highdims.readers.word_groups import words_of
from highdims.readers.words import SHIPPED
from highdims.teaching.rounding import errors, file_link, site_link
from highdims.text.encoder import reduced

GROUPS = {
    name: words.split(", ")
    for name, words in {
        "law": "tort, plaintiff's case, habeas corpus, subpoena, due process, indemnity, estoppel, "
        "probate, breach of contract, double jeopardy",
        "cities": "new york, paris, tokyo, nairobi, buenos aires, mumbai, sydney, cairo, toronto, "
        "hong kong",
        "cells": "mitochondria, ribosome, cell membrane, chloroplast, mitosis, meiosis, cytoplasm, "
        "golgi apparatus, messenger rna, stem cell",
        "money": "interest rate, central bank, supply and demand, trade deficit, stock market, "
        "stagflation, oligopoly, fiscal policy, exchange rate, hedge fund",
    }.items()
}


def shared(exact, sent, among_exact, among_sent, k):
    """The percentage of each word's k nearest that stay so."""
    one, other = (
        np.linalg.norm(a[:, None] - b, axis=2).argsort(axis=1)[:, 1 : k + 1]
        for a, b in ((exact, among_exact), (sent, among_sent))
    )
    return 100 * (one[:, :, None] == other[:, None]).any(axis=2).mean()


def rows_of(what, link, exact):
    size = exact.shape[1]
    sent = Linked(link, SHIPPED).shown(tuple(GROUPS), dimensions=size).vectors
    yield Row(f"{what}: largest change of a distance", 100 * errors(exact, sent).distance, unit="%")
    yield Row(f"{what}: top-three neighbors kept", shared(exact, sent, exact, sent, 3), unit="%")
    kept = [hd.pca(vectors, 3).explained_variance_ratio.sum() for vectors in (exact, sent)]
    yield Row(f"{what}: change of the variance kept in 3D", 100 * abs(kept[0] - kept[1]), unit="%")


def all_rows(_scratch):
    words = words_of(GROUPS)
    vectors = hd.encode(words).vectors
    link = site_link(SHIPPED, GROUPS, dict(zip(words, vectors, strict=True)))
    yield Row("40 encoded texts: their part of a link", len(link) / 1000, unit="kB", under=8)
    yield from rows_of("In 100 dimensions", link, np.array([reduced(row) for row in vectors]))
    yield from rows_of("In 384 dimensions", link, vectors)
    link = file_link(GROUPS, vectors)
    yield Row("The same from a file: their part of a link", len(link) / 1000, unit="kB", under=8)
    yield from rows_of("From a file", link, vectors)
