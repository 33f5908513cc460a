"""Applies a forest whose trees have one split each. Such a sum is one step function for each feature.

That needs no NumPy, whose import takes a fifth of a small project's analysis.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate

import msgspec


class _Stump(msgspec.Struct):
    split_feature: tuple[int]
    threshold: tuple[float]
    leaf_value: tuple[float, float]


class _Stumps(msgspec.Struct):
    trees: list[_Stump]
    scale: float = 1.0
    offset: float = 0.0


class Additive:
    def __init__(self, encoded: bytes) -> None:
        forest = msgspec.json.decode(encoded, type=_Stumps)
        rises: dict[int, dict[float, float]] = defaultdict(lambda: defaultdict(float))
        self._base = forest.offset
        for tree in forest.trees:
            low, high = tree.leaf_value
            self._base += low * forest.scale
            rises[tree.split_feature[0]][tree.threshold[0]] += (high - low) * forest.scale
        self._steps = [
            (feature, sorted(at), list(accumulate((at[each] for each in sorted(at)), initial=0.0)))
            for feature, at in rises.items()
        ]

    def predict(self, row: Sequence[float]) -> float:
        """No value may be missing."""
        score = self._base
        for feature, thresholds, levels in self._steps:
            score += levels[bisect_left(thresholds, row[feature])]
        return score


@cache
def shipped_additive(name: str) -> Additive:
    return Additive(files("paydown.models").joinpath(f"{name}.json").read_bytes())
