"""`compare`."""

from argparse import Namespace
from contextlib import suppress
from functools import cache

from paydown.cli.terminal import Quit, ask, one_of, report_problems, tell
from paydown.core.errors import PaydownError
from paydown.core.words import counted
from paydown.engine.judging import Judging
from paydown.engine.project import Project
from paydown.feedback.records import Comparison, Outcome
from paydown.feedback.store import stamp
from paydown.learning.pairwise import compared, fleiss_kappa, neighbourhoods, next_pair, severity_labels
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
    ids = list(neighbourhoods(judging.project.analysis.findings))
    if len(ids) < 2:
        raise PaydownError("Comparing takes two architectural smells. Use `paydown rate` for code smells.")
    rater, source, count = judging.rater, cache(judging.project.source_lines), 0
    snapshots = {name: judging.snapshot(judging.items[name]) for name in ids}
    skipped: set[frozenset[str]] = set()
    with suppress(Quit):
        while count < arguments.count and (
            pair := next_pair(ids, judging.feedback.comparisons, rater, skipped)
        ):
            first, second = (judging.items[name] for name in pair)
            tell(
                [
                    "",
                    f"[{count + 1}] A {first.id}",
                    *describe(first, source, 4),
                    f"    B {second.id}",
                    *describe(second, source, 4),
                ]
            )
            worse = ask("Which does more harm? a, b, e(qual), s(kip), q(uit):", one_of(_ANSWERS))
            skipped.add(frozenset(pair))
            if worse:
                judging.record(
                    [
                        Comparison(
                            **stamp(rater),
                            finding=snapshots[first.id],
                            other=snapshots[second.id],
                            worse=worse,
                        )
                    ]
                )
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
