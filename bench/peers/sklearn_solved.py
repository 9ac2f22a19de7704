"""The same job and output as bench/solved.cpp. Roles come from word pairs and the speaker, the outcome from roles."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

Threads = list[dict[str, Any]]


def texts(threads: Threads) -> list[str]:
    return [post["text"] for thread in threads for post in thread["posts"]]


def places(threads: Threads) -> Any:
    """For each post: whether it opens its thread, is the asker's, and is the last."""
    return np.array(
        [
            [i == 0, post.get("author", i) == posts[0].get("author", 0), i + 1 == len(posts)]
            for posts in (thread["posts"] for thread in threads)
            for i, post in enumerate(posts)
        ],
        dtype=float,
    )


def by_thread(threads: Threads, shares: Any) -> Any:
    return np.split(shares, np.cumsum([len(thread["posts"]) for thread in threads])[:-1])


def summaries(each: Any) -> Any:
    return np.array([[*shares[1:].max(0), *np.log1p(shares.sum(0)), *shares[-1]] for shares in each])


threadpool_limits(1)
training, threads = ([json.loads(line) for line in Path(name).read_text().splitlines()] for name in sys.argv[1:])
words = TfidfVectorizer(ngram_range=(1, 2), min_df=3, sublinear_tf=True, token_pattern=r"\w+|[?!]")
rows = sparse.hstack([words.fit_transform(texts(training)), places(training)]).tocsr()
labels = [post["labels"]["role"] for thread in training for post in thread["posts"]]
roles = LogisticRegression(C=3, solver="saga", tol=0.01, random_state=1).fit(rows, labels)
known = [i for i, thread in enumerate(training) if "solved" in thread["labels"]]
seen = summaries(by_thread(training, roles.predict_proba(rows)))[known]
outcome = LogisticRegression().fit(seen, [training[i]["labels"]["solved"] for i in known])

start = time.perf_counter()
said = by_thread(threads, roles.predict_proba(sparse.hstack([words.transform(texts(threads)), places(threads)])))
solved = outcome.predict_proba(summaries(said))[:, 1]
print(time.perf_counter() - start)
for shares, probability in zip(said, solved, strict=True):
    print(json.dumps({"roles": list(roles.classes_[shares.argmax(1)]), "solved": probability}))
