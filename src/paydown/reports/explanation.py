"""One finding in full: its lines, why it scores as it does, and what to do."""

from collections.abc import Callable, Sequence

from paydown.core.result import Analysis, Contribution, Dependency, Finding, Smell, Tangle
from paydown.core.words import counted, some_of
from paydown.graph.model import Edge, Graph
from paydown.models.severity import explain_severity
from paydown.reports.entries import tangle_title
from paydown.reports.escaping import terminal_text
from paydown.reports.smells import GUIDES
from paydown.reports.text import WIDTH, wrapped

SourceLines = Callable[[str], Sequence[str]]

_ROWS_SHOWN = 8
_LINES_SHOWN = 4
_OTHERS_SHOWN = 20
_NEGLIGIBLE = 0.005


def render_explanation(
    analysis: Analysis, items: Sequence[Finding | Tangle], source: SourceLines, full: bool
) -> str:
    """Explains the first item, and lists the others."""
    item, others = items[0], items[1:]
    graph = Graph(item.level, analysis.units, analysis.links)
    limit = None if full else _ROWS_SHOWN
    smell: Smell = "cyclic-dependency" if isinstance(item, Tangle) else item.smell
    lines = [
        f"{_title(analysis, item)}  [{item.id}]",
        *wrapped(item.message),
        f"{item.location.path}:{item.location.line}",
    ]
    if item.lazy:
        lines += wrapped("Lazy: imports inside functions hide it at start-up, but the code is as entangled.")
    if isinstance(item, Tangle):
        lines += [
            "",
            "Members, the most entangled first",
            *wrapped(some_of(item.elements, limit or 10**9), "  "),
        ]
        lines += ["", "Weak points: the dependencies that close the most cycles for their weight"]
        lines += _evidence(graph, item.weak_points, source, limit)
        cycles = [finding for finding in analysis.findings if finding.tangle == item.id]
        lines += ["", f"Its {counted(len(cycles), 'shortest cycle')}"]
        lines += _limited([[f"  {cycle.id}  {_ring(cycle)}"] for cycle in cycles], limit)
    elif item.dependencies:
        by_weight = sorted(item.dependencies, key=lambda edge: edge.weight, reverse=item.tangle is None)
        lines += ["", "The lines that make it", *_evidence(graph, by_weight, source, limit)]
    else:
        units = sorted(graph.nodes[item.elements[0]].units, key=lambda unit: -unit.loc)
        lines += [
            "",
            "Its code lines",
            *_limited([[f"  {unit.loc:>7,}  {unit.path}"] for unit in units], limit),
        ]
    assert item.characteristics is not None
    base, parts = explain_severity(smell, item.level, item.characteristics)
    lines += [
        "",
        f"Why severity is {item.severity:.1f} of 10",
        f"  {base:5.2f}  an average smell",
        *_contributions(parts),
    ]
    if item.characteristics.shape:
        lines.append(f"         shape: {item.characteristics.shape} (the default model does not use it)")
    lines += ["", "Debt", *wrapped(_debt(item), "  "), "", "What to do", *wrapped(GUIDES[smell].remedy, "  ")]
    if others:
        rows = [[f"  {other.id}  {_title(analysis, other)}"] for other in others]
        lines += ["", "Also here", *_limited(rows, None if full else _OTHERS_SHOWN)]
    return terminal_text(lines)


def _title(analysis: Analysis, item: Finding | Tangle) -> str:
    if isinstance(item, Tangle):
        return tangle_title(
            item, next(unit.language for unit in analysis.units if unit.path == item.location.path)
        )
    return f"{GUIDES[item.smell].title.capitalize()}: {_ring(item) if item.tangle else item.elements[0]}"


def _ring(cycle: Finding) -> str:
    return " → ".join((*cycle.elements, cycle.elements[0]))


def _limited(rows: Sequence[list[str]], limit: int | None) -> list[str]:
    hidden = len(rows) - len(rows[:limit])
    return [line for row in rows[:limit] for line in row] + [f"  and {hidden:,} more: --all"] * bool(hidden)


def _evidence(
    graph: Graph, dependencies: Sequence[Dependency], source: SourceLines, limit: int | None
) -> list[str]:
    edges = [graph.edges[found.source, found.target] for found in dependencies]
    shown = [_edge_lines(edge, source, limit and _LINES_SHOWN) for edge in edges[:limit]]
    return _limited(shown + [[]] * (len(edges) - len(shown)), limit)


def _edge_lines(edge: Edge, source: SourceLines, limit: int | None) -> list[str]:
    remarks = [
        counted(edge.weight, "line"),
        *["inheritance"] * edge.inheritance,
        *["lazy"] * (edge.kind == "lazy"),
    ]
    places = sorted({(link.path, line) for link in edge.links for line in (*link.imports, *link.lines)})
    lines = [f"  {edge.source} → {edge.target} ({', '.join(remarks)})"]
    for path, line in places[:limit]:
        lines.append(f"    {path}:{line}  {quoted(source(path), line)}")
    return lines + [f"    and {len(places) - len(places[:limit]):,} more"] * (
        len(places) > len(places[:limit])
    )


def quoted(lines: Sequence[str], line: int) -> str:
    return " ".join(lines[line - 1].split())[:WIDTH] if line <= len(lines) else ""


def _contributions(parts: Sequence[Contribution]) -> list[str]:
    lines = []
    for part in sorted(parts, key=lambda part: -abs(part.effect)):
        value = "unknown" if part.value is None else f"{part.value:.4g}"
        if isinstance(part.value, bool):
            value = "yes" if part.value else "no"
        verdict = (
            "no effect" if abs(part.effect) < _NEGLIGIBLE else "raises it" if part.effect > 0 else "lowers it"
        )
        lines.append(f"  {part.effect:+5.2f}  {part.feature}: {value} ({verdict})")
    return lines


def _debt(item: Finding | Tangle) -> str:
    adds = f"It adds {item.atdi_share:,.1f} to the project's index."
    if isinstance(item, Tangle):
        return f"Extent {item.extent:,.0f}. {adds}"
    return (
        f"Extent {item.extent:,.0f}, for an ATDI of {item.atdi:,.1f} on its own. After sharing with other smells "
        f"its extent is {item.shared_extent:,.1f}. {adds}"
    )
