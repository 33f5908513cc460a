"""The graphs and files, in the compact form that the page's scripts read."""

from collections.abc import Sequence

from paydown.core.plan import TanglePlan
from paydown.core.result import Analysis
from paydown.graph.model import Edge, Graph
from paydown.history.model import YEAR, History
from paydown.planning.ordering import layered_order
from paydown.ranking.interest import maintenance

LINES_PER_EDGE = 3
_QUARTERS = 20


def graph_data(graph: Graph, plans: Sequence[TanglePlan]) -> dict[str, object]:
    """Nodes are in layered order. An edge is [source, target, weight, is cut, places], by node index."""
    edges = [edge for targets in graph.outgoing.values() for edge in targets.values()]
    cut = {(each.source, each.target) for plan in plans if plan.level == graph.level for each in plan.cuts}
    order = layered_order(graph.nodes, {(edge.source, edge.target): edge.weight for edge in edges}, cut)
    index = {name: position for position, name in enumerate(order)}
    return {
        "nodes": [
            (
                name,
                graph.nodes[name].loc,
                graph.nodes[name].units[0].component,
                graph.nodes[name].units[0].path,
            )
            for name in order
        ],
        "edges": [
            (
                index[edge.source],
                index[edge.target],
                edge.weight,
                int((edge.source, edge.target) in cut),
                places(edge),
            )
            for edge in edges
        ],
    }


def places(edge: Edge) -> list[tuple[str, Sequence[int]]]:
    """A few of the edge's lines, by file."""
    found: dict[str, list[int]] = {}
    lines = dict.fromkeys(
        (link.path, line) for link in edge.links[:LINES_PER_EDGE] for line in link.lines[:LINES_PER_EDGE]
    )
    for path, line in sorted(list(lines)[:LINES_PER_EDGE]):
        found.setdefault(path, []).append(line)
    return list(found.items())


def file_data(analysis: Analysis, history: History | None) -> list[object]:
    """[path, code lines, its findings' top priority, changes and fixes by quarter, the latest first]."""
    sizes: dict[str, int] = {}
    for unit in analysis.units:
        sizes[unit.path] = sizes.get(unit.path, 0) + unit.loc
    # A smell of a component has a location too, but is not that file's.
    own = (
        each
        for each in reversed(analysis.findings)
        if each.level != "component" and each.criticality != "low"
    )
    home = {path: unit.path for unit in analysis.units for path in unit.paths}
    priorities = {home.get(each.location.path): each.priority for each in own}
    rows: list[object] = []
    for spot in analysis.hotspots:
        changes, fixes = [0] * _QUARTERS, [0] * _QUARTERS
        for commit in maintenance(history, spot.path) if history else ():
            if (quarter := 4 * commit.age // YEAR) < _QUARTERS:
                changes[quarter] += 1
                fixes[quarter] += commit.fix
        rows.append(
            (
                spot.path,
                sizes.get(spot.path, 0),
                priorities.get(spot.path, 0),
                changes * any(changes),
                fixes * any(fixes),
            )
        )
    return rows
