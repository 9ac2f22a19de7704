import gzip
import itertools
import json
import math
import random

import pytest


def thread(id, title, *posts, **more):
    posts = [
        {"id": f"{id}-{i}", "author": author, "time": f"2024-05-{i + 1:02}", "text": text}
        for i, (author, text) in enumerate(posts)
    ]
    return {"id": id, "source": "cars", "title": title, "posts": posts, **more}


def solved(id, title, question, helper, fix, **more):
    thanks = "Thanks, that fixed it! It works perfectly now."
    return thread(id, title, ("asker", question), (helper, fix), ("asker", thanks), **more)


FORUM = [
    thread("open", "Heater blows cold air", ("ana", "My heater only blows cold air. What can I do?")),
    solved(
        "fixed",
        "Heater blows cold air at idle",
        "The heater blows cold air. How do I fix it?",
        "hal",
        "You need to replace the thermostat and bleed the coolant.",
        url="https://forum.example/t/fixed",
    ),
    solved("tyre", "Tyre loses air", "Why does my tyre lose air?", "hal", "Try tightening the valve core."),
    solved("code", "Light on", "I get code P0420. Why?", "ida", "Replace the sensor, part AB-1234.", product="Van"),
    thread("other-code", "Another light", ("bo", "The scanner shows P0430.")),
    thread("brakes", "Brakes squeal when wet", ("cy", "Why do the brakes squeal in the rain?")),
    thread("seat", "Box under the seat", ("di", "What is this box for? A fuse is beside it.")),
    thread("fuses", "Fuse box under the seat", ("di", "What is this for? A relay is beside it.")),
    thread("german", "Kühler undicht", ("eva", "Mein Kühler ist undicht und ich weiß nicht, was das ist.")),
]


@pytest.fixture(scope="module")
def forum(new_workspace):
    workspace = new_workspace()
    workspace.analyze(FORUM)
    return workspace


def found(workspace, *words):
    return [row["id"] for row in workspace.rows("search", *words)]


def test_the_solved_thread_comes_first_with_its_fix(forum):
    rows = forum.rows("search", "heater blows cold air")
    assert [row["id"] for row in rows] == ["fixed", "open", "tyre"]
    assert [row["is_solved"] for row in rows] == [True, False, True]
    shown = forum.run("search", "heater blows cold air").stdout
    for part in ("solved", "2024-05-01", "https://forum.example/t/fixed", "Fix: You need to replace the thermostat"):
        assert part in shown.split("\n\n")[0]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("thermostatt", "fixed"),
        ("barkes", "brakes"),
        ("thermo", "fixed"),
        ("p0420", "code"),
        ("ab1234", "code"),
        ("fuse box", "fuses"),
        ("KUHLER", "german"),
        ('"brakes" AND (squeal* OR -title:', "brakes"),
    ],
)
def test_finds(forum, query, first):
    assert found(forum, query)[0] == first


def test_a_code_is_never_corrected(forum):
    assert found(forum, "P0421") == []


@pytest.mark.parametrize("query", ["zeppelin", " ", "?!", "'; DROP TABLE x; --", "\N{SNOWMAN}", "xq " * 5000], ids=len)
def test_says_when_nothing_fits(forum, query):
    done = forum.run("search", query)
    assert done.stdout == ""
    assert "No thread fits" in done.stderr


def test_filters_and_pages(forum):
    assert found(forum, "heater air", "--solved") == ["fixed", "tyre"]
    assert found(forum, "light", "--product", "van") == ["code"]
    assert found(forum, "heater air", "--since", "2025") == []
    assert found(forum, "heater air", "--offset", 1, "--limit", 1) == found(forum, "heater air")[1:2]


def test_like_leaves_the_thread_out(forum):
    similar = found(forum, "--like", "open")
    assert similar[0] == "fixed"
    assert "open" not in similar


def test_explains(forum):
    first, second, *_ = (row["explanation"] for row in forum.rows("search", "heater cold", "--explain"))
    assert first["words"][0] == {"word": "heater", "title": 1, "opening": 1, "replies": 0, "other_form": False}
    answered = [
        {r["reason"]: r["effect"] for r in own["reasons"]}["how well it was answered"] for own in (first, second)
    ]
    assert answered[0] > 0 > answered[1]


def test_members(forum):
    assert [(row["id"], row["fixes"]) for row in forum.rows("members")] == [("hal", 2), ("ida", 1)]
    assert [row["id"] for row in forum.rows("members", "P0420")] == ["ida"]


