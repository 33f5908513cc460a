"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from paydown.engine.per_file import Progress

if TYPE_CHECKING:
    import rich.progress


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    bar: rich.progress.Progress | None = None

    def report(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and done < total:  # a warm run parses nothing, and skips the import
            bar = _start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)
            if done == total:  # a question may follow
                bar.stop()
                bar = None

    try:
        yield report if sys.stderr.isatty() else None
    finally:
        if bar is not None:
            bar.stop()


def _start() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("Reading"), progress.BarColumn(), progress.MofNCompleteColumn())
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    bar.add_task("")
    bar.start()
    return bar
