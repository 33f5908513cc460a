"""A sum of decision trees with a linear calibration, stored as JSON.

Importing LightGBM takes longer than a whole warm analysis, and needs OpenMP. So only training uses it, and
this file applies its trees with NumPy.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Rows = Sequence[Sequence[float | None]] | Table
Path = dict[int, tuple[float, Table]]
"""For each feature on the way to a leaf: the share of training rows, and which given rows, go that way."""

DEFAULT_LEFT, MISSING_IS_NAN = 2, 8  # bits of `decision_type`, from LightGBM's tree.h


class Tree(msgspec.Struct, frozen=True):
    """Named as in LightGBM's text format. A child is a later split's index, or `~leaf`."""

    split_feature: list[int]
    threshold: list[float]
    decision_type: list[int]
    left_child: list[int]
    right_child: list[int]
    leaf_value: list[float]
    leaf_count: list[int]
    internal_count: list[int]

    def __post_init__(self) -> None:
        """A team's model comes from the analysed repository, so it may be anything."""
        splits = len(self.threshold)
        columns = (
            self.split_feature,
            self.decision_type,
            self.left_child,
            self.right_child,
            self.internal_count,
        )
        children = [*self.left_child, *self.right_child]
        if (
            any(len(column) != splits for column in columns)
            or not len(self.leaf_value) == len(self.leaf_count) == splits + 1
            or (splits and sorted(children) != [*range(-splits - 1, 0), *range(1, splits)])
            or any(0 <= child <= position % splits for position, child in enumerate(children))
            or (splits and min(self.leaf_count + self.internal_count) < 1)
        ):
            raise ValueError("a tree is malformed")

    def goes_left(self, split: int, columns: Table) -> NDArray[np.bool_]:
        values, threshold, decision = (
            columns[self.split_feature[split]],
            self.threshold[split],
            self.decision_type[split],
        )
        missing_goes_left = decision & DEFAULT_LEFT if decision & MISSING_IS_NAN else threshold >= 0
        return np.asarray(~(values > threshold) if missing_goes_left else values <= threshold)

    def predict(self, columns: Table) -> Table | float:
        values: dict[int, Table | float] = {~leaf: value for leaf, value in enumerate(self.leaf_value)}
        for split in reversed(range(len(self.threshold))):
            left, right = values[self.left_child[split]], values[self.right_child[split]]
            values[split] = np.where(self.goes_left(split, columns), left, right)
        return values[0 if self.threshold else ~0]

    def paths(self, columns: Table) -> Iterator[tuple[float, Path]]:
        pending: list[tuple[int, Path]] = [(0 if self.threshold else ~0, {})]
        while pending:
            node, path = pending.pop()
            if node < 0:
                yield self.leaf_value[~node], path
                continue
            feature, left = self.split_feature[node], self.goes_left(node, columns)
            share, follows = path.get(feature, (1.0, np.ones(len(left))))
            for child, side in ((self.left_child[node], left), (self.right_child[node], ~left)):
                count = self.leaf_count[~child] if child < 0 else self.internal_count[child]
                pending.append(
                    (child, path | {feature: (share * count / self.internal_count[node], follows * side)})
                )


class Forest(msgspec.Struct, frozen=True):
    features: list[str]
    trees: list[Tree]
    scale: float = 1.0
    offset: float = 0.0

    def __post_init__(self) -> None:
        if not all(
            0 <= feature < len(self.features) for tree in self.trees for feature in tree.split_feature
        ):
            raise ValueError("a tree reads a feature that the model lacks")

    def predict(self, rows: Rows) -> Table:
        """The calibrated raw score of each row. None and NaN are missing values."""
        columns, total = self._columns(rows), np.zeros(len(rows))
        for tree in self.trees:
            total += tree.predict(columns)
        return total * self.scale + self.offset

    def contributions(self, rows: Rows) -> tuple[Table, float]:
        """Each row's exact SHAP values, and the base value that they add to.

        A leaf's Shapley sum over subsets of its path's features is the integral over [0, 1] of a polynomial,
        which Gauss-Legendre quadrature gives exactly.
        """
        columns = self._columns(rows)
        effects, base = np.zeros_like(columns), 0.0
        for tree in self.trees:
            for value, path in tree.paths(columns):
                points, weights = _quadrature(len(path) // 2 + 1)
                blends = {
                    feature: share + points * (follows - share) for feature, (share, follows) in path.items()
                }
                product = np.prod(list(blends.values()), axis=0)
                for feature, (share, follows) in path.items():
                    effects[feature] += value * (follows - share) * (weights @ (product / blends[feature]))
                base += value * float(np.prod([share for share, _ in path.values()]))
        return effects.T * self.scale, base * self.scale + self.offset

    def _columns(self, rows: Rows) -> Table:
        return np.array(rows, dtype=np.float64).reshape(len(rows), len(self.features)).T.copy()


@cache
def _quadrature(count: int) -> tuple[Table, Table]:
    points, weights = np.polynomial.legendre.leggauss(count)
    return (points[:, None] + 1) / 2, weights / 2


@cache
def shipped(name: str) -> Forest:
    return msgspec.json.decode(files("paydown.models").joinpath(f"{name}.json").read_bytes(), type=Forest)