def test_batch(forum):
    rows = [
        {"id": "a", "query": "heater", "exclude": ["fixed"]},
        {"id": 2, "query": "what now", "body": "my brakes squeal", "candidates": ["tyre", "brakes"]},
    ]
    path = forum.write(rows)
    packed = path.with_suffix(".gz")
    packed.write_bytes(gzip.compress(path.read_text().replace("\n", "\r\n\r\n").encode("utf-16")))
    for file in (path, packed):
        lines = [line.split()[:4] for line in forum.run("search", "--queries", file, "--trec").stdout.splitlines()]
        assert lines == [["a", "Q0", "open", "1"], ["2", "Q0", "brakes", "1"], ["2", "Q0", "tyre", "2"]]
    assert "line 3" in forum.run("search", "--queries", forum.write([*rows, {"id": "c"}]), status=1).stderr


def test_the_papers_features(forum):
    (row,) = forum.rows("signals", "--queries", forum.write([{"id": "q", "query": "valve", "candidates": ["tyre"]}]))
    signals = {name: values[0] for name, values in row["signals"].items()}
    assert [signals[name] for name in ("len", "nop", "nou", "hur", "pfq")] == [22, 3, 2, 48, 3 / 48]
    # Of 8 members, the asker was answered by two and posted twice here; the helper answered one.
    assert signals["aid"] == pytest.approx((2 / 7 + 0) / 2)
    assert signals["waid"] == pytest.approx(2 / 3 * 2 / 7)
    assert signals["waod"] == pytest.approx(1 / 3 * 1 / 7)


WORDS = ["".join(letters) for letters in itertools.product("bdkmpz", "aou", "kmpz")]


def random_texts(seed, count, most):
    draw = random.Random(seed)
    weights = [1 / (1 + i) for i in range(len(WORDS))]
    return [draw.choices(WORDS, weights, k=draw.randint(1, most)) for _ in range(count)]


@pytest.mark.parametrize("method", ["bm25", "lm"])
def test_pruned_search_of_several_segments_equals_the_formula(workspace, method):
    texts = random_texts(1, 700, 40)
    for first, last in ((0, 600), (600, 680), (680, 700)):
        workspace.analyze({"id": str(i), "posts": [{"text": " ".join(texts[i])}]} for i in range(first, last))
    total = sum(map(len, texts))
    threads = {word: sum(word in text for text in texts) for word in WORDS}
    uses = {word: sum(text.count(word) for text in texts) for word in WORDS}

    def score(word, text):
        count = text.count(word)
        if method == "lm":
            return math.log(1 + count / len(text) * total / uses[word])
        idf = math.log(1 + (len(texts) - threads[word] + 0.5) / (threads[word] + 0.5))
        return idf * count * 3 / (count + 2 * (0.5 + 0.5 * len(text) * len(texts) / total))

    queries = random_texts(2, 30, 7)
    file = workspace.write({"id": str(i), "query": " ".join(words)} for i, words in enumerate(queries))
    rows = workspace.rows("search", "--queries", file, "--method", method, "--limit", 10, "--trec")
    for i, words in enumerate(queries):
        scores = [sum(score(word, text) for word in words) for text in texts]
        own = [row for row in rows if row["query_id"] == str(i)]
        assert [row["score"] for row in own] == pytest.approx(sorted(scores, reverse=True)[:10], rel=1e-4)
        assert [row["score"] for row in own] == pytest.approx([scores[int(row["id"])] for row in own], rel=1e-4)


def test_new_and_changed_threads_join_without_a_rebuild(workspace):
    workspace.analyze(FORUM + [{"id": f"filler-{i}", "posts": [{"text": f"Note {i}"}]} for i in range(20)])
    largest = max((workspace.path / "derived" / "search").iterdir(), key=lambda file: file.stat().st_size)
    changed = thread("brakes", "Brakes squeal", ("cy", "Why do they squeal?"), ("hal", "Clean the caliper."))
    workspace.load([changed, thread("new", "Caliper seized", ("fay", "It is stuck."))])
    waiting = workspace.run("search", "caliper")
    assert waiting.stdout == ""
    assert "threadsift analyze" in waiting.stderr
    workspace.run("analyze")
    assert sorted(found(workspace, "caliper")) == ["brakes", "new"]
    assert found(workspace, "squeal") == ["brakes"]
    assert found(workspace, "rain") == []
    assert largest.exists()


def test_a_damaged_index_is_noticed_and_rebuilt(workspace):
    workspace.analyze(FORUM)
    largest = max((workspace.path / "derived" / "search").iterdir(), key=lambda file: file.stat().st_size)
    largest.write_bytes(largest.read_bytes()[:-64])
    assert "threadsift analyze" in workspace.run("search", "heater", status=1).stderr
    workspace.run("check", status=1)
    workspace.run("analyze")
    assert found(workspace, "heater") == ["fixed", "open"]


