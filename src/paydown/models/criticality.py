"""The default criticality of a Blob or a Long Method: ordinal logistic models. Their cards are docs/models.md."""

from collections.abc import Mapping
from math import exp, log1p

from paydown.core.result import Contribution, Criticality
from paydown.models.linear import Linear

MEANINGS = {
    "lines": "code lines",
    "complexity": "cyclomatic complexity",
    "fields": "fields",
    "calls": "distinct methods called",
    "variables": "local variables",
    "nesting": "depth of nesting",
    "parameters": "parameters",
}


def grade(model: Linear, measures: Mapping[str, float]) -> tuple[Criticality, dict[Criticality, float]]:
    """The median grade, and each grade's probability."""
    score = model.score(_row(model, measures))
    above_low, high = _logistic(score), _logistic(score - model.high_margin)
    return (
        "high" if high >= 0.5 else "medium" if above_low >= 0.5 else "low",
        {"low": round(1 - above_low, 4), "medium": round(above_low - high, 4), "high": round(high, 4)},
    )


def explain_grade(model: Linear, measures: Mapping[str, float]) -> list[Contribution]:
    """In log odds."""
    effects = model.effects(_row(model, measures))
    return [
        Contribution(MEANINGS[name], measures[name], effect)
        for name, effect in zip(model.features, effects, strict=True)
    ]


def _row(model: Linear, measures: Mapping[str, float]) -> list[float]:
    return [log1p(measures[name]) for name in model.features]


def _logistic(score: float) -> float:
    return 1 / (1 + exp(-score))
