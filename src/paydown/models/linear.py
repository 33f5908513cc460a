"""Linear models, stored as JSON. With few, noisy labels they predict as well as trees, and extrapolate."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import msgspec


class Linear(msgspec.Struct, frozen=True):
    features: list[str]
    weights: list[float]
    means: list[float]
    base: float
    """The score of the mean training example."""
    high_margin: float = 0.0
    """For criticality: how much more the score must be for `high` than for `medium`."""

    def __post_init__(self) -> None:
        if not len(self.features) == len(self.weights) == len(self.means):
            raise ValueError("it needs a weight and a mean for each feature")

    def effects(self, row: Sequence[float]) -> list[float]:
        """The SHAP values."""
        return [
            weight * (value - mean) for weight, value, mean in zip(self.weights, row, self.means, strict=True)
        ]

    def score(self, row: Sequence[float]) -> float:
        return self.base + sum(self.effects(row))


@cache
def shipped_linear(name: str) -> Linear:
    return msgspec.json.decode(files("paydown.models").joinpath(f"{name}.json").read_bytes(), type=Linear)
