"""All 20 metrics of the wanted classes, and the refactorings that the search finds for them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from paydown.core.facts import LinkedClass
from paydown.core.result import ClassMetrics
from paydown.engine.class_text import ClassKey, ClassText, read_class_texts
from paydown.engine.past_versions import persistence
from paydown.engine.project import Project
from paydown.history.origin import Origin
from paydown.history.releases import read_releases
from paydown.metrics import structure
from paydown.metrics.process import ProcessMetrics, process_metrics
from paydown.refactoring.opportunities import Opportunities, find_opportunities


@dataclass(frozen=True)
class Measured:
    metrics: ClassMetrics
    opportunities: Opportunities


def measure(
    project: Project, classes: Sequence[LinkedClass] | None = None, *, releases: bool = True
) -> list[Measured]:
    """Without `releases`, the costliest metric, persistence, is left unknown."""
    with project.workers.running():
        history, everything = project.history, project.code.classes
        classes = everything if classes is None else classes
        paths = sorted({declared.path for declared in classes})
        texts, _ = project.per_file.compute(read_class_texts, dict[ClassKey, ClassText], project.tree, paths)
        lasting = _persistence(project, classes) if releases else {}
        intensities: dict[str | None, float] = {}
        for finding in project.code_smells.findings:
            intensities[finding.owner] = max(intensities.get(finding.owner, 0.0), finding.intensity or 0.0)
    process = process_metrics(history) if history else {}
    by_name, coupling = {declared.name: declared for declared in everything}, structure.cbo(everything)
    rows = []
    for declared in classes:
        facts = declared.facts
        text = texts[declared.path][facts.name, facts.line]
        opportunities = find_opportunities(declared, by_name, text.extractions)
        values: dict[str, Any] = {
            "LOC": facts.whole_loc,
            "LCOM5": structure.lcom5(facts),
            "C3": text.c3,
            "CBO": coupling[declared.name],
            "MPC": structure.mpc(declared),
            "RFC": structure.rfc(facts),
            "WMC": structure.wmc(facts),
            "READ": text.readability,
            "PERS": lasting.get(declared.name),
            "SEV": intensities.get(declared.name, 0.0),
            "REF": int(bool(opportunities)),
        } | asdict(process.get(declared.path, ProcessMetrics()))
        rounded = {name: value and round(value, 4) for name, value in values.items()}
        rows.append(
            Measured(ClassMetrics(declared.name, declared.path, facts.line, **rounded), opportunities)
        )
    return rows


def _persistence(project: Project, classes: Sequence[LinkedClass]) -> dict[str, int]:
    """Empty where there are no releases, or their contents cannot be read."""
    history, origin = project.history, project.origin
    if not (history and history.has_contents and isinstance(origin, Origin)):
        return {}
    releases = read_releases(origin)
    if not releases:
        return {}
    return persistence(
        classes,
        project.code_smells.norms,
        project.code_smells.shotgun_rules,
        releases,
        origin,
        history,
        project.per_file,
    )
