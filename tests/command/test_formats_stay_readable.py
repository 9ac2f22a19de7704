"""A workspace and a model of each released format open, whole. Never make a fixture anew: add the next format's."""

import tarfile

from conftest import ROOT, demo_threads


def test_format_1(workspace):
    with tarfile.open(ROOT / "tests" / "fixtures" / "format-1.tar.xz") as archive:
        archive.extractall(workspace.folder, filter="data")
    workspace.run("check")
    assert workspace.rows("analyze", "--full")[0]["threads"] == 39

    threads = {row["id"]: row for row in workspace.rows("export")}
    assert sum(len(thread["posts"]) for thread in threads.values()) == 100
    assert threads["101"]["title"] == "Does the warranty transfer?"
    assert threads["101"]["analysis"]["corrected"] == {"kind": "ana"}
    # The model was fitted to call every other thread a defect, which no shipped model would.
    assert [threads[str(number)]["analysis"]["defect"] > 0.5 for number in range(102, 108)] == [False, True] * 3

    assert ("Drive drops out", "watching") in [(row["name"], row["status"]) for row in workspace.rows("problems")]
    assert "dashboard" in [row["name"] for row in workspace.rows("features")]
    assert "122" not in [row["id"] for row in workspace.rows("unsolved", "--since", "2020")]
    assert "battery fire" in workspace.run("watch").stdout
    workspace.load([thread for thread in demo_threads() if thread["id"] == "140"])
    assert workspace.rows("status")[0]["threads"] == 39
