"""Each forum's own export, on small made-up files."""

import base64

import pytest
from importing import column, lines, load, refusal, save


def discourse_post(number, **more):
    time = f"2024-05-01T10:{number:02}:00.000Z"
    return {
        "id": 900 + number,
        "topic_id": 7,
        "post_number": number,
        "post_type": 1,
        "username": f"u{number}",
        "created_at": time,
        "cooked": f"<p>Post {number}</p>",
        "score": 30.8,
    } | more


def discourse_topic(posts, announced=0, **more):
    stream = [900 + number for number in range(1, 1 + (announced or len(posts)))]
    return {
        "id": 7,
        "title": "Won't boot",
        "views": 12,
        "tags": ["power"],
        "post_stream": {"posts": posts, "stream": stream},
    } | more


def test_discourse_keeps_what_members_see(workspace):
    quoting = '<aside class="quote"><blockquote><p>it burns</p></blockquote></aside><p>A &amp;amp; B</p>'
    posts = [
        discourse_post(1, username=None),
        discourse_post(2, post_type=4),
        discourse_post(3, hidden=True),
        discourse_post(4, post_type=3),
        discourse_post(5, cooked=quoting, staff=True, reply_to_post_number=1, actions_summary=[{"id": 2, "count": 3}]),
    ]
    topic = discourse_topic(posts, accepted_answer={"post_number": 5})
    private = discourse_topic(posts[:1], id=8, archetype="private_message")
    counts = load(workspace, "7.json", [topic, private], "--source", "forum.example")
    assert counts["skipped_by_reason"] == {"whisper": 1, "hidden post": 1, "small action": 1, "private message": 1}
    (thread,) = workspace.rows("export")
    assert (thread["url"], thread["views"], thread["tags"]) == ("https://forum.example/t/7", 12, ["power"])
    opening, reply = thread["posts"]
    assert "author" not in opening
    assert reply == {
        "id": "5",
        "author": "u5",
        "time": "2024-05-01T10:05:00.000Z",
        "text": "A &amp; B",
        "quotes": ["it burns"],
        "reply_to": "1",
        "score": 3,
        "accepted": True,
        "staff": True,
    }


def test_json_that_went_through_a_table_gives_the_same(workspace):
    load(workspace, "7.json", discourse_topic([discourse_post(1)]))
    for number in (float, str):
        topic = discourse_topic([discourse_post(1, post_number=number(1))], id=number(7), views=number(12))
        assert load(workspace, "7.json", topic)["unchanged"] == 1
    ambiguous = discourse_topic([discourse_post(1, created_at="02/05/2024")])
    assert "day or the month first" in refusal(workspace, "7.json", ambiguous)


def test_a_character_reference_beyond_unicode_is_replaced(workspace):
    references = "&#xddddddd20AC; &#4294967232 &#x8000<!-- -->00C0; &#x0000000020AC;"
    load(workspace, "7.json", discourse_topic([discourse_post(1, cooked=references)]))
    assert workspace.rows("export")[0]["posts"][0]["text"] == "\ufffd \ufffd \ufffd €"


def test_a_listing_gives_sub_forums_their_names(workspace):
    listing = {
        "category_list": {"categories": [{"id": 4, "name": "Parts", "subcategory_list": [{"id": 5, "name": "Fans"}]}]}
    }
    topics = [discourse_topic([discourse_post(1)], id=number, category_id=number) for number in (5, 6)]
    load(workspace, "all.json", [listing, *topics])
    assert column(workspace.rows("export"), "forum") == ["Fans", "category 6"]


def test_a_partial_topic_says_what_is_missing_and_deletes_nothing(workspace):
    posts = [discourse_post(number) for number in range(1, 46)]
    posts[0]["avatar_template"] = "/user_avatar/forum.example/u1/{size}/1.png"
    first = save(workspace, "first.json", discourse_topic(posts[:20], 45))
    rest = save(workspace, "rest.json", {"id": 7, "post_stream": {"posts": posts[20:]}})
    assert "25 posts missing" in workspace.run("import", first).stdout
    assert workspace.rows("import", rest)[0]["posts_added"] == 25
    assert workspace.rows("import", rest, first)[0]["posts_missing"] == 0
    workspace.run("import", first)
    (thread,) = workspace.rows("export")
    assert column(thread["posts"], "id") == [str(number) for number in range(1, 46)]


