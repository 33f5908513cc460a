"""Orders a plan's steps by debt removed for their cost, and simulates each on top of those before it."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from msgspec.structs import replace

from paydown.architecture.assessment import assess
from paydown.core.plan import Cut, Step, TanglePlan
from paydown.core.settings import IndexFormula
from paydown.graph.algorithms import Pair
from paydown.graph.model import Edge
from paydown.planning.estimates import TYPICAL_SEVERITY, cyclic_debt
from paydown.planning.simulation import Structure

_ATTEMPTS_PER_STEP = 2
_STEP_OVERHEAD = 2  # in lines: even a one-line change must be understood, tested and reviewed


def worth(step: Step) -> float:
    return step.gain / (step.cost + _STEP_OVERHEAD)


def estimated_steps(plan: TanglePlan, edges: Sequence[Edge], tries: int) -> list[Step]:
    """Each cut as a step of its own, the best first. A cut gains most when it frees others from the tangle.

    Only the `tries` cuts that are likeliest to do so are tried.
    """
    weights: dict[Pair, int] = {(edge.source, edge.target): edge.weight for edge in edges}
    before = cyclic_debt(weights)
    outgoing, incoming = (Counter(pair[side] for pair in weights) for side in (0, 1))
    fewest = {cut: min(outgoing[cut.source], incoming[cut.target]) for cut in plan.cuts}
    likely = set(sorted(plan.cuts, key=lambda cut: fewest[cut] * cut.cost)[:tries])

    def gain(cut: Cut) -> float:
        if cut not in likely:
            return TYPICAL_SEVERITY * sqrt(cut.weight)
        return before - cyclic_debt(
            {pair: weight for pair, weight in weights.items() if pair != (cut.source, cut.target)}
        )

    steps = [
        Step(
            plan.level,
            cut.technique,
            cut.advice,
            cut.cost,
            cut.locations,
            gain(cut),
            (cut.source, cut.target),
        )
        for cut in plan.cuts
    ]
    return sorted(steps, key=worth, reverse=True)


def simulate_steps(
    candidates: Sequence[Step], structure: Structure, atdi: float, formula: IndexFormula, count: int
) -> list[Step]:
    """Leaves out a step that touches what an earlier one changed, or that turns out to gain nothing."""
    chosen: list[Step] = []
    start, settled, attempts = structure, set[str](), count * _ATTEMPTS_PER_STEP
    cut_units: set[str] = set()
    for step in sorted(candidates, key=worth, reverse=True):
        if len(chosen) == count or not attempts:
            break
        links, movers = (
            start.links_between(*step.cut, step.level) if step.cut else [],
            {name for name, _ in step.moves},
        )
        ends = {name for link in links for name in (link.source, link.target)}
        after = structure.without(links).moved(step.moves)
        if (
            len(structure.links) - len(after.links) < len(links)
            or ends & settled
            or movers & (settled | cut_units)
        ):
            continue
        attempts -= 1
        remaining = assess(after.units, after.links, formula).atdi
        if atdi - remaining > 0:
            chosen.append(replace(step, gain=round(atdi - remaining, 4)))
            structure, atdi = after, remaining
            settled |= movers
            cut_units |= ends
    return chosen
