"""The sentence encoder beside sentence-transformers and fastembed: the same model, texts, 128 pieces and cores."""

from array import array
from pathlib import Path

from harness import Bench

TEXTS = 2000
PACKAGES = ("sentence-transformers[onnx]==6.3.0", "fastembed==0.10.1")
PEERS = {
    "torch": "sentence-transformers 6.3",
    "fastembed": "fastembed 0.10",
    "onnx-int8": "sentence-transformers 6.3, 8-bit ONNX",
}


def mean_cosine(one: Path, other: Path) -> float:
    return sum(a * b for a, b in zip(array("f", one.read_bytes()), array("f", other.read_bytes()), strict=True)) / TEXTS


def run(bench: Bench) -> None:
    threads = bench.rows("forum-energy-monitor", "threads")[:TEXTS]
    texts = bench.scratch / "texts.txt"
    texts.write_text("\n".join(" ".join(f"{t['title']} {t['posts'][0]['text']}".split()[:128]) for t in threads))

    ours = bench.time([bench.program("encoder"), texts, bench.scratch / "ours"], self_timed=True)
    for name, title in PEERS.items():
        theirs = bench.time([*bench.peer("encoders", *PACKAGES), name, texts, bench.scratch / name], self_timed=True)
        cosines = [mean_cosine(bench.scratch / side, bench.scratch / "torch") for side in ("ours", name)]
        quality = "cosine with the 32-bit vectors {:.3f}; peer {:.3f}".format(*cosines)
        bench.report(f"Encode {TEXTS:,} openings", ours, title, theirs, quality)
