"""What moved each finding's score."""

from collections.abc import Sequence

from paydown.core.result import Contribution, Finding, Tangle, smell_of
from paydown.engine.features import finding_features
from paydown.engine.project import Project
from paydown.feedback.store import Store
from paydown.learning.stored import open_models
from paydown.models import severity
from paydown.models.criticality import explain_grade
from paydown.models.forest import shipped
from paydown.models.linear import shipped_linear

_SHOWN = 5
_TEAM_EXPLAINED = 300

Bars = list[tuple[str, float, float]]
"""Feature, value and effect."""


def default_contributions(items: Sequence[Finding | Tangle]) -> dict[str, Bars]:
    rows = {
        each.id: severity.features(smell_of(each), each.level, each.characteristics)
        for each in items
        if each.characteristics
    }
    effects = shipped("severity").contributions(list(rows.values()))[0].tolist() if rows else []
    result = {
        name: _bars(
            [Contribution(*parts) for parts in zip(severity.FEATURES.values(), row, effect, strict=True)]
        )
        for (name, row), effect in zip(rows.items(), effects, strict=True)
    }
    for each in items:
        if isinstance(each, Finding) and each.measures and each.smell in ("blob", "long-method"):
            result[each.id] = _bars(explain_grade(shipped_linear(each.smell), each.measures))
    return result


def team_contributions(project: Project, items: Sequence[Finding | Tangle]) -> dict[str, Bars]:
    models, _ = open_models(Store(project.tree.root).read_models())
    scored = [
        (each.id, scorer) for each in items[:_TEAM_EXPLAINED] if (scorer := models.for_smell(smell_of(each)))
    ]
    features = finding_features(project) if scored else {}
    return {name: _bars(scorer.explain(features[name])) for name, scorer in scored}


def _bars(parts: Sequence[Contribution]) -> Bars:
    largest = sorted(parts, key=lambda part: -abs(part.effect))[:_SHOWN]
    return [(part.feature, part.value, round(part.effect, 2)) for part in largest]
