"""Finds, characterises and sizes the architectural smells of one language's code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum

from paydown.architecture.characteristics import characterise, characterise_tangle
from paydown.architecture.cyclic_dependency import find_tangles, is_lazy
from paydown.architecture.god_component import find_god_components
from paydown.architecture.hub_like_dependency import find_hubs
from paydown.architecture.index import Debt, measure_debt
from paydown.architecture.instance import Instance, total_weight
from paydown.architecture.unstable_dependency import find_unstable_dependencies
from paydown.core.facts import Link, Unit
from paydown.core.identity import finding_id
from paydown.core.result import Characteristics, Dependency, Finding, Level, Smell, Tangle
from paydown.core.settings import IndexFormula
from paydown.graph.algorithms import page_rank
from paydown.graph.model import Edge, Graph
from paydown.models.benchmark import Benchmark, shipped_benchmarks
from paydown.models.severity import predict_severity

SeverityModel = Callable[[Sequence[tuple[Smell, Level, Characteristics]]], Sequence[float]]


@dataclass(frozen=True)
class Assessment:
    """Unranked: priority is still 0."""

    graphs: dict[str, Graph] = field(compare=False)
    """By level."""
    findings: list[Finding] = field(default_factory=list)
    tangles: list[Tangle] = field(default_factory=list)

    @property
    def atdi(self) -> float:
        return fsum(finding.atdi_share or 0 for finding in self.findings)


def assess(
    units: Sequence[Unit],
    links: Sequence[Link],
    formula: IndexFormula = "default",
    model: SeverityModel = predict_severity,
    benchmarks: Mapping[str, Benchmark] | None = None,
) -> Assessment:
    result = Assessment({"unit": Graph("unit", units, links), "component": Graph("component", units, links)})
    for language in sorted({unit.language for unit in units}):  # thresholds and PageRank are per language
        unit_graph, components = (graph.of_language(language) for graph in result.graphs.values())
        benchmark = (benchmarks or shipped_benchmarks())[language]
        unit_smells = list(find_hubs(unit_graph, benchmark.hub_dependencies["unit"]))
        component_smells = [
            *find_hubs(components, benchmark.hub_dependencies["component"]),
            *find_unstable_dependencies(components),
            *find_god_components(components, unit_graph, benchmark.component_lines),
        ]
        _assess_level(result, unit_graph, unit_smells, formula, model)
        _assess_level(result, components, component_smells, formula, model)
    return result


def _assess_level(
    result: Assessment, graph: Graph, others: list[Instance], formula: IndexFormula, model: SeverityModel
) -> None:
    level: Level = "unit" if graph.level == "unit" else "component"
    tangles = list(find_tangles(graph))
    everything = [*others, *(smell for tangle in tangles for smell in (tangle.whole, *tangle.cycles))]
    if not everything:
        return
    ranks = page_rank(graph)
    traits = {id(smell): characterise(smell, graph, ranks) for smell in everything}
    for tangle in tangles:
        if len(tangle.cycles) > 1:
            traits[id(tangle.whole)] = characterise_tangle(tangle.whole, graph, ranks)
    severities = dict(
        zip(traits, model([(smell.smell, level, traits[id(smell)]) for smell in everything]), strict=True)
    )
    debts = measure_debt(tangles, others, lambda smell: severities[id(smell)], formula)

    def finding(smell: Instance, tangle: str | None = None) -> Finding:
        return _finding(smell, level, traits[id(smell)], severities[id(smell)], debts[id(smell)], tangle)

    result.findings.extend(map(finding, others))
    for tangle in tangles:
        whole, name = tangle.whole, finding_id("tangle", level, *sorted(tangle.whole.elements))
        cycles = [finding(cycle, name) for cycle in tangle.cycles]
        result.findings.extend(cycles)
        result.tangles.append(
            Tangle(
                id=name,
                level=level,
                elements=whole.elements,
                location=whole.location,
                priority=0.0,
                interest=None,
                message=whole.message,
                cycles=len(cycles),
                severity=severities[id(whole)],
                extent=float(total_weight(whole.edges)),
                atdi_share=round(fsum(cycle.atdi_share or 0 for cycle in cycles), 4),
                characteristics=traits[id(whole)],
                weak_points=_dependencies(tangle.weak_points),
                lazy=is_lazy(whole.edges),
            )
        )


def _finding(
    smell: Instance, level: Level, traits: Characteristics, severity: float, debt: Debt, tangle: str | None
) -> Finding:
    identity = sorted(smell.elements) if tangle else smell.elements[:1]
    return Finding(
        id=finding_id(smell.smell, level, *identity),
        smell=smell.smell,
        level=level,
        elements=smell.elements,
        location=smell.location,
        priority=0.0,
        interest=None,
        origin="default",
        message=smell.message,
        severity=severity,
        extent=round(debt.extent, 6),
        shared_extent=round(debt.shared_extent, 6),
        atdi=round(debt.atdi, 6),
        atdi_share=round(debt.share, 6),
        characteristics=traits,
        dependencies=_dependencies(smell.edges),
        tangle=tangle,
        lazy=tangle is not None and is_lazy(smell.edges),
    )


def _dependencies(edges: Sequence[Edge]) -> tuple[Dependency, ...]:
    return tuple([Dependency(edge.source, edge.target, edge.weight, edge.kind) for edge in edges])
