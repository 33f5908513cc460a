"""The entry point: the one place where errors become messages and exit statuses."""

import gc
import io
import os
import sys

from paydown.cli.arguments import parse
from paydown.core.errors import PaydownError


def main(words: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = parse(sys.argv[1:] if words is None else words)
    if words is None:
        if arguments.command not in (
            "mcp",
            "serve",
            "trend",
        ):  # the others keep what they build until the process ends
            gc.disable()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting a thread pool costs more than it saves
    status = 0
    try:
        from paydown.cli.commands import run

        status = run(arguments)
    except BrokenPipeError:
        status = 2 if arguments.command == "check" else 0  # a gate that could not speak has not passed
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails too
    except (PaydownError, OSError) as error:
        from paydown.reports.escaping import printable

        print(f"paydown: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    if words is None:
        gc.freeze()  # spares the final collection
    return status
