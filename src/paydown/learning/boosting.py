"""Fits LightGBM models reproducibly."""

from collections.abc import Mapping, Sequence

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from paydown.core.errors import PaydownError
from paydown.models.forest import Forest, Table, Tree

try:
    import lightgbm
except OSError as error:
    raise PaydownError(f"LightGBM needs OpenMP: install libgomp1, or libomp on macOS ({error}).") from None

Booster = lightgbm.Booster

_REPRODUCIBLE = {"seed": 0, "deterministic": True, "num_threads": 1, "force_row_wise": True, "verbose": -1}
_SMALL_DATA = {"min_data_in_leaf": 3, "min_data_in_bin": 1, "min_sum_hessian_in_leaf": 1e-6}
_ROUNDINGS = 4


def boost(
    rows: Table,
    labels: ArrayLike,
    parameters: Mapping[str, object],
    rounds: int,
    groups: list[int] | None = None,
) -> Booster:
    data = lightgbm.Dataset(rows, np.asarray(labels), group=groups)
    return lightgbm.train({**_REPRODUCIBLE, **_SMALL_DATA, **parameters}, data, rounds)


def as_forest(booster: Booster, features: Sequence[str]) -> Forest:
    sections: list[dict[str, list[str]]] = [{}]
    for line in booster.model_to_string().partition("end of trees")[0].splitlines():
        key, _, value = line.partition("=")
        if key == "Tree":
            sections.append({})
        sections[-1][key] = value.split()
    return Forest(list(features), msgspec.convert(sections[1:], list[Tree], strict=False))


def fit_ranker(
    features: Sequence[str], rows: Table, labels: Table, parameters: Mapping[str, object], rounds: int
) -> Forest:
    """The index paper's ranker, with its score calibrated to the labels' own values."""
    # A ranker takes whole labels. Copies rounded at different offsets keep the fractions.
    whole = np.concatenate([np.floor(labels + (copy + 0.5) / _ROUNDINGS) for copy in range(_ROUNDINGS)])
    settings = {"objective": "rank_xendcg", "learning_rate": 0.1, **parameters}
    ranker = as_forest(
        boost(np.tile(rows, (_ROUNDINGS, 1)), whole, settings, rounds, [len(rows)] * _ROUNDINGS), features
    )
    scores = ranker.predict(rows)
    scale = float(np.cov(scores, labels)[0, 1] / scores.var(ddof=1)) if scores.var() else 0.0
    return replace(ranker, scale=scale, offset=float(labels.mean() - scale * scores.mean()))
