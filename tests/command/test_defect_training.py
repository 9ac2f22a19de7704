"""`train` and `evaluate` on made-up threads, in which one word decides the label."""

import random

import pytest

FILLER = ["unit", "cable", "morning", "garden", "table", "blue", "second", "small", "paper", "window", "road", "box"]
FAULT = "It stopped working and shows an error."
QUESTION = "Which one should I buy? Looking for recommendations."
FAST = ("--profile", "fast")


def threads(count, positive="zorp", negative="blim", seed=1):
    words = random.Random(seed)
    return [
        {
            "id": f"{seed}-{i}",
            "source": f"site{i // 2 % 3}",
            "forum": "Pumps" if i % 2 else "Valves",
            "title": " ".join(words.sample(FILLER, 3)),
            "posts": [{"text": " ".join([*words.sample(FILLER, 5), positive if i % 2 else negative])}],
            "labels": {"defect": i % 2 == 1},
        }
        for i in range(count)
    ]


def verdicts(workspace, key="defect"):
    """On new threads: those of the positive word, and those of the other."""
    rows = threads(6, seed=2)
    said = workspace.analyze([row | {"labels": {}} for row in rows])
    values = [said[row["id"]]["analysis"][key] for row in rows]
    return values[1::2], values[::2]


def has_learnt(workspace):
    positive, negative = verdicts(workspace)
    return min(positive) > 0.5 > max(negative)


def test_a_few_dozen_labels_correct_the_shipped_model(workspace):
    workspace.load(threads(60))
    assert not has_learnt(workspace)
    (row,) = workspace.rows("train", "defect", *FAST)
    assert row["installed"] and row["labels"] == 60 and row["after"] > row["before"]
    assert has_learnt(workspace)


def test_the_shipped_model_is_kept_when_labels_do_not_help(workspace):
    # Nothing in the text tells the fifth that is labelled against its words.
    rows = threads(40, FAULT, QUESTION)
    for i, row in enumerate(rows):
        row |= {"title": "", "posts": [{"text": FAULT if i % 2 else QUESTION}]}
        row["labels"]["defect"] ^= i % 20 < 2
    workspace.load(rows)
    assert "nothing was installed" in workspace.run("train", "defect", *FAST).stdout
    assert not list(workspace.path.glob("models/*.model"))
    assert workspace.rows("train", "defect", "--method", "default", *FAST)[0]["installed"]
    assert "earlier defect model" in workspace.run("train", "defect", *FAST).stderr


def test_a_model_for_the_other_profile_is_not_passed_over_in_silence(workspace):
    workspace.analyze(threads(30))
    assert "--profile fast" in workspace.run("train", "defect", "--method", "default", "--profile", "best").stderr
    assert "defect model is for the best profile" in workspace.run("analyze").stderr


def test_given_labels_win_over_imported_ones_in_any_spelling(workspace):
    rows = threads(10)
    for row, stated in zip(
        rows, [{"defect": "No"}, {"defect": 0}, {"kind": "None"}, {"defect": False}] * 3, strict=False
    ):
        row["labels"] = stated
    workspace.load(rows)
    assert "all 10 labels" in workspace.run("train", "defect", *FAST, status=1).stderr
    for row in rows[:3]:
        workspace.run("label", "set", row["id"], "--kind", "performance")
    assert workspace.rows("train", "defect", *FAST)[0]["labels"] == 10


def test_too_few_labels(workspace):
    workspace.load(threads(4))
    assert "too few labels: 4 threads" in workspace.run("train", "defect", *FAST, status=1).stderr
    assert "too few labels: 0 threads" in workspace.run("evaluate", "symptom", *FAST, status=1).stderr


@pytest.mark.parametrize("method", ["svm", "logistic", "bayes", "tree", "network"])
def test_each_of_the_papers_methods_is_installed_and_used(workspace, method):
    workspace.load(threads(60))
    sets = "F1,F2,F3,F4,F5,F6" if method == "svm" else "terms"
    (row,) = workspace.rows("train", "defect", "--method", method, "--sets", sets)
    assert row["model"].endswith("defect.fast.model")
    assert has_learnt(workspace)


