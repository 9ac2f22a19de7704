"""`analyze` of real forums beside an earlier build, which THREADSIFT_RELEASE names. The two take turns."""

import os
import shutil
import statistics
import sys
from pathlib import Path

from harness import Bench, Timing, run_once
from runner import PROGRAM

# Nothing was fitted or tuned on the last three.
FORUMS = ("forum-energy-monitor", "forum-cartalk", "forum-dell-servers", "forum-reddit-phones")


def analysis(bench: Bench, program: Path, forum: str, profile: str) -> Timing:
    workspace = bench.scratch / "release"
    run_once([program, "-w", workspace, "import", bench.path(forum, "threads")])
    timing = run_once([program, "-w", workspace, "analyze", "--profile", profile])
    shutil.rmtree(workspace)
    return timing


def together(runs: tuple[Timing, ...]) -> Timing:
    cpu_seconds = statistics.median(one.cpu_seconds for one in runs)
    return Timing([one.median for one in runs], cpu_seconds, max(one.peak_mib for one in runs), "")


def run(bench: Bench) -> None:
    if "THREADSIFT_RELEASE" not in os.environ:
        print("`release` is skipped: THREADSIFT_RELEASE does not name an earlier build.", file=sys.stderr)
        return
    programs = PROGRAM, Path(os.environ["THREADSIFT_RELEASE"])
    for profile in ("best", "fast"):
        for forum in FORUMS:
            turns = [[analysis(bench, program, forum, profile) for program in programs] for _ in range(bench.repeats)]
            ours, theirs = map(together, zip(*turns, strict=True))
            job = f"`analyze` {len(bench.rows(forum, 'threads')):,} threads of {forum} in `{profile}`"
            bench.report(job, ours, "The earlier build", theirs)
