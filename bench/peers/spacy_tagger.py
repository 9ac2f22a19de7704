"""The same job and output as bench/tagger.cpp, with spaCy's small English model. Its noun chunks need the parser."""

import json
import sys
import time
from pathlib import Path

import spacy

language = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
start = time.perf_counter()
results = [(document, list(document.noun_chunks)) for document in language.pipe(lines)]
print(time.perf_counter() - start)
for document, chunks in results:
    ends = [chunk.end_char for chunk in chunks if chunk.root.pos_ != "PRON"]
    print(json.dumps({"tags": [[token.idx, token.tag_] for token in document], "ends": ends}))
