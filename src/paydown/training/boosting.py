"""Fits LightGBM models reproducibly, and stores them as `Forest`s."""

from collections.abc import Mapping, Sequence

import lightgbm
import numpy as np
from numpy.typing import ArrayLike

from paydown.models.forest import Forest

_REPRODUCIBLE = {"seed": 0, "deterministic": True, "num_threads": 1, "force_row_wise": True, "verbose": -1}


def boost(
    features: Sequence[str],
    rows: ArrayLike,
    labels: ArrayLike,
    parameters: Mapping[str, object],
    rounds: int,
    groups: list[int] | None = None,
    weights: ArrayLike | None = None,
) -> Forest:
    data = lightgbm.Dataset(
        np.asarray(rows, dtype=float),
        np.asarray(labels),
        weight=None if weights is None else np.asarray(weights),
        group=groups,
        feature_name=list(features),
    )
    text = lightgbm.train({**_REPRODUCIBLE, **parameters}, data, rounds).model_to_string()
    return Forest(list(features), text.splitlines())
