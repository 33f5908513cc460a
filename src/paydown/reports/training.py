"""What `train` did."""

from collections.abc import Sequence

from paydown.core.words import counted
from paydown.learning.adoption import FEWEST, Verdict
from paydown.models.team import DEFAULT, TeamModels
from paydown.reports.text import wrapped

_TITLES = {"architecture": "Architectural severity", "code": "Criticality of code smells"}


def training_lines(verdicts: Sequence[Verdict], models: TeamModels) -> list[str]:
    lines = []
    for verdict in verdicts:
        title = _TITLES.get(verdict.target, f"Criticality of {verdict.target}")
        lines.append(f"{title}: {counted(verdict.labels, 'judged finding')}")
        if not (verdict.current and verdict.candidate):
            lines.append(f"  Too few to learn from; that takes {FEWEST}.")
            continue
        before, after = verdict.current, verdict.candidate
        outcome = (
            f"Adopted {verdict.method}."
            if verdict.adopted
            else f"Kept the current model: {verdict.method} is not clearly better."
        )
        lines += wrapped(
            f"{outcome} On held-out feedback, Spearman's rho goes from {before.rho:.2f} to {after.rho:.2f} "
            f"({after.rho - before.rho:+.2f}), and the mean error from {before.error:.2f} to {after.error:.2f} points.",
            "  ",
        )
        features = (
            [name for name in models.scorers[verdict.target].features if name != DEFAULT]
            if verdict.adopted
            else []
        )
        if features:
            lines += wrapped(f"It reads: {', '.join(features)}.", "  ")
    return lines
