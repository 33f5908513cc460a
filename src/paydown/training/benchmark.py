"""Derives each language's thresholds and density percentiles from public projects."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
import numpy as np

from paydown.architecture.assessment import assess
from paydown.core.facts import Link, Unit
from paydown.core.tables import table_lines
from paydown.engine.project import Project
from paydown.graph.model import Graph
from paydown.models.benchmark import FEWEST_LINES, Benchmark, main_language
from paydown.portfolio.listing import read_jobs

_GOD_PERCENTILE, _HUB_PERCENTILE = 97, 95
_FULL_WEIGHT = 20

System = tuple[Sequence[Unit], Sequence[Link]]


def rebuild(projects: Path, output: Path) -> str:
    systems: dict[str, list[System]] = defaultdict(list)
    for job in read_jobs([str(projects)], ()):
        code = Project(job.location, rev=job.revisions[0], history=False).code
        if sum(unit.loc for unit in code.units) >= FEWEST_LINES:
            systems[main_language(code.units)].append((code.units, code.links))
    thresholds = {language: _thresholds(language, own) for language, own in sorted(systems.items())}
    benchmarks = {}
    for language, found in thresholds.items():
        densities = [
            1000 * assess(units, links, benchmarks=thresholds).atdi / sum(unit.loc for unit in units)
            for units, links in systems[language]
        ]
        percentiles = np.percentile(densities, range(1, 100)).round(1).tolist()
        benchmarks[language] = msgspec.structs.replace(found, densities=percentiles)
    (output / "benchmark.json").write_bytes(msgspec.json.encode(benchmarks) + b"\n")
    header = (
        "Language",
        "Projects",
        "Component lines",
        "Unit hub",
        "Component hub",
        "Density: 10%",
        "25%",
        "50%",
        "75%",
        "90%",
    )
    rows = (
        [language, each.projects, each.component_lines, *each.hub_dependencies.values()]
        + [each.densities[percent - 1] for percent in (10, 25, 50, 75, 90)]
        for language, each in benchmarks.items()
    )
    return "\n".join(table_lines(header, rows))


def _thresholds(language: str, systems: Sequence[System]) -> Benchmark:
    units, components = (
        [Graph(level, *system).of_language(language) for system in systems] for level in ("unit", "component")
    )
    return Benchmark(
        len(systems),
        _percentile(components, lambda graph: [node.loc for node in graph.nodes.values()], _GOD_PERCENTILE),
        {
            "unit": _percentile(units, _fans, _HUB_PERCENTILE),
            "component": _percentile(components, _fans, _HUB_PERCENTILE),
        },
    )


def _fans(graph: Graph) -> list[int]:
    return [fan for name in graph.nodes if (fan := len(graph.incoming[name]) + len(graph.outgoing[name]))]


def _percentile(graphs: Sequence[Graph], measure: Callable[[Graph], list[int]], percent: int) -> int:
    """Each project weighs the same, unless it has so few elements that one of them would set the percentile."""
    samples = [sample for sample in map(measure, graphs) if sample]
    weights = np.concatenate([np.full(len(sample), 1 / max(len(sample), _FULL_WEIGHT)) for sample in samples])
    return int(np.percentile(np.concatenate(samples), percent, weights=weights, method="inverted_cdf"))
