"""Unstable dependency: a component that leans on components more likely to change than itself.

Instability is Martin's Ce / (Ca + Ce), counted in units outside the component. The rule: at least 3, and
more than 30%, of its dependencies have an instability more than 0.2 above its own.
"""

from collections.abc import Iterator
from fractions import Fraction
from statistics import mean

from paydown.architecture.instance import Instance, edge_location, noun
from paydown.core.words import some_of
from paydown.graph.model import Graph

LEAST_COUNT = 3
LEAST_SHARE = Fraction(3, 10)
LEAST_GAP = Fraction(1, 5)


def instability(components: Graph, name: str) -> Fraction:
    afferent = {link.source for edge in components.incoming[name].values() for link in edge.links}
    efferent = {link.target for edge in components.outgoing[name].values() for link in edge.links}
    return Fraction(len(efferent), len(afferent) + len(efferent) or 1)


def find_unstable_dependencies(components: Graph) -> Iterator[Instance]:
    measured = {name: instability(components, name) for name in components.nodes}
    for name, own in measured.items():
        used = components.outgoing[name]
        shakier = [edge for target, edge in used.items() if measured[target] - own > LEAST_GAP]
        if len(shakier) >= LEAST_COUNT and len(shakier) > LEAST_SHARE * len(used):
            shakier.sort(key=lambda edge: -edge.weight)
            targets = [edge.target for edge in shakier]
            theirs = mean(measured[target] for target in targets)
            yield Instance(
                "unstable-dependency",
                (name, *targets),
                shakier,
                len(targets) + 1,
                len(components.edges_among((name, *targets))),
                edge_location(shakier[0]),
                f"{len(targets)} of the {len(used)} {noun(components)}s that it uses are less stable than itself "
                f"({float(theirs):.2f} against {float(own):.2f}): {some_of(targets, 2)}.",
                instability_gap=float(theirs - own),
            )
