"""Writes that fail, a full disk and kills. THREADSIFT_FAULTS=N tries N moments of each job in place of a few."""

import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import MOMENTS, PROGRAM, demo_threads

SHIM = Path(PROGRAM).parent / "tests" / "libfailing_writes.so"
THREADS = demo_threads()


def labelled(thread, number):
    return thread | {"labels": {"defect": number % 2 == 0}}


def stage_import(workspace):
    workspace.load(THREADS[:3])
    return ["import", workspace.write(THREADS[2:6])]


def stage_analyze(workspace):
    workspace.analyze(THREADS[:10])
    workspace.load(THREADS[10:30])
    return ["analyze", "--profile", "fast"]


def stage_train(workspace):
    workspace.load([labelled(thread, number) for number, thread in enumerate(THREADS[:40])])
    return ["train", "defect", "--profile", "fast", "--from-scratch"]


def stage_label(workspace):
    workspace.analyze(THREADS[:10])
    return ["label", "set", THREADS[0]["id"], "--kind", "safety", "--hazard", "fire", "--by", "ana"]


def state(workspace):
    models = {path.name: path.read_bytes() for path in workspace.path.glob("models/*.model")}
    return workspace.run("export").stdout, models


class Job:
    def __init__(self, stage, new_workspace):
        self.start, self.workspace = new_workspace(), new_workspace()
        self.words = stage(self.start)
        self.before = state(self.start)
        began = time.monotonic()
        self.writes = int(self.attempt("none", 0).stderr.rpartition("writes: ")[2])
        self.seconds = time.monotonic() - began
        self.after = state(self.workspace)
        assert self.writes > 0 and self.after != self.before

    def reset(self):
        shutil.rmtree(self.workspace.path, ignore_errors=True)
        shutil.copytree(self.start.path, self.workspace.path)

    def attempt(self, fault, at):
        self.reset()
        variables = {"LD_PRELOAD": SHIM, "FAULT": fault, "FAULT_AT": str(at), "FAULT_FOLDER": self.workspace.path}
        command = self.workspace.command(*self.words)
        return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=120)

    def moments(self, seed, few):
        return random.Random(seed).sample(range(1, self.writes + 1), min(self.writes, MOMENTS or few))

    def recovers(self, status):
        self.workspace.run("check")
        found = state(self.workspace)
        if status == 0:
            assert found[1] == self.after[1]
            # A label stands even when the problems could not follow it yet.
            assert found == self.after or (self.words[0] == "label" and '"corrected"' in found[0])
        elif self.words[0] in ("import", "train"):
            assert found in (self.before, self.after)
        self.workspace.run(*self.words)
        assert state(self.workspace) == self.after


@pytest.fixture(scope="module", params=[stage_import, stage_analyze, stage_train, stage_label])
def job(request, new_workspace):
    if "sanitize" in PROGRAM:
        pytest.skip("a sanitizer must be the first library loaded")
    return Job(request.param, new_workspace)


@pytest.mark.parametrize("fault", ["error", "full"])
def test_a_failed_write_is_named_and_loses_nothing(job, fault, record_property):
    moments = job.moments(fault, few=job.writes if job.words[0] == "import" else 6)
    record_property("faults", len(moments))
    for moment in moments:
        done = job.attempt(fault, moment)
        assert done.returncode in (0, 1), (moment, done.stderr)
        if done.returncode == 1:
            assert "cannot" in done.stderr and str(job.workspace.path) in done.stderr, (moment, done.stderr)
        job.recovers(done.returncode)


def test_a_kill_in_the_middle_of_a_write_loses_nothing(job, record_property):
    moments = job.moments("kill", few=6)
    record_property("faults", len(moments))
    for moment in moments:
        assert job.attempt("kill", moment).returncode == -signal.SIGKILL
        job.recovers(-signal.SIGKILL)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stop_at_any_time_loses_nothing(job, stop, record_property):
    chance = random.Random(stop.value)
    record_property("faults", count := min(MOMENTS // 4, 25) or 2)
    for _ in range(count):
        job.reset()
        with subprocess.Popen(job.workspace.command(*job.words), stdout=subprocess.DEVNULL) as process:
            time.sleep(chance.uniform(0, job.seconds))
            process.send_signal(stop)
        assert process.returncode in (0, -stop, 128 + stop)
        job.recovers(process.returncode)
