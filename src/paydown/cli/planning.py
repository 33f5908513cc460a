"""`plan` and `simulate`."""

from argparse import Namespace
from functools import cache

from paydown.changes.correspondence import Correspondence
from paydown.changes.difference import difference
from paydown.core.errors import PaydownError
from paydown.engine import plans
from paydown.engine.project import Project
from paydown.reports.changes import render_simulation
from paydown.reports.data import json_text, report_fields
from paydown.reports.plan import render_plan


def plan(project: Project, arguments: Namespace) -> str:
    found = plans.project_plan(project, arguments.cost, arguments.time_limit, arguments.top)
    return json_text(found) if arguments.format == "json" else render_plan(found, cache(project.source_lines))


def simulate(project: Project, arguments: Namespace) -> str:
    if not (arguments.cut or arguments.move):
        raise PaydownError("There is nothing to simulate. Give --cut A B or --move UNIT COMPONENT.")
    before, after = project.analysis, plans.simulate(project, arguments.cut, arguments.move, arguments.level)
    change = difference(
        before, after, Correspondence(before, after, project.source_lines, project.source_lines)
    )
    if arguments.format == "json":
        return json_text(report_fields(after) | {"before": before.summary, "change": change})
    return render_simulation(before, after, change)
