"""The cheapest edges whose removal leaves no cycle: the minimum feedback arc set.

It is an integer program with one constraint per cycle. Only the cycles that an earlier answer left uncut are
added (Baharev et al.), so an answer that leaves none is optimal, and every answer is a lower bound.
"""

import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

from paydown.graph.algorithms import Pair, shortest_cycles, tangles
from paydown.planning.ordering import cut_near

_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Solution:
    cut: set[Pair]
    cost: int
    lower_bound: int


def cheapest_cut(costs: Mapping[Pair, int], seconds: float) -> Solution:
    deadline = time.monotonic() + seconds
    column = {pair: index for index, pair in enumerate(costs)}
    best, lower, hint = cut_near(costs, ()), min(costs.values()), set[Pair]()
    cycles: dict[frozenset[int], None] = {}
    while lower < _total(costs, best) and time.monotonic() < deadline:
        cycles |= dict.fromkeys(
            frozenset(map(column.__getitem__, cycle)) for cycle in _uncut_cycles(costs, hint)
        )
        starts = np.cumsum([0, *map(len, cycles)])
        matrix = csr_array(
            (np.ones(starts[-1]), [index for cycle in cycles for index in sorted(cycle)], starts),
            (len(cycles), len(costs)),
        )
        options = {"time_limit": max(0.01, deadline - time.monotonic()), "mip_rel_gap": 0}
        result = milp(
            list(costs.values()),
            integrality=1,
            bounds=Bounds(0, 1),
            constraints=LinearConstraint(matrix, lb=1),
            options=options,
        )
        if result.x is None:
            break
        lower = max(lower, ceil(max(0, result.mip_dual_bound) - _TOLERANCE))
        hint = {pair for pair, chosen in zip(costs, result.x, strict=True) if chosen > 0.5}
        best = min(best, cut_near(costs, hint), key=lambda cut: _total(costs, cut))
    return Solution(best, _total(costs, best), lower)


def _uncut_cycles(costs: Mapping[Pair, int], cut: Collection[Pair]) -> Iterator[list[Pair]]:
    left = {pair: cost for pair, cost in costs.items() if pair not in cut}
    for members in map(set, tangles(left)):
        for ring in shortest_cycles({pair: cost for pair, cost in left.items() if members.issuperset(pair)}):
            yield list(zip(ring, ring[1:] + ring[:1], strict=True))


def _total(costs: Mapping[Pair, int], cut: Collection[Pair]) -> int:
    return sum(costs[pair] for pair in cut)
