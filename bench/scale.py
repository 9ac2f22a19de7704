"""The size of Jiao's largest forum, and a tenth of it. It needs about 12 GB of disk."""

from every_command import time_forums
from growing_forum import THREADS
from harness import Bench


def run(bench: Bench) -> None:
    time_forums(bench, THREADS // 10, THREADS)
