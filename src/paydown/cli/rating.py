"""`rate` and `accept`."""

from argparse import Namespace
from contextlib import suppress
from functools import cache
from pathlib import Path

from paydown.cli.terminal import Quit, ask, tell
from paydown.core.errors import PaydownError
from paydown.core.result import Finding, Tangle
from paydown.core.words import counted
from paydown.engine.lookup import look_up
from paydown.engine.team import Team
from paydown.feedback.acceptance import cyclic_edges, size_of
from paydown.feedback.records import Acceptance, Rating, Snapshot, Withdrawal
from paydown.feedback.sheets import export_rows, import_ratings, parse_rating, rating_text
from paydown.feedback.store import stamp, without_addresses
from paydown.reports.escaping import csv_text, terminal_text
from paydown.reports.questions import describe


def rate(team: Team, arguments: Namespace) -> str:
    rater = arguments.rater or team.rater
    if arguments.export:
        Path(arguments.export).write_text(
            csv_text(*export_rows(team.feedback.ratings)), encoding="utf-8-sig", newline=""
        )
        return terminal_text(
            [f"Wrote {counted(len(team.feedback.ratings), 'rating')} to {arguments.export}."]
        )
    if arguments.import_file:
        return _import(team, Path(arguments.import_file), rater)
    if arguments.rating is None:
        return _ask_for_ratings(team, arguments, rater)
    value, snapshot = parse_rating(arguments.rating), team.snapshot(_only_match(team, arguments.subject))
    team.record([Rating(**stamp(rater), finding=snapshot, rating=value)])
    return terminal_text([f"Rated {snapshot.smell} {snapshot.name}: {rating_text(value)}."])


def accept(team: Team, arguments: Namespace) -> str:
    rater = arguments.rater or team.rater
    if arguments.subject is None:
        listed = [
            f"{each.id}  {each.smell} {each.name}: {each.reason} ({each.rater})"
            + f"  STALE: {each.stale}" * bool(each.stale)
            for each in team.analysis.accepted
        ]
        return terminal_text(listed or ["No debt is accepted."])
    if arguments.undo:
        standing = {each.finding.id: each.finding for each in team.feedback.acceptances}
        snapshot = standing.get(arguments.subject) or standing.get(_only_match(team, arguments.subject).id)
        if snapshot is None:
            raise PaydownError(
                f"{arguments.subject} has no acceptance to undo. To undo not-a-problem, rate it again."
            )
        team.record([Withdrawal(**stamp(rater), finding=snapshot)])
        return terminal_text([f"{snapshot.smell} {snapshot.name} is no longer accepted."])
    item, reason = _only_match(team, arguments.subject), arguments.reason
    with suppress(Quit):
        reason = reason or ask("Why is it there by design?", str)
    if not (reason and reason.strip()):
        raise PaydownError("Accepting debt needs a reason: --reason TEXT.")
    snapshot, edges = team.snapshot(item), sorted(cyclic_edges(item, team.project.analysis.findings))
    team.record(
        [
            Acceptance(
                **stamp(rater),
                finding=snapshot,
                reason=without_addresses(reason),
                size=size_of(item),
                edges=edges,
            )
        ]
    )
    return terminal_text([f"Accepted {snapshot.smell} {snapshot.name}."])


def _only_match(team: Team, subject: str) -> Finding | Tangle:
    items = look_up(team.project.analysis, subject, team.project.tree.root)
    if len(items) != 1:
        options = ", ".join(f"{item.id} ({getattr(item, 'smell', 'tangle')})" for item in items[:8])
        raise PaydownError(
            f"'{subject}' has {counted(len(items), 'finding')}." + f" Give an id: {options}." * bool(items)
        )
    return items[0]


def _import(team: Team, file: Path, rater: str) -> str:
    feedback = team.feedback
    remembered = {each.finding.id: each.finding for each in (*feedback.questions, *feedback.ratings)}

    def snapshot_of(name: str) -> Snapshot | None:
        return remembered.get(name) or (team.snapshot(team.items[name]) if name in team.items else None)

    known = {
        (each.rater, each.finding.id, each.rating, comment)
        for each in feedback.ratings
        for comment in ("", each.comment)
    }
    ratings = import_ratings(file, rater, snapshot_of)
    new = [each for each in ratings if (each.rater, each.finding.id, each.rating, each.comment) not in known]
    team.record(new)
    return terminal_text(
        [f"Imported {counted(len(new), 'rating')}; {len(ratings) - len(new)} were already stored."]
    )


def _ask_for_ratings(team: Team, arguments: Namespace, rater: str) -> str:
    from paydown.learning.examples import examples_from
    from paydown.learning.questions import next_question, question_pool

    accepted = {each.id for each in team.analysis.accepted}
    asked = accepted | {
        each.finding.id for each in team.feedback.ratings if each.rater == stamp(rater)["rater"]
    }
    pool = question_pool(list(team.items.values()))
    if arguments.subject:
        pool, asked = [_only_match(team, arguments.subject)], set()
    source, count = cache(team.project.source_lines), 0
    with suppress(Quit):
        while count < arguments.count and (
            item := next_question(pool, team.features, examples_from(team.feedback), asked)
        ):
            asked.add(item.id)
            tell(["", f"[{count + 1}] {item.id}", *describe(item, source)])
            value = ask(
                "How much does it matter? 1 (very low) to 5 (very high), n(ot a problem), s(kip), q(uit):",
                parse_rating,
            )
            if value is not None:
                team.record([Rating(**stamp(rater), finding=team.snapshot(item), rating=value)])
                count += 1
    return f"Stored {counted(count, 'rating')}. To learn from them: paydown train\n"
