"""classifiers.py PEER TRAINING [THREADS]: the seconds to classify THREADS and their probabilities, else to train."""

import json
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import fasttext
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

Classify = Callable[[list[str]], Iterable[float]]
WORD = re.compile(r"\w+|[?!]")


def read(file: str) -> tuple[list[str], list[bool]]:
    with Path(file).open(encoding="utf-8") as lines:
        threads = [json.loads(line) for line in lines]
    texts = [f"{thread['title']}\n{thread['posts'][0]['text']}" for thread in threads]
    return texts, [bool(thread["labels"].get("defect")) for thread in threads]


def scikit_learn(texts: list[str], labels: list[bool], folds: int = 0) -> Classify:
    terms = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    linear = LogisticRegression(C=10, solver="liblinear")
    model = make_pipeline(terms, CalibratedClassifierCV(linear, cv=folds, ensemble=False) if folds else linear)
    model.fit(texts, labels)
    return lambda raw: model.predict_proba(raw)[:, 1]


def calibrated_scikit_learn(texts: list[str], labels: list[bool]) -> Classify:
    return scikit_learn(texts, labels, folds=3)


def as_words(text: str) -> str:
    """fastText splits at blanks only, so its users fold the case and part the punctuation first."""
    return " ".join(WORD.findall(text.lower()))


def fast_text(texts: list[str], labels: list[bool]) -> Classify:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines(f"__label__{label} {as_words(text)}\n" for text, label in zip(texts, labels, strict=True))
        file.flush()
        model = fasttext.train_supervised(
            file.name, lr=0.5, epoch=15, wordNgrams=2, dim=16, bucket=500_000, thread=1, verbose=0
        )

    def classify(raw: list[str]) -> list[float]:
        names, shares = model.predict([as_words(text) for text in raw])
        return [p[0] if name[0] == "__label__True" else 1 - p[0] for name, p in zip(names, shares, strict=True)]

    return classify


def main(peer: str, training: str, threads: str = "") -> None:
    examples = read(training)
    start = time.perf_counter()
    peers: dict[str, Callable[[list[str], list[bool]], Classify]] = {
        "scikit-learn": scikit_learn,
        "scikit-learn, calibrated": calibrated_scikit_learn,
        "fastText": fast_text,
    }
    classify = peers[peer](*examples)
    probabilities: Iterable[float] = []
    if threads:
        texts, _ = read(threads)
        start = time.perf_counter()
        probabilities = classify(texts)
    print(time.perf_counter() - start, *probabilities)


if __name__ == "__main__":
    main(*sys.argv[1:])
