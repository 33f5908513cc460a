"""A LightGBM model with a linear calibration, stored as JSON.

Importing LightGBM takes longer than a whole warm analysis, so predictions walk its trees with NumPy.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files

import msgspec
import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Rows = Sequence[Sequence[float | None]] | Table

_DEFAULT_LEFT, _MISSING_IS_NAN = 2, 8  # bits of `decision_type`, from LightGBM's tree.h


class Forest(msgspec.Struct, frozen=True, dict=True):
    features: list[str]
    booster: list[str]
    """The lines of LightGBM's text format."""
    scale: float = 1.0
    offset: float = 0.0

    def predict(self, rows: Rows) -> Table:
        """The calibrated raw score of each row. None and NaN are missing values."""
        columns = self._table(rows).T.copy()
        total = np.zeros(len(rows))
        for leaves, splits in self._trees:
            values: dict[int, Table | float] = {~leaf: value for leaf, value in enumerate(leaves)}
            for node in reversed(range(len(splits))):  # a node's children come after it
                feature, threshold, decision, left, right = splits[node]
                missing_goes_left = decision & _DEFAULT_LEFT if decision & _MISSING_IS_NAN else threshold >= 0
                goes_left = (
                    ~(columns[feature] > threshold) if missing_goes_left else columns[feature] <= threshold
                )
                values[node] = np.where(goes_left, values[left], values[right])
            total += values[0 if splits else ~0]
        return total * self.scale + self.offset

    def contributions(self, rows: Rows) -> tuple[Table, float]:
        """Each row's SHAP values, and the base value that they add to."""
        import lightgbm

        booster = lightgbm.Booster(model_str="\n".join(self.booster))
        values = np.asarray(booster.predict(self._table(rows), pred_contrib=True)) * self.scale
        return values[:, :-1], float(values[0, -1]) + self.offset

    def _table(self, rows: Rows) -> Table:
        return np.array(rows, dtype=np.float64).reshape(len(rows), len(self.features))

    @cached_property
    def _trees(self) -> list[tuple[list[float], list[tuple[int, float, int, int, int]]]]:
        sections: list[dict[str, list[str]]] = [{}]
        for line in self.booster[: self.booster.index("end of trees")]:
            key, _, value = line.partition("=")
            if key == "Tree":
                sections.append({})
            sections[-1][key] = value.split()
        columns = ("split_feature", "threshold", "decision_type", "left_child", "right_child")
        return [
            (
                [float(value) for value in tree["leaf_value"]],
                [
                    (int(feature), float(threshold), int(decision), int(left), int(right))
                    for feature, threshold, decision, left, right in zip(
                        *map(tree.__getitem__, columns), strict=True
                    )
                ],
            )
            for tree in sections[1:]
        ]


@cache
def shipped(name: str) -> Forest:
    return msgspec.json.decode(files("paydown.models").joinpath(f"{name}.json").read_bytes(), type=Forest)
