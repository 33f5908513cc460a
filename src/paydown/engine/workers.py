"""Spreads independent work over processes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from paydown.core.errors import PaydownError

Task = TypeVar("Task")
Result = TypeVar("Result")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Iterator[Iterator[Result]]:
    """Starts the workers on entry, and gives the results in the tasks' order."""
    jobs = min(jobs, len(tasks))
    if jobs < 2 or multiprocessing.current_process().daemon:
        yield map(work, tasks)
        return
    # Forking skips the workers' imports, but is safe only on Linux and before any thread has started.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(method), _start_worker, (os.getpid(),))
    try:
        yield pool.map(work, tasks)
    except BrokenProcessPool:
        raise PaydownError(
            "A worker process died, perhaps for lack of memory. Try again, or with --jobs 1. "
            'A script that calls paydown.analyze needs an `if __name__ == "__main__":` guard.'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def without_collection() -> Iterator[None]:
    """An analysis builds millions of objects that all stay alive; scanning them for garbage is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
