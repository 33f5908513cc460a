"""`rate` and `accept`."""

from argparse import Namespace
from contextlib import suppress
from functools import cache
from pathlib import Path

from paydown.cli.terminal import Quit, ask, report_problems, tell
from paydown.core.errors import PaydownError
from paydown.core.result import Finding, Tangle, smell_of
from paydown.core.words import counted
from paydown.engine.judging import Judging
from paydown.engine.lookup import look_up
from paydown.engine.project import Project
from paydown.engine.team import team_analysis
from paydown.feedback.records import Snapshot, Withdrawal
from paydown.feedback.sheets import export_rows, import_ratings, parse_rating, rating_text
from paydown.feedback.store import stamp
from paydown.reports.escaping import csv_text, terminal_text
from paydown.reports.questions import describe


def rate(project: Project, arguments: Namespace) -> str:
    judging = Judging(project, arguments.rater)
    report_problems(judging.feedback.damaged)
    rater = judging.rater
    if arguments.export:
        Path(arguments.export).write_text(
            csv_text(*export_rows(judging.feedback.ratings)), encoding="utf-8-sig", newline=""
        )
        return terminal_text(
            [f"Wrote {counted(len(judging.feedback.ratings), 'rating')} to {arguments.export}."]
        )
    if arguments.import_file:
        return _import(judging, Path(arguments.import_file), rater)
    if arguments.rating is None:
        return _ask_for_ratings(judging, arguments)
    value, item = parse_rating(arguments.rating), _only_match(judging, arguments.subject)
    judging.rate(item, value)
    return terminal_text([f"Rated {smell_of(item)} {judging.snapshot(item).name}: {rating_text(value)}."])


def accept(project: Project, arguments: Namespace) -> str:
    judging = Judging(project, arguments.rater)
    report_problems(judging.feedback.damaged)
    rater = judging.rater
    if arguments.subject is None:
        listed = [
            f"{each.id}  {each.smell} {each.name}: {each.reason} ({each.rater})"
            + f"  STALE: {each.stale}" * bool(each.stale)
            for each in team_analysis(judging.project).accepted
        ]
        return terminal_text(listed or ["No debt is accepted."])
    if arguments.undo:
        standing = {each.finding.id: each.finding for each in judging.feedback.acceptances}
        snapshot = standing.get(arguments.subject) or standing.get(_only_match(judging, arguments.subject).id)
        if snapshot is None:
            raise PaydownError(
                f"{arguments.subject} has no acceptance to undo. To undo not-a-problem, rate it again."
            )
        judging.record([Withdrawal(**stamp(rater), finding=snapshot)])
        return terminal_text([f"{snapshot.smell} {snapshot.name} is no longer accepted."])
    item, reason = _only_match(judging, arguments.subject), arguments.reason
    with suppress(Quit):
        reason = reason or ask("Why is it there by design?", str)
    judging.accept(item, reason or "")
    return terminal_text([f"Accepted {smell_of(item)} {judging.snapshot(item).name}."])


def _only_match(judging: Judging, subject: str) -> Finding | Tangle:
    items = look_up(judging.project.analysis, subject, judging.project.tree.root)
    if len(items) != 1:
        options = ", ".join(f"{item.id} ({getattr(item, 'smell', 'tangle')})" for item in items[:8])
        raise PaydownError(
            f"'{subject}' has {counted(len(items), 'finding')}." + f" Give an id: {options}." * bool(items)
        )
    return items[0]


def _import(judging: Judging, file: Path, rater: str) -> str:
    feedback = judging.feedback
    remembered = {each.finding.id: each.finding for each in (*feedback.questions, *feedback.ratings)}

    def snapshot_of(name: str) -> Snapshot | None:
        return remembered.get(name) or (
            judging.snapshot(judging.items[name]) if name in judging.items else None
        )

    known = {
        (each.rater, each.finding.id, each.rating, comment)
        for each in feedback.ratings
        for comment in ("", each.comment)
    }
    ratings = import_ratings(file, rater, snapshot_of)
    new = [each for each in ratings if (each.rater, each.finding.id, each.rating, each.comment) not in known]
    judging.record(new)
    return terminal_text(
        [f"Imported {counted(len(new), 'rating')}; {len(ratings) - len(new)} were already stored."]
    )


def _ask_for_ratings(judging: Judging, arguments: Namespace) -> str:
    named = _only_match(judging, arguments.subject) if arguments.subject else None
    source, count, asked = cache(judging.project.source_lines), 0, set[str]()
    with suppress(Quit):
        while (
            count < arguments.count
            and (item := named or judging.next_to_rate(asked))
            and item.id not in asked
        ):
            asked.add(item.id)
            tell(["", f"[{count + 1}] {item.id}", *describe(item, source)])
            value = ask(
                "How much does it matter? 1 (very low) to 5 (very high), n(ot a problem), s(kip), q(uit):",
                parse_rating,
            )
            if value is not None:
                judging.rate(item, value)
                count += 1
    return f"Stored {counted(count, 'rating')}. To learn from them: paydown train\n"
