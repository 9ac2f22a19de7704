"""The search's rankers. Each forum's queries are measured in that whole forum, so that its statistics are real."""

from pathlib import Path

from kitchen import Kitchen, Row

ORDER = 2  # the signals include the verdicts of the other models

# Links are looser evidence than grades, so only some are used.
LINKED_QUERIES = {"rank-se-small": 100, "rank-se-travel": 50}


def unmarked(thread: Row) -> Row:
    """Stack Exchange's grades come partly from its accepted marks, which the ranker must not simply read back."""
    posts = [{k: v for k, v in post.items() if k not in ("labels", "accepted")} for post in thread["posts"]]
    return {k: v for k, v in thread.items() if k != "labels"} | {"posts": posts}


def with_openings(kitchen: Kitchen, corpus: str, queries: list[Row]) -> list[Row]:
    """The queries that have candidates, as whole questions: with the start of the post that each is the title of."""
    openings = {thread["id"]: thread["posts"][0]["text"][:600] for thread in kitchen.rows(corpus, "threads")}
    return [query | {"body": openings[query["exclude"][0]]} for query in queries if "candidates" in query]


def measure(kitchen: Kitchen, corpus: str, profile: str, queries: list[Row]) -> Path:
    threads = kitchen.file(map(unmarked, kitchen.rows(corpus, "threads")))
    workspace = kitchen.workspace(f"{corpus}.{profile}", threads)
    threads.unlink()
    kitchen.run(workspace, "analyze", "--profile", profile)
    signals = kitchen.scratch / f"{corpus}.{profile}.signals.jsonl"
    signals.write_text(kitchen.run(workspace, "signals", "--queries", kitchen.file(queries)), encoding="utf-8")
    return signals


def fit(kitchen: Kitchen) -> None:
    judged = kitchen.rows("rank-threads")
    # Each query teaches twice: on its judged candidates, and on all that a search of its forum finds.
    judged += [{key: value for key, value in query.items() if key != "candidates"} for query in judged]
    queries = {corpus: [q for q in judged if q["corpus"] == corpus] for corpus in sorted({q["corpus"] for q in judged})}
    queries |= {corpus: kitchen.rows(corpus)[:count] for corpus, count in LINKED_QUERIES.items()}
    for profile in ("fast", "best"):
        files = []
        for corpus, own in queries.items():
            # In `best` they gain nothing on the dev splits.
            whole = with_openings(kitchen, corpus, own) if profile == "fast" else []
            files.append(measure(kitchen, corpus, profile, own + whole))
        kitchen.train(kitchen.scratch / "rank", "rank", *(f"--signals={file}" for file in files))
