"""The default severity of an architectural smell, from 1 to 10. Its card is docs/models.md."""

from collections.abc import Sequence

from paydown.core.result import Characteristics, Contribution, Level, Smell
from paydown.models.additive import shipped_additive

LOWEST, HIGHEST = 1.0, 10.0

FEATURES = {
    "size": "number of elements",
    "edges": "dependencies among the elements",
    "pagerank": "centrality in the system (PageRank)",
    "is_component": "affects components, not just units",
    "depth_mean": "mean depth in the package tree",
    "depth_deviation": "spread of depth in the package tree",
    "distance_mean": "mean distance across the package tree",
    "distance_deviation": "spread of distance across the package tree",
    "instability_gap": "instability gap",
    "is_cycle": "is a cycle",
}


def features(smell: Smell, level: Level, traits: Characteristics) -> list[float]:
    """The one place that encodes a smell, for training and for use."""
    return [
        traits.size,
        traits.edges,
        traits.pagerank,
        level == "component",
        traits.depth_mean,
        traits.depth_deviation,
        traits.distance_mean,
        traits.distance_deviation,
        traits.instability_gap or 0.0,
        smell == "cyclic-dependency",
    ]


def predict_severity(smells: Sequence[tuple[Smell, Level, Characteristics]]) -> list[float]:
    predict = shipped_additive("severity").predict
    return [round(min(HIGHEST, max(LOWEST, predict(features(*smell)))), 3) for smell in smells]


def explain_severity(smell: Smell, level: Level, traits: Characteristics) -> tuple[float, list[Contribution]]:
    from paydown.models.forest import shipped  # needs NumPy

    row = features(smell, level, traits)
    values, base = shipped("severity").contributions([row])
    return base, [
        Contribution(*parts) for parts in zip(FEATURES.values(), row, values[0].tolist(), strict=True)
    ]
