"""runtimes.py TEXTS VECTORS RUNTIME prints the seconds that 8-bit MiniLM takes, in the better of two batch sizes."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

os.environ["CI"] = "true"  # turns OpenVINO's telemetry off

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
CALIBRATION_TEXTS = 50
Inputs = dict[str, Any]
States = Callable[[Inputs], Any]

splitter = Tokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
splitter.enable_truncation(128)
splitter.enable_padding()


def inputs_of(texts: list[str]) -> Inputs:
    ids = np.array([encoding.ids for encoding in splitter.encode_batch(texts)])
    return {"input_ids": ids, "attention_mask": (ids > 0).astype(ids.dtype), "token_type_ids": np.zeros_like(ids)}


def onnx_runtime(_: list[str]) -> States:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"), options)
    return lambda inputs: session.run(None, inputs)[0]


def open_vino(texts: list[str]) -> States:
    import nncf
    import openvino

    core = openvino.Core()
    samples = nncf.Dataset([inputs_of([text]) for text in texts[:CALIBRATION_TEXTS]])
    exact = core.read_model(hf_hub_download(MODEL, "onnx/model.onnx"))
    small = nncf.quantize(exact, samples, subset_size=CALIBRATION_TEXTS, model_type=nncf.ModelType.TRANSFORMER)
    compiled = core.compile_model(small, "CPU", {"NUM_STREAMS": os.cpu_count()})
    own = threading.local()

    def states(inputs: Inputs) -> Any:
        if not hasattr(own, "request"):
            own.request = compiled.create_infer_request()
        own.request.start_async(inputs)
        own.request.wait()
        return own.request.get_output_tensor(0).data

    return states


def encode(states: States, texts: list[str], batch: int) -> tuple[float, Any]:
    def sums(places: Any) -> Any:
        inputs = inputs_of([texts[place] for place in places])
        return (states(inputs) * inputs["attention_mask"][..., None]).sum(1)

    start = time.perf_counter()
    order = np.argsort([len(text) for text in texts])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        vectors = np.concatenate(list(pool.map(sums, np.array_split(order, len(texts) // batch))))[order.argsort()]
    return time.perf_counter() - start, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main() -> None:
    texts = Path(sys.argv[1]).read_text().split("\n")
    with contextlib.redirect_stdout(sys.stderr):
        states = {"onnxruntime": onnx_runtime, "openvino": open_vino}[sys.argv[3]](texts)
    seconds, vectors = min((encode(states, texts, batch) for batch in (8, 1)), key=lambda result: result[0])
    print(seconds)
    vectors.astype(np.float32).tofile(sys.argv[2])


if __name__ == "__main__":
    main()
