"""Fits and cross-validates a criticality model on several sets of graded examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from paydown.learning.scores import auc
from paydown.models.criticality import grade
from paydown.models.forest import Table
from paydown.models.linear import Linear

_RIDGE = 1.0


@dataclass(frozen=True)
class Graded:
    dataset: str
    project: str
    measures: Mapping[str, float]
    grade: int
    """0 to 3: low, medium, high and high."""
    eligible: bool = True
    """Whether the detector's floors let it reach the model."""


@dataclass(frozen=True)
class Recipe:
    features: Sequence[str]
    weights: Mapping[str, float]
    """By dataset. The first sets where the grades begin; the others' raters drew those lines elsewhere."""
    smelly_weight: float = 1.0


def fit(examples: Sequence[Graded], recipe: Recipe) -> Linear:
    """Two logistic regressions, "at least medium" and "high", that share their weights. No weight is negative."""
    datasets = list(recipe.weights)
    examples = [each for each in examples if each.dataset in datasets]
    rows = np.log1p([[each.measures[name] for name in recipe.features] for each in examples])
    source = np.array([datasets.index(each.dataset) for each in examples])
    means, count = rows[source == 0].mean(axis=0), len(recipe.features)
    design = np.block([[rows - means, np.eye(2 * len(datasets))[2 * source + step]] for step in (0, 1)])
    above = np.concatenate([[each.grade > step for each in examples] for step in (0, 1)])
    weights = np.tile([float(recipe.weights[each.dataset]) for each in examples], 2)
    weights[: len(examples)] *= np.where(above[: len(examples)], recipe.smelly_weight, 1)
    penalty = np.r_[np.full(count, _RIDGE), np.full(2 * len(datasets), 1e-3)]

    def loss(parameters: Table) -> tuple[float, Table]:
        scores = design @ parameters
        value = weights @ (np.logaddexp(0, scores) - above * scores) + penalty @ parameters**2 / 2
        return value, design.T @ (weights * (expit(scores) - above)) + penalty * parameters

    bounds = [(0, None)] * count + [(None, None)] * (2 * len(datasets))
    best = minimize(loss, np.zeros(design.shape[1]), jac=True, bounds=bounds).x.round(4)
    margin = round(max(0.0, float(best[count] - best[count + 1])), 4)
    return Linear(
        list(recipe.features), best[:count].tolist(), means.round(4).tolist(), float(best[count]), margin
    )


def cross_validate(
    examples: Sequence[Graded], recipe: Recipe, folds: int, repeats: int = 1
) -> dict[str, float]:
    """Scores on the recipe's first dataset. No project is on both sides; predictions are pooled."""
    tested = [each for each in examples if each.dataset == next(iter(recipe.weights))]
    projects = sorted({each.project for each in tested})
    truth = np.array([min(2, each.grade) for each in tested])
    results = []
    for repeat in range(repeats):
        fold = dict(
            zip(projects, np.random.default_rng(repeat).permutation(len(projects)) % folds, strict=True)
        )
        models = [
            fit([each for each in examples if fold.get(each.project) != held], recipe)
            for held in range(folds)
        ]
        graded = [grade(models[fold[each.project]], each.measures) for each in tested]
        eligible = np.array([each.eligible for each in tested])
        predicted = np.array([("low", "medium", "high").index(level) for level, _ in graded]) * eligible
        chance = np.array([1 - probabilities["low"] for _, probabilities in graded])
        results.append(
            {
                **binary_scores(truth > 0, predicted > 0),
                "AUC": auc(truth > 0, chance),
                "MCC for high": binary_scores(truth > 1, predicted > 1)["MCC"],
            }
        )
    return {name: float(np.mean([result[name] for result in results])) for name in results[0]}


def binary_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    hits = float((truth & predicted).sum())
    return {
        "MCC": float(np.corrcoef(truth, predicted)[0, 1]) if truth.std() and predicted.std() else 0.0,
        "Precision": hits / max(1, predicted.sum()),
        "Recall": hits / max(1, truth.sum()),
    }
