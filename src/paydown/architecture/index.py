"""The Architectural Technical Debt Index of one level's smells (index paper, Eqs. 1 to 8)."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt

from paydown.architecture.cyclic_dependency import TangleInstance
from paydown.architecture.instance import Instance, total_weight
from paydown.core.settings import IndexFormula

SeverityOf = Callable[[Instance], float]


@dataclass(frozen=True, slots=True)
class Debt:
    extent: float
    shared_extent: float
    atdi: float
    share: float


def measure_debt(
    tangles: Sequence[TangleInstance], others: Sequence[Instance], severity: SeverityOf, formula: IndexFormula
) -> dict[int, Debt]:
    """The debt of each cycle and other smell, by the `id()` of its instance."""
    if formula == "paper":
        smells = [*others, *(cycle for tangle in tangles for cycle in tangle.cycles)]
        sharers = _sharers(smells)
        return {id(smell): _debt(smell, _shared_extent(smell, sharers), severity, float) for smell in smells}

    # A tangle takes one part of each edge and divides it among its cycles, so that which cycles happen to
    # be the shortest affects neither the other smells nor the total.
    sharers = _sharers([*others, *(tangle.whole for tangle in tangles)])
    debts = {id(smell): _debt(smell, _shared_extent(smell, sharers), severity, _root) for smell in others}
    for tangle in tangles:
        parts = {edge: count * sharers[edge] for edge, count in _sharers(tangle.cycles).items()}
        cycles = [_debt(cycle, _shared_extent(cycle, parts), severity, _root) for cycle in tangle.cycles]
        # Whole weights: were they shared, removing a hub would raise the tangle by more than the hub was worth.
        worth = severity(tangle.whole) * fsum(sqrt(edge.weight) for edge in tangle.whole.edges)
        scale = worth / fsum(debt.share for debt in cycles)
        for cycle, debt in zip(tangle.cycles, cycles, strict=True):
            debts[id(cycle)] = Debt(debt.extent, debt.shared_extent, debt.atdi, debt.share * scale)
    return debts


def _root(extent: float) -> float:
    return sqrt(max(1.0, extent))


def _debt(smell: Instance, shared: float, severity: SeverityOf, scale: Callable[[float], float]) -> Debt:
    extent = float(total_weight(smell.edges)) if smell.extent is None else smell.extent
    return Debt(extent, shared, severity(smell) * scale(extent), severity(smell) * scale(shared))


def _sharers(smells: Sequence[Instance]) -> dict[int, int]:
    """How many of the smells each edge is part of."""
    return Counter([id(edge) for smell in smells for edge in smell.edges])


def _shared_extent(smell: Instance, sharers: dict[int, int]) -> float:
    if smell.extent is not None:
        return smell.extent
    return fsum([edge.weight / sharers[id(edge)] for edge in smell.edges])
