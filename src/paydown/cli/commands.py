"""Runs a command. Only that command's module is imported."""

import sys
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from paydown.cli.progress import progress_bar
from paydown.engine.project import Project

Result = str | tuple[str, int]

# Each command is the function of its name in this module of `paydown.cli`. It returns its output, or that
# and an exit status.
_MODULES = {
    **dict.fromkeys(("analyze", "explain", "graph", "metrics", "schema"), "reporting"),
    **dict.fromkeys(("plan", "simulate"), "planning"),
    **dict.fromkeys(("check", "trend"), "tracking"),
    **dict.fromkeys(("rate", "accept"), "rating"),
    "compare": "comparing",
    "survey": "surveying",
    "train": "training",
    "evaluate": "evaluating",
    "portfolio": "portfolios",
    "mcp": "agents",
    "serve": "serving",
}


def run(arguments: Namespace) -> int:
    if arguments.version or arguments.command is None:
        from importlib.metadata import version

        print(f"paydown {version('paydown')}")
        return 0
    result, status = execute(arguments)
    if arguments.command in ("analyze", "portfolio") and arguments.open:
        from paydown.cli.browsing import show

        show(result, arguments.output)
    elif arguments.output:
        Path(arguments.output).write_text(result, encoding="utf-8", newline="")
    elif result:
        sys.stdout.write(result)
        sys.stdout.flush()
    return status


def execute(arguments: Namespace) -> tuple[str, int]:
    command = getattr(import_module(f"paydown.cli.{_MODULES[arguments.command]}"), arguments.command)
    if arguments.command == "mcp":
        return command(arguments, execute), 0
    result = _on_project(command, arguments) if "path" in arguments else command(arguments)
    return (result, 0) if isinstance(result, str) else result


def _on_project(command: Callable[[Project, Namespace], Result], arguments: Namespace) -> Result:
    with progress_bar() as progress:
        project = arguments.project = Project(  # kept, so that the exit need not free it
            arguments.path,
            rev=arguments.rev,
            include_tests=arguments.include_tests,
            exclude=arguments.exclude,
            history=not arguments.no_history,
            cache=not arguments.no_cache,
            jobs=arguments.jobs,
            progress=progress,
        )
        return command(project, arguments)
