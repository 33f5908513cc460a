"""Finds cheap cuts quickly. Any order of the nodes is a cut: the edges that point backwards."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from heapq import heapify, heappop, heappush

from paydown.graph.algorithms import Pair, tangles


def cut_near(costs: Mapping[Pair, int], hint: Collection[Pair]) -> set[Pair]:
    """A cut that leaves no cycle, found by improving the order that the graph has without the hinted edges."""
    position = {name: float(index) for index, name in enumerate(_order(costs, hint))}
    pulls: dict[str, dict[str, int]] = defaultdict(
        lambda: defaultdict(int)
    )  # the cost of passing each neighbour
    for (source, target), cost in costs.items():
        pulls[source][target] += cost
        pulls[target][source] -= cost
    while sum([_sift(name, pulls[name], position) for name in position]):
        position = {
            name: float(index) for index, name in enumerate(sorted(position, key=position.__getitem__))
        }
    return {
        (source, target)
        for source, target in costs
        if (position[source], source) > (position[target], target)
    }


def _order(costs: Mapping[Pair, int], hint: Collection[Pair]) -> list[str]:
    """Takes next the node that the rest uses least, against its own uses: a topological order if there is one."""
    used, uses = dict.fromkeys(sorted({name for pair in costs for name in pair}), 0), defaultdict(list)
    for pair, cost in costs.items():
        if pair not in hint:
            used[pair[1]] += cost
            uses[pair[0]].append((pair[1], cost))
    own = {name: 1 + sum(cost for _, cost in uses[name]) for name in used}
    queue = [(used[name] / own[name], name) for name in used]
    heapify(queue)
    order = []
    while queue:
        _, name = heappop(queue)
        if used.pop(name, None) is not None:
            order.append(name)
            for target, cost in uses[name]:
                if target in used:
                    used[target] -= cost
                    heappush(queue, (used[target] / own[target], target))
    return order


def _sift(name: str, pulls: Mapping[str, int], position: dict[str, float]) -> bool:
    """Moves one node to its cheapest place among its neighbours, if that is cheaper than where it is."""
    neighbours = sorted(pulls, key=position.__getitem__)
    cost = best = current = place = 0
    for index, other in enumerate(neighbours, 1):
        cost += pulls[other]
        if position[other] < position[name]:
            current = cost
        if cost < best:
            best, place = cost, index
    if best >= current:
        return False
    left = position[neighbours[place - 1]] if place else position[neighbours[0]] - 1
    right = position[neighbours[place]] if place < len(neighbours) else left + 1
    position[name] = left + (right - left) * 0.382  # an uneven share, so that two nodes rarely land together
    return left < position[name] < right


def layered_order(names: Collection[str], costs: Mapping[Pair, int], cut: Collection[Pair]) -> list[str]:
    """Users come before what they use and each tangle stays together, so that only the cut points backwards."""
    leader = {name: members[0] for members in tangles(costs) for name in members}
    between = {(leader.get(source, source), leader.get(target, target)) for source, target in costs}
    outer = {
        name: index
        for index, name in enumerate(_order({pair: 1 for pair in sorted(between) if pair[0] != pair[1]}, ()))
    }
    inner = {name: index for index, name in enumerate(_order(costs, cut))}
    rank = {name: (outer.get(leader.get(name) or name, len(outer)), inner.get(name, 0)) for name in names}
    return sorted(rank, key=rank.__getitem__)
