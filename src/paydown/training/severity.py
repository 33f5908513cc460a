"""Trains and cross-validates the default severity model on Arcan's outputs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from paydown.architecture.characteristics import tree_features
from paydown.core.result import ArchitecturalSmell, Characteristics, Level
from paydown.learning.boosting import fit_ranker
from paydown.learning.scores import ndcg, spearman
from paydown.models.forest import Forest, Table
from paydown.models.severity import FEATURES, HIGHEST, LOWEST, features
from paydown.training.tables import markdown_table, read_rows, save

ARCAN_SMELLS: dict[str, ArchitecturalSmell] = {
    "cyclicDep": "cyclic-dependency",
    "hubLikeDep": "hub-like-dependency",
    "unstableDep": "unstable-dependency",
    "godComponent": "god-component",
}
_PARAMETERS = {"num_leaves": 2, "monotone_constraints": [int(name != "is_cycle") for name in FEATURES]}
_ROUNDS = 400


@dataclass(frozen=True)
class Example:
    project: str
    features: list[float]
    """As Paydown computes them."""
    as_labelled: list[float]
    """With the depths that Arcan's model saw. Arcan reports 0 for some projects, and its labels follow."""
    severity: float


def arcan_level(row: dict[str, str]) -> Level:
    return "unit" if row["AffectedComponentType"] == "UNIT" else "component"


def arcan_elements(row: dict[str, str]) -> list[str]:
    return sorted(row["AffectedElements"].strip("[]").split(", "))


def load_examples(data: Path) -> list[Example]:
    """One example per element set: most rows repeat a smell at another commit."""
    examples: dict[tuple[str, ...], Example] = {}
    for row in read_rows(data / "arcan" / "severity.csv"):
        smell = ARCAN_SMELLS[row["smellType"]]
        level, elements = arcan_level(row), arcan_elements(row)
        places = (tuple(name.split(".")[: -1 if level == "unit" else None]) for name in elements)
        traits = Characteristics(
            int(row["Size"]),
            int(row["NumberOfEdges"]),
            float(row["PageRankWeighted"]),
            *tree_features(tuple(sorted(places))),
            instability_gap=float(row["InstabilityGap"]),
        )
        seen = replace(
            traits, depth_mean=float(row["MeanContTreeDepth"]), depth_deviation=float(row["StDContTreeDepth"])
        )
        example = Example(
            row["project"],
            features(smell, level, traits),
            features(smell, level, seen),
            float(row["Severity"]),
        )
        examples.setdefault((row["project"], smell, level, *elements), example)
    return list(examples.values())


def fit(examples: list[Example]) -> Forest:
    rows, severities = (
        np.array([each.as_labelled for each in examples]),
        np.array([each.severity for each in examples]),
    )
    return fit_ranker(list(FEATURES), rows, severities, _PARAMETERS, _ROUNDS)


def scores(truth: Table, predicted: Table) -> dict[str, float]:
    result = {
        "Spearman's rho": spearman(truth, predicted),
        "Mean error": float(np.abs(truth - predicted).mean()),
    }
    return result | {
        f"NDCG@{top or 'all'}": ndcg(truth, predicted, top or len(truth)) for top in (1, 10, 25, 50, 0)
    }


def leave_one_project_out(
    examples: list[Example], predict: Callable[[list[Example], list[Example]], Table]
) -> Table:
    projects = np.array([each.project for each in examples])
    predicted = np.zeros(len(examples))
    for project in np.unique(projects):
        predicted[projects == project] = predict(
            [each for each in examples if each.project != project],
            [each for each in examples if each.project == project],
        )
    return predicted.clip(LOWEST, HIGHEST)


def _by_model(train: list[Example], test: list[Example]) -> Table:
    return fit(train).predict([each.features for each in test])


def _by_size(train: list[Example], test: list[Example]) -> Table:
    line = np.polyfit(np.log([each.features[0] for each in train]), [each.severity for each in train], 1)
    return np.asarray(np.polyval(line, np.log([each.features[0] for each in test])), dtype=float)


def rebuild(data: Path, models: Path) -> str:
    examples = load_examples(data)
    save(fit(examples), models / "severity.json")
    truth, generator = np.array([each.severity for each in examples]), np.random.default_rng(0)
    shuffles = [scores(truth, generator.permutation(truth)) for _ in range(200)]
    results = {
        "Paydown": scores(truth, leave_one_project_out(examples, _by_model)),
        "Size alone": scores(truth, leave_one_project_out(examples, _by_size)),
        "Random": {name: float(np.mean([each[name] for each in shuffles])) for name in shuffles[0]},
    }
    return markdown_table(f"{len(examples)} smells, one project left out", results)
