"""pages.py FOLDER DATABASE: scrapes XenForo 2 pages the usual way, and prints how many posts it stored."""

import sqlite3
import sys
from pathlib import Path

from bs4 import BeautifulSoup

database = sqlite3.connect(sys.argv[2])
database.execute("CREATE TABLE posts (id PRIMARY KEY, title, author, time, text)")
for file in sorted(Path(sys.argv[1]).iterdir()):
    page = BeautifulSoup(file.read_bytes(), "lxml")
    title = page.select_one("h1").get_text(strip=True)
    for post in page.select("[id^=js-post-]"):
        body, time = post.select_one(".bbWrapper"), post.select_one("time")
        for quote in body.select("blockquote"):
            quote.decompose()
        row = post["id"], title, post.get("data-author"), time and time.get("datetime"), body.get_text("\n", strip=True)
        database.execute("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?)", row)
database.commit()
print(database.execute("SELECT count(*) FROM posts").fetchone()[0])
