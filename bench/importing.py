"""`import` of each format, beside the usual Python for the three that come as large dumps."""

import json
import shutil
from collections.abc import Callable

from exports import Exports
from harness import Bench, Timing

THREADS = 20_000
REQUIREMENTS = ("lxml==6.2.1", "pandas==3.1.2")

Write = Callable[[Exports], None]
FORMATS: dict[str, tuple[Write, str]] = {
    "a Reddit dump": (Exports.reddit, "json"),
    "a Stack Exchange dump": (Exports.stack_exchange, "lxml"),
    "CSV": (Exports.csv, "pandas"),
    "the thread format": (Exports.jsonl, ""),
    "Excel": (Exports.excel, ""),
    "Discourse": (Exports.discourse, ""),
    "GitHub issues": (Exports.github, ""),
    "Zendesk": (Exports.zendesk, ""),
    "mbox": (Exports.mbox, ""),
    "NHTSA complaints": (Exports.nhtsa, ""),
}


def measure(bench: Bench, name: str, write: Write, threads: int, library: str = "") -> None:
    files, store = bench.scratch / "export", bench.scratch / "imported"

    def timed(command: list[object]) -> Timing:
        def clear() -> None:
            shutil.rmtree(store, ignore_errors=True)
            store.mkdir()

        return bench.time(command, before=clear)

    files.mkdir()
    write(Exports(bench.data, files, threads))
    megabytes = sum(file.stat().st_size for file in files.iterdir()) / 1e6
    ours = timed(bench.command(store, "import", files, "--source", "forum.example", "--strict", "--json"))
    job = f"Import {name}, {megabytes:.0f} MB"
    stored = f"{json.loads(ours.output)['posts_added']:,} posts"
    if library:
        theirs = timed([*bench.peer("importing", *REQUIREMENTS), library, files, store / "posts.db"])
        bench.report(job, ours, f"Python: {library}, sqlite3", theirs, f"{stored}; peer {int(theirs.output):,}")
    else:
        bench.report(job, ours, quality=stored)
    shutil.rmtree(files)


def run(bench: Bench) -> None:
    for name, (write, library) in FORMATS.items():
        measure(bench, name, write, THREADS, library)
    # To show that memory stays flat, in the format where every row waits for the rest of its thread.
    for times in (4, 12):
        measure(bench, "CSV", Exports.csv, times * THREADS)
