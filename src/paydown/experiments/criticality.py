"""The prioritization paper's three research questions: performance, telling features, and the baseline."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import confusion_matrix, matthews_corrcoef, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold

from paydown.core.errors import PaydownError
from paydown.core.result import ClassMetrics
from paydown.core.tables import plain
from paydown.experiments.dataset import Dataset
from paydown.experiments.scott_knott import scott_knott
from paydown.learning.candidates import grades
from paydown.learning.classifiers import CLASSIFIERS, GRADES, Prepared, fit_classifier, grade_scores
from paydown.learning.scores import auc
from paydown.learning.selection import Codes, gain_ratio
from paydown.models.forest import Table

FOLDS = 10
_RESAMPLES = 30
_METRICS = {plain(name): name for name in ClassMetrics.__struct_fields__[3:]} | {
    "readability": "READ",
    "avgcommitsize": "AVG_CS",
    "numberchanges": "NC",
    "numberfixes": "NF",
    "numbercommittors": "NCOM",
    "avgdevscattering": "DSC",
    "persistance": "PERS",
    "lcom5type": "LCOM5",
}
_FONTANA_COLUMN = re.compile(
    r".*_(?:type|method|package|project)|num(?:ber)?_.*_(?:attributes|methods)", re.IGNORECASE
)
_ALSO_FONTANA = ("LOC", "LCOM5", "CBO", "RFC", "WMC")

Fold = tuple[Table, Codes, Table]
Mapper = Callable[[Callable[[Fold], dict[str, Table]], Sequence[Fold]], Iterable[dict[str, Table]]]


@dataclass(frozen=True)
class Performance:
    scores: tuple[float, ...]
    """Precision, recall, F, MCC and AUC; all but MCC are means over the grades, weighted by their size."""
    confusion: list[list[int]]


@dataclass(frozen=True)
class CriticalityResult:
    features: list[str]
    approach: dict[str, Performance]
    baseline_features: list[str]
    baseline: dict[str, Performance]
    gains: dict[str, tuple[float, int]]
    """Each feature's mean gain ratio and its Scott-Knott group."""


def run_criticality(dataset: Dataset, mapper: Mapper = map) -> CriticalityResult:
    labels = grades(dataset.labels)
    counts = np.bincount(labels, minlength=GRADES)
    if np.count_nonzero(counts) < 2 or counts[counts > 0].min() < 2 or counts.max() < FOLDS:
        raise PaydownError(
            f"{dataset.name} has {counts[0]} low, {counts[1]} medium and {counts[2]} high labels. "
            f"Cross-validation takes two grades, {FOLDS} labels of one, and two of each."
        )
    columns = {name: index for index, name in enumerate(dataset.features)}
    paper = {_METRICS[plain(name)]: index for name, index in columns.items() if plain(name) in _METRICS}
    own = paper if len(paper) >= FOLDS else columns  # a table of other metrics is taken whole
    structural = {name: index for name, index in columns.items() if _FONTANA_COLUMN.fullmatch(name)}
    structural = structural or {name: paper[name] for name in _ALSO_FONTANA if name in paper}
    table = dataset.table[:, list(own.values())]
    return CriticalityResult(
        list(own),
        _cross_validate(table, labels, mapper),
        list(structural),
        _cross_validate(dataset.table[:, list(structural.values())], labels, mapper) if structural else {},
        _gains(list(own), table, labels),
    )


def _cross_validate(table: Table, labels: Codes, mapper: Mapper) -> dict[str, Performance]:
    splitter = StratifiedKFold(
        int(min(FOLDS, np.unique(labels, return_counts=True)[1].min())), shuffle=True, random_state=0
    )
    splits = list(splitter.split(table, labels))
    scores = {name: np.zeros((len(labels), GRADES)) for name in CLASSIFIERS}
    results = mapper(_test_fold, [(table[train], labels[train], table[test]) for train, test in splits])
    for (_, test), result in zip(splits, results, strict=True):
        for name in CLASSIFIERS:
            scores[name][test] = result[name]
    return {name: _performance(labels, found) for name, found in scores.items()}


def _test_fold(fold: Fold) -> dict[str, Table]:
    """Selection and search see the training rows only."""
    train, labels, test = fold
    prepared = Prepared.on(train, labels)
    return {
        name: grade_scores(fit_classifier(name, prepared.apply(train), labels), prepared.apply(test))
        for name in CLASSIFIERS
    }


def _performance(labels: Codes, scores: Table) -> Performance:
    predicted = scores.argmax(axis=1)
    weighted = precision_recall_fscore_support(labels, predicted, average="weighted", zero_division=0)[:3]
    area = sum(
        np.mean(labels == grade) * auc(labels == grade, scores[:, grade]) for grade in np.unique(labels)
    )
    matrix = confusion_matrix(labels, predicted, labels=range(GRADES)).tolist()
    return Performance(tuple(map(float, (*weighted, matthews_corrcoef(labels, predicted), area))), matrix)


def _gains(features: list[str], table: Table, labels: Codes) -> dict[str, tuple[float, int]]:
    """Over random nine-tenths of the rows, which gives each feature the distribution that the test needs."""
    generator = np.random.default_rng(0)
    subsets = [generator.permutation(len(labels))[: len(labels) * 9 // 10] for _ in range(_RESAMPLES)]
    filled = np.nan_to_num(table, nan=-1)
    samples = {
        name: np.array([gain_ratio(filled[rows, column], labels[rows]) for rows in subsets])
        for column, name in enumerate(features)
    }
    return {name: (float(samples[name].mean()), group) for name, group in scott_knott(samples).items()}
