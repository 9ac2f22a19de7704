"""Prints the CPU seconds that tantivy takes to index whole threads, or for top-10 queries, on one core.

Like ours, its postings hold no positions and its queries no function words. Queries are parsed before the clock starts.
"""

import json
import shutil
import sys
import time
from pathlib import Path

import tantivy
from bm25s.stopwords import STOPWORDS_EN_PLUS

mode, folder, rows = sys.argv[1], Path(sys.argv[2]), map(json.loads, Path(sys.argv[3]).read_bytes().splitlines())

if mode == "index":
    texts = ["\n".join([row.get("title", ""), *(post["text"] for post in row["posts"])]) for row in rows]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="en_stem", index_option="freq").build()
    start = time.process_time()
    writer = tantivy.Index(schema, str(folder)).writer(heap_size=1_000_000_000, num_threads=1)
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    writer.wait_merging_threads()
else:
    index = tantivy.Index.open(str(folder))
    searcher = index.searcher()
    words = ("".join(c if c.isalnum() else " " for c in row["query"].lower()).split() for row in rows)
    queries = [index.parse_query(" ".join(w for w in own if w not in STOPWORDS_EN_PLUS), ["text"]) for own in words]
    for _ in ("warm", "timed"):
        start = time.process_time()
        for query in queries:
            searcher.search(query, 10, count=False)
print(time.process_time() - start)
