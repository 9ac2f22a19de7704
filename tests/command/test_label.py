import csv
import io

import pytest


def thread(id, title, *texts):
    posts = [{"id": f"{id}-{i}", "author": "ana" if i % 2 else "bo", "text": text} for i, text in enumerate(texts, 1)]
    return {"id": id, "title": title, "posts": posts}


THREADS = [
    thread("1", "Which colour?", "Should I buy the red one or the blue one with the rear rack?", "Red.", "Thanks."),
    thread("2", "Battery caught fire", "My battery caught fire while it was charging, with a lot of smoke."),
    thread(
        "3", "How do I stop brake squeal?", "My front brake squeals. What can I do?", "Clean the rotor.", "Will try."
    ),
    thread("-4", "Meet-up", "Who is coming to the ride on Sunday?"),
]


@pytest.fixture
def forum(workspace):
    workspace.analyze(THREADS)
    return workspace


def analysis(forum, id):
    return forum.rows("show", id)[0]["analysis"]


def labels(forum):
    return {(row["id"], row["label"], str(row["value"]), row["by"]) for row in forum.rows("label", "list")}


def test_a_correction_wins_everywhere_and_outlives_analysis(forum):
    forum.run("label", "set", "1", "--kind", "safety", "--hazard", "steering", "--by", "ana")
    forum.run("label", "set", "2", "--kind", "none", "--by", "ana")
    forum.run("label", "set", "3", "--best-post", "3-2")

    def check():
        assert [row["id"] for row in forum.rows("defects", "--kind", "safety")] == ["1"]
        assert analysis(forum, "1")["hazard"] == "steering" and analysis(forum, "1")["corrected"]["kind"] == "ana"
        assert analysis(forum, "2")["problem"] is None
        assert "3" not in [row["id"] for row in forum.rows("unsolved", "--days", 0)]
        hit = forum.rows("search", "brake squeal", "--solved")[0]
        assert (hit["id"], hit["snippet_post"]) == ("3", "3-2")

    check()
    forum.load([{"id": "2", "posts": [{"id": "2-2", "text": "Mine burst into flames too."}]}])
    forum.run("analyze", "--full")
    check()


def test_undo_brings_back_what_the_model_said(forum):
    before = forum.rows("export")
    forum.run(
        "label", "set", "3", "--kind", "crash", "--role", "3-3=good_feedback", "--features", "ROTOR", "--by", "ana"
    )
    forum.run("label", "set", "1", "--solved", "no", "--by", "bo")
    assert [feature["text"] for feature in analysis(forum, "3")["features"]] == ["rotor"]
    forum.run("label", "undo", "--by", "ana")
    assert labels(forum) == {("1", "solved", "False", "bo")}
    forum.run("label", "undo", "--by", "bo")
    assert forum.rows("export") == before
    assert "no label" in forum.run("label", "undo", "--by", "bo", status=1).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "at least one label"),
        (["--solved", "perhaps"], "yes, no"),
        (["--role", "9=solution"], "no post"),
        (["--features", "saddle"], "does not say"),
        (["--grade", "3"], "query"),
    ],
)
def test_a_wrong_label_is_refused(forum, words, message):
    assert message in forum.run("label", "set", "3", *words, status=2).stderr
    assert not labels(forum)


def test_the_least_sure_come_first_and_the_labelled_never(forum):
    queue = forum.rows("label", "next")
    doubts = [
        min(abs(g["defect"] - 0.5), abs(g["safety"] - 0.35) + 1 - g["defect"])
        for g in (row["inferred"] for row in queue)
    ]
    assert len(queue) == 4 and doubts == sorted(doubts)
    forum.run("label", "set", "--kind", "none", "--by", "ana", "--", queue[0]["id"])
    assert forum.rows("label", "next") == queue[1:]
    assert forum.rows("label", "next", "--second-opinion", "--by", "bo") == queue[:1]
    assert forum.rows("label", "next", "--second-opinion", "--by", "ana") == []