def test_reddit_fields_have_several_types_and_replies_may_come_first(workspace):
    comment = {
        "link_id": "t3_a",
        "parent_id": "t3_a",
        "subreddit": "fans",
        "author": "bo",
        "body": "&gt; it &amp;amp; R&D",
    }
    comments = [
        comment
        | {"id": "d", "created_utc": 1700000300.0, "edited": 1700000400.0, "parent_id": "t1_c", "author": "[deleted]"},
        comment
        | {"id": "c", "created_utc": "1700000200", "edited": False, "score": None, "distinguished": "moderator"},
        comment | {"id": "e", "created_utc": 1700000500_000, "edited": True, "score": 4},
    ]
    half_a_pair = lines(comments).replace('"id": "e"', '"id": "e", "link_flair_text": "\\ud83d"')
    assert load(workspace, "RC", half_a_pair)["awaiting_opening"] == 1
    submission = {"id": "a", "title": "Fan", "selftext": "Rattles", "subreddit": "fans", "created_utc": 1700000000}
    assert load(workspace, "RS", lines([submission]))["updated"] == 1
    (thread,) = workspace.rows("export")
    posts = thread["posts"]
    assert (thread["title"], thread["forum"], "opening_missing" in thread) == ("Fan", "fans", False)
    assert column(posts, "id") == ["t3_a", "t1_c", "t1_d", "t1_e"]
    assert column(posts, "reply_to") == [None, "t3_a", "t1_c", "t3_a"]
    assert column(posts, "edited") == [None, None, "2023-11-14T22:20:00Z", None]
    assert column(posts, "time") == [f"2023-11-14T22:{clock}Z" for clock in ("13:20", "16:40", "18:20", "21:40")]
    assert column(posts, "author") == [None, "bo", None, "bo"]
    assert (posts[1]["text"], posts[1]["staff"], posts[3]["score"]) == ("> it &amp; R&D", True, 4)


def table(name, *rows):
    body = "".join(f"  <row {row} />\r\n" for row in rows)
    return f'\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n<{name}>\r\n{body}</{name}>'


POSTS = table(
    "posts",
    'Id="1" PostTypeId="1" AcceptedAnswerId="3" CreationDate="2020-01-01T10:00:00.100" OwnerUserId="5" ViewCount="9" '
    'Title="A &amp;amp; B" Tags="&lt;usb&gt;&lt;power&gt;" Body="&lt;p&gt;beep&#x0E;beep&lt;/p&gt;"',
    'Id="2" PostTypeId="1" CreationDate="2020-01-02T10:00:00.100" Title="Other" Tags="|usb|power|" '
    'Body="x" OwnerUserId="7"',
    'Id="3" PostTypeId="2" ParentId="1" CreationDate="2020-01-03T10:00:00.100" OwnerUserId="6" Score="2" '
    'Body="Reseat it"',
    'Id="4" PostTypeId="5" Body="wiki"',
    'Id="5" PostTypeId="2" ParentId="1" DeletionDate="2021-01-01T00:00:00" Body="spam"',
)
COMMENTS = table(
    "comments", 'Id="1" PostId="3" Text="a &lt;b&gt; worked" CreationDate="2020-01-04T10:00:00.100" UserId="5"'
)
USERS = table("users", 'Id="5" DisplayName="Ana"', 'Id="6" DisplayName="Bo"', 'Id="7" DisplayName="Bo"')


@pytest.mark.parametrize("comments_later", [False, True])
def test_stack_exchange_tables_are_joined(workspace, comments_later):
    comments = save(workspace, "Comments.xml", COMMENTS)
    posts = save(workspace, "Posts.xml", POSTS.encode("utf-16-le"))
    users = save(workspace, "Users.xml", USERS)
    for files in [[posts, users], [comments, users]] if comments_later else [[comments, posts, users]]:
        workspace.run("import", *files, "--source", "fans.stackexchange.com")
    first, second = workspace.rows("export")
    assert (first["title"], first["url"], first["views"]) == ("A &amp; B", "https://fans.stackexchange.com/q/1", 9)
    assert first["tags"] == second["tags"] == ["usb", "power"]
    assert column(first["posts"], "text") == ["beepbeep", "Reseat it", "a <b> worked"]
    assert column(first["posts"], "author") == ["Ana", "Bo (6)", "Ana"]
    assert column(first["posts"], "accepted") == [None, True, None]
    assert column(first["posts"], "reply_to") == [None, "1", "3"]
    assert first["posts"][0]["time"] == "2020-01-01T10:00:00.100Z"


def test_stack_exchange_faults(workspace):
    for end in (POSTS.index("</posts>"), POSTS.index("Reseat")):
        assert "cut off" in refusal(workspace, "Posts.xml", POSTS[:end])
    assert load(workspace, "Comments.xml", COMMENTS)["skipped_by_reason"] == {"orphaned comment": 1}
    counts = load(workspace, "Posts.xml", POSTS.replace('Title="Other"', "Title=Other"))
    assert (counts["added"], column(counts["bad_rows"], "line")) == (1, [4])


