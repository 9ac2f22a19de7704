"""The manual's `sh` blocks run, each page in a folder where `threadsift demo` has made the workspace."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT

PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", *sorted((ROOT / "docs").glob("*.md"))]
BUILD = Path(PROGRAM).parent
ENVIRONMENT = os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}", "PYTHONPATH": str(BUILD / "python")}


def blocks(page, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    subprocess.run([PROGRAM, "demo"], cwd=folder, check=True, capture_output=True)
    (folder / "examples").symlink_to(ROOT / "examples")
    return folder


@pytest.mark.parametrize(
    ("page", "language", "program"),
    [
        pytest.param(page, language, program, id=f"{page.name} {language}")
        for page in PAGES
        for language, program in {"sh": ["bash", "-eo", "pipefail", "-c"], "python": ["python", "-c"]}.items()
        if blocks(page, language)
    ],
)
def test_the_commands_of_a_page_run(page, language, program, demo_folder, tmp_path):
    shutil.copytree(demo_folder, tmp_path, symlinks=True, dirs_exist_ok=True)
    command = [*program, blocks(page, language)]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, input="", capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    sources = re.findall(r"`((?:src|bench|tests|scripts|examples)/[\w/]+\.\w+)`", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert [source for source in sources if not (ROOT / source).exists()] == []