def test_the_terminal_takes_answers_skips_and_undo(forum):
    first, _, third, _ = (row["id"] for row in forum.rows("label", "next"))
    done = forum.run("label", "--by", "ana", input="s\n\nx\np\nu\nw\nq\n")
    assert "answer with the letters" in done.stderr and "Labelled 2 threads" in done.stdout
    assert labels(forum) == {(first, "kind", "safety", "ana"), (third, "kind", "outside_cause", "ana")}


def test_the_terminal_takes_a_role_for_each_post(forum):
    first = forum.rows("label", "next", "--task", "roles")[0]["id"]
    forum.run("label", "--task", "roles", input="ps\npsb\nq\n")
    assert [post["labels"]["role"] for post in forum.rows("show", first)[0]["posts"]] == [
        "problem",
        "solution",
        "bad_feedback",
    ]


def test_a_sheet_goes_out_and_comes_back(forum):
    rows = list(csv.DictReader(io.StringIO(forum.run("label", "next", "--format", "csv").stdout)))
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, rows[0].keys())
    writer.writeheader()
    writer.writerows(row | {"kind": "none"} for row in rows)
    forum.run("label", "import", "-", "--by", "ana", input=sheet.getvalue())
    assert labels(forum) == {(thread["id"], "kind", "none", "ana") for thread in THREADS}


@pytest.mark.parametrize(
    "content",
    [
        "id,kind,best_post,by\n1,outside_cause,,zoë\n3,,3-2,zoë\n".encode(),
        "My labels\r\n\r\nID;Kind;Best post;By\r\n1;Outside cause;;zoë\r\n;;;\r\n3;;3-2;zoë".encode("utf-8-sig"),
        'by\tid\tkind\tbest-post\rzoë\t"1"\t OUTSIDE_CAUSE \rzoë\t3\t\t3-2\r'.encode("utf-16"),
    ],
)
def test_a_sheet_is_read_however_it_was_saved(forum, content):
    (forum.folder / "sheet.csv").write_bytes(content)
    forum.run("label", "import", forum.folder / "sheet.csv")
    assert labels(forum) == {("1", "kind", "outside_cause", "zoë"), ("3", "best_post", "3-2", "zoë")}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,kind\n1,none\n\n2,bad\n", "line 4: kind must be"),
        ("id,kind\n1,none\n9,none\n", "line 3"),
        ("id,kind\n1,none,extra\n", "more cells"),
        ('id,kind\n1,"none\n', "never ends"),
        ("id,kind,Kind\n1,none,safety\n", "two columns"),
        ("thread,kind\n1,none\n", "needs a header"),
        ("id,kind\n1,\n", "holds no label"),
    ],
)
def test_a_bad_sheet_stores_nothing(forum, content, message):
    assert message in forum.run("label", "import", "-", input=content, status=1).stderr
    assert not labels(forum)


def test_agreement_is_cohens_kappa(forum):
    sheet = "id,by,defect\n1,ana,N\n2,ana,Y\n3,ana,yes\n-4,ana,no\n1,bo,no\n2,bo,yes\n3,bo,no\n-4,bo,no\n"
    forum.run("label", "import", "-", input=sheet)
    [row] = forum.rows("evaluate", "agreement")
    assert (row["first"], row["second"], row["items"], row["agreement"], row["kappa"]) == ("ana", "bo", 4, 0.75, 0.5)


def test_the_order_of_a_sheet_s_columns_does_not_matter(forum):
    forum.run("label", "import", "-", input="hazard,kind,id\nsteering,safety,1\n")
    assert analysis(forum, "1")["hazard"] == "steering"


def test_a_hazard_of_one_s_own_can_be_filtered_by(forum):
    forum.run("label", "set", "1", "--kind", "safety", "--hazard", "sharp edge")
    assert [row["id"] for row in forum.rows("defects", "--hazard", "Sharp edge")] == ["1"]
