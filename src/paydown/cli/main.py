"""The entry point: the one place where errors become messages and exit statuses."""

import gc
import io
import os
import sys
from argparse import Namespace
from contextlib import suppress

from paydown.cli.arguments import parse
from paydown.core.errors import PaydownError

_LONG_LIVED = ("mcp", "serve", "trend", "portfolio", "evaluate")


def main(words: list[str] | None = None) -> int:
    """Without `words` it is the whole program, and ends the process."""
    for name in ("stdin", "stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if words is not None:
        return _run(parse(words))
    arguments = parse(sys.argv[1:])
    if arguments.command not in _LONG_LIVED:
        gc.disable()  # what they build stays in use until the end
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting a thread pool costs more than it saves
    os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112  (or Windows runs a repository's git.exe)
    status = _run(arguments)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # a closed pipe or a full disk, which the flush at exit would complain of again
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    if arguments.command in _LONG_LIVED or sys.platform != "linux":
        return status  # spawned workers leave semaphores for the usual exit to release
    os._exit(status)  # freeing millions of objects one by one would take seconds


def _run(arguments: Namespace) -> int:
    try:
        from paydown.cli.commands import run

        return run(arguments)
    except BrokenPipeError:
        return 2 if arguments.command == "check" else 0  # a gate that could not speak has not passed
    except (PaydownError, OSError, MemoryError) as error:
        from paydown.reports.escaping import printable

        with suppress(OSError):
            print(f"paydown: {printable(str(error) or 'out of memory')}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
