"""Which features tell the grades apart: gain ratio, and correlation-based selection (Hall), as Weka has them."""

from math import log2

import numpy as np
from numpy.typing import NDArray

from paydown.models.forest import Table

Codes = NDArray[np.intp]


def discretise(values: Table, labels: Codes) -> Codes:
    """Fayyad and Irani's cuts: split where entropy falls most, while the split pays for its description."""
    order = np.argsort(values, kind="stable")
    ordered, classes = values[order], np.eye(labels.max() + 1)[labels[order]]
    cuts, pending = [], [(0, len(values))]
    while pending:
        start, end = pending.pop()
        places = np.flatnonzero(np.diff(ordered[start:end]) > 0)
        if not len(places):
            continue
        size, whole = end - start, classes[start:end].sum(axis=0)
        left = classes[start:end].cumsum(axis=0)[places]
        remaining = ((places + 1) * _entropy(left) + (size - places - 1) * _entropy(whole - left)) / size
        best = int(remaining.argmin())
        parts = whole, left[best], whole - left[best]
        described = [np.count_nonzero(part) * float(_entropy(part)) for part in parts]
        price = (
            log2(size - 1)
            + log2(3 ** np.count_nonzero(whole) - 2)
            - described[0]
            + described[1]
            + described[2]
        )
        if _entropy(whole) - remaining[best] > price / size:
            middle = start + int(places[best]) + 1
            cuts.append(ordered[middle])
            pending += [(start, middle), (middle, end)]
    return np.searchsorted(sorted(cuts), values, side="right")


def gain_ratio(values: Table, labels: Codes) -> float:
    shared, own, _ = _information(discretise(values, labels), labels)
    return shared / own if own else 0.0


def select_features(table: Table, labels: Codes) -> list[int]:
    """Adds features while the set's merit rises: correlation with the label, over that among themselves."""
    columns = [discretise(values, labels) for values in table.T]
    relevance = np.array([_symmetric_uncertainty(column, labels) for column in columns])
    overlap = np.zeros(len(columns))  # of each feature with the chosen ones
    chosen: list[int] = []
    merit = redundancy = 0.0
    while len(chosen) < len(columns):
        merits = (relevance[chosen].sum() + relevance) / np.sqrt(len(chosen) + 1 + 2 * (redundancy + overlap))
        merits[chosen] = -1
        best = int(merits.argmax())
        if merits[best] <= merit:
            break
        chosen.append(best)
        merit, redundancy = merits[best], redundancy + overlap[best]
        overlap += [_symmetric_uncertainty(column, columns[best]) for column in columns]
    return sorted(chosen) or list(range(len(columns)))  # too few rows for any cut: let the classifier decide


def _symmetric_uncertainty(first: Codes, second: Codes) -> float:
    shared, one, other = _information(first, second)
    return 2 * shared / (one + other) if one + other else 0.0


def _information(first: Codes, second: Codes) -> tuple[float, float, float]:
    """Their mutual information, and each one's entropy."""
    one, other, joint = (
        float(_entropy(np.bincount(codes))) for codes in (first, second, first * (second.max() + 1) + second)
    )
    return max(0.0, one + other - joint), one, other


def _entropy(counts: NDArray[np.float64] | Codes) -> Table:
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return np.asarray(-(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1))
