"""BERTopic with its default settings, on the texts and vectors that bench/problems.cpp wrote into the folder.

Prints the seconds that fitting took, then each report's topic, then the same with the outliers given to the nearest.
"""

import json
import sys
import time
from pathlib import Path

import numpy
from bertopic import BERTopic

folder = Path(sys.argv[1])
texts = [json.loads(line)[2] for line in (folder / "reports.jsonl").read_bytes().splitlines()]
vectors = numpy.fromfile(folder / "vectors.f32", numpy.float32).reshape(len(texts), -1)
start = time.perf_counter()
model = BERTopic(language=None)
topics, _ = model.fit_transform(texts, vectors)
print(time.perf_counter() - start)
print(*topics)
placed = model.reduce_outliers(texts, topics, strategy="embeddings", embeddings=vectors) if -1 in topics else topics
print(*placed)
