"""What a detector reports, before the smell is sized."""

from collections.abc import Sequence

from msgspec import Struct

from paydown.core.result import ArchitecturalSmell, Location, Shape
from paydown.core.words import node_noun
from paydown.graph.model import Edge, Graph, Node


class Instance(Struct, frozen=True, gc=False):
    smell: ArchitecturalSmell
    elements: tuple[str, ...]
    edges: list[Edge]
    """The edges that make the smell."""
    size: int
    edges_among: int
    location: Location
    message: str
    shape: Shape | None = None
    instability_gap: float | None = None
    extent: float | None = None
    """Set for a smell that is sized by its code rather than by its edges."""


def edge_location(edge: Edge) -> Location:
    """The import behind the edge, or else its first line."""
    link = edge.links[0]
    return Location(link.path, (link.imports or link.lines)[0])


def node_location(node: Node) -> Location:
    largest = max(node.units, key=lambda unit: unit.loc)
    return Location(largest.path, largest.line)


def noun(graph: Graph) -> str:
    return node_noun(next(iter(graph.nodes.values())).units[0].language, graph.level)


def total_weight(edges: Sequence[Edge]) -> int:
    return sum([edge.weight for edge in edges])
