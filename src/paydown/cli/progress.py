"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from paydown.engine.per_file import Progress


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        bar = None

        def report(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:  # a warm run parses nothing, and skips the import
                from rich import progress
                from rich.console import Console

                columns = (
                    progress.TextColumn("Reading"),
                    progress.BarColumn(),
                    progress.MofNCompleteColumn(),
                )
                bar = progress.Progress(
                    *columns, console=Console(stderr=True), transient=True, auto_refresh=False
                )
                stack.enter_context(bar).add_task("")
            bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)

        yield report
