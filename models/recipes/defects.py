"""The defect models of docs/models.md."""

from collections.abc import Iterator
from pathlib import Path

from kitchen import ROOT, Kitchen, Row

# The kind of product that each source of defects-threads is about, by sub-forum where it has several.
TAXONOMIES = {
    "reddit-cars": "vehicles",
    "splitscreen-vans": "vehicles",
    "safety-nhtsa": "vehicles",
    "electric-skateboards": "rideables",
    "reddit-gadgets": "electronics",
    "energy-monitor/Hardware": "electronics",
    "energy-monitor/Software": "software",
    "slicer": "software",
    "solved-urho3d": "software",
    "solved-vendors": "software",
    "safety-cpsc": "none",
    "rank-se-small/coffee": "none",
}
TASKS = {
    "fast": ("defect", "safety", "symptom", "component", "taxonomy"),
    "best": ("defect", "safety", "symptom", "component"),
}
EXAMPLE_COPIES = 3
LEAST_THREADS = 5


def with_taxonomy(thread: Row) -> Row:
    source = thread["source"] = thread["labels"]["source"]
    if name := TAXONOMIES.get(source) or TAXONOMIES.get(f"{source}/{thread.get('forum')}"):
        thread["labels"]["taxonomy"] = name
    return thread


def written_examples() -> Iterator[Row]:
    lines = Path(__file__).with_name("defect-examples.txt").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate([line for line in lines if not line.startswith("#")] * EXAMPLE_COPIES):
        kind, symptom, taxonomy, title, text = line.split("|")
        labels = {"kind": kind, "taxonomy": taxonomy} | ({"symptom": symptom} if symptom else {})
        yield {"id": str(number), "source": "examples", "title": title, "posts": [{"text": text}], "labels": labels}


def fit(kitchen: Kitchen) -> None:
    threads = [*map(with_taxonomy, kitchen.rows("defects-threads")), *written_examples()]
    workspace = kitchen.workspace("defects", kitchen.file(threads))
    for profile, tasks in TASKS.items():
        for task in tasks:
            kitchen.train(workspace, task, "--profile", profile, "--min-threads", LEAST_THREADS)
    # Words alone tell a crash from a danger.
    (ROOT / "models" / "crash.best.model").unlink()
