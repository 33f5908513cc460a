"""Hub-like dependency: an element that many use and that uses about as many.

Every change to what it uses can reach everything that uses it. The rule: fan-in and fan-out are above the
system's medians, their sum is an outlier and above a benchmark's, and they differ by at most a quarter of that sum.
"""

from collections.abc import Iterator
from statistics import median

from paydown.architecture.instance import Instance, node_location, noun
from paydown.core.statistics import upper_fence
from paydown.core.words import counted
from paydown.graph.model import Graph


def find_hubs(graph: Graph, benchmark: int) -> Iterator[Instance]:
    fans = {name: (len(graph.incoming[name]), len(graph.outgoing[name])) for name in graph.nodes}
    usual_in, usual_out = (median(side) for side in zip(*fans.values(), strict=True))
    threshold = upper_fence((sum(fan) for fan in fans.values() if any(fan)), benchmark)
    for name, (fan_in, fan_out) in fans.items():
        total = fan_in + fan_out
        if (
            fan_in > usual_in
            and fan_out > usual_out
            and total > threshold
            and 4 * abs(fan_in - fan_out) <= total
        ):
            elements = (name, *sorted(graph.incoming[name].keys() | graph.outgoing[name].keys()))
            yield Instance(
                "hub-like-dependency",
                elements,
                [*graph.outgoing[name].values(), *graph.incoming[name].values()],
                len(elements),
                len(graph.edges_among(elements)),
                node_location(graph.nodes[name]),
                f"Used by {counted(fan_in, noun(graph))} and uses {fan_out}, so changes spread through it; "
                f"more than {int(threshold)} in all is unusual here.",
            )
