"""Rescores findings with the team's models. The index never changes, so that it compares across teams."""

from collections.abc import Mapping

from msgspec.structs import replace

from paydown.core.result import Analysis, Criticality, Finding, smell_of
from paydown.engine.features import finding_features
from paydown.engine.project import Project
from paydown.learning.stored import open_models
from paydown.models.team import Row, Scorer, TeamModels, as_severity
from paydown.ranking.priority import Item, by_priority, harm


def rescore(project: Project, saved: bytes) -> Analysis:
    (models, problems), analysis = open_models(saved), project.analysis
    if not models.scorers:
        return replace(analysis, diagnostics=(*analysis.diagnostics, *problems))
    features = finding_features(
        project, releases=any("PERS" in scorer.features for scorer in models.scorers.values())
    )
    return replace(
        analysis,
        findings=_rescored(analysis.findings, models, features),
        tangles=_rescored(analysis.tangles, models, features),
    )


def _rescored(items: tuple[Item, ...], models: TeamModels, features: Mapping[str, Row]) -> tuple[Item, ...]:
    result: list[Item] = []
    for smell in dict.fromkeys(map(smell_of, items)):
        own, scorer = [item for item in items if smell_of(item) == smell], models.for_smell(smell)
        result += _scored(own, scorer, [features[item.id] for item in own]) if scorer else own
    return by_priority(result)


def _scored(items: list[Item], scorer: Scorer, rows: list[Row]) -> list[Item]:
    result = []
    for item, rating, chances in zip(
        items, scorer.predict(rows).clip(1, 5).tolist(), scorer.probabilities(rows), strict=True
    ):
        changes: dict[str, object] = {"origin": "team"} if isinstance(item, Finding) else {}
        if item.severity is not None:
            changes["team_severity"] = round(as_severity(rating), 3)
        else:
            median: Criticality = (
                "high" if chances["high"] >= 0.5 else "low" if chances["low"] > 0.5 else "medium"
            )
            changes |= {"team_rating": round(rating, 3), "criticality": median, "probabilities": chances}
        scored = replace(item, **changes)
        result.append(replace(scored, priority=round(item.priority * harm(scored) / harm(item), 4)))
    return result
