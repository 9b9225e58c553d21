# /// script
# requires-python = ">=3.11"
# dependencies = ["numpy", "sentence-transformers==6.3.0"]
# ///
"""Write the vectors of passages.tsv and queries.tsv beside them: `uv run data/passages/make.py`."""

from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

HERE = Path(__file__).parent
MODEL = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


def main() -> None:
    model = SentenceTransformer(MODEL, revision=REVISION, device="cpu")
    for name in ("passages", "queries"):
        _, *lines = (HERE / f"{name}.tsv").read_text("utf-8").splitlines()
        vectors = model.encode([line.split("\t")[0] for line in lines], normalize_embeddings=True)
        np.save(HERE / f"{name}.npy", vectors.astype(np.float16))


if __name__ == "__main__":
    main()
