"""`compare`."""

from argparse import Namespace
from contextlib import suppress
from functools import cache

from paydown.cli.terminal import Quit, ask, one_of, tell
from paydown.core.errors import PaydownError
from paydown.core.words import counted
from paydown.engine.team import Team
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


def compare(team: Team, arguments: Namespace) -> str:
    if arguments.labels:
        return _labels(team)
    ids = list(neighbourhoods(team.project.analysis.findings))
    if len(ids) < 2:
        raise PaydownError("Comparing takes two architectural smells. Use `paydown rate` for code smells.")
    rater, source, count = stamp(arguments.rater or team.rater)["rater"], cache(team.project.source_lines), 0
    skipped: set[frozenset[str]] = set()
    with suppress(Quit):
        while count < arguments.count and (pair := next_pair(ids, team.feedback.comparisons, rater, skipped)):
            first, second = (team.items[name] for name in pair)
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
                team.record(
                    [
                        Comparison(
                            **stamp(rater),
                            finding=team.snapshot(first),
                            other=team.snapshot(second),
                            worse=worse,
                        )
                    ]
                )
                count += 1
    result = f"Stored {counted(count, 'comparison')}. To learn from them: paydown train\n"
    if agreement := fleiss_kappa(team.feedback.comparisons):
        result += f"Fleiss' kappa between raters is {agreement[0]:.2f}, on {counted(agreement[1], 'shared pair')}.\n"
    return result


def _labels(team: Team) -> str:
    """As in the paper, a representative's label extends to its neighbourhood."""
    labels, snapshots = severity_labels(team.feedback.comparisons), compared(team.feedback.comparisons)
    rows = [
        (name, snapshots[name].smell, snapshots[name].name, round(label), name)
        for name, label in labels.items()
    ]
    for representative, neighbours in neighbourhoods(team.project.analysis.findings).items():
        for each in (each for each in neighbours if representative in labels and each.id not in labels):
            rows.append(
                (each.id, each.smell, each.elements[0], round(labels[representative]), representative)
            )
    return csv_text(
        ("id", "smell", "name", "label", "representative"), sorted(rows, key=lambda row: -labels[row[-1]])
    )
