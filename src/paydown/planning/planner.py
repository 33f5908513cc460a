"""Puts cuts, moves and splits together into a plan."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from paydown.architecture.cyclic_dependency import effort
from paydown.core.plan import Cost, Plan, Split, Step, TanglePlan
from paydown.core.result import SCHEMA_VERSION, Analysis, Finding, Location, Tangle
from paydown.core.words import counted, some_of
from paydown.graph.model import Edge, Graph
from paydown.planning.cuts import cheapest_cut
from paydown.planning.moves import find_moves
from paydown.planning.simulation import Structure
from paydown.planning.splits import find_split
from paydown.planning.steps import estimated_steps, simulate_steps
from paydown.planning.techniques import describe_cut

_LEAST_SECONDS = 0.2
_SHARE_OF_TIME = 0.6
_TRIES, _QUICK_TRIES = 150, 25


@dataclass(frozen=True)
class Request:
    cost: Cost
    seconds: float
    steps: int
    """With none, the plan is only a quick look at cuts and splits."""
    focus: tuple[tuple[str, str], ...] = ()
    """If given, the only edges that a step may cut."""


def make_plan(analysis: Analysis, items: Sequence[Finding | Tangle], request: Request) -> Plan:
    """For these tangles and findings of the analysis."""
    structure = Structure(analysis.units, analysis.links)
    graphs: dict[str, Graph] = {
        level: Graph(level, analysis.units, analysis.links) for level in ("unit", "component")
    }
    tangles = {item.id: item for item in items if isinstance(item, Tangle)}
    edges = {name: graphs[tangle.level].edges_among(tangle.elements) for name, tangle in tangles.items()}
    deadline, plans, candidates = time.monotonic() + request.seconds, {}, []
    for left, name in enumerate(sorted(tangles, key=lambda name: len(edges[name])), 1 - len(tangles)):
        # Small tangles go first, and leave their unused time to the large ones.
        seconds = max(_LEAST_SECONDS, (deadline - time.monotonic()) * (_SHARE_OF_TIME if left else 1))
        plan = _plan_tangle(tangles[name], edges[name], graphs[tangles[name].level], request.cost, seconds)
        steps, cuts = (
            estimated_steps(plan, edges[name], _TRIES if request.steps else _QUICK_TRIES),
            {(cut.source, cut.target): cut for cut in plan.cuts},
        )
        plans[name] = replace(plan, cuts=tuple(cuts[step.cut] for step in steps if step.cut))
        candidates += steps
    package_cuts = [
        graphs["component"].edges[step.cut] for step in candidates if step.cut and step.level == "component"
    ]
    moves = find_moves(structure, package_cuts) if request.steps else []
    others = [item for item in items if isinstance(item, Finding) and not item.tangle]
    gods = [
        (item, find_split(item.elements[0], graphs["unit"]))
        for item in others
        if item.smell == "god-component"
    ]
    candidates += [
        *moves,
        *(_split_step(item, split, graphs["unit"]) for item, split in gods if split.groups),
    ]
    candidates += [
        step for item in others for step in _lightest_cuts(item, graphs.get(item.level), request.cost)
    ]
    candidates = [step for step in candidates if not request.focus or step.cut in request.focus]
    steps = simulate_steps(
        candidates, structure, analysis.summary.atdi, analysis.summary.index, request.steps
    )
    splits = tuple(split for _, split in gods)
    return Plan(
        SCHEMA_VERSION,
        request.cost,
        analysis.summary.atdi,
        tuple(steps),
        tuple(map(plans.__getitem__, tangles)),
        tuple(moves),
        splits,
        (),
    )


def _price(edge: Edge, cost: Cost) -> int:
    return effort(edge) if cost == "effort" else edge.weight


def _plan_tangle(
    tangle: Tangle, edges: Sequence[Edge], graph: Graph, cost: Cost, seconds: float
) -> TanglePlan:
    prices = {(edge.source, edge.target): _price(edge, cost) for edge in edges}
    solution = cheapest_cut(prices, seconds)
    cuts = tuple(describe_cut(graph.edges[pair], graph, prices[pair]) for pair in sorted(solution.cut))
    optimal = solution.cost == solution.lower_bound
    return TanglePlan(
        tangle.id, tangle.level, tangle.elements, optimal, solution.cost, solution.lower_bound, cuts
    )


def _split_step(god: Finding, split: Split, units: Graph) -> Step:
    name, at, module = split.component.partition("@")
    homes = [f"{name}.part{number}{at}{module}" for number in range(1, len(split.groups) + 1)]
    moves = tuple((unit, home) for group, home in zip(split.groups, homes, strict=True) for unit in group)
    leaders = [units.nodes[group[0]].units[0] for group in split.groups]
    around = some_of([unit.name for unit in leaders])
    advice = f"Split {split.component}: move out {counted(len(homes), 'group')}, around {around}."
    cost = sum(1 + len(units.incoming[unit]) for unit, _ in moves)
    return Step(
        "component",
        "split",
        advice,
        cost,
        tuple(Location(unit.path, unit.line) for unit in leaders),
        god.atdi_share or 0,
        moves=moves,
    )


def _lightest_cuts(finding: Finding, graph: Graph | None, cost: Cost) -> list[Step]:
    """For an unstable dependency: its cheapest edges, each credited with its share of the debt."""
    if graph is None or finding.smell != "unstable-dependency":
        return []
    edges = sorted(
        (graph.edges[each.source, each.target] for each in finding.dependencies),
        key=lambda edge: _price(edge, cost),
    )
    cuts = [describe_cut(edge, graph, _price(edge, cost)) for edge in edges[:3]]
    gain = (finding.atdi_share or 0) / (len(edges) - 2)  # with two left, it is no smell
    return [
        Step(
            finding.level, cut.technique, cut.advice, cut.cost, cut.locations, gain, (cut.source, cut.target)
        )
        for cut in cuts
    ]
