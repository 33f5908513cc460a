"""Splits a god component along the groups of units that mostly use each other (Louvain's modularity)."""

from collections import defaultdict
from math import sqrt

from paydown.core.plan import Split
from paydown.graph.model import Graph
from paydown.models.benchmark import shipped_benchmarks

Ties = dict[str, dict[str, float]]


def find_split(component: str, units: Graph) -> Split:
    """The largest group stays. The next largest leave, until what stays is below the benchmark's size."""
    sizes = {name: node.loc for name, node in units.nodes.items() if node.units[0].component == component}
    ties: Ties = {name: defaultdict(float) for name in sizes}
    for edge in units.edges_among(sizes):
        ties[edge.source][edge.target] += sqrt(edge.weight)
        ties[edge.target][edge.source] += sqrt(edge.weight)
    communities = [[name for name in group if name != component] for group in _communities(ties)]
    limit = shipped_benchmarks()[units.nodes[min(sizes)].units[0].language].component_lines
    remaining, groups = sum(sizes.values()), []
    for group in sorted(communities, key=lambda group: -sum(map(sizes.__getitem__, group)))[1:]:
        if remaining > limit and group:
            groups.append(tuple(sorted(group, key=lambda name: (-sum(ties[name].values()), name))))
            remaining -= sum(map(sizes.__getitem__, group))
    return Split(component, tuple(groups))


def _communities(ties: Ties) -> list[list[str]]:
    members = {name: [name] for name in ties}
    while len(set((leader := _local_moves(ties)).values())) < len(ties):
        merged: Ties = {name: defaultdict(float) for name in leader.values()}
        joined: dict[str, list[str]] = defaultdict(list)
        for name, neighbours in ties.items():
            joined[leader[name]] += members[name]
            for other, weight in neighbours.items():
                merged[leader[name]][leader[other]] += weight
        ties, members = merged, joined
    return list(members.values())


def _local_moves(ties: Ties) -> dict[str, str]:
    degree = {name: sum(neighbours.values()) for name, neighbours in ties.items()}
    leader, mass, total = {name: name for name in ties}, dict(degree), sum(degree.values()) or 1
    moving = True
    while moving:
        moving = False
        for name, neighbours in ties.items():
            mass[leader[name]] -= degree[name]
            pull: dict[str, float] = defaultdict(float, {leader[name]: 1e-9})  # a tie keeps it where it is
            for other, weight in neighbours.items():
                pull[leader[other]] += weight * (other != name)
            _, best = max(
                (weight - mass[group] * degree[name] / total, group) for group, weight in pull.items()
            )
            moving |= best != leader[name]
            leader[name] = best
            mass[best] += degree[name]
    return leader
