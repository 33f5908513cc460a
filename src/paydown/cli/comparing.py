"""`compare`."""

from argparse import Namespace
from contextlib import suppress
from functools import cache

from paydown.cli.terminal import Quit, ask, one_of, report_problems, tell
from paydown.core.errors import PaydownError
from paydown.core.words import counted
from paydown.engine.judging import Judging
from paydown.engine.project import Project
from paydown.feedback.records import Outcome
from paydown.learning.pairwise import compared, fleiss_kappa, neighbourhoods, severity_labels
from paydown.reports.escaping import csv_text
from paydown.reports.questions import describe

_ANSWERS: dict[str, Outcome] = {
    "a": "first",
    "b": "second",
    "e": "equal",
    "1": "first",
    "2": "second",
    "=": "equal",
}


def compare(project: Project, arguments: Namespace) -> str:
    judging = Judging(project, arguments.rater)
    report_problems(judging.feedback.damaged)
    if arguments.labels:
        return _labels(judging)
    if len(neighbourhoods(project.analysis.findings)) < 2:
        raise PaydownError("Comparing takes two architectural smells. Use `paydown rate` for code smells.")
    source, count, skipped = cache(project.source_lines), 0, set[frozenset[str]]()
    with suppress(Quit):
        while count < arguments.count and (pair := judging.next_to_compare(skipped)):
            for label, item in zip((f"[{count + 1}] A", "    B"), pair, strict=True):
                tell(["", f"{label} {judging.snapshot(item).id}", *describe(item, source, 4)])
            skipped.add(frozenset(item.id for item in pair))
            if worse := ask("Which does more harm? a, b, e(qual), s(kip), q(uit):", one_of(_ANSWERS)):
                judging.compare(*pair, worse)
                count += 1
    result = f"Stored {counted(count, 'comparison')}. To learn from them: paydown train\n"
    if agreement := fleiss_kappa(judging.feedback.comparisons):
        result += f"Fleiss' kappa between raters is {agreement[0]:.2f}, on {counted(agreement[1], 'shared pair')}.\n"
    return result


def _labels(judging: Judging) -> str:
    """As in the paper, a representative's label extends to its neighbourhood."""
    labels, snapshots = severity_labels(judging.feedback.comparisons), compared(judging.feedback.comparisons)
    rows = [
        (name, snapshots[name].smell, snapshots[name].name, round(label), name)
        for name, label in labels.items()
    ]
    for representative, neighbours in neighbourhoods(judging.project.analysis.findings).items():
        for each in (each for each in neighbours if representative in labels and each.id not in labels):
            rows.append(
                (each.id, each.smell, each.elements[0], round(labels[representative]), representative)
            )
    return csv_text(
        ("id", "smell", "name", "label", "representative"), sorted(rows, key=lambda row: -labels[row[-1]])
    )
