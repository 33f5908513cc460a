"""Cyclic dependency: elements that depend on each other, directly or in a ring.

None of them can be understood, tested or released without the others. The number of cycles can be
exponential, so each edge of a tangle contributes only a shortest cycle through it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paydown.architecture.instance import Instance, edge_location, noun, total_weight
from paydown.core.result import Shape
from paydown.core.words import counted
from paydown.graph import algorithms
from paydown.graph.model import Edge, Graph

_WEAK_POINTS = 5
_INHERITANCE_EFFORT = 10
_REEXPORT_EFFORT = 50


@dataclass(frozen=True)
class TangleInstance:
    whole: Instance
    """Its elements go by fan-in × fan-out, so that a mere utility is not taken for its centre."""
    cycles: list[Instance]
    weak_points: list[Edge]


def find_tangles(graph: Graph) -> Iterator[TangleInstance]:
    kind = noun(graph)
    for members in algorithms.tangles(algorithms.dependency_pairs(graph)):
        edges = graph.edges_among(members)
        rings: dict[frozenset[str], tuple[str, ...]] = {}
        for ring in algorithms.shortest_cycles({(edge.source, edge.target): edge.weight for edge in edges}):
            first = ring.index(min(ring))
            rings.setdefault(frozenset(ring), ring[first:] + ring[:first])
        cycles = [_cycle(graph, ring, kind) for ring in sorted(rings.values())]
        closing = Counter(
            pair for ring in rings.values() for pair in zip(ring, ring[1:] + ring[:1], strict=True)
        )
        weak = sorted(edges, key=lambda edge: -closing[edge.source, edge.target] / effort(edge))[
            :_WEAK_POINTS
        ]
        uses, users = Counter([edge.source for edge in edges]), Counter([edge.target for edge in edges])
        reach = "Each reaches every other" if len(members) > 2 else "Each uses the other"
        message = (
            f"{reach}, through {counted(len(edges), 'dependency')} on {counted(total_weight(edges), 'line')}."
        )
        whole = Instance(
            "cyclic-dependency",
            tuple(sorted(members, key=lambda name: -uses[name] * users[name])),
            edges,
            len(members),
            len(edges),
            edge_location(weak[0]),
            message,
            shape(len(members), edges),
        )
        yield TangleInstance(whole, cycles, weak)


def is_lazy(edges: Sequence[Edge]) -> bool:
    """Whether every cycle among these edges passes an import inside a function."""
    eager = [(edge.source, edge.target) for edge in edges if edge.kind == "runtime"]
    return len(eager) < len(edges) and not algorithms.tangles(eager)


def shape(size: int, edges: Sequence[Edge]) -> Shape:
    """Of strongly connected nodes, after Al-Mutawa et al.'s classes as the index paper lists them."""
    if size == 2:
        return "tiny"
    if len(edges) == size:
        return "circle"
    if len(edges) == size * (size - 1):
        return "clique"
    if len(edges) == 2 * (size - 1):
        pairs = {(edge.source, edge.target) for edge in edges}
        if all((target, source) in pairs for source, target in pairs):
            widest = max(Counter(source for source, _ in pairs).values())
            return "chain" if widest == 2 else "star" if widest == size - 1 else "other"
    return "other"


def _cycle(graph: Graph, ring: tuple[str, ...], kind: str) -> Instance:
    edges = graph.edges_among(ring)
    steps = [graph.outgoing[source][target] for source, target in zip(ring, ring[1:] + ring[:1], strict=True)]
    weakest = min(steps, key=effort)
    message = (
        f"{counted(len(ring), kind)} form a cycle. Its weakest link is {weakest.source} → {weakest.target}, "
        f"on {counted(weakest.weight, 'line')}."
    )
    location = edge_location(weakest)
    return Instance(
        "cyclic-dependency", ring, edges, len(ring), len(edges), location, message, shape(len(ring), edges)
    )


def effort(edge: Edge) -> int:
    """Inheritance is far dearer to undo than a call (index paper, section 7.2), and so is a public name."""
    reexports = sum([link.reexport for link in edge.links])
    return edge.weight * (_INHERITANCE_EFFORT if edge.inheritance else 1) + _REEXPORT_EFFORT * reexports
