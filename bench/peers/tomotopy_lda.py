"""tomotopy_lda.py CORPUS SWEEPS OUTPUT: prints the seconds to fit, and writes P(word | topic), word by word."""

import json
import sys
import time
from pathlib import Path

import tomotopy


def main(file: str, sweeps: str, output: str) -> None:
    corpus = json.loads(Path(file).read_text())
    model = tomotopy.LDAModel(k=corpus["topics"], alpha=corpus["alpha"], eta=corpus["beta"], seed=1)
    model.optim_interval = 0
    for document in corpus["documents"]:
        model.add_doc([str(word) for word in document])
    start = time.perf_counter()
    model.train(int(sweeps), workers=1)
    print(time.perf_counter() - start)

    topics = [model.get_topic_word_dist(topic) for topic in range(model.k)]
    places = sorted(range(corpus["words"]), key=[int(word) for word in model.used_vocabs].__getitem__)
    Path(output).write_text(json.dumps([float(topic[place]) for place in places for topic in topics]))


if __name__ == "__main__":
    main(*sys.argv[1:])
