"""What the listing commands share: filters, limits, names of threads, and spreadsheets."""

import csv
import io
from datetime import datetime, timedelta

import pytest
from conftest import demo_threads

THREADS = demo_threads()


@pytest.fixture(scope="module")
def forum(new_workspace):
    workspace = new_workspace()
    workspace.analyze(THREADS)
    return workspace


def ids(workspace, *words):
    return {row["id"] for row in workspace.rows(*words)}


def test_threads_and_defects_filter_alike_in_any_letter_case(forum):
    symptom = forum.rows("defects", "--kind", "safety")[0]["symptom"]
    wanted = ids(forum, "defects", "--kind", "safety", "--symptom", symptom)
    assert ids(forum, "threads", "--kind", "Safety", "--symptom", symptom.upper()) == wanted
    assert ids(forum, "threads", "--kind", "defect") == ids(forum, "defects")


@pytest.mark.parametrize("verb", ["defects", "problems", "alerts", "export"])
def test_a_misspelt_filter_does_not_pass_for_an_empty_list(forum, verb):
    assert "no hazard" in forum.run(verb, "--hazard", "fyre", status=2).stderr
    assert 'No thread has the product "Brindel"' in forum.run(verb, "--product", "Brindel").stderr
    assert "No thread has" not in forum.run(verb, "--product", "brindle cargo").stderr


def test_days_count_back_from_the_newest_post(forum):
    times = {thread["id"]: [datetime.fromisoformat(post["time"]) for post in thread["posts"]] for thread in THREADS}
    start = max(map(max, times.values())) - timedelta(days=30)
    assert ids(forum, "threads", "--since", "30d") == {id for id, posts in times.items() if posts[0] >= start} != set()


def test_a_list_that_was_cut_says_so(forum):
    for words in (["threads"], ["search", "battery"], ["unsolved", "--days", 0]):
        assert "--limit shows more" in forum.run(*words).stderr
        assert "--limit shows more" not in forum.run(*words, "--json").stderr


def test_a_thread_is_found_by_its_address(forum):
    assert ids(forum, "show", THREADS[5]["url"] + "/#post_2") == {THREADS[5]["id"]}


def test_analyze_counts_what_is_new(workspace):
    fire = {"posts": [{"text": "My battery caught fire while it was charging, with a lot of smoke."}]}
    workspace.analyze([fire | {"id": "1"}])
    workspace.load([fire | {"id": "2"}, {"id": "3", "posts": [{"text": "Who is coming to the ride on Sunday?"}]}])
    assert "New or worse than before: 1 defect, 1 dangerous." in workspace.run("analyze").stdout


def test_no_formula_follows_another_separator(workspace):
    workspace.load([{"id": "1", "posts": [{"text": "a;=1+1\n- the cell (new)\n-2+cmd|x\t@SUM(1)"}]}])
    [row] = csv.DictReader(io.StringIO(workspace.run("export", "--format", "csv").stdout))
    assert row["text"] == "a;'=1+1\n- the cell (new)\n'-2+cmd|x\t'@SUM(1)"


def test_a_long_spreadsheet_is_whole(workspace):
    workspace.load({"id": str(n), "posts": [{"text": "Hello"}]} for n in range(2500))
    sheet = csv.DictReader(io.StringIO(workspace.run("threads", "--format", "csv").stdout))
    assert sorted(int(row["id"]) for row in sheet) == list(range(2500))
