"""Chooses the finding whose rating would teach most."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from paydown.core.result import Finding, Tangle
from paydown.learning.correction import uncertainty
from paydown.learning.examples import Example
from paydown.models.team import Row

_CYCLES_PER_TANGLE = 40  # the rest are more of the same
_LARGEST_POOL = 1000
_RELEVANCE = 0.25


def question_pool(items: Sequence[Finding | Tangle]) -> list[Finding | Tangle]:
    """`items` are ordered by priority."""
    sizes = {item.id: item.cycles for item in items if isinstance(item, Tangle)}
    room = {name: _CYCLES_PER_TANGLE * (cycles > 1) for name, cycles in sizes.items()}
    pool = []
    for item in items:
        if isinstance(item, Finding) and item.tangle in room:
            room[item.tangle] -= 1
            if room[item.tangle] < 0:
                continue
        pool.append(item)
    return pool[:_LARGEST_POOL]


def next_question(
    pool: Sequence[Finding | Tangle],
    features: Mapping[str, Row],
    examples: Sequence[Example],
    asked: Collection[str],
) -> Finding | Tangle | None:
    """The one that most reduces doubt about the rest of its family, with a lean towards what matters most."""
    best: tuple[float, Finding | Tangle | None] = (-1.0, None)
    for architectural in (True, False):
        family = [item for item in pool if (item.severity is not None) == architectural]
        known = [each for each in examples if each.is_architectural == architectural]
        if any(item.id not in asked for item in family):
            rows, ratings = (
                [each.finding.features for each in known],
                np.array([each.rating for each in known]),
            )
            gains = uncertainty([features[item.id] for item in family], rows, ratings) * len(family)
            values = [
                gain * item.priority**_RELEVANCE for gain, item in zip(gains.tolist(), family, strict=True)
            ]
            options = [
                (value, item) for value, item in zip(values, family, strict=True) if item.id not in asked
            ]
            best = max([best, *options], key=lambda option: option[0])
    return best[1]
