"""What each command does. Each imports only what it needs."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from paydown.cli.progress import progress_bar
from paydown.core.result import Finding
from paydown.engine.project import Project
from paydown.reports.data import json_schema, render_csv, render_json, render_metrics
from paydown.reports.escaping import terminal_text
from paydown.reports.text import render_text


def run(arguments: Namespace) -> None:
    if arguments.version or arguments.command is None:
        from importlib.metadata import version

        print(f"paydown {version('paydown')}")
        return
    if arguments.command == "schema":
        result = json_schema()
    else:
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
            result = _COMMANDS[arguments.command](project, arguments)
    if arguments.output:
        Path(arguments.output).write_text(result, encoding="utf-8", newline="")
    else:
        sys.stdout.write(result)
        sys.stdout.flush()


def _analyze(project: Project, arguments: Namespace) -> str:
    if arguments.format == "text":
        return render_text(project.analysis, arguments.top)
    return {"json": render_json, "csv": render_csv}[arguments.format](project.analysis)


def _explain(project: Project, arguments: Namespace) -> str:
    from paydown.engine.lookup import look_up
    from paydown.engine.measurement import measure
    from paydown.reports.evidence import Evidence
    from paydown.reports.explanation import render_explanation

    items = look_up(project.analysis, arguments.subject, project.tree.root)
    evidence = Evidence(cache(project.source_lines), arguments.all)
    if not items:
        return terminal_text([f"{arguments.subject} has no findings."])
    if isinstance(items[0], Finding) and (owner := items[0].owner):
        (measured,) = measure(
            project, [declared for declared in project.code.classes if declared.name == owner]
        )
        evidence = replace(evidence, metrics=measured.metrics, opportunities=measured.opportunities)
    return render_explanation(project.analysis, items, evidence)


def _metrics(project: Project, arguments: Namespace) -> str:
    from paydown.engine.measurement import measure
    from paydown.engine.summary import history_notes

    rows = [measured.metrics for measured in measure(project)]
    _warn(project, history_notes(project.past))
    return render_metrics(rows, arguments.format)


def _warn(project: Project, notes: Sequence[str] = ()) -> None:
    """For the outputs that have no place for what is missing from them."""
    problems = [f"{found.path}: {found.message}" for found in project.code.diagnostics]
    sys.stderr.write(terminal_text(f"paydown: {line}" for line in (*notes, *problems)))


def _graph(project: Project, arguments: Namespace) -> str:
    from paydown.graph.model import Graph
    from paydown.reports.graphs import GRAPH_FORMATS

    code = project.code
    _warn(project)
    return GRAPH_FORMATS[arguments.format](Graph(arguments.level, code.units, code.links))


_COMMANDS: dict[str, Callable[[Project, Namespace], str]] = {
    "analyze": _analyze,
    "explain": _explain,
    "graph": _graph,
    "metrics": _metrics,
}
