# /// script
# dependencies = ["sentence-transformers"]
# ///
"""Remake reference.npy: what the model's own implementation gives each line of reference.txt."""

from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

HERE = Path(__file__).parent
texts = (HERE / "reference.txt").read_text("utf-8").splitlines()
vectors = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(texts)
np.save(HERE / "reference.npy", vectors.astype(np.float16))
