import json
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT


@pytest.mark.skipif("sanitize" in PROGRAM, reason="the outside project is built without a sanitizer")
def test_an_outside_project_links_against_the_installed_library(workspace):
    def run(*words):
        return subprocess.check_output(words, cwd=workspace.folder, text=True)

    prefix = workspace.folder / "prefix"
    run("cmake", "--install", Path(PROGRAM).parent, "--prefix", prefix)
    run("cmake", "-S", ROOT / "examples" / "library", "-B", "outside", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "outside")
    printed = run("outside/top_problems", workspace.path, ROOT / "examples" / "brindle.jsonl")
    expected = run(prefix / "bin" / "threadsift", "-w", workspace.path, "problems", "--limit", "5", "--json")
    assert len(printed.splitlines()) == 5
    assert list(map(json.loads, printed.splitlines())) == list(map(json.loads, expected.splitlines()))
