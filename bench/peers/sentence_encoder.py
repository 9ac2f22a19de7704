"""sentence_encoder.py TEXTS VECTORS prints the seconds that encoding took, once the model is loaded."""

import sys
import time
from pathlib import Path

from sentence_transformers import SentenceTransformer

model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
model.max_seq_length = 128
texts = Path(sys.argv[1]).read_text().split("\n")

start = time.perf_counter()
vectors = model.encode(texts, normalize_embeddings=True)
print(time.perf_counter() - start)
vectors.tofile(sys.argv[2])
