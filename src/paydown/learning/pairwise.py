"""The index paper's annotation by pairwise comparison (its section 4.3.1)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import log2

import numpy as np

from paydown.core.result import Finding
from paydown.feedback.records import Comparison, Outcome, Snapshot
from paydown.learning.trueskill import Skills, estimate

MOST_PER_STRATUM = 40
_OVERLAP = 4  # every fourth question repeats a colleague's, so that agreement can be measured
_SWAPPED: dict[Outcome, Outcome] = {"first": "second", "second": "first", "equal": "equal"}


def neighbourhoods(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    """A sample of each smell and level, in runs of log₂ n by default severity, under each run's middle one."""
    strata: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in sorted(
        findings, key=lambda finding: finding.id[1:]
    ):  # a hash: random, but the same for all raters
        if finding.severity is not None:
            strata[finding.smell, finding.level].append(finding)
    sample = sorted(
        (finding for stratum in strata.values() for finding in stratum[:MOST_PER_STRATUM]),
        key=lambda finding: (finding.severity, finding.id),
    )
    size = int(log2(len(sample))) if len(sample) > 20 else 1  # so few can all be compared
    runs = [sample[start : start + size] for start in range(0, len(sample), size)]
    return {run[len(run) // 2].id: run for run in runs}


def skills_of(ids: Sequence[str], comparisons: Sequence[Comparison]) -> tuple[list[str], Skills]:
    """Of these findings, followed by the others that were ever compared."""
    everyone = list(dict.fromkeys([*ids, *compared(comparisons)]))
    index = {name: position for position, name in enumerate(everyone)}
    wins = []
    for each in comparisons:
        pair = index[each.finding.id], index[each.other.id]
        wins += [pair] * (each.worse != "second") + [(pair[1], pair[0])] * (each.worse != "first")
    return everyone, estimate(len(everyone), [pair for pair in wins if pair[0] != pair[1]])


def compared(comparisons: Sequence[Comparison]) -> dict[str, Snapshot]:
    return {side.id: side for each in comparisons for side in (each.finding, each.other)}


def severity_labels(comparisons: Sequence[Comparison]) -> dict[str, float]:
    ids, skills = skills_of((), comparisons)
    return dict(zip(ids, skills.labels().tolist(), strict=True))


def next_pair(
    ids: Sequence[str], comparisons: Sequence[Comparison], rater: str, skipped: set[frozenset[str]]
) -> tuple[str, str] | None:
    """The pair that this rater has not yet judged whose answer teaches most."""
    own = {_pair(each) for each in comparisons if each.rater == rater}
    colleagues = {_pair(each) for each in comparisons} - own
    gain = skills_of(ids, comparisons)[1].information_gain()
    open_pairs = {
        (ids[first], ids[second]): gain[first, second]
        for first, second in combinations(range(len(ids)), 2)
        if frozenset((ids[first], ids[second])) not in own | skipped
    }
    repeats = (
        [pair for pair in open_pairs if frozenset(pair) in colleagues] if len(own) % _OVERLAP == 0 else []
    )
    best = max(repeats or open_pairs, key=lambda pair: round(open_pairs[pair], 9), default=None)
    return best and (min(best), max(best))  # by id, or the default's milder one would always be on the left


def fleiss_kappa(comparisons: Sequence[Comparison]) -> tuple[float, int] | None:
    """Agreement beyond chance, and the number of pairs that several raters judged. None without such a pair."""
    votes: dict[frozenset[str], Counter[Outcome]] = defaultdict(Counter)
    for each in comparisons:
        votes[_pair(each)][each.worse if each.finding.id < each.other.id else _SWAPPED[each.worse]] += 1
    shared = [counts for counts in votes.values() if counts.total() > 1]
    if not shared:
        return None
    observed = np.mean(
        [sum(n * (n - 1) for n in each.values()) / (each.total() * (each.total() - 1)) for each in shared]
    )
    overall = sum(shared, Counter[Outcome]())
    by_chance = sum((count / overall.total()) ** 2 for count in overall.values())
    return float((observed - by_chance) / (1 - by_chance)) if by_chance < 1 else 1.0, len(shared)


def _pair(comparison: Comparison) -> frozenset[str]:
    return frozenset((comparison.finding.id, comparison.other.id))
