from every_command import time_forums
from harness import Bench


def run(bench: Bench) -> None:
    time_forums(bench, 100, 100_000)
