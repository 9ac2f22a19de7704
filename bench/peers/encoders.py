"""encoders.py PEER TEXTS VECTORS prints the seconds that encoding took, once the model is loaded."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PIECES = 128


def load(peer: str) -> Callable[[list[str]], Any]:
    if peer == "fastembed":
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        # The 32-bit ONNX export of the same model, from the repository that threadsift's 8-bit one comes from.
        source = ModelSource(hf="Xenova/all-MiniLM-L6-v2")
        TextEmbedding.add_custom_model("minilm", PoolingType.MEAN, normalization=True, sources=source, dim=384)
        embedder = TextEmbedding("minilm")
        embedder.embed(["load"]).__next__()
        embedder.model.tokenizer.enable_truncation(PIECES)
        embedder.model.tokenizer.enable_padding()
        return lambda texts: list(embedder.embed(texts))

    from sentence_transformers import SentenceTransformer

    if peer == "torch":
        model = SentenceTransformer(MODEL, device="cpu")
    else:
        weights = {"file_name": "onnx/model_quantized.onnx"}
        model = SentenceTransformer("Xenova/all-MiniLM-L6-v2", device="cpu", backend="onnx", model_kwargs=weights)
    model.max_seq_length = PIECES
    return lambda texts: model.encode(texts, normalize_embeddings=True)


if __name__ == "__main__":
    encode = load(sys.argv[1])
    lines = Path(sys.argv[2]).read_text().split("\n")
    start = time.perf_counter()
    vectors = encode(lines)
    print(time.perf_counter() - start)
    numpy.asarray(vectors, numpy.float32).tofile(sys.argv[3])