def test_a_forgotten_thread_leaves_the_index(workspace):
    workspace.analyze(FORUM)

    def is_held():
        return any(b"thermostat" in file.read_bytes() for file in (workspace.path / "derived" / "search").iterdir())

    assert is_held()
    workspace.run("forget", "fixed")
    assert not is_held()
    assert found(workspace, "heater") == ["open"]


@pytest.mark.parametrize("method", ["learned", "formula"])
def test_without_authors_times_titles_or_replies(workspace, method):
    texts = ["The fan is loud", "The fan belt squeals on cold mornings", "A belt for my trousers", ""]
    workspace.analyze({"id": str(i), "posts": [{"text": text}]} for i, text in enumerate(texts))
    rows = workspace.rows("search", "fan belt squeals", "--method", method)
    assert [row["id"] for row in rows][:1] == ["1"]
    assert all(math.isfinite(row["score"]) for row in rows)
    assert workspace.rows("members") == []


@pytest.fixture(scope="module")
def taught(new_workspace):
    """A forum whose readers want the threads without replies, unlike those that the shipped ranker learned from."""
    workspace = new_workspace()
    threads, queries = [], []
    for word in WORDS[:24]:
        for i in range(14):
            posts = [("ana", f"How do I set the {word}? " + "It is urgent. " * (i % 3))]
            posts += [(f"helper{reply}", f"Turn the {word} left.") for reply in range(i // 7)]
            threads.append(thread(f"{word}{i}", f"Setting the {word}", *posts))
        queries.append({"id": word, "query": word, "grades": {f"{word}{i}": 3 for i in range(7)}})
    workspace.analyze(threads)
    return workspace, workspace.write(queries)


@pytest.mark.parametrize("method", ["ga", "gp"])
def test_evolved_rankers_are_seeded_and_serve_searches(taught, method):
    workspace, queries = taught
    assert "train rank" in workspace.run("search", "bak", "--method", method, status=1).stderr
    training = ("train", "rank", "--queries", queries, "--method", method, "--fitness", "f3", "--network", "local")
    assert workspace.rows(*training) == workspace.rows(*training, "--cores", 1)
    assert sorted(found(workspace, "bak", "--method", method, "--limit", 7)) == [f"bak{i}" for i in range(7)]


@pytest.mark.parametrize(("split", "method", "tested"), [("query", "learned", 7), ("thread", "svm", 24)])
def test_evaluation_compares_with_bm25(taught, split, method, tested):
    workspace, queries = taught
    options = ("--queries", queries, "--split", split, "--method", "bm25", "--method", method)
    rows = {row["id"]: row for row in workspace.rows("evaluate", "rank", *options)}
    baseline, own = rows["bm25-2"], rows[f"{method}-2"]
    assert own["queries"] == tested
    assert own["map10"] > 0.9 > baseline["map10"]
    assert own["p_value"] < 0.05 < baseline["p_value"]


def test_trains_on_one_forum_and_tests_on_another(taught, workspace):
    other, queries = taught
    signals = other.write(other.rows("signals", "--queries", queries))
    workspace.analyze(FORUM)
    own = workspace.write({"id": str(i), "query": "heater", "grades": {"open": 3}} for i in range(4))
    rows = workspace.rows("evaluate", "rank", "--queries", own, "--train-on", signals, "--method", "learned")
    assert [(row["queries"], row["mrr10"]) for row in rows] == [(4, 1), (4, 1)]


def test_recorded_grades_train_the_ranker(taught):
    workspace, queries = taught
    assert "--queries" in workspace.run("train", "rank", status=1).stderr
    assert found(workspace, "bak")[0] not in [f"bak{i}" for i in range(7)]
    for query in map(json.loads, queries.read_text().splitlines()[1:9]):
        for id in list(query["grades"])[:2]:
            workspace.run("label", "set", id, "--query", query["query"], "--grade", 3)
    assert workspace.rows("train", "rank")[0]["installed"]
    assert found(workspace, "bak")[0] in [f"bak{i}" for i in range(7)]


def test_a_synonym_of_the_forum_finds_threads_that_lack_the_word(workspace):
    parts = ["transmission"] * 4 + ["gearbox"] * 4 + ["radiator"] * 4
    workspace.load(
        thread(f"{part}{i}", f"My {part} leaks", ("ana", f"The {part} is leaking.")) for i, part in enumerate(parts)
    )
    workspace.run("analyze", "--profile", "fast")

    def found(*options):
        return {row["id"].rstrip("0123456789") for row in workspace.rows("search", "gearbox", *options)}

    assert found() == {"gearbox", "transmission"}
    assert found("--method", "bm25") == {"gearbox"}
