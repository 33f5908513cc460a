"""`check` and `trend`."""

from argparse import Namespace

from paydown.core.result import SCHEMA_VERSION
from paydown.engine import tracking
from paydown.engine.project import Project
from paydown.reports.annotations import annotate_violations, render_gitlab, render_sarif
from paydown.reports.changes import render_trend, render_trend_csv, render_verdict
from paydown.reports.data import json_text
from paydown.reports.markdown import render_verdict_markdown


def check(project: Project, arguments: Namespace) -> tuple[str, int]:
    verdict = tracking.check(project, arguments.against)
    if arguments.format in ("sarif", "gitlab"):
        text = (render_sarif if arguments.format == "sarif" else render_gitlab)(annotate_violations(verdict))
    elif arguments.format == "json":
        text = json_text(verdict)
    else:
        text = (render_verdict if arguments.format == "text" else render_verdict_markdown)(verdict)
    return text, 0 if verdict.passed else 1


def trend(project: Project, arguments: Namespace) -> str:
    points = tracking.trend(project, arguments.every, arguments.last)
    if arguments.format == "json":
        return json_text({"schema": SCHEMA_VERSION, "points": points})
    return (render_trend if arguments.format == "text" else render_trend_csv)(points)
