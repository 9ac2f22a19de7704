"""`./run package` runs these on what it has made: each is installed elsewhere, and run without the environment."""

import os
import subprocess
import sys
import tarfile

import pytest


@pytest.fixture
def run(tmp_path):
    environment = {key: value for key, value in os.environ.items() if key != "CONDA_PREFIX"} | {"PATH": "/usr/bin:/bin"}
    return lambda *words: subprocess.check_output(words, cwd=tmp_path, env=environment, text=True)


def check_program(run, program, binary, root):
    needed = run("ldd", binary)
    assert os.environ["CONDA_PREFIX"] not in needed and str(root) not in needed and "not found" not in needed
    assert "battery" in run(program, "demo").lower()
    run(program, "-w", "own", "import", root / "examples" / "brindle.jsonl")
    assert "best profile" in run(program, "-w", "own", "analyze")
    run(program, "-w", "own", "report", "-o", "report.html")


def test_the_archive(run, pytestconfig, tmp_path):
    [archive] = pytestconfig.rootpath.glob("dist/*.tar.gz")
    with tarfile.open(archive) as files:
        files.extractall(tmp_path, filter="data")
    [program] = tmp_path.glob("*/bin/threadsift")
    check_program(run, program, program, pytestconfig.rootpath)
    # The texts come from the package cache, which may have been cleaned. SQLite is in the public domain.
    notices = list(tmp_path.glob("*/lib/threadsift/licences/*/NOTICE"))
    assert notices and [n.parent.name for n in notices if len(list(n.parent.iterdir())) == 1] in ([], ["libsqlite"])


def test_the_wheel(run, pytestconfig, tmp_path):
    [wheel] = pytestconfig.rootpath.glob("dist/*.whl")
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--quiet", "--no-compile", f"{wheel}[tables]")
    [module] = tmp_path.glob("venv/**/threadsift/_core*.so")
    check_program(run, "venv/bin/threadsift", module, pytestconfig.rootpath)
    # pyarrow brings another libstdc++ into the process.
    for imports in ("pyarrow, threadsift", "threadsift, pyarrow"):
        script = f"import {imports}; print(threadsift.Workspace('own').search('battery', limit=3).to_arrow().num_rows)"
        assert run("venv/bin/python", "-c", script) == "3\n"
