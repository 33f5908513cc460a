"""The lines, severity and debt of an architectural smell."""

from collections.abc import Sequence

from paydown.core.result import Analysis, Dependency, Finding, Smell, Tangle
from paydown.core.words import counted, some_of
from paydown.graph.model import Graph
from paydown.models.severity import explain_severity
from paydown.reports.evidence import Evidence, contribution_lines, more
from paydown.reports.text import wrapped

_LINES_SHOWN = 4


def architecture_sections(
    analysis: Analysis, item: Finding | Tangle, smell: Smell, evidence: Evidence
) -> list[str]:
    graph = Graph("unit" if item.level == "unit" else "component", analysis.units, analysis.links)
    lines = (
        wrapped("Lazy: imports inside functions hide it at start-up, but the code is as entangled.")
        * item.lazy
    )
    if isinstance(item, Tangle):
        cycles = [f"  {cycle.id}  {ring(cycle)}" for cycle in analysis.findings if cycle.tangle == item.id]
        lines += ["", "Members, the most entangled first"]
        lines += wrapped(some_of(item.elements, evidence.shown(len(item.elements))), "  ")
        lines += ["", "Weak points: the dependencies that close the most cycles for their weight"]
        lines += _dependencies(graph, item.weak_points, evidence)
        lines += ["", f"Its {counted(len(cycles), 'shortest cycle')}", *evidence.limited(cycles)]
    elif item.dependencies:
        by_weight = sorted(item.dependencies, key=lambda edge: edge.weight, reverse=item.tangle is None)
        lines += ["", "The lines that make it", *_dependencies(graph, by_weight, evidence)]
    else:
        units = sorted(graph.nodes[item.elements[0]].units, key=lambda unit: -unit.loc)
        lines += [
            "",
            "Its code lines",
            *evidence.limited([f"  {unit.loc:>7,}  {unit.path}" for unit in units]),
        ]
    return [*lines, "", *_severity(item, smell), "", "Debt", *wrapped(_debt(item), "  ")]


def ring(cycle: Finding) -> str:
    return " → ".join((*cycle.elements, cycle.elements[0]))


def _dependencies(graph: Graph, dependencies: Sequence[Dependency], evidence: Evidence) -> list[str]:
    lines, count = [], evidence.shown(len(dependencies))
    for found in dependencies[:count]:
        edge = graph.edges[found.source, found.target]
        remarks = [
            counted(edge.weight, "line"),
            *["inheritance"] * edge.inheritance,
            *["lazy"] * (edge.kind == "lazy"),
        ]
        places = sorted({(link.path, line) for link in edge.links for line in (*link.imports, *link.lines)})
        shown = evidence.shown(len(places), _LINES_SHOWN)
        lines.append(f"  {edge.source} → {edge.target} ({', '.join(remarks)})")
        lines += [f"    {evidence.quote(*place)}" for place in places[:shown]] + more(
            len(places) - shown, "    "
        )
    return lines + more(len(dependencies) - count)


def _severity(item: Finding | Tangle, smell: Smell) -> list[str]:
    assert item.characteristics is not None
    base, parts = explain_severity(smell, item.level, item.characteristics)
    lines = [
        f"Why severity is {item.severity:.1f} of 10",
        f"  {base:5.2f}  an average smell",
        *contribution_lines(parts),
    ]
    if item.characteristics.shape:
        lines.append(f"         shape: {item.characteristics.shape} (the default model does not use it)")
    if isinstance(item, Tangle) and item.cycles > 1:
        lines.append(
            "         For a tangle, each mean and spread is an upper bound, so that no cut can raise it."
        )
    return lines


def _debt(item: Finding | Tangle) -> str:
    adds = f"It adds {item.atdi_share:,.1f} to the project's index."
    if isinstance(item, Tangle):
        return f"Extent {item.extent:,.0f}. {adds}"
    return (
        f"Extent {item.extent:,.0f}, for an ATDI of {item.atdi:,.1f} on its own. After sharing with other smells "
        f"its extent is {item.shared_extent:,.1f}. {adds}"
    )
