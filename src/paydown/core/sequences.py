"""Helpers over sequences."""

from collections.abc import Sequence


def shared_prefix(first: Sequence[str], second: Sequence[str]) -> int:
    """How many leading items two paths have in common."""
    differences = (
        index for index, (left, right) in enumerate(zip(first, second, strict=False)) if left != right
    )
    return next(differences, min(len(first), len(second)))
