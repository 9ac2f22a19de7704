"""`import` of saved forum pages, beside BeautifulSoup with selectors written for the one engine."""

import json
import shutil

from harness import Bench

COPIES = 50
REQUIREMENTS = ("beautifulsoup4==4.14.2", "lxml==6.2.1")


def run(bench: Bench) -> None:
    """Every copy is read in full, and both sides store each post once."""
    files, store = bench.scratch / "pages", bench.scratch / "imported"
    files.mkdir()
    for page in (bench.data / "formats" / "xenforo2").glob("*-thread*.html"):
        for copy in range(COPIES):
            shutil.copy(page, files / f"{copy}-{page.name}")

    def clear() -> None:
        shutil.rmtree(store, ignore_errors=True)
        store.mkdir()

    ours = bench.time(bench.command(store, "import", files, "--strict", "--json"), before=clear)
    theirs = bench.time([*bench.peer("pages", *REQUIREMENTS), files, store / "posts.db"], before=clear)
    sizes = [file.stat().st_size for file in files.iterdir()]
    bench.report(
        f"Import {len(sizes)} saved pages, {sum(sizes) / 1e6:.0f} MB",
        ours,
        "Python: BeautifulSoup, lxml, sqlite3",
        theirs,
        f"{json.loads(ours.output)['posts_added']} distinct posts; peer {int(theirs.output)}",
    )
