"""Every command on odd forums, on hostile text, and on any number of cores."""

import csv
import io
import re

import pytest
from conftest import demo_threads

THREADS = demo_threads()
ESCAPES = "\x1b[2J\x1b]0;owned\x07\x9b31m\u202e"


def without(key):
    return [t | {"posts": [{k: v for k, v in p.items() if k != key} for p in t["posts"]]} for t in THREADS[:60]]


def thread(number, title, *texts):
    posts = [{"author": f"{title[:12]}{n}", "time": f"2025-03-0{n + 1}", "text": text} for n, text in enumerate(texts)]
    return {"id": str(number), "title": title, "product": title[:12], "forum": title[:12], "posts": posts}


FORUMS = {
    "one thread": THREADS[:1],
    "no dates": without("time"),
    "no authors": without("author"),
    "no text": [thread(1, "", ""), thread(2, "", "", "")],
    "other languages": [
        thread(1, "Akku wird heiß", "Mein Akku wird beim Laden sehr heiß und die Anzeige geht nicht mehr aus."),
        thread(2, "电池起火", "充电的时候电池起火了，请问怎么办？", "请联系客服。"),
    ],
    "escapes": [
        thread(n, f"={ESCAPES} battery caught fire", f"The battery{ESCAPES} caught fire. Help?", f"Swap it{ESCAPES}.")
        for n in range(5)
    ],
}
READERS = ["status", "check", "defects", "problems", "alerts", "alerts --backtest", "features", "unsolved"]
READERS += ["unsolved --unmarked", "members", "search battery", "products --suggest", "label next", "export"]


def read_everything(workspace):
    shown = [["show", row["id"], "--explain"] for row in workspace.rows("export")[:2]]
    shown += [["problems", row["id"]] for row in workspace.rows("problems")[:2]]
    return [workspace.run(*words) for words in [*map(str.split, READERS), *shown]]


@pytest.mark.parametrize("name", FORUMS)
def test_every_command_answers_and_prints_no_control_character(workspace, name):
    assert len(workspace.analyze(FORUMS[name])) == len(FORUMS[name])
    for done in read_everything(workspace):
        text = done.stdout + done.stderr
        assert text.strip(), done.args
        assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|\b(nan|1970)\b", text), done.args
    workspace.run("report", "-o", workspace.folder / "report.html")


def test_every_command_answers_on_an_empty_forum(workspace):
    workspace.analyze([thread(1, "Hello", "Hello")])
    workspace.run("forget", "1")
    workspace.run("analyze")
    assert workspace.rows("status")[0]["threads"] == 0
    for done in read_everything(workspace):
        assert done.stdout + done.stderr or done.args[-1] == "export", done.args
    workspace.run("report", "-o", workspace.folder / "report.html")


def test_other_languages_are_counted_and_searchable(workspace):
    workspace.load(FORUMS["other languages"])
    assert workspace.rows("analyze", "--profile", "fast")[0]["not_english"] == 2
    assert [row["id"] for row in workspace.rows("search", "akku")] == ["1"]
    assert [row["id"] for row in workspace.rows("search", "电池")] == ["2"]


def test_no_cell_is_a_formula(workspace):
    workspace.analyze(FORUMS["escapes"])
    for words in (["export"], ["defects"], ["search", "battery"], ["problems"]):
        cells = [
            cell for row in csv.reader(io.StringIO(workspace.run(*words, "--format", "csv").stdout)) for cell in row
        ]
        assert any("battery" in cell.lower() for cell in cells)
        assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


@pytest.mark.parametrize("profile", ["fast", "best"])
def test_one_core_and_many_give_the_same(new_workspace, profile):
    def results(cores):
        workspace = new_workspace()
        workspace.load(THREADS, "--cores", cores)
        workspace.run("analyze", "--profile", profile, "--cores", cores)
        commands = ["export", "problems", "features", "alerts --backtest", "search battery", "unsolved", "members"]
        return [workspace.rows(*words.split(), "--cores", cores) for words in commands]

    assert results(1) == results(8)
