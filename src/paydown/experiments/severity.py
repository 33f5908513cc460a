"""The index paper's first research question: which objective ranks smells best, and by which features."""

from dataclasses import dataclass

import numpy as np

from paydown.core.errors import PaydownError
from paydown.experiments.dataset import Dataset
from paydown.experiments.published import NDCG
from paydown.learning.boosting import Booster, as_forest, boost
from paydown.learning.scores import ndcg, spearman
from paydown.models.forest import Table

FOLDS = 7
CUTOFFS = (1, 10, 25, 50, None)
RANDOM = "random"
_LEVELS = 11
_ROUNDS = 100
_SHUFFLES = 100


@dataclass(frozen=True)
class SeverityResult:
    scores: dict[str, Table]
    """By objective, a row for each fold: NDCG at each cutoff, then Spearman's rho."""
    shap: Table
    """Of `rank_xendcg`, for each row and feature."""


def run_severity(dataset: Dataset) -> SeverityResult:
    table, labels = dataset.table, dataset.labels.clip(1, 10)
    if len(labels) < 3 * FOLDS:
        raise PaydownError(f"{dataset.name} has {len(labels)} labels. Cross-validation takes {3 * FOLDS}.")
    generator = np.random.default_rng(0)
    fold = np.argsort(np.lexsort((generator.random(len(labels)), labels.round()))) % FOLDS  # stratified
    scores: dict[str, list[list[float]]] = {name: [] for name in (*NDCG, RANDOM)}
    for held in range(FOLDS):
        train, test = fold != held, fold == held
        for objective in NDCG:
            predicted = np.asarray(_fit(objective, table[train], labels[train]).predict(table[test]))
            expected = predicted @ np.arange(_LEVELS) if predicted.ndim > 1 else predicted
            scores[objective].append(_scores(labels[test], expected))
        shuffled = [_scores(labels[test], generator.random(test.sum())) for _ in range(_SHUFFLES)]
        scores[RANDOM].append(np.mean(shuffled, axis=0).tolist())
    shap, _ = as_forest(_fit("rank_xendcg", table, labels), dataset.features).contributions(table)
    return SeverityResult({name: np.array(rows) for name, rows in scores.items()}, shap)


def _fit(objective: str, table: Table, labels: Table) -> Booster:
    """Labels are rounded, as in the paper."""
    parameters: dict[str, object] = {"objective": objective, "num_leaves": 8}
    if objective.startswith("multiclass"):
        parameters |= {"num_class": _LEVELS, "lambda_l2": 1.0}
    if objective == "lambdarank":
        parameters["label_gain"] = list(range(_LEVELS))
    return boost(table, labels.round(), parameters, _ROUNDS, [len(labels)] if "rank" in objective else None)


def _scores(truth: Table, predicted: Table) -> list[float]:
    return [*(ndcg(truth, predicted, top or len(truth)) for top in CUTOFFS), spearman(truth, predicted)]
