"""A process pool that neither hangs nor outlives its owner, whichever side dies."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from paydown.core.errors import PaydownError

Result = TypeVar("Result")

_PATIENCE = 0.5
_DIED = (
    "A worker process died, perhaps for lack of memory. Try again, or with --jobs 1. "
    'A script that calls Paydown needs an `if __name__ == "__main__":` guard.'
)


def may_have_children() -> bool:
    return not multiprocessing.current_process().daemon


@contextmanager
def safe_imports() -> Iterator[None]:
    """A spawned Python would import from the current folder first, and that is often the analysed repository."""
    was_set = bool(os.environ.get("PYTHONSAFEPATH"))
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop("PYTHONSAFEPATH", None)


class Pool:
    def __init__(self, jobs: int) -> None:
        # Forking skips the workers' imports, but is safe only on Linux and before any thread has started.
        method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
        self._processes: set[multiprocessing.process.BaseProcess] = set()
        with safe_imports():
            self._executor = ProcessPoolExecutor(
                jobs, multiprocessing.get_context(method), _start_worker, (os.getpid(),)
            )

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        others = multiprocessing.active_children()
        try:
            with safe_imports():
                return self._executor.submit(work, *arguments)
        except BrokenExecutor:
            raise PaydownError(_DIED) from None
        finally:
            self._processes |= set(multiprocessing.active_children()).difference(others)

    def results(self, futures: list[Future[Result]]) -> Iterator[Result]:
        """In order. Each is dropped from the list, and so from memory, once it is given."""
        futures.reverse()
        while futures:
            # The executor does not notice a worker that dies halfway through sending its result.
            while not wait(futures[-1:], _PATIENCE).done:
                if not all(process.is_alive() for process in self._processes):
                    raise PaydownError(_DIED)
            try:
                yield futures.pop().result()
            except BrokenExecutor:
                raise PaydownError(_DIED) from None

    def close(self, finished: bool) -> None:
        if not finished:
            for process in self._processes:
                process.kill()
                process.join()
        self._executor.shutdown(wait=finished, cancel_futures=True)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, without a traceback
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_PATIENCE)
    os._exit(1)
