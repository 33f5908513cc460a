"""A team's own models. They score on the rating scale, 1 to 5, and are plain JSON."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct, field

from paydown.core.result import Contribution, Criticality, Smell
from paydown.models.forest import Forest, Table
from paydown.models.linear import Linear

DEFAULT = "default"
"""The feature that holds the default model's opinion, as a rating."""
GRADE_RATINGS: dict[Criticality, float] = {"low": 1.5, "medium": 3.0, "high": 4.5}
MEDIUM_FROM, HIGH_FROM = 2.5, 3.5

Row = Mapping[str, float | None]


def as_severity(rating: float) -> float:
    return 1 + (rating - 1) * 9 / 4


def as_rating(severity: float) -> float:
    return 1 + (severity - 1) * 4 / 9


def table_of(rows: Sequence[Row], features: Sequence[str]) -> Table:
    """Counts span orders of magnitude, so all but the default's opinion are taken as logarithms."""
    values = np.array([[row.get(name) for name in features] for row in rows], dtype=float).reshape(
        len(rows), len(features)
    )
    return np.where([name == DEFAULT for name in features], values, np.log1p(values.clip(0)))


class Scorer(Struct, frozen=True, omit_defaults=True):
    """A linear correction that adds to the default's opinion, a ranker, or one forest for each grade."""

    method: str
    features: list[str]
    correction: Linear | None = None
    forests: list[Forest] = field(default_factory=list)
    smells: list[Smell] = field(default_factory=list)
    noise: Annotated[float, Meta(gt=0)] = 0.5
    held_out: dict[str, float] = field(default_factory=dict)
    """For each finding that it learnt from, what it predicted without that finding."""

    def __post_init__(self) -> None:
        parts: list[Linear | Forest] = [*self.forests, *([self.correction] if self.correction else [])]
        if len(self.forests) not in ((0,) if self.correction else (1, 3)) or any(
            each.features != self.features for each in parts
        ):
            raise ValueError("its parts do not fit together")

    def predict(self, rows: Sequence[Row]) -> Table:
        table = table_of(rows, self.features)
        if self.correction:
            opinions = np.nan_to_num(table_of(rows, [DEFAULT])[:, 0], nan=3)
            return np.asarray(opinions + self.correction.base + self._effects(table).sum(axis=1))
        return np.asarray(
            self._forest_weights() @ np.array([forest.predict(table) for forest in self.forests])
        )

    def probabilities(self, rows: Sequence[Row]) -> list[dict[Criticality, float]]:
        if len(self.forests) == len(GRADE_RATINGS):
            shares = np.transpose([forest.predict(table_of(rows, self.features)) for forest in self.forests])
        else:
            below = [
                [NormalDist(score, self.noise).cdf(cut) for cut in (MEDIUM_FROM, HIGH_FROM)]
                for score in self.predict(rows)
            ]
            shares = np.diff(np.reshape(below, (-1, 2)), prepend=0, append=1)
        return [dict(zip(GRADE_RATINGS, row, strict=True)) for row in shares.round(4).tolist()]

    def explain(self, row: Row) -> list[Contribution]:
        """What each feature adds to the score. For a correction, what it adds to the default's opinion."""
        table = table_of([row], self.features)
        if self.correction:
            effects = self._effects(table)[0]
        else:
            effects = self._forest_weights() @ np.array(
                [forest.contributions(table)[0][0] for forest in self.forests]
            )
        known = zip(self.features, map(row.get, self.features), effects.tolist(), strict=True)
        return [Contribution(name, value, effect) for name, value, effect in known if value is not None]

    def _effects(self, table: Table) -> Table:
        assert self.correction is not None
        return np.nan_to_num(
            (table - self.correction.means) * self.correction.weights
        )  # unknown counts as average

    def _forest_weights(self) -> Table:
        return np.array(list(GRADE_RATINGS.values()) if len(self.forests) > 1 else [1.0])


class TeamModels(Struct, frozen=True):
    format: int
    scorers: dict[str, Scorer]
    """For `architecture`, for `code` smells together, and for single code smells."""

    def for_smell(self, smell: Smell) -> Scorer | None:
        return self.scorers.get(smell) or next(
            (each for each in self.scorers.values() if smell in each.smells), None
        )
