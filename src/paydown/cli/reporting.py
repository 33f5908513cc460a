"""The commands that only report. Each imports what it alone needs."""

from argparse import Namespace
from collections.abc import Sequence

from paydown.cli.terminal import report_problems, warn
from paydown.core.result import by_id
from paydown.engine.lookup import look_up
from paydown.engine.project import Project
from paydown.engine.team import team_analysis
from paydown.reports.annotations import annotate_findings, render_gitlab, render_sarif
from paydown.reports.data import json_schema, render_csv, render_json, render_metrics
from paydown.reports.escaping import terminal_text
from paydown.reports.markdown import render_markdown
from paydown.reports.text import render_list, render_text


def analyze(project: Project, arguments: Namespace) -> str:
    if arguments.format == "html" or arguments.open:
        from paydown.cli.browsing import html_report

        return html_report(project, arguments)
    analysis = team_analysis(project)
    if arguments.format in ("text", "markdown"):
        return (render_text if arguments.format == "text" else render_markdown)(analysis, arguments.top)
    if arguments.format in ("sarif", "gitlab"):
        return (render_sarif if arguments.format == "sarif" else render_gitlab)(annotate_findings(analysis))
    return (render_json if arguments.format == "json" else render_csv)(analysis)


def explain(project: Project, arguments: Namespace) -> str:
    analysis = team_analysis(project)
    listed = by_id(analysis)
    matches = look_up(project.analysis, arguments.subject, project.tree.root)
    if not matches:
        return terminal_text([f"{arguments.subject} has no findings."])
    items = sorted(
        (listed.get(item.id, item) for item in matches),
        key=lambda item: (item.id not in listed, -item.priority),
    )
    if arguments.list:
        return render_list([item for item in items if item.id in listed])
    from paydown.cli.explaining import explanation  # needs the models and the solver

    reasons = [
        f"Accepted by {each.rater}: {each.reason}" for each in analysis.accepted if each.id == items[0].id
    ]
    return terminal_text(reasons) + explanation(project, items, arguments.all)


def metrics(project: Project, arguments: Namespace) -> str:
    from paydown.engine.measurement import measure
    from paydown.engine.summary import history_notes

    rows = [measured.metrics for measured in measure(project)]
    _warn_of_gaps(project, history_notes(project.past))
    return render_metrics(rows, arguments.format)


def graph(project: Project, arguments: Namespace) -> str:
    from paydown.graph.model import Graph
    from paydown.reports.graphs import GRAPH_FORMATS

    code = project.code
    _warn_of_gaps(project)
    return GRAPH_FORMATS[arguments.format](Graph(arguments.level, code.units, code.links))


def schema(arguments: Namespace) -> str:
    return json_schema()


def _warn_of_gaps(project: Project, notes: Sequence[str] = ()) -> None:
    """For the outputs that have no place for what is missing from them."""
    warn(notes)
    report_problems(project.code.diagnostics)
