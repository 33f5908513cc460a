"""Turns ratings and comparisons into one label for each judged finding."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import get_args

from paydown.core.result import ArchitecturalSmell
from paydown.feedback.records import Snapshot
from paydown.feedback.store import Feedback
from paydown.learning.pairwise import compared, severity_labels
from paydown.models.team import as_rating


@dataclass(frozen=True)
class Example:
    finding: Snapshot
    rating: float

    @property
    def is_architectural(self) -> bool:
        return self.finding.smell in get_args(ArchitecturalSmell)


def examples_from(feedback: Feedback) -> list[Example]:
    """Each rater's latest rating counts once, and so does the label that all the comparisons give."""
    snapshots = compared(feedback.comparisons)
    labels = defaultdict(
        list, {name: [as_rating(label)] for name, label in severity_labels(feedback.comparisons).items()}
    )
    for each in feedback.ratings:
        if each.rating is not None:
            snapshots[each.finding.id] = each.finding
            labels[each.finding.id].append(each.rating)
    return [Example(snapshots[name], fmean(labels[name])) for name in sorted(labels)]
