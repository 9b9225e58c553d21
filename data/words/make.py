# /// script
# requires-python = ">=3.11"
# dependencies = [
#   "huggingface_hub==2.9.0",
#   "numpy==2.4.6",
#   "onnxruntime==1.32.0",
#   "scikit-learn==1.9.1",
#   "tokenizers==1.0.1",
# ]
# ///
"""Remake the vectors from vocabulary.txt."""

import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from tokenizers import Tokenizer

HERE = Path(__file__).resolve().parent
# The measurements must see the vectors exactly as the checkout's reader gives them.
sys.path.insert(0, str(HERE.parent.parent / "src"))

from highdims.base.space import Floats  # noqa: E402
from highdims.readers.words import words  # noqa: E402

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"


def encode(vocabulary: list[str]) -> Floats:
    """A unit vector per word: the mean over its tokens, the start and end marks included."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json", revision=REVISION))
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx", revision=REVISION))
    tokenizer.padding = None
    compiled = tokenizer.compile()
    tokens = [compiled.encode(word).ids for word in vocabulary]
    lengths = np.array([len(ids) for ids in tokens])
    vectors = np.empty((len(vocabulary), 384))
    # Words of equally many tokens go through together, so that none needs padding.
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for rows in np.split(alike, range(256, len(alike), 256)):
            ids = np.array([tokens[row] for row in rows], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors[rows] = model.run(["last_hidden_state"], inputs)[0].mean(axis=1)
    return normalize(vectors)


def in_eight_bits(vectors: Floats) -> NDArray[np.int8]:
    """Each row stretched until its largest number is ±127. Only its direction matters."""
    return np.rint(127 * normalize(vectors, norm="max")).astype(np.int8, order="C")


def top_three_shared(first: Floats, second: Floats) -> float:
    """The share of each word's three nearest words on which two spaces agree."""
    search = NearestNeighbors(n_neighbors=3, metric="cosine")
    one, other = (search.fit(space).kneighbors(return_distance=False) for space in (first, second))
    return float((one[:, :, None] == other[:, None, :]).any(axis=2).mean())


def main() -> None:
    original = encode((HERE / "vocabulary.txt").read_text().split())
    pca = PCA(n_components=100, svd_solver="full")
    reduced = normalize(pca.fit_transform(original))
    # With the mean, in the first row, these take any other text's vector to the same 100.
    projection = np.vstack([pca.mean_, pca.components_]).astype(np.float16)
    np.save(HERE.parent / "encoder/projection.npy", projection)
    print(f"100 components keep {pca.explained_variance_ratio_.sum():.1%} of the variance")
    print(f"100 components keep {top_three_shared(original, reduced):.1%} of top-three neighbors")
    for exact in (reduced, original):
        dimensions = exact.shape[1]
        np.save(HERE / f"vectors-{dimensions}.npy", in_eight_bits(exact))
        kept = top_three_shared(exact, words(dimensions).vectors)
        print(f"8 bits keep {kept:.1%} of top-three neighbors in {dimensions} dimensions")


if __name__ == "__main__":
    main()
