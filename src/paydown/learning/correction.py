"""Learns from a few ratings how a team departs from the default model.

Tastes are simple: a team cares about one or two things that the default does not. So this averages, by their
Bayesian evidence, all linear corrections that shift and rescale the default and add at most three features.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from paydown.models.forest import Table
from paydown.models.linear import Linear
from paydown.models.team import DEFAULT, Row, Scorer, table_of

_MOST_FEATURES = 3
_NOISES = (0.3, 0.55, 0.9, 1.4)  # how far a rating may stray from the rater's own taste
_PRIOR_SPREAD = 0.9  # of a weight, in rating points per standard deviation
_NEGLIGIBLE = 0.02
_OUTLIER = 2.5


@dataclass(frozen=True)
class Scale:
    """Standardises features. DEFAULT comes first."""

    features: list[str]
    means: Table
    spreads: Table

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Scale":
        names = [DEFAULT, *sorted({name for row in rows for name in row} - {DEFAULT})]
        table = np.ma.masked_invalid(table_of(rows, names))
        means, spreads = table.mean(axis=0).filled(0), table.std(axis=0).filled(0)
        keep = (spreads > 1e-9) | (np.arange(len(names)) == 0)
        return cls(
            [name for name, kept in zip(names, keep, strict=True) if kept],
            means[keep],
            np.maximum(spreads[keep], 1e-3),
        )

    def design(self, rows: Sequence[Row]) -> Table:
        """A column of ones, then the features."""
        standard = np.nan_to_num((table_of(rows, self.features) - self.means) / self.spreads)
        return np.column_stack([np.ones(len(rows)), standard])


def posterior(scale: Scale, rows: Sequence[Row], ratings: Table) -> tuple[Table, Table, float]:
    """The mean and covariance of the design's weights, and the raters' noise."""
    size = len(scale.features) + 1
    design = np.c_[
        scale.design(rows), np.zeros((len(rows), _MOST_FEATURES))
    ]  # empty columns pad the small models
    surprise = ratings - np.nan_to_num(table_of(rows, [DEFAULT])[:, 0], nan=3)
    columns, log_prior = _models(size)
    pairs = columns[:, :, None], columns[:, None, :]
    gram, moment = (design.T @ design)[pairs], (design.T @ surprise)[columns]
    noise = np.array(_NOISES)[:, None]
    precision = gram / noise[..., None, None] ** 2 + np.eye(columns.shape[1]) / _PRIOR_SPREAD**2
    covariance, pull = np.linalg.inv(precision), moment / noise[..., None] ** 2
    mean = np.einsum("nmij,nmj->nmi", covariance, pull)
    misfit = surprise @ surprise / noise**2 - (mean * pull).sum(axis=-1)
    evidence = log_prior - len(rows) * np.log(noise) - (misfit + np.linalg.slogdet(precision)[1]) / 2
    belief = np.exp(evidence - evidence.max())
    belief /= belief.sum()
    first, second = np.zeros(design.shape[1]), np.zeros((design.shape[1],) * 2)
    np.add.at(first, columns, np.einsum("nm,nmi->mi", belief, mean))
    np.add.at(
        second, pairs, np.einsum("nm,nmij->mij", belief, covariance + mean[..., None] * mean[..., None, :])
    )
    return first[:size], (second - np.outer(first, first))[:size, :size], float((belief * noise).sum())


def fit_correction(rows: Sequence[Row], ratings: Table) -> Scorer:
    scale = Scale.of(rows)
    weights, _, noise = posterior(scale, rows, ratings)
    kept = np.flatnonzero(np.abs(weights[1:]) >= _NEGLIGIBLE)  # a dropped metric need never be computed
    features = [scale.features[index] for index in kept]
    slopes = (weights[1:] / scale.spreads)[kept]
    linear = Linear(
        features, slopes.round(6).tolist(), scale.means[kept].round(6).tolist(), round(float(weights[0]), 6)
    )
    return Scorer("a correction of the default model", features, linear, noise=round(noise, 4))


def uncertainty(pool: Sequence[Row], rows: Sequence[Row], ratings: Table) -> Table:
    """For each of the pool, how much its rating would shrink the variance of the predictions over the pool."""
    scale = Scale.of(pool)
    _, covariance, noise = posterior(scale, rows, ratings)
    design = scale.design(pool).clip(-_OUTLIER, _OUTLIER)
    shared = design @ covariance
    reach = ((shared @ (design.T @ design / len(pool))) * shared).sum(axis=1)
    return np.asarray(reach / ((shared * design).sum(axis=1) + noise**2))


@cache
def _models(size: int) -> tuple[NDArray[np.intp], Table]:
    """Each model's columns, and its prior: every number of added features is equally likely."""
    counts = range(min(_MOST_FEATURES, size - 2) + 1)
    chosen = [each for count in counts for each in combinations(range(2, size), count)]
    columns = [(0, 1, *each, *range(size + len(each), size + _MOST_FEATURES)) for each in chosen]
    return np.array(columns), -np.log([comb(size - 2, len(each)) for each in chosen])
