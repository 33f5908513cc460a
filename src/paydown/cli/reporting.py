"""The commands that only report. Each imports what it alone needs."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from paydown.cli.terminal import warn
from paydown.core.result import Finding
from paydown.engine.project import Project
from paydown.engine.team import Team, by_id
from paydown.reports.data import json_schema, render_csv, render_json, render_metrics
from paydown.reports.escaping import terminal_text
from paydown.reports.text import render_text


def analyze(team: Team, arguments: Namespace) -> str:
    if arguments.format == "text":
        return render_text(team.analysis, arguments.top)
    return {"json": render_json, "csv": render_csv}[arguments.format](team.analysis)


def explain(team: Team, arguments: Namespace) -> str:
    from paydown.engine.lookup import look_up
    from paydown.engine.measurement import measure
    from paydown.engine.team_scores import smell_of
    from paydown.reports.evidence import Evidence
    from paydown.reports.explanation import render_explanation

    project, analysis = team.project, team.analysis
    listed = by_id(analysis)
    matches = look_up(project.analysis, arguments.subject, project.tree.root)
    if not matches:
        return terminal_text([f"{arguments.subject} has no findings."])
    items = sorted(
        (listed.get(item.id, item) for item in matches),
        key=lambda item: (item.id not in listed, -item.priority),
    )
    item, evidence = items[0], Evidence(cache(project.source_lines), arguments.all)
    if isinstance(item, Finding) and item.owner:
        (measured,) = measure(
            project, [declared for declared in project.code.classes if declared.name == item.owner]
        )
        evidence = replace(evidence, metrics=measured.metrics, opportunities=measured.opportunities)
    if item.id in listed and (scorer := team.models()[0].for_smell(smell_of(item))):
        evidence = replace(evidence, team=(scorer.method, scorer.explain(team.features[item.id])))
    reasons = [f"Accepted by {each.rater}: {each.reason}" for each in analysis.accepted if each.id == item.id]
    return terminal_text(reasons) + render_explanation(project.analysis, items, evidence)


def metrics(team: Team, arguments: Namespace) -> str:
    from paydown.engine.measurement import measure
    from paydown.engine.summary import history_notes

    rows = [measured.metrics for measured in measure(team.project)]
    _warn_of_gaps(team.project, history_notes(team.project.past))
    return render_metrics(rows, arguments.format)


def graph(team: Team, arguments: Namespace) -> str:
    from paydown.graph.model import Graph
    from paydown.reports.graphs import GRAPH_FORMATS

    code = team.project.code
    _warn_of_gaps(team.project)
    return GRAPH_FORMATS[arguments.format](Graph(arguments.level, code.units, code.links))


def schema(arguments: Namespace) -> str:
    return json_schema()


def _warn_of_gaps(project: Project, notes: Sequence[str] = ()) -> None:
    """For the outputs that have no place for what is missing from them."""
    warn([*notes, *(f"{found.path}: {found.message}" for found in project.code.diagnostics)])
