"""The `best` reader beside other ways to run MiniLM: the same size of network, texts, pieces and cores."""

from array import array
from pathlib import Path

from harness import Bench

TEXTS = 2000
RUNTIMES = ("runtimes", "onnxruntime==1.24.4", "openvino==2026.5.1", "nncf==3.5.0", "tokenizers==0.22.2")
PEERS = {
    "torch": ("sentence-transformers 5.7", ("sentence_encoder", "sentence-transformers==5.7.0")),
    "onnxruntime": ("ONNX Runtime 1.24, 8-bit", RUNTIMES),
    "openvino": ("OpenVINO 2026.5, 8-bit", RUNTIMES),
    "fastembed": ("fastembed 0.10", ("fastembed_encoder", "fastembed==0.10.1")),
}


def mean_cosine(one: Path, other: Path) -> float:
    return sum(a * b for a, b in zip(array("f", one.read_bytes()), array("f", other.read_bytes()), strict=True)) / TEXTS


def run(bench: Bench) -> None:
    threads = bench.rows("forum-energy-monitor", "threads")[:TEXTS]
    texts = bench.scratch / "texts.txt"
    texts.write_text("\n".join(" ".join(f"{t['title']} {t['posts'][0]['text']}".split()[:128]) for t in threads))

    ours = bench.time([bench.program("encoder"), texts, bench.scratch / "ours"], self_timed=True)
    for name, (title, peer) in PEERS.items():
        theirs = bench.time([*bench.peer(*peer), texts, bench.scratch / name, name], self_timed=True)
        cosines = [mean_cosine(bench.scratch / side, bench.scratch / "torch") for side in ("ours", name)]
        quality = "cosine with the untuned 32-bit vectors {:.3f}; peer {:.3f}".format(*cosines)
        bench.report(f"Encode {TEXTS:,} openings", ours, title, theirs, quality)
