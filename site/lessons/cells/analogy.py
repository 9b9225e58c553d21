"""Do the sum yourself.

This program adds and subtracts three words, and lists the words nearest to the result. Run it, then
put in words of your own, or skip the three inputs.
"""

import numpy as np

import highdims as hd

words = hd.words()
vector = dict(zip(words.labels, words.vectors, strict=True))
inputs = ["king", "man", "woman"]
if not set(inputs) <= set(vector):
    inputs = words.labels[:3]
    print("A word is missing, so the inputs are", *inputs)

plus, minus, base = (vector[word] / np.linalg.norm(vector[word]) for word in inputs)
found = hd.nearest(words, plus - minus + base, k=4)
for row, distance in zip(found.indices, found.distances, strict=True):
    word = words.labels[row]
    print(f"{word:12} cosine {1 - distance:.2f}", "(an input)" if word in inputs else "")
