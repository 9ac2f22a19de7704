"""These tests drive the built program as a user would."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from forums import Server

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("THREADSIFT_PROGRAM", str(ROOT / "build" / "threadsift"))
MOMENTS = int(os.environ.get("THREADSIFT_FAULTS", "0"))


def demo_threads():
    return [json.loads(line) for line in (ROOT / "examples" / "brindle.jsonl").read_text().splitlines()]


class Workspace:
    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "workspace"
        self.files = 0

    def command(self, *words):
        return [PROGRAM, "-w", str(self.path), *map(str, words)]

    def run(self, *words, status=0, **options):
        done = subprocess.run(self.command(*words), capture_output=True, encoding="utf-8", timeout=300, **options)
        assert done.returncode == status, done.stderr
        return done

    def rows(self, *words):
        return [json.loads(line) for line in self.run(*words, "--json").stdout.split("\n") if line]

    def write(self, rows):
        self.files += 1
        path = self.folder / f"rows-{self.files}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    def load(self, threads, *options):
        return self.run("import", self.write(threads), *options)

    def analyze(self, threads, profile="fast"):
        """Imports and analyses the threads, and returns the export by id."""
        self.load(threads)
        self.run("analyze", "--profile", profile)
        return {row["id"]: row for row in self.rows("export")}


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(scope="session")
def new_workspace(tmp_path_factory):
    """For a second workspace, or one that a whole module shares."""
    return lambda: Workspace(tmp_path_factory.mktemp("workspace"))


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which is not part of the repository."""
    if "THREADSIFT_DATA" not in os.environ:
        pytest.skip("THREADSIFT_DATA is not set")
    return Path(os.environ["THREADSIFT_DATA"])


@pytest.fixture
def serve():
    """Starts servers on loopback, which stop when the test ends."""
    servers = []

    def start(answer, tls=None):
        servers.append(Server(answer, tls))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
