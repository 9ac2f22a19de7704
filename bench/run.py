"""Runs the benchmarks of this folder and prints one table."""

import argparse
import os
import runpy
import tempfile
from pathlib import Path

from harness import Bench


def main() -> None:
    files = {
        path.stem: path for path in sorted(Path(__file__).parent.glob("*.py")) if "\ndef run(bench" in path.read_text()
    }
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(files)}")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(files):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    if "THREADSIFT_DATA" not in os.environ:
        parser.exit(message="The benchmarks are skipped: THREADSIFT_DATA does not name the folder of data sets.\n")

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(os.environ["THREADSIFT_DATA"]), Path(scratch), arguments.repeats)
        for name in arguments.names or files:
            runpy.run_path(str(files[name]))["run"](bench)
    print(
        "| Job | threadsift | Peer | Peer's time | Times as fast | Quality |", "|---" * 6 + "|", *bench.table, sep="\n"
    )
    print(*bench.other_tables, sep="\n")


if __name__ == "__main__":
    main()