def issue(number, repository="acme/fan", **more):
    return {
        "number": number,
        "title": f"Issue {number}",
        "body": "<!-- Describe it -->\r\nIt rattles",
        "user": {"login": "ana"},
        "created_at": "2024-05-01T10:00:00Z",
        "url": f"https://api.github.com/repos/{repository}/issues/{number}",
    } | more


def test_github_skips_pull_requests_with_their_comments(workspace):
    comment = {
        "body": "Fixed",
        "user": {"login": "bo"},
        "author_association": "OWNER",
        "created_at": "2024-05-02T10:00:00Z",
    }
    save(workspace, "dump/comments.json", [comment | {"id": 50 + n, "issue_url": issue(n)["url"]} for n in (1, 2)])
    issues = [
        issue(1, labels=[{"name": "bug"}], comments=1),
        issue(2, pull_request={}),
        issue(1, "acme/pump", body=None),
    ]
    save(workspace, "dump/issues.json", issues)
    (counts,) = workspace.rows("import", workspace.folder / "dump")
    assert (counts["skipped_by_reason"], counts["posts_missing"]) == ({"pull request": 1, "pull request comment": 1}, 0)
    fan, pump = workspace.rows("export")
    assert (fan["source"], pump["source"]) == ("github.com/acme/fan", "github.com/acme/pump")
    assert (fan["tags"], fan["url"]) == (["bug"], "https://github.com/acme/fan/issues/1")
    assert [(post["text"], post.get("staff")) for post in fan["posts"]] == [("It rattles", None), ("Fixed", True)]


def test_gh_and_rest_give_the_same_posts(workspace):
    url = "https://github.com/acme/fan/issues/1"
    comment = {"body": "Fixed", "author": {"login": "bo"}, "createdAt": "2024-05-02T10:00:00Z"}
    comments = [
        comment | {"id": "IC_x", "url": url + "#issuecomment-51"},
        comment | {"id": "IC_y", "isMinimized": True},
    ]
    listed = {
        "number": 1,
        "title": "Issue 1",
        "body": "It rattles",
        "author": {"login": "ana"},
        "url": url,
        "createdAt": "2024-05-01T10:00:00Z",
        "comments": comments,
    }
    assert load(workspace, "gh.json", [listed])["posts_added"] == 2
    rest = {
        "id": 51,
        "issue_url": issue(1)["url"],
        "body": "Fixed",
        "user": {"login": "bo"},
        "created_at": comment["createdAt"],
    }
    assert load(workspace, "rest.json", [issue(1), rest])["unchanged"] == 1
    full = save(workspace, "gh.json", [listed | {"comments": [comment | {"id": n} for n in range(100)]}])
    assert "only the first 100 comments" in workspace.run("import", full).stderr


def test_zendesk_comments_join_their_post_in_a_later_import(workspace):
    url = "https://help.example/hc/en-us/community/posts/115000000001"
    post = {
        "id": 115000000001,
        "title": "Fan",
        "details": "<p>Rattles</p>",
        "author_id": 5,
        "comment_count": 1,
        "created_at": "2024-05-01T10:00:00Z",
        "html_url": url + "-Fan",
    }
    comment = {
        "id": 2,
        "post_id": post["id"],
        "body": "<p>Oil it</p>",
        "author_id": 6,
        "official": True,
        "created_at": "2024-05-02T10:00:00Z",
        "html_url": url + "/comments/2",
    }
    assert load(workspace, "posts.json", {"posts": [post], "meta": {"has_more": False}})["posts_missing"] == 1
    load(workspace, "comments.json", {"comments": [comment]})
    load(workspace, "none.json", {"comments": [], "next_page": None})
    (thread,) = workspace.rows("export")
    assert (thread["source"], thread["id"], thread["url"]) == ("help.example", "115000000001", url)
    assert [(post["text"], post.get("accepted")) for post in thread["posts"]] == [("Rattles", None), ("Oil it", True)]


def mail(name, day, body, subject="Re: Fan", headers=""):
    return (
        f"From {name} at x.example  Wed May  {day} 10:00:00 2024\nFrom: {name.title()} <{name}@x.example>\n"
        f"Date: {day} May 2024 10:00:00 +0200\nSubject: {subject}\nMessage-ID: <{name}@x>\n{headers}\n{body}\n\n"
    )


