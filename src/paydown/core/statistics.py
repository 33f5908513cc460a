"""Thresholds that follow from a system's own distribution."""

from collections.abc import Iterable


def upper_fence(values: Iterable[float], floor: float) -> float:
    """The box plot's Q3 + 1.5 IQR, but at least `floor`, so that a small clean system has no outliers.

    Quartiles are not interpolated: among few values, that would let an outlier raise the fence above itself.
    """
    ordered = sorted(values)
    if not ordered:
        return floor
    first, third = (ordered[(len(ordered) - 1) * quarter // 4] for quarter in (1, 3))
    return max(floor, third + 1.5 * (third - first))
