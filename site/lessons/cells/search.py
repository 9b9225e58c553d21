"""Invent a way to store vectors.

This program rounds every number to a few levels, and measures recall: run it, then change `shrink`.
Can you beat it in as few bits, say by keeping only each vector's largest numbers?
"""

import numpy as np

import highdims as hd


def shrink(vectors, bits):
    low, high = vectors.min(axis=0), vectors.max(axis=0)
    step = (high - low) / 2**bits + 1e-9
    return low + step * (np.floor((vectors - low) / step) + 0.5)


def neighbors(vectors, row):
    return set(hd.nearest(vectors, vectors[row], k=11).indices) - {row}


vectors = hd.words().vectors[:2000]
queries = range(0, len(vectors), 50)
true = {row: neighbors(vectors, row) for row in queries}
print("bits  recall")
for bits in [1, 2, 4, 8]:
    small = shrink(vectors, bits)
    found = [len(near & neighbors(small, row)) / len(near) for row, near in true.items()]
    print(f"{bits:4} {np.mean(found):7.0%}")
