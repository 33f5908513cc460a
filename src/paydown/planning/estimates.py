"""A quick estimate of a graph's cyclic debt, to choose which steps are worth simulating."""

from collections.abc import Mapping
from math import sqrt

from paydown.graph.algorithms import Pair, tangles

TYPICAL_SEVERITY = 6.0


def cyclic_debt(weights: Mapping[Pair, int]) -> float:
    tangle_of = {name: index for index, members in enumerate(tangles(weights)) for name in members}
    return TYPICAL_SEVERITY * sum(
        [
            sqrt(weight)
            for (source, target), weight in weights.items()
            if tangle_of.get(source, -1) == tangle_of.get(target)
        ]
    )
