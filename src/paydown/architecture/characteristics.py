"""The characteristics of a smell (index paper, Table 1). Training computes the tree features here too."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations, groupby
from math import sqrt

from paydown.architecture.instance import Instance
from paydown.core.result import Characteristics
from paydown.core.sequences import shared_prefix
from paydown.graph.model import Graph

Place = tuple[str, ...]


def characterise(instance: Instance, graph: Graph, ranks: Mapping[str, float]) -> Characteristics:
    elements = instance.elements
    return Characteristics(
        instance.size,
        instance.edges_among,
        _weighted(sum([ranks[name] for name in elements]) / len(elements), graph),
        *tree_features(tuple(sorted([graph.nodes[name].place for name in elements]))),
        instance.shape,
        instance.instability_gap,
    )


def characterise_tangle(whole: Instance, graph: Graph, ranks: Mapping[str, float]) -> Characteristics:
    """Takes upper bounds in place of means and deviations, since those can rise when a member leaves."""
    places = {graph.nodes[name].place for name in whole.elements}
    depths = [len(place) for place in places]
    distances = [_distance(*pair) for pair in combinations(places, 2)] + [0] * (len(places) < whole.size)
    return Characteristics(
        whole.size,
        whole.edges_among,
        _weighted(sum(ranks[name] for name in whole.elements), graph),
        float(max(depths)),
        (max(depths) - min(depths)) / 2,
        float(max(distances)),
        (max(distances) - min(distances)) / 2,
        whole.shape,
    )


def _weighted(rank: float, graph: Graph) -> float:
    """On Arcan's scale, which the labels follow; rounded so that the iteration's last bits never show."""
    return float(f"{rank / len(graph.nodes):.5g}")


@lru_cache(maxsize=4096)
def tree_features(places: tuple[Place, ...]) -> tuple[float, float, float, float]:
    """Mean and deviation of the packages' depths, then of the steps through the tree between each pair.

    The places are sorted.
    """
    counts = [(place, len(list(same))) for place, same in groupby(places)]
    distances = [(0, sum([count * (count - 1) // 2 for _, count in counts]))]
    distances += [
        (_distance(one, other), many * more) for (one, many), (other, more) in combinations(counts, 2)
    ]
    return *_spread([(len(place), count) for place, count in counts]), *_spread(distances)


@lru_cache(maxsize=65_536)
def _distance(first: Place, second: Place) -> int:
    return len(first) + len(second) - 2 * shared_prefix(first, second)


def _spread(counted_values: Iterable[tuple[int, int]]) -> tuple[float, float]:
    count = total = squares = 0
    for value, times in counted_values:
        count, total, squares = count + times, total + times * value, squares + times * value * value
    if not count:
        return 0.0, 0.0
    return round(total / count, 4), round(sqrt(count * squares - total * total) / count, 4)