def test_components_from_sub_forums(workspace):
    workspace.load(threads(100))
    workspace.run("train", "component", "--from-forums", *FAST)
    positive, negative = verdicts(workspace, "components")
    assert {names[0] for names in positive} == {"Pumps"} and {names[0] for names in negative} == {"Valves"}


def test_a_model_is_the_same_on_any_number_of_cores(workspace):
    workspace.load(threads(60))
    for method in ("default", "svm"):
        models = set()
        for cores in (1, 2):
            workspace.run("--cores", cores, "train", "defect", "--method", method, *FAST)
            models.add((workspace.path / "models" / "defect.fast.model").read_bytes())
        assert len(models) == 1


def test_the_ladder_gains_where_the_terms_come_in(workspace):
    workspace.load(threads(200))
    rows = workspace.rows("evaluate", "defect", "--ladder", "--method", "svm", "--selection", "filter", "--topics", 2)
    assert [row["sets"].split(",")[-1] for row in rows] == ["F3", "F42", "F43", "F5", "F6"]
    assert rows[0]["tested"] == 60 and rows[0]["p"] is None
    assert [rows[2][key] for key in ("accuracy", "precision", "recall", "f1", "f2", "auc")] == [1] * 6


def test_terms_are_chosen_without_the_tested_threads(workspace):
    rows = threads(120)
    for i, row in enumerate(rows):
        row["posts"] = [{"text": f"{row['source']}{'ab'[i % 2]}"}]
        row["title"] = ""
    workspace.load(rows)
    options = ("--method", "svm", "--sets", "terms", "--selection", "filter")
    assert workspace.rows("evaluate", "defect", *options)[1]["accuracy"] == 1
    by_forum = workspace.rows("evaluate", "defect", *options, "--by-forum")[1::2]
    assert [(row["forum"], row["accuracy"]) for row in by_forum] == [
        (f, 0.5) for f in ("site0", "site1", "site2", "all")
    ]


def test_safety_is_judged_among_defects_and_can_be_balanced(workspace):
    rows = threads(200)
    for i, row in enumerate(rows):
        row["labels"] = {"criticality": "none" if i % 2 == 0 else "safety" if i % 10 == 1 else "performance"}
    workspace.load(rows)
    options = ("evaluate", "safety", "--method", "shipped", *FAST)
    assert [workspace.rows(*options, *more)[1]["tested"] for more in ((), ("--balanced",))] == [30, 12]
    assert [row["tested"] for row in workspace.rows(*options, "--folds", 4)] == [100, 100]


@pytest.mark.parametrize(
    "text",
    [
        "term\tcategory\nzorp\tbad\nblim\tgood\n",
        "\ufeffOur words\r\n\r\nCategory;Term\r\nBad;ZORP\r\ngood;blim\r\n",
        "zorp,bad\nblim,good",
        'Entry,Source,Positiv,Negativ,Othtags,Defined\nZORP#1,H4,,Negativ,Noun,"a, b"\nBLIM,H4,Positiv,,Noun,\n',
    ],
)
def test_lexicons(workspace, text):
    workspace.load(threads(60))
    (file := workspace.folder / "words.csv").write_text(text, encoding="utf-8")
    options = ("--method", "svm", "--sets", "F41", "--lexicon", file, "--selection", "none")
    row = workspace.rows("evaluate", "defect", *options)[1]
    assert (row["features"], row["accuracy"]) == (4, 1)


def test_wrong_calls_say_what_to_do(workspace):
    workspace.load(threads(20))
    (file := workspace.folder / "scores.tsv").write_text("good\t1.9\nbad\t-2.5\n")
    for words, status, hint in [
        (("evaluate", "defect", "--sets", "F41"), 2, "--lexicon"),
        (("evaluate", "defect", "--sets", "F9"), 2, "choose from F1"),
        (("evaluate", "defect", "--lexicon", file), 1, "no list of categories"),
        (("train", "defect", "--sets", "F1"), 2, "--method svm"),
        (("train", "defect", "--method", "svm", "--ngrams", 9), 2, "from 1 to 3"),
    ]:
        assert hint in workspace.run(*words, *FAST, status=status).stderr
