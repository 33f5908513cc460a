"""God component: a component so large that it must hold several concerns.

The rule: the code lines directly in it exceed both the system's own outlier fence and a benchmark's.
"""

from collections.abc import Iterator
from math import sqrt
from statistics import median

from paydown.architecture.instance import Instance, node_location, noun
from paydown.core.statistics import upper_fence
from paydown.core.words import counted
from paydown.graph.model import Graph


def find_god_components(components: Graph, units: Graph, benchmark: int) -> Iterator[Instance]:
    sizes = {name: node.loc for name, node in components.nodes.items()}
    threshold, usual = upper_fence(sizes.values(), benchmark), median(sizes.values())
    for name, size in sizes.items():
        if size > threshold:
            members = [unit.name for unit in components.nodes[name].units]
            inner_edges = len(units.edges_among(members))
            yield Instance(
                "god-component",
                (name,),
                [],
                len(members),
                inner_edges,
                node_location(components.nodes[name]),
                f"Holds {size:,} code lines in {counted(len(members), noun(units))}; the limit is "
                f"{int(threshold):,}, and the median {noun(components)} has {usual:,.0f}.",
                extent=(size - usual) * sqrt(max(1, inner_edges) / (2 * len(members))),  # Eqs. 6 and 7
            )
