"""Graph algorithms in the domain's words. Only this file touches the graph library."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import rustworkx

from paydown.graph.model import Graph

Pair = tuple[str, str]


def tangles(pairs: Iterable[Pair]) -> list[tuple[str, ...]]:
    """The strongly connected components of two or more nodes, each sorted."""
    pairs = list(pairs)
    names = sorted({name for pair in pairs for name in pair})
    components = rustworkx.strongly_connected_components(_digraph(names, pairs))
    return sorted(tuple(names[index] for index in sorted(found)) for found in components if len(found) > 1)


def dependency_pairs(graph: Graph) -> list[Pair]:
    return [(source, target) for source, targets in graph.outgoing.items() for target in targets]


def page_rank(graph: Graph) -> dict[str, float]:
    """Unweighted, with damping 0.85; the ranks sum to 1."""
    names = list(graph.nodes)
    ranks = rustworkx.pagerank(_digraph(names, dependency_pairs(graph)), tol=1e-10, max_iter=1000)
    return {name: ranks[index] for index, name in enumerate(names)}


def shortest_cycles(weights: Mapping[Pair, int]) -> Iterator[tuple[str, ...]]:
    """For the edges of one tangle, a shortest cycle through each: the lightest, then the first by name."""
    after: dict[str, set[str]] = {}
    before: dict[str, set[str]] = {}
    for source, target in weights:
        after.setdefault(source, set()).add(target)
        before.setdefault(target, set()).add(source)
    names = sorted(after)
    for start in names:
        # An edge out of a node with one edge in and one out lies on just the cycles of the edge into it.
        ends = {end for end in before[start] if len(after[end]) + len(before[end]) > 2 or start == names[0]}
        if ends:
            yield from _lightest_paths(
                start, _layers_towards(start, ends, after, before), ends, before, weights
            )


def _layers_towards(
    start: str, ends: set[str], after: Mapping[str, set[str]], before: Mapping[str, set[str]]
) -> list[set[str]]:
    """By distance from the start, the nodes that lie on a shortest path to one of the ends."""
    ahead, seen = [{start}], {start}
    behind = {end: [{end}, before[end]] for end in ends}
    on_paths: dict[int, set[str]] = defaultdict(set)
    # Layers grow fast, so the search is from both sides, and the side with less to visit takes each step.
    while True:
        for end in [end for end, layers in behind.items() if not layers[-1].isdisjoint(ahead[-1])]:
            layers = behind.pop(end)
            reached = layers.pop() & ahead[-1]
            on_paths[len(ahead) - 1] |= reached
            for distance, layer in enumerate(reversed(layers), len(ahead)):
                reached = {name for name in layer if not before[name].isdisjoint(reached)}
                on_paths[distance] |= reached
        if not behind:
            break
        if len(ahead[-1]) <= sum([len(layers[-1]) for layers in behind.values()]):
            ahead.append(_neighbours(ahead[-1], after) - seen)
            seen |= ahead[-1]
        else:
            for layers in behind.values():
                layers.append(_neighbours(layers[-1], before))
    for distance in range(len(ahead) - 2, -1, -1):
        on_paths[distance].update(*[before[name] & ahead[distance] for name in on_paths[distance + 1]])
    return [on_paths[distance] for distance in range(len(on_paths))]


def _neighbours(names: set[str], adjacent: Mapping[str, set[str]]) -> set[str]:
    return set().union(*[adjacent[name] for name in names])


def _lightest_paths(
    start: str,
    layers: list[set[str]],
    ends: set[str],
    before: Mapping[str, set[str]],
    weights: Mapping[Pair, int],
) -> Iterator[tuple[str, ...]]:
    best = {start: (0, start)}  # weight so far, and the node before
    for previous, layer in pairwise(layers):
        for name in layer:
            best[name] = min([(best[via][0] + weights[via, name], via) for via in before[name] & previous])
    for end in sorted(ends):
        path = [end]
        while path[-1] != start:
            path.append(best[path[-1]][1])
        yield tuple(reversed(path))


def _digraph(names: Sequence[str], pairs: Iterable[Pair]) -> "rustworkx.PyDiGraph[str, None]":
    index = {name: position for position, name in enumerate(names)}
    digraph: rustworkx.PyDiGraph[str, None] = rustworkx.PyDiGraph()
    digraph.add_nodes_from(names)
    digraph.add_edges_from_no_data([(index[source], index[target]) for source, target in pairs])
    return digraph
