"""Prints the CPU seconds that bm25s takes to index whole threads, or for top-10 queries, on one core."""

import json
import sys
import time
from pathlib import Path

import bm25s
import Stemmer

mode, folder, rows = sys.argv[1], sys.argv[2], map(json.loads, Path(sys.argv[3]).read_bytes().splitlines())
reading = {"stopwords": "en_plus", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}

if mode == "index":
    texts = ["\n".join([row.get("title", ""), *(post["text"] for post in row["posts"])]) for row in rows]
    start = time.process_time()
    index = bm25s.BM25(k1=2, b=0.5)
    index.index(bm25s.tokenize(texts, **reading), show_progress=False)
    index.save(folder)
else:
    index = bm25s.BM25.load(folder)
    queries = bm25s.tokenize([row["query"] for row in rows], **reading)
    for _ in ("warm", "timed"):
        start = time.process_time()
        index.retrieve(queries, k=10, show_progress=False)
print(time.process_time() - start)
