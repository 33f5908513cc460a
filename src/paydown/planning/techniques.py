"""Which refactoring fits the cut of an edge."""

from paydown.core.plan import Cut, Technique
from paydown.core.result import Location
from paydown.graph.model import Edge, Graph

_INTIMATE_LINES = 10


def describe_cut(edge: Edge, graph: Graph, cost: int) -> Cut:
    places = sorted({(link.path, line) for link in edge.links for line in link.lines})
    return Cut(
        edge.source,
        edge.target,
        edge.weight,
        cost,
        *_technique(edge, graph),
        tuple(Location(*place) for place in places),
    )


def _technique(edge: Edge, graph: Graph) -> tuple[Technique, str]:
    source, target = edge.source, edge.target
    back, used = graph.outgoing[target].get(source), sorted({link.target for link in edge.links})
    if any(link.reexport for link in edge.links):
        return (
            "remove",
            f"Stop re-exporting {target} from {source}, and import it where it is used. Outside code may break.",
        )
    if all(link.lines == link.imports for link in edge.links) and edge.kind == "runtime":
        return "remove", f"Remove the import of {target} from {source}: no line there names what it declares."
    if edge.inheritance:
        return (
            "invert",
            f"Stop {source} inheriting from {target}: delegate, or move the base type below both.",
        )
    if (
        back
        and graph.level == "unit"
        and min(edge.weight, back.weight) >= _INTIMATE_LINES
        and back.weight < 2 * edge.weight
    ):
        return "merge", f"Merge {source} and {target}: they use each other about equally."
    if graph.level == "component" and len(used) == 1 and not _depends_further(used[0], graph, target):
        return (
            "move",
            f"Cut {source} → {target}: move what it needs of {used[0]} into {source}, or below both.",
        )
    return (
        "invert",
        f"Cut {source} → {target}: pass in what these lines need, or move them to the other side.",
    )


def _depends_further(unit: str, graph: Graph, component: str) -> bool:
    """Then moving it would take those dependencies along."""
    return any(link.source == unit for edge in graph.outgoing[component].values() for link in edge.links)
