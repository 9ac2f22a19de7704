"""What every command shares: help, exit status, completion, and getting the encoder."""

import os
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT, demo_threads


def offers(*words):
    return subprocess.check_output([PROGRAM, "__complete", *words], text=True).split()


def commands(*above):
    for word in offers(*above, ""):
        yield [*above, word]
        yield from commands(*above, word)


def test_every_help_has_an_example(workspace):
    found = list(commands())
    assert ["train", "defect"] in found
    for words in found:
        assert re.search(rf"Example:\n  threadsift .*{words[0]}", workspace.run(*words, "--help").stdout), words


def test_wrong_calls_and_failures_have_their_own_status(workspace):
    assert "threadsift import" in workspace.run("defects", status=1).stderr
    assert "--help" in workspace.run("defects", "--colour", status=2).stderr
    assert "a whole number" in workspace.run("defects", "--limit", "many", status=2).stderr
    assert not workspace.path.exists()


def test_completion():
    assert offers("ana") == ["analyze"]
    assert offers("-w", "cars", "train", "sa") == ["safety"]
    assert offers("analyze", "--pro") == ["--profile"]
    assert offers("analyze", "--profile", "") == ["best", "fast"]
    assert offers("import", "") == offers("-w", "") == []
    script = 'source "$1"; COMP_WORDS=(threadsift sta); COMP_CWORD=1; _threadsift "$2"; echo "${COMPREPLY[@]}"'
    completion = ROOT / "completions" / "threadsift.bash"
    assert subprocess.check_output(["bash", "-c", script, "-", completion, PROGRAM], text=True) == "status\n"


@pytest.mark.parametrize(
    ("status", "length"), [(200, 5), (200, 5000), (404, 5)], ids=["checksum", "cut off", "missing"]
)
def test_a_failed_download_of_the_encoder_leaves_nothing(workspace, status, length):
    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(b"wrong")

    cache = workspace.folder / "cache"
    workspace.load(demo_threads()[:3])
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        variables = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "THREADSIFT_ENCODER": ""}
        environment = os.environ | variables | {"XDG_CACHE_HOME": str(cache)}
        try:
            asked = workspace.run("analyze", "--profile", "best", env=environment, status=1)
            unasked = workspace.run("analyze", env=environment)
        finally:
            hub.shutdown()
    assert "cannot download the encoder" in asked.stderr
    assert "going on with the fast profile" in unasked.stderr
    assert workspace.rows("status")[0]["profile"] == "fast"
    assert not [path for path in Path(cache).rglob("*") if path.is_file()]
