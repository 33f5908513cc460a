"""Runs a command. Only that command's module is imported."""

import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path

from paydown.cli.progress import progress_bar
from paydown.cli.terminal import warn
from paydown.engine.project import Project
from paydown.engine.team import Team

# Each command is the function of its name in this module of `paydown.cli`.
_MODULES = {
    **dict.fromkeys(("analyze", "explain", "graph", "metrics", "schema"), "reporting"),
    **dict.fromkeys(("rate", "accept"), "rating"),
    "compare": "comparing",
    "survey": "surveying",
    "train": "training",
    "evaluate": "evaluating",
}


def run(arguments: Namespace) -> None:
    if arguments.version or arguments.command is None:
        from importlib.metadata import version

        print(f"paydown {version('paydown')}")
        return
    command = getattr(import_module(f"paydown.cli.{_MODULES[arguments.command]}"), arguments.command)
    if "path" in arguments:
        with progress_bar() as progress:
            project = Project(
                arguments.path,
                rev=arguments.rev,
                include_tests=arguments.include_tests,
                exclude=arguments.exclude,
                history=not arguments.no_history,
                cache=not arguments.no_cache,
                jobs=arguments.jobs,
                progress=progress,
            )
            team = Team(project)
            if _MODULES[arguments.command] != "reporting":  # a report lists them itself
                warn(f"{found.path}: {found.message}" for found in team.feedback.damaged)
            result = command(team, arguments)
    else:
        result = command(arguments)
    if arguments.output:
        Path(arguments.output).write_text(result, encoding="utf-8", newline="")
    else:
        sys.stdout.write(result)
        sys.stdout.flush()
