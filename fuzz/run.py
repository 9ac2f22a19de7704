"""Fuzzes each parser in turn. What is learnt stays in build-fuzz/corpus, and findings go to build-fuzz/findings."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

SEEDS = Path(__file__).resolve().parent / "seeds"
BUILD = SEEDS.parents[1] / "build-fuzz"


def fuzz(name: str, seconds: int) -> bool:
    corpus, findings = BUILD / "corpus" / name, BUILD / "findings"
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    # A zstd stream may ask for a window of 2 GiB.
    options = [f"-max_total_time={seconds}", "-max_len=8192", "-timeout=25", "-malloc_limit_mb=3000"]
    seeds = SEEDS if name == "any_file" else SEEDS / name
    command = [BUILD / "fuzz" / "fuzzer", *options, f"-artifact_prefix={findings}/{name}-", corpus, seeds]
    environment = os.environ | {"THREADSIFT_FUZZ_TARGET": name}
    done = subprocess.run(list(map(str, command)), env=environment, stderr=subprocess.PIPE, errors="replace")
    if done.returncode == 0:
        print(f"{name}: {done.stderr.splitlines()[-1]}", flush=True)
    else:
        print(f"{name}: failed", re.split(r"(?m)^#\d+\t.*\n", done.stderr)[-1], sep="\n", flush=True)
    return done.returncode == 0


def main() -> int:
    names = sorted(folder.name for folder in SEEDS.iterdir())
    parser = argparse.ArgumentParser(prog="./run fuzz", description=__doc__)
    parser.add_argument("seconds", type=int, help="for each parser")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these: {', '.join(names)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"no such parser: {', '.join(sorted(unknown))}")
    passed = [fuzz(name, arguments.seconds) for name in arguments.names or names]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
