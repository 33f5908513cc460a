"""Runs a command, and gives its time and the peak memory of all its processes."""

import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import dataclass

import psutil

PAYDOWN = [shutil.which("paydown", path=os.path.dirname(sys.executable))]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.{2 + (self.seconds < 0.1)}f} s" + f", {self.megabytes:,.0f} MB" * (
            self.megabytes > 0
        )


def median(costs):
    return Cost(statistics.median(each.seconds for each in costs), max(each.megabytes for each in costs))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


class Bench:
    """A scratch folder with a cache of its own."""

    def __init__(self, scratch, runs):
        self.scratch, self.runs = scratch, runs
        self.environment = os.environ | {"PAYDOWN_CACHE_DIR": str(scratch / "cache")}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or an editable install compiles at each start

    def clear_cache(self):
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)

    def output(self):
        return (self.scratch / "output").read_text("utf-8", "replace")

    def run(self, command, answers="", succeeded=lambda status, output: status == 0):
        (self.scratch / "input").write_text(answers)
        with contextlib.ExitStack() as files:
            streams = [files.enter_context((self.scratch / name).open(mode)) for name, mode in _STREAMS]
            began = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), -1, None, *streams, cwd=self.scratch, env=self.environment
            )
            with watching_memory(process.pid) as peaks:
                status, seconds = process.wait(), time.perf_counter() - began
        if not succeeded(status, self.output()):
            sys.exit(
                f"{command[:6]} ended with status {status}: {(self.scratch / 'errors').read_text()[-500:]}"
            )
        return Cost(seconds, max(peaks))

    def in_turns(self, *actions, before=lambda: None):
        """The median cost of each action."""
        rounds = []
        for _ in range(self.runs):
            before()
            rounds.append([action() for action in actions])
        return [median(column) for column in zip(*rounds, strict=True)]


_STREAMS = (("input", "r"), ("output", "w"), ("errors", "w"))


@contextlib.contextmanager
def watching_memory(pid):
    """Samples proportional set size (Linux), rarely enough to take under 3% of a core."""
    peaks, done = [0.0], threading.Event()

    def watch():
        pause = 0.1
        while not done.wait(pause):
            began = time.thread_time()
            with contextlib.suppress(psutil.Error):
                root = psutil.Process(pid)
                peaks.append(sum(each.memory_full_info().pss for each in (root, *root.children(True))) / 1e6)
            pause = max(0.1, 33 * (time.thread_time() - began))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peaks
    finally:
        done.set()
        watcher.join()
