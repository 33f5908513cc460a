"""Everything that the page shows."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from paydown.core.changes import Point
from paydown.core.plan import Plan
from paydown.core.result import Analysis, Finding, Tangle, by_id, smell_of
from paydown.engine.plans import project_plan
from paydown.engine.project import Project
from paydown.engine.team import team_analysis
from paydown.graph.model import Graph
from paydown.learning.pairwise import neighbourhoods
from paydown.page.excerpts import Excerpts
from paydown.page.scores import default_contributions, team_contributions
from paydown.page.structure import file_data, graph_data, places
from paydown.reports.entries import entries
from paydown.reports.smells import GUIDES
from paydown.reports.text import reasons_for, totals

_ENTRIES = 10
_CYCLES_PER_TANGLE = 300
_CUTS_PER_TANGLE = 25
_CODE_LINES = 24
_PLAN_SECONDS = 0.3


def page_data(project: Project, points: Sequence[Point]) -> dict[str, object]:
    with project.workers.running():
        analysis = team_analysis(project)
        plan = project_plan(project, "effort", _PLAN_SECONDS, steps=0)
        items, omitted = _items_to_show(analysis, neighbourhoods(project.analysis.findings))
        graphs = [Graph(level, analysis.units, analysis.links) for level in ("component", "unit")]
        excerpts = _excerpts(project, items, graphs)
        why, team_why = default_contributions(items), team_contributions(project, items)
        left_out = [f"{omitted:,} of the cycles with the lowest priority"] * bool(omitted)
        left_out += ["the source lines of lesser findings and dependencies"] * excerpts.is_full
        return {
            "name": project.tree.root.name,
            "summary": analysis.summary,
            "facts": totals(analysis),
            "leftOut": left_out,
            "guides": {smell: guide._asdict() for smell, guide in GUIDES.items()},
            "entries": [
                (each.title, reasons_for(each), each.lead.id) for each in entries(analysis)[:_ENTRIES]
            ],
            "items": [
                _item(each) | {"why": why.get(each.id), "teamWhy": team_why.get(each.id)} for each in items
            ],
            "accepted": analysis.accepted,
            "graphs": {graph.level: graph_data(graph, plan.tangles) for graph in graphs},
            "files": file_data(analysis, project.history),
            "source": excerpts.lines,
            "plan": _plan(plan),
            "trend": points,
        }


def _items_to_show(analysis: Analysis, compared: Collection[str]) -> tuple[list[Finding | Tangle], int]:
    """A tangle of thousands of cycles needs only its first few hundred, and those that `compare` may ask about."""
    seen: Counter[str | None] = Counter()
    items, everything = [], by_id(analysis).values()
    for item in everything:
        tangle = item.tangle if isinstance(item, Finding) else None
        seen[tangle] += 1
        if tangle is None or seen[tangle] <= _CYCLES_PER_TANGLE or item.id in compared:
            items.append(item)
    return items, len(everything) - len(items)


def _item(item: Finding | Tangle) -> dict[str, object]:
    shared = (
        "id",
        "level",
        "elements",
        "location",
        "priority",
        "interest",
        "message",
        "severity",
        "team_severity",
        "atdi_share",
    )
    own = (
        ("cycles",)
        if isinstance(item, Tangle)
        else ("tangle", "criticality", "origin", "owner", "intensity", "partners", "end_line")
    )
    return {
        "smell": smell_of(item),
        **{name: value for name in shared + own if (value := getattr(item, name)) not in (None, ())},
    }


def _excerpts(project: Project, items: Sequence[Finding | Tangle], graphs: Sequence[Graph]) -> Excerpts:
    excerpts = Excerpts(cache(project.source_lines))
    for item in items:
        if isinstance(item, Finding) and item.end_line and not excerpts.is_half_full:
            first = item.location.line
            excerpts.keep(item.location.path, range(first, min(item.end_line + 1, first + _CODE_LINES)))
    for graph in graphs:
        for edge in sorted(
            graph.edges.values(), key=lambda edge: edge.weight
        ):  # light edges are the ones to cut
            for path, lines in places(edge):
                excerpts.keep(path, lines)
    return excerpts


def _plan(plan: Plan) -> dict[str, object]:
    tangles = {
        each.id: {
            "optimal": each.optimal,
            "count": len(each.cuts),
            "lines": sum(cut.weight for cut in each.cuts),
            "cuts": [(cut.source, cut.target, cut.advice) for cut in each.cuts[:_CUTS_PER_TANGLE]],
        }
        for each in plan.tangles
    }
    return {"tangles": tangles, "splits": plan.splits, "extractions": plan.extractions}
