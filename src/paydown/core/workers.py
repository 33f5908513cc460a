"""Spreads independent work over processes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from paydown.core.errors import PaydownError

Task = TypeVar("Task")
Result = TypeVar("Result")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """A pool that starts only when there is enough to do, and ends with the outermost `running()`."""

    def __init__(self, jobs: int) -> None:
        self.jobs = 1 if multiprocessing.current_process().daemon else jobs
        self._pool: Executor | None = None
        self._deferred: dict[Callable[[], Any], Future[Any] | None] = {}
        self._depth = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        # An analysis builds millions of objects that all stay alive; scanning them for garbage is wasted.
        collecting = gc.isenabled()
        gc.disable()
        self._depth += 1
        try:
            yield
        except BrokenExecutor:
            raise PaydownError(
                "A worker process died, perhaps for lack of memory. Try again, or with --jobs 1. "
                'A script that calls Paydown needs an `if __name__ == "__main__":` guard.'
            ) from None
        finally:
            self._depth -= 1
            if self._pool and not self._depth:
                self._pool.shutdown(cancel_futures=True)
                self._pool = None
            if collecting:
                gc.enable()

    def map(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        if self.jobs < 2 or len(tasks) < 2:
            return map(work, tasks)
        self._pool = self._pool or self._start()
        for deferred, future in self._deferred.items():
            self._deferred[deferred] = future or self._pool.submit(deferred)
        return self._pool.map(work, tasks)

    def defer(self, work: Callable[[], Result]) -> Callable[[], Result]:
        """Runs the work beside the next `map` that uses the pool, or else when its result is asked for."""
        self._deferred[work] = None

        def result() -> Result:
            future = self._deferred.pop(work)
            return future.result() if future else work()

        return result

    def _start(self) -> Executor:
        from concurrent.futures import ProcessPoolExecutor

        # Forking skips the workers' imports, but is safe only on Linux and before any thread has started.
        method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
        return ProcessPoolExecutor(
            self.jobs, multiprocessing.get_context(method), _start_worker, (os.getpid(),)
        )


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, without a traceback
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
