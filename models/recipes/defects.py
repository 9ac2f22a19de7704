"""The models of docs/defects.md."""

from kitchen import Kitchen, Row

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


def with_taxonomy(thread: Row) -> Row:
    source = thread["labels"]["source"]
    if name := TAXONOMIES.get(source) or TAXONOMIES.get(f"{source}/{thread.get('forum')}"):
        thread["labels"]["taxonomy"] = name
    return thread


def fit(kitchen: Kitchen) -> None:
    threads = [with_taxonomy(thread) for thread in kitchen.rows("defects-threads")]
    workspace = kitchen.workspace("defects", kitchen.file(threads))
    for task in ("defect", "safety", "symptom", "component", "taxonomy"):
        kitchen.train(workspace, task, "--profile", "fast", "--min-threads", 5)
