"""The characteristics of a smell (index paper, Table 1). Training computes the tree features here too."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from math import sqrt
from os.path import commonprefix

from paydown.architecture.instance import Instance
from paydown.core.result import Characteristics
from paydown.graph.model import Graph

Place = tuple[str, ...]


def characterise(instance: Instance, graph: Graph, ranks: Mapping[str, float]) -> Characteristics:
    elements = instance.elements
    # Arcan's scale, which the labels follow: the elements' mean PageRank over the level's node count.
    pagerank = sum([ranks[name] for name in elements]) / len(elements) / len(graph.nodes)
    return Characteristics(
        instance.size,
        instance.edges_among,
        float(f"{pagerank:.5g}"),  # so that the last bits of the iteration never show
        *tree_features(tuple(sorted([graph.nodes[name].place for name in elements]))),
        instance.shape,
        instance.instability_gap,
    )


@lru_cache(maxsize=4096)
def tree_features(places: tuple[Place, ...]) -> tuple[float, float, float, float]:
    """Mean and deviation of the packages' depths, then of the steps through the tree between each pair."""
    counts = Counter(places)
    distances: Counter[int] = Counter({0: sum(count * (count - 1) // 2 for count in counts.values())})
    for first, second in combinations(counts, 2):
        distances[_distance(first, second)] += counts[first] * counts[second]
    return *_spread((len(place), count) for place, count in counts.items()), *_spread(distances.items())


@lru_cache(maxsize=65_536)
def _distance(first: Place, second: Place) -> int:
    return len(first) + len(second) - 2 * len(commonprefix([first, second]))


def _spread(counted_values: Iterable[tuple[int, int]]) -> tuple[float, float]:
    count = total = squares = 0
    for value, times in counted_values:
        count, total, squares = count + times, total + times * value, squares + times * value * value
    if not count:
        return 0.0, 0.0
    return round(total / count, 4), round(sqrt(count * squares - total * total) / count, 4)
