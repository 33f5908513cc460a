"""The prioritization paper's pipeline: feature selection, then a grid search over one of five classifiers."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from paydown.learning.selection import Codes, select_features
from paydown.models.forest import DEFAULT_LEFT, MISSING_IS_NAN, Forest, Table, Tree

GRADES = 3
RANDOM_FOREST = "Random forest"
_INNER_FOLDS = 3

CLASSIFIERS: dict[str, tuple[Callable[[], Any], dict[str, list[Any]]]] = {
    RANDOM_FOREST: (
        lambda: RandomForestClassifier(60, random_state=0),
        {"min_samples_leaf": [1, 3], "max_features": ["sqrt", 0.7]},
    ),
    "Logistic regression": (lambda: LogisticRegression(max_iter=500), {"C": [0.1, 1, 10]}),
    "SVM": (lambda: OneVsRestClassifier(SVC()), {"estimator__C": [1, 10, 100]}),
    "Naive Bayes": (GaussianNB, {"var_smoothing": [1e-9, 1e-2]}),
    "Multilayer perceptron": (
        lambda: MLPClassifier((16,), solver="lbfgs", max_iter=150, random_state=0),
        {"alpha": [0.1, 3]},
    ),
}


@dataclass(frozen=True)
class Prepared:
    """What the training rows decide before any classifier sees them."""

    columns: list[int]
    medians: Table
    spreads: Table

    @classmethod
    def on(cls, table: Table, labels: Codes) -> "Prepared":
        medians = np.nanmedian(np.where(np.isnan(table).all(axis=0), 0, table), axis=0)
        filled = np.where(np.isnan(table), medians, table)
        columns = select_features(filled, labels)
        return cls(columns, medians[columns], np.maximum(filled.std(axis=0)[columns], 1e-9))

    def apply(self, table: Table) -> Table:
        return np.asarray(np.nan_to_num((table[:, self.columns] - self.medians) / self.spreads))


def fit_classifier(name: str, table: Table, labels: Codes) -> Any:
    make, grid = CLASSIFIERS[name]
    with warnings.catch_warnings():
        warnings.simplefilter(
            "ignore", ConvergenceWarning
        )  # the iteration limit is part of the regularisation
        if np.unique(labels, return_counts=True)[1].min() < _INNER_FOLDS:
            return make().fit(table, labels)
        folds = StratifiedKFold(_INNER_FOLDS, shuffle=True, random_state=0)
        return GridSearchCV(make(), grid, scoring="f1_weighted", cv=folds).fit(table, labels).best_estimator_


def grade_scores(classifier: Any, table: Table) -> Table:
    """A column for each grade, higher where it is likelier, whether or not the training rows had them all."""
    found = (
        classifier.predict_proba(table)
        if hasattr(classifier, "predict_proba")
        else classifier.decision_function(table)
    )
    scores = np.full((len(table), GRADES), min(0.0, found.min(), -found.max()) - 1)
    scores[:, classifier.classes_] = found if found.ndim > 1 else np.c_[-found, found]
    return scores


def as_forests(classifier: Any, prepared: Prepared, features: list[str]) -> list[Forest]:
    """A random forest as data: for each grade, the trees whose mean is its probability. Reads unprepared values."""
    trees: list[list[Tree]] = [[] for _ in range(GRADES)]
    for grown in (estimator.tree_ for estimator in classifier.estimators_):
        is_split = grown.children_left >= 0
        number = np.where(is_split, is_split.cumsum() - 1, ~((~is_split).cumsum() - 1))
        columns, cuts = grown.feature[is_split], grown.threshold[is_split]
        shares = np.zeros((grown.node_count, GRADES))
        shares[:, classifier.classes_] = grown.value[:, 0]
        for grade in range(GRADES):
            trees[grade].append(
                Tree(
                    split_feature=columns.tolist(),
                    threshold=(cuts * prepared.spreads[columns] + prepared.medians[columns])
                    .round(8)
                    .tolist(),
                    decision_type=(
                        MISSING_IS_NAN + DEFAULT_LEFT * (cuts >= 0)
                    ).tolist(),  # as the median goes
                    left_child=number[grown.children_left[is_split]].tolist(),
                    right_child=number[grown.children_right[is_split]].tolist(),
                    leaf_value=shares[~is_split, grade].round(4).tolist(),
                    leaf_count=grown.n_node_samples[~is_split].tolist(),
                    internal_count=grown.n_node_samples[is_split].tolist(),
                )
            )
    return [Forest(features, each, 1 / len(each)) for each in trees]
