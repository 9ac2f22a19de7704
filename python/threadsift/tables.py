"""Tables on their way in and out. pandas and pyarrow are imported only by those who use them."""

import csv
import datetime
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import pandas
    import pyarrow

Row = dict[str, Any]
PathLike = str | os.PathLike[str]


class ArrowTable(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Table = ArrowTable | Iterable[Mapping[str, Any]]
"""A pandas, Arrow or Polars table, or rows as dictionaries."""


class Rows(list[Row]):
    """The rows that the command prints with --json."""

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(self)

    def to_arrow(self) -> "pyarrow.Table":
        import pyarrow

        # Table.from_pylist would keep only the keys of the first row.
        return pyarrow.Table.from_struct_array(pyarrow.array(self)) if self else pyarrow.table({})


def plain_value(value: object) -> object:
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"threadsift cannot take a value of type {type(value).__name__}")


def to_json(value: object) -> str:
    return json.dumps(value, default=plain_value)


def without_gaps(row: Mapping[str, Any]) -> Row:
    """NaN and NaT stand for a missing value, and an author called "nan" would be one person."""
    return {key: None if isinstance(v, float | datetime.date) and v != v else v for key, v in row.items()}


def records(table: Table) -> Iterator[Mapping[str, Any]]:
    if hasattr(table, "convert_dtypes"):
        # pandas holds a column of whole numbers with gaps as floats, and the id 12.0 is not the id 12.
        yield from json.loads(table.convert_dtypes().to_json(orient="records", date_format="iso"))
    elif hasattr(table, "__arrow_c_stream__"):
        import pyarrow

        for batch in pyarrow.RecordBatchReader.from_stream(table):
            yield from map(without_gaps, batch.to_pylist())
    else:
        yield from map(without_gaps, table)


def cell(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def write_table(table: Table, folder: Path) -> Path:
    """As the file that `import` would be given: whole threads as JSON Lines, anything else as a spreadsheet."""
    rows = records(table)
    first = next(rows, {})
    is_nested = any(isinstance(value, list | dict) for key, value in first.items() if key != "tags")
    path = folder / ("table.jsonl" if is_nested else "table.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        if is_nested:
            file.writelines(to_json(row) + "\n" for row in chain([first], rows))
        else:
            flat = [first, *rows]
            writer = csv.DictWriter(file, dict.fromkeys(key for row in flat for key in row))
            writer.writeheader()
            writer.writerows({key: cell(value) for key, value in row.items()} for row in flat)
    return path
