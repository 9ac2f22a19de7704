"""The tagger, sentiment, subjectivity and word vectors, and then the extractor of features, which reads two of them."""

import shutil

from kitchen import ROOT, Kitchen, Row

LEAST_THREADS = 5


def as_thread(sentence: Row) -> Row:
    labels = {"tokens": sentence["tokens"], "xpos": sentence["xpos"]}
    return {"id": sentence["id"], "posts": [{"text": sentence["text"]}], "labels": labels}


def fit(kitchen: Kitchen) -> None:
    sources = {
        "tagger": [kitchen.file(map(as_thread, kitchen.rows("pos-ewt")))],
        "sentiment": [kitchen.path("sentiment-proscons")],
        "subjectivity": [kitchen.path("subjectivity-movies")],
        "words": [kitchen.path("defects-threads"), kitchen.path("roles-threads")],
    }
    labelled = kitchen.workspace("features", kitchen.path("features-threads"))
    (labelled / "models").mkdir(exist_ok=True)
    for task, files in sources.items():
        workspace = kitchen.scratch / task
        for file in files:
            kitchen.run(workspace, "import", file, "--source", file.parent.name)
        print(kitchen.run(workspace, "train", task), end="")
        for folder in (ROOT, labelled):
            shutil.copy(workspace / "models" / f"{task}.fast.model", folder / "models")
    for profile in ("fast", "best"):
        kitchen.train(labelled, "features", "--profile", profile, "--min-threads", LEAST_THREADS)
