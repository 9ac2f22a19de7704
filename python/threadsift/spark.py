"""The per-thread stage of `analyze`, on Apache Spark."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

import pyarrow

from . import _core
from .analyzer import Profile
from .tables import to_json

if TYPE_CHECKING:
    from pyspark.sql import DataFrame


@cache
def worker_analyzer(profile: Profile, models: str) -> _core.Analyzer:
    _core.limit_cores(1)  # Spark starts a worker for each core
    return _core.make_analyzer(profile, models)


def analyze(threads: "DataFrame", profile: Profile = "best", models: str = "") -> "DataFrame":
    """Gives one column, `value`: each thread with its analysis, as a line of JSON that `threadsift load` takes.

    `threads` has the thread format's columns, or its lines as `spark.read.text` gives them. `models` is a folder
    that every worker can read.
    """
    is_text = threads.columns == ["value"]

    def work(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        analyzer = worker_analyzer(profile, models)
        for batch in batches:
            lines = batch["value"].to_pylist() if is_text else map(to_json, batch.to_pylist())
            results = analyzer.loadable_lines([line for line in lines if line.strip()])
            yield pyarrow.record_batch({"value": pyarrow.array(results, pyarrow.string())})

    return threads.mapInArrow(work, "value string")
