"""The Scott-Knott ESD test: ranks treatments in groups that differ by more than a negligible effect."""

from collections.abc import Mapping

import numpy as np

from paydown.models.forest import Table

_NEGLIGIBLE = 0.147  # of Cliff's delta


def scott_knott(samples: Mapping[str, Table]) -> dict[str, int]:
    """Each treatment's group, 1 for the highest; ordered by mean."""
    groups = _split(sorted(samples, key=lambda name: -samples[name].mean()), samples)
    return {name: rank for rank, group in enumerate(groups, 1) for name in group}


def cliffs_delta(first: Table, second: Table) -> float:
    return float(np.sign(first[:, None] - second).mean())


def _split(names: list[str], samples: Mapping[str, Table]) -> list[list[str]]:
    if len(names) < 2 or abs(cliffs_delta(samples[names[0]], samples[names[-1]])) < _NEGLIGIBLE:
        return [names]
    means = np.array([samples[name].mean() for name in names])
    cut = max(
        range(1, len(names)),
        key=lambda at: sum(len(part) * (part.mean() - means.mean()) ** 2 for part in np.split(means, [at])),
    )
    return _split(names[:cut], samples) + _split(names[cut:], samples)