def test_mails_are_threaded_across_imports(workspace):
    opening = "It rattles.\n\nFrom what I saw, it hangs.\n>From then on, too.\n-- \nAna, Fan Club"
    reply = "On 1 May 2024, Ana\n<ana@x.example> wrote:\n> it burns\n>> a lot\n\nMine is fine.\n\nSent from my phone"
    load(workspace, "may.mbox", mail("bo", 2, reply, headers="In-Reply-To: <ana@x>\n") + mail("ana", 1, opening, "Fan"))
    outlook = "Thanks!\n\nFrom: Bo\nSent: Thursday\n\nit smokes"
    later = mail("cy", 3, outlook, headers="In-Reply-To: <bo@x>\n") + mail("di", 4, "Same here", "RE: Fan")
    load(workspace, "june.mbox", later.replace("\n", "\r\n"))
    (thread,) = workspace.rows("export")
    posts = thread["posts"]
    assert (thread["id"], thread["title"], posts[0]["time"]) == ("ana@x", "Fan", "2024-05-01T10:00:00+02:00")
    assert column(posts, "author") == ["Ana", "Bo", "Cy", "Di"]
    assert column(posts, "reply_to") == [None, "ana@x", "bo@x", "cy@x"]
    assert column(posts, "text") == [
        "It rattles.\n\nFrom what I saw, it hangs.\nFrom then on, too.",
        "Mine is fine.",
        "Thanks!",
        "Same here",
    ]
    assert posts[1]["quotes"] == ["it burns\na lot"]


def test_mime_is_decoded(workspace):
    parts = (
        "--a\nContent-Type: multipart/alternative; boundary=ab\n\n"
        "--ab\nContent-Type: text/plain;\n charset=iso-8859-15\nContent-Transfer-Encoding: quoted-printable\n\n"
        "5 =A4 fa=\nn\n"
        "--ab\nContent-Type: text/html\n\n<p>twice</p>\n--ab--\n--a\nContent-Type: image/png\n\nAAAA\n--a--"
    )
    mixed = mail(
        "ana", 1, parts, "=?utf-8?Q?L=C3?=\n =?utf-8?B?vGZ0ZXI=?= loud", 'Content-Type: multipart/mixed; boundary="a"\n'
    )
    html = base64.b64encode("<p>Grüße</p>".encode()).decode()
    load(
        workspace,
        "list",
        mixed + mail("bo", 2, html, "Hi", "Content-Type: text/html\nContent-Transfer-Encoding: base64\n"),
    )
    first, second = workspace.rows("export")
    assert (first["title"], first["posts"][0]["text"], first["posts"][0]["attachments"]) == (
        "Lüfter loud",
        "5 € fan",
        1,
    )
    assert second["posts"][0]["text"] == "Grüße"


def test_a_mail_in_seven_bits_is_not_taken_for_ascii(workspace):
    body = "異音がする".encode("iso-2022-jp").decode()
    load(workspace, "list", mail("ana", 1, body, "Fan", "Content-Type: text/plain; charset=ISO-2022-JP\n"))
    assert workspace.rows("export")[0]["posts"][0]["text"] == "異音がする"


def test_mails_that_answer_each_other_are_kept(workspace):
    circle = mail("ana", 1, "a", headers="In-Reply-To: <bo@x>\n") + mail("bo", 2, "b", headers="In-Reply-To: <ana@x>\n")
    counts = load(workspace, "list", circle)
    assert (counts["added"], counts["posts_added"], counts["links_dropped"]) == (1, 2, 1)


def complaint(number, component):
    fields = [
        "1",
        number,
        "Acme",
        "ACME",
        "ZIP",
        "2020",
        "N",
        "20240101",
        "Y",
        "0",
        "0",
        component,
        "TOWN",
        "MI",
        "VIN",
    ]
    return "\t".join([*fields, "20240301", "20240203", "", "", '"HOT, at 90°', *[""] * 31]) + "\r\n"


def test_an_nhtsa_complaint_has_a_row_for_each_component(workspace):
    flat = (complaint("11", "ENGINE") + complaint("12", "SEATS") + complaint("11", "FUEL SYSTEM, GASOLINE")).encode(
        "cp1252"
    )
    assert "cut off" in refusal(workspace, "FLAT_CMPL.txt", flat[:-40])
    assert "not a number" in refusal(workspace, "quoted.txt", complaint('"11"', "ENGINE"), "--format", "nhtsa")
    load(workspace, "FLAT_CMPL.txt", flat)
    result = {
        "odiNumber": 11,
        "fire": True,
        "dateComplaintFiled": "02/03/2024",
        "components": "ENGINE,FUEL SYSTEM, GASOLINE",
        "summary": '"HOT, at 90°',
        "products": [{"productYear": "2020", "productMake": "ACME", "productModel": "ZIP"}],
    }
    assert load(workspace, "api.json", {"count": 1, "results": [result]})["unchanged"] == 1
    first, _ = workspace.rows("export")
    assert (first["product"], first["tags"]) == ("2020 ACME ZIP", ["ENGINE", "FUEL SYSTEM, GASOLINE"])
    assert first["posts"] == [{"id": "1", "time": "2024-02-03", "text": '"HOT, at 90°'}]
