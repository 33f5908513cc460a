"""How well predictions agree with the truth."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paydown.models.forest import Table


def ranks(values: ArrayLike) -> Table:
    """From 1; ties share their mean rank."""
    _, group, counts = np.unique(np.asarray(values), return_inverse=True, return_counts=True)
    return np.asarray((counts.cumsum() - (counts - 1) / 2)[group], dtype=float)


def spearman(truth: ArrayLike, predicted: ArrayLike) -> float:
    """0 where either side is constant."""
    first, second = ranks(truth), ranks(predicted)
    return float(np.corrcoef(first, second)[0, 1]) if first.std() and second.std() else 0.0


def auc(truth: NDArray[np.bool_], scores: Table) -> float:
    positives = truth.sum()
    return float(
        (ranks(scores)[truth].sum() - positives * (positives + 1) / 2) / (positives * (~truth).sum())
    )


def ndcg(truth: Table, predicted: Table, top: int) -> float:
    """With the index paper's linear gain. Tied predictions share their mean gain, so row order cannot help."""
    _, group = np.unique(predicted, return_inverse=True)
    gains = (np.bincount(group, truth) / np.bincount(group))[group][np.argsort(-predicted)][:top]
    discounts = 1 / np.log2(np.arange(len(gains)) + 2)
    return float(gains @ discounts / (np.sort(truth)[::-1][:top] @ discounts))
