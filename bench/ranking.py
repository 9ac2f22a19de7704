"""Genetic programming beside gplearn, and the member network of a large forum."""

import itertools
import json
import random

from harness import Bench

FEATURES = 24


def table(bench: Bench) -> dict[str, object]:
    """The real grades of 175 queries, half of rank-threads, with made-up features that follow them loosely."""
    queries = bench.rows("rank-threads")[:175]
    grades = [query["grades"].get(thread, 0) for query in queries for thread in query["candidates"]]
    noise = random.Random(1)
    return {
        "columns": [[0.85 * noise.random() + 0.05 * grade for grade in grades] for _ in range(FEATURES)],
        "grades": grades,
        "ends": list(itertools.accumulate(len(query["candidates"]) for query in queries)),
    }


def run(bench: Bench) -> None:
    program = bench.program("ranking")
    path = bench.scratch / "formula-table.json"
    path.write_text(json.dumps(table(bench)))
    ours = bench.time([program, "evolve", path], self_timed=True)
    theirs = bench.time([*bench.peer("gplearn_formulas", "gplearn==0.4.3"), path], self_timed=True)
    sizes = f"{ours.output.split()[1]} symbols a formula against {theirs.output.split()[1]}"
    bench.report("Genetic programming, 10,000 formulas on 5,250 rows, one core", ours, "gplearn 0.4.3", theirs, sizes)

    network = bench.time([program, "network"], self_timed=True)
    _, closeness, betweenness = network.output.split()
    errors = f"Sampling error on 5,000 members: closeness {closeness}, betweenness {betweenness}"
    bench.report("Member network, 200,000 members and 2 million replies", network, quality=errors)
