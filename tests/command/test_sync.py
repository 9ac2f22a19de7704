from forums import Forum, crawl, discourse, phpbb


def states(workspace):
    return [(row["source"], row["threads"], row["state"]) for row in workspace.rows("sources")]


def test_one_failing_source_stops_no_other_and_shows_in_the_status(workspace, serve):
    forums = Forum([1, 2]), Forum([3])
    broken, sound = serve(discourse(forums[0])), serve(phpbb(forums[1]))
    crawl(workspace, broken.url, "--source", "broken", "--limit", 1)
    crawl(workspace, sound.url, "--source", "sound")
    assert states(workspace) == [("broken", 1, "partial"), ("sound", 1, "complete")]

    broken.intercept = lambda _: (503, {}, "")
    forums[1].open()
    assert f"this failed: {broken.url}/\n" in workspace.run("sync", "--profile", "fast", status=1).stderr
    assert states(workspace) == [("broken", 1, "failed"), ("sound", 2, "complete")]
    assert all("analysis" in row for row in workspace.rows("export"))

    broken.intercept = lambda _: None
    assert [row["step"] for row in workspace.rows("sync")] == ["crawl", "crawl", "analyze"]
    assert states(workspace) == [("broken", 2, "complete"), ("sound", 2, "complete")]


def test_sync_keeps_to_the_date_of_the_crawl(workspace, serve):
    forum = Forum([1, 30])
    crawl(workspace, serve(discourse(forum)).url, "--since", "2024-03-02")
    forum.open()
    workspace.run("sync", "--profile", "fast")
    assert [row["id"] for row in workspace.rows("export")] == ["2", "3"]


def test_a_removed_source_keeps_its_threads_and_is_left_alone(workspace, serve):
    server = serve(discourse(Forum([1])))
    crawl(workspace, server.url)
    workspace.run("sources", "remove", server.url)
    assert "`threadsift sources` lists them" in workspace.run("sources", "remove", server.url, status=1).stderr
    server.requests.clear()
    assert "No forum is saved" in workspace.run("sync", "--profile", "fast").stderr
    assert not server.requests and len(workspace.rows("export")) == 1
