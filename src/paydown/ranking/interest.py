"""Interest: the share of the project's future fixes that each file can be expected to draw.

It is proportional to a product of powers, each of a quantity relative to its mean over the files. The
exponents maximise the likelihood of two years' later fixes in six projects (docs/code-smells.md).
"""

from collections.abc import Mapping
from math import fsum

from paydown.core.facts import FileFacts
from paydown.history.model import YEAR, Commit, History

_LINES, _DECISIONS, _CHANGES, _FIXES = 0.39, 0.19, 0.36, 0.05
_CHANGE_HALF_LIFE, _FIX_HALF_LIFE = YEAR, 4 * YEAR
_SMOOTHING = 0.1  # a file that never changed still may


def maintenance(history: History, path: str) -> list[Commit]:
    """The commits that worked on this file: neither sweeps across the project nor changes of layout."""
    commits = (history.commits[touch.commit] for touch in history.files[path].touches if not touch.cosmetic)
    return [commit for commit in commits if not commit.bulk]


def file_interest(files: Mapping[str, FileFacts], history: History | None) -> dict[str, float]:
    """In percent. Without history, size and branching alone decide."""
    decisions = [
        sum(method.complexity - 1 for each in facts.classes for method in each.methods)
        for facts in files.values()
    ]
    factors: list[tuple[list[float], float]] = [
        ([facts.loc for facts in files.values()], _LINES),
        ([*decisions], _DECISIONS),
    ]
    if history:
        commits = [maintenance(history, path) for path in files]
        changes = [fsum(0.5 ** (commit.age / _CHANGE_HALF_LIFE) for commit in each) for each in commits]
        fixes = [
            fsum(0.5 ** (commit.age / _FIX_HALF_LIFE) for commit in each if commit.fix) for each in commits
        ]
        factors += [(changes, _CHANGES), (fixes, _FIXES)]
    scores = [1.0] * len(files)
    for values, exponent in factors:
        mean = fsum(values) / len(values) or 1.0
        scores = [
            score * (value / mean + _SMOOTHING) ** exponent
            for score, value in zip(scores, values, strict=True)
        ]
    total = fsum(scores)
    return {path: 100 * score / total for path, score in zip(files, scores, strict=True)}
