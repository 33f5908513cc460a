"""Units that sit in the wrong component: moving one removes dependencies that close package cycles."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from paydown.core.facts import Link, Unit
from paydown.core.plan import Step
from paydown.core.result import Location
from paydown.graph.algorithms import Pair
from paydown.graph.model import Edge, node_pairs
from paydown.planning.estimates import cyclic_debt
from paydown.planning.simulation import Structure


def find_moves(structure: Structure, cuts: list[Edge]) -> list[Step]:
    """For cuts between components that one unit makes on either side. The best come first."""
    units = {unit.name: unit for unit in structure.units}
    links = [link for link in structure.links if link.kind != "type-only"]
    around: dict[str, list[Link]] = defaultdict(list)
    for link in links:
        around[link.source].append(link)
        around[link.target].append(link)
    weights = _weights(links, structure.units)
    one_of_each = {unit.name: unit for unit in {unit.component: unit for unit in units.values()}.values()}
    before, steps = cyclic_debt(weights), []
    for name, component in dict.fromkeys(_candidates(cuts, units)):
        ends = {end: units[end] for link in around[name] for end in (link.source, link.target)}
        near = Structure(tuple((one_of_each | ends).values()), ())
        own = _weights(around[name], near.units)
        moved = _weights(around[name], near.moved([(name, component)]).units)
        # It belongs there only if it then has less to do with other components than it has now.
        if moved.total() <= own.total() and (gain := before - cyclic_debt(weights - own + moved)) > 0:
            unit, users = units[name], {link.path for link in around[name] if link.target == name}
            advice = f"Move {name} to {component}, which it has more to do with than {unit.component}."
            where = (Location(unit.path, unit.line),)
            steps.append(
                Step(
                    "component",
                    "move",
                    advice,
                    1 + len(users),
                    where,
                    round(gain, 1),
                    moves=((name, component),),
                )
            )
    best: dict[str, Step] = {}
    for step in sorted(steps, key=lambda step: -step.gain / step.cost):
        best.setdefault(step.moves[0][0], step)
    return list(best.values())


def _candidates(cuts: list[Edge], units: dict[str, Unit]) -> Iterator[Pair]:
    for edge in cuts:
        sources, targets = ({getattr(link, side) for link in edge.links} for side in ("source", "target"))
        for movers, others in ((sources, targets), (targets, sources)):
            unit, other = units[min(movers)], units[min(others)]
            # A package's own module cannot leave it, and another build module may not see the unit's dependencies.
            if len(movers) == 1 and unit.name != unit.component and _source_root(unit) == _source_root(other):
                yield unit.name, other.component


def _source_root(unit: Unit) -> list[str]:
    return unit.path.split("/")[: -len(unit.place) - 1]


def _weights(links: list[Link], units: Collection[Unit]) -> Counter[Pair]:
    weights: Counter[Pair] = Counter()
    for pair, link in node_pairs("component", units, links):
        if pair[0] != pair[1]:
            weights[pair] += len(link.lines)
    return weights
