"""Spreads independent work over processes."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

    from paydown.core.pool import Pool

Task = TypeVar("Task")
Result = TypeVar("Result")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """A pool that starts only when there is enough to do, and ends with the outermost `running()`."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._pool: Pool | None = None
        self._deferred: dict[Callable[[], Any], Future[Any] | None] = {}
        self._depth = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        # An analysis builds millions of objects that all stay alive; scanning them for garbage is wasted.
        collecting = gc.isenabled()
        gc.disable()
        self._depth += 1
        finished = False
        try:
            yield
            finished = True
        finally:
            self._depth -= 1
            if self._pool and not self._depth:
                self._pool.close(finished)
                self._pool, self._deferred = None, dict.fromkeys(self._deferred)
            if collecting:
                gc.enable()

    def map(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        return self.start(work, tasks) if len(tasks) > 1 else map(work, tasks)

    def start(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """Hands over even a single task, for a caller that has work of its own meanwhile."""
        if self.jobs < 2:
            return map(work, tasks)
        from paydown.core.pool import Pool, may_have_children  # a cached analysis needs no processes

        if not may_have_children():
            return map(work, tasks)
        pool = self._pool = self._pool or Pool(self.jobs)
        for deferred, future in self._deferred.items():
            self._deferred[deferred] = future or pool.submit(deferred)
        return pool.results([pool.submit(work, task) for task in tasks])

    def defer(self, work: Callable[[], Result]) -> Callable[[], Result]:
        """Runs the work beside the next `map` that uses the pool, or else when its result is asked for."""
        self._deferred[work] = None

        def result() -> Result:
            future = self._deferred.pop(work, None)
            return next(self._pool.results([future])) if future and self._pool else work()

        return result
