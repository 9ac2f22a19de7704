"""Real pages, each with what a reader finds on it."""

import html
import json
import re
from urllib.parse import urljoin, urlsplit

from importing import load


def samples(data, *kinds):
    for listing in sorted(data.glob("formats/*/expected.jsonl")):
        for want in map(json.loads, listing.read_text(encoding="utf-8").splitlines()):
            if want.get("page") in kinds:
                yield listing.parent / want["file"], want


def plain(text):
    return re.sub(r"\W+", "", html.unescape(text or "")).lower()


def test_threads_are_read_as_a_reader_would(data, new_workspace):
    found, wanted = {}, {}
    for path, want in samples(data, "thread"):
        workspace = new_workspace()
        if not want["posts"]:
            assert "no posts" in workspace.run("import", path, status=1).stderr
            continue
        workspace.run("import", path)
        (thread,) = workspace.rows("export")
        first = thread["posts"][0]
        time = want.get("first_time", "")[:16]
        if len(want.get("first_time", "")) <= len("2024-05-01T09:30:00") < len(first.get("time", "")):
            time = time[:10]  # the reader saw the forum's own zone, and the markup has another
        found[path.name] = [
            plain(thread["title"]),
            len(thread["posts"]),
            plain(want["first_words"]) in plain(first["text"]),
        ]
        wanted[path.name] = [plain(want["title"]), want["posts"], True]
        found[path.name] += [plain(first.get("author")), first.get("time", "")[: len(time)]]
        wanted[path.name] += [plain(want.get("first_author")), time]
    assert len(found) > 30 and found == wanted


def test_listings_lead_to_their_threads_and_their_next_page(data, new_workspace, serve):
    found, wanted = {}, {}
    for path, want in samples(data, "listing", "index"):
        workspace = new_workspace()
        assert load(workspace, "page.html", path.read_bytes())["skipped_by_reason"] == {"listing": 1}
        site = urlsplit(want["url"])

        def target(link, want=want):
            return re.sub(r"^https?://[^/]+|[?&](s|srsltid)=[\w-]+", "", urljoin(want["url"], link))

        # The page is served at its own path with its links turned to loopback, and every other page is missing.
        server = serve(lambda _: None)
        page = re.sub(rb"https?://" + re.escape(site.netloc.encode()), server.url.encode(), path.read_bytes())
        pages = {target(""): page}
        server.intercept = lambda request, pages=pages: pages.get(request.target)
        workspace.run("crawl", server.url + target(""), "--kind", "pages", "--delay", 0, status=1)
        asked = server.asked()[2:]
        if want["page"] == "index":
            assert len(asked) > 5 and all(re.search(r"board=\d+\.0$|/forum/\d+-[\w-]+/$|sitemap", one) for one in asked)
            continue
        links = [target(want[key]) for key in ("first_href", "next_href") if key in want]
        threads = [one for one in asked if re.search(r"/t/|thread|topic=|/discussion/|-t\d+|/\d+-[^/]*html", one)]
        found[path.name] = len(threads), [link for link in links if link in asked]
        wanted[path.name] = want["threads"], links
    assert len(found) > 8 and found == wanted
