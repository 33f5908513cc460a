"""TrueSkill over pairwise comparisons, and ASAP's choice of the next pair.

Each item has a Gaussian skill, and the one whose skill plus noise is higher wins. As in ASAP (Mikhailiuk et
al.), expectation propagation revisits all comparisons, so that their order does not matter.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, pi, sqrt

import numpy as np

from paydown.models.forest import Table

_NOISE = 0.15  # the variance of a perceived difference; a skill's prior variance is 1
_SWEEPS = 25
_DAMPING = 0.5


@dataclass(frozen=True)
class Skills:
    mean: Table
    covariance: Table

    def labels(self) -> Table:
        """From 1 to 10: the share of a standard population that each is expected to be worse than."""
        return 1 + 9 * _normal_cdf(self.mean / np.sqrt(1 + self.covariance.diagonal()))

    def information_gain(self) -> Table:
        """For each pair, how much its answer is expected to tell about the order.

        ASAP adds up what is learnt about every skill. This weighs each gap between two items by how likely it
        is to be near zero, since only those can still change the order.
        """
        gap, variance = self.mean[:, None] - self.mean, np.maximum(_between(self.covariance), 1e-12)
        outcomes = [_after_a_win(lead, variance) for lead in (gap, -gap)]
        narrowing = np.sum([chance * (variance - narrowed) for chance, _, narrowed in outcomes], axis=0)
        doubt = np.exp(-(gap**2) / variance / 2) / np.sqrt(variance) * (1 - np.eye(len(gap)))
        reach = _between(self.covariance @ (np.diag(doubt.sum(axis=1)) - doubt) @ self.covariance)
        return np.asarray(narrowing / variance**2 * reach)


def _between(covariance: Table) -> Table:
    """The variance of each pair's difference."""
    return np.asarray(covariance.diagonal()[:, None] + covariance.diagonal() - 2 * covariance)


def estimate(count: int, wins: Sequence[tuple[int, int]]) -> Skills:
    """`wins` are (winner, loser). A draw is a win each way."""
    differences = np.zeros((len(wins), count))
    for row, (winner, loser) in enumerate(wins):
        differences[row, [winner, loser]] = 1, -1
    precision, pull = np.zeros(len(wins)), np.zeros(len(wins))  # each comparison's message
    for _ in range(_SWEEPS):
        covariance = np.linalg.inv(np.eye(count) + differences.T * precision @ differences)
        mean = covariance @ differences.T @ pull
        variance = (differences @ covariance * differences).sum(axis=1)
        others_variance = 1 / (1 / variance - precision)
        others_gap = others_variance * (differences @ mean / variance - pull)
        _, gap, narrowed = _after_a_win(others_gap, others_variance)
        precision += _DAMPING * (1 / narrowed - 1 / others_variance - precision)
        pull += _DAMPING * (gap / narrowed - others_gap / others_variance - pull)
    return Skills(mean, np.asarray(covariance))


def _after_a_win(gap: Table, variance: Table) -> tuple[Table, Table, Table]:
    """The chance of a win, and the gap's mean and variance after one."""
    spread = np.sqrt(variance + _NOISE)
    lead = (gap / spread).clip(-20, 20)
    chance = _normal_cdf(lead)
    push = np.exp(-(lead**2) / 2) / sqrt(2 * pi) / chance
    return (
        chance,
        gap + variance / spread * push,
        variance * (1 - variance / spread**2 * push * (push + lead)),
    )


def _normal_cdf(values: Table) -> Table:
    # SciPy's would cost more to import than a question may take.
    return np.array([erfc(-value / sqrt(2)) / 2 for value in values.ravel().tolist()]).reshape(values.shape)
