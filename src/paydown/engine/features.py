"""What a team's model may know about each finding. These names are stored with the feedback."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean

from msgspec.structs import asdict

from paydown.core.cache import cache_key
from paydown.core.result import Finding, Smell, Tangle, by_id, smell_of
from paydown.engine.measurement import measure
from paydown.engine.project import Project
from paydown.feedback.records import Features
from paydown.graph.model import Graph
from paydown.history.model import History
from paydown.models import severity
from paydown.models.team import DEFAULT, GRADE_RATINGS, as_rating

_KINDS = {"interface": "interfaces", "abstract": "abstract_types", "annotation": "annotations"}
_NOT_METRICS = ("name", "path", "line")


def finding_features(
    project: Project, releases: bool = True, only: Collection[str] | None = None
) -> dict[str, Features]:
    """Without `releases`, persistence may be left unknown. With `only`, other ids may be left out."""

    def compute() -> dict[str, Features]:
        items = [item for item in by_id(project.analysis).values() if only is None or item.id in only]
        code = [item for item in items if isinstance(item, Finding) and item.owner]
        architectural = [item for item in items if item.severity is not None]
        return (_architectural_features(project, architectural) if architectural else {}) | (
            _code_features(project, code, releases) if code else {}
        )

    complete, partial = (
        cache_key("features", project.fingerprint, project.tags, *each)
        for each in ((True, None), (releases, only and sorted(only)))
    )
    return project.cache.load(complete, dict[str, Features]) or project.cache.remember(
        partial, dict[str, Features], compute
    )


def _code_features(project: Project, findings: Sequence[Finding], releases: bool) -> dict[str, Features]:
    owners = {finding.owner for finding in findings}
    classes = [declared for declared in project.code.classes if declared.name in owners]
    metrics = {
        each.metrics.name: asdict(each.metrics) for each in measure(project, classes, releases=releases)
    }
    result = {}
    for finding in findings:
        chances = finding.probabilities or {finding.criticality or "low": 1.0}
        result[finding.id] = {
            DEFAULT: round(sum(GRADE_RATINGS[grade] * chance for grade, chance in chances.items()), 4),
            **{
                name: value
                for name, value in metrics[finding.owner or ""].items()
                if name not in _NOT_METRICS
            },
            "SEV": finding.intensity,
            "lines": finding.lines,
            "complexity": (finding.measures or {}).get("complexity"),
            **_which(
                finding.smell, ("blob", "complex-class", "spaghetti-code", "shotgun-surgery", "long-method")
            ),
        }
    return result


def _architectural_features(project: Project, items: Sequence[Finding | Tangle]) -> dict[str, Features]:
    analysis, result = project.analysis, {}
    for level in ("unit", "component"):
        graph = Graph(level, analysis.units, analysis.links)
        kinds = {name: Counter[str](unit.kind for unit in node.units) for name, node in graph.nodes.items()}
        activity = {
            name: _activity(project.history, {path for unit in node.units for path in unit.paths})
            for name, node in graph.nodes.items()
        }
        for item in (item for item in items if item.level == level):
            assert item.characteristics is not None and item.severity is not None
            smell = smell_of(item)
            row: Features = dict(
                zip(
                    severity.FEATURES,
                    map(float, severity.features(smell, level, item.characteristics)),
                    strict=True,
                )
            )
            row["pagerank"] = round(
                item.characteristics.pagerank * 1e6, 4
            )  # per million, so that its logarithm tells
            units = sum((kinds[name] for name in item.elements), Counter[str]())
            # A hub or an unstable component is judged by itself, a cycle by all of its members.
            subjects = item.elements if smell == "cyclic-dependency" else item.elements[:1]
            result[item.id] = {
                DEFAULT: round(as_rating(item.severity), 4),
                **row,
                "extent": item.extent,
                "inheritance_edges": sum(edge.inheritance for edge in graph.edges_among(item.elements)),
                **{name: round(units[kind] / units.total(), 4) for kind, name in _KINDS.items()},
                **{
                    name: round(fmean(activity[each][name] for each in subjects), 4)
                    for name in activity[subjects[0]]
                },
                "is_tangle": int(isinstance(item, Tangle)),
                **_which(smell, ("hub-like-dependency", "unstable-dependency", "god-component")),
            }
    return result


def _activity(history: History | None, paths: Collection[str]) -> dict[str, int]:
    if history is None:
        return {}
    commits = {touch.commit for path in paths for touch in history.files[path].touches if not touch.cosmetic}
    return {"NC": len(commits), "NF": sum(history.commits[commit].fix for commit in commits)}


def _which(smell: Smell, options: Sequence[Smell]) -> Features:
    return {f"is_{option.replace('-', '_')}": int(smell == option) for option in options}
