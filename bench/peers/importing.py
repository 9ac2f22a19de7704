"""Reads a folder of exports into SQLite, a post a row, as it is usually done. Usage: json|lxml|pandas FOLDER DATABASE

It prints the number of posts. Like a workspace, the table has a key, and gives a thread's posts without a scan.
"""

import html
import json
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

COLUMNS = ("thread_id", "post_id", "title", "author", "created_at", "body", "reply_to", "score", "accepted")


def insert(database: sqlite3.Connection, rows: Iterable[tuple[object, ...]]) -> None:
    database.executemany(f"INSERT OR REPLACE INTO posts VALUES ({', '.join('?' * len(COLUMNS))})", rows)


def reddit_rows(folder: Path) -> Iterator[tuple[object, ...]]:
    for path in sorted(folder.iterdir()):
        with path.open(encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                thread = record["link_id"][3:] if "link_id" in record else record["id"]
                time = datetime.fromtimestamp(float(record["created_utc"]), UTC).isoformat()
                text = html.unescape(record.get("body") or record.get("selftext") or "")
                more = (record.get("parent_id"), record.get("score"), None)
                yield thread, record["id"], record.get("title"), record["author"], time, text, *more


def stack_exchange_rows(folder: Path) -> Iterator[tuple[object, ...]]:
    import lxml.etree
    import lxml.html

    def table(name: str) -> Iterator[Any]:
        for _, element in lxml.etree.iterparse(folder / f"{name}.xml", tag="row"):
            yield element
            element.clear()

    names = {row.get("Id"): row.get("DisplayName") for row in table("Users")}
    questions = {}
    accepted = set()
    for row in table("Posts"):
        if row.get("PostTypeId") in ("1", "2"):
            post = row.get("Id")
            questions[post] = row.get("ParentId", post)
            accepted.add(row.get("AcceptedAnswerId"))
            text = lxml.html.fromstring(row.get("Body")).text_content()
            author = names.get(row.get("OwnerUserId"))
            more = (row.get("ParentId"), row.get("Score"), post in accepted)
            yield questions[post], post, row.get("Title"), author, row.get("CreationDate"), text, *more
    for row in table("Comments"):
        post, author = row.get("PostId"), names.get(row.get("UserId"))
        more = (post, row.get("Score"), False)
        yield questions.get(post), "c" + row.get("Id"), None, author, row.get("CreationDate"), row.get("Text"), *more


def main() -> None:
    library, folder, database = sys.argv[1], Path(sys.argv[2]), sqlite3.connect(sys.argv[3])
    with database:
        database.execute(f"CREATE TABLE posts ({', '.join(COLUMNS)}, PRIMARY KEY (thread_id, post_id))")
        if library == "pandas":
            import pandas

            posts = pandas.read_csv(folder / "posts.csv", parse_dates=["created_at"])
            posts.to_sql("posts", database, if_exists="append", index=False)
        else:
            insert(database, (reddit_rows if library == "json" else stack_exchange_rows)(folder))
    print(database.execute("SELECT count(*) FROM posts").fetchone()[0])


if __name__ == "__main__":
    main()
