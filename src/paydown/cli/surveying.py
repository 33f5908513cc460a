"""`survey`."""

import re
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from paydown.cli.terminal import Quit, ask, one_of, report_problems, tell
from paydown.core.errors import PaydownError
from paydown.core.result import Finding
from paydown.core.words import counted
from paydown.engine.judging import Judging
from paydown.engine.project import Project
from paydown.engine.survey import assignments
from paydown.feedback.records import Question, Rating
from paydown.feedback.sheets import parse_rating
from paydown.feedback.store import FOLDER, stamp, without_addresses
from paydown.history.model import Author
from paydown.reports.escaping import csv_text, terminal_text
from paydown.reports.questions import SHEET_COLUMNS, SURVEY_QUESTIONS, excerpt, survey_draft

_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


def survey(project: Project, arguments: Namespace) -> str:
    judging = Judging(project, arguments.rater)
    report_problems(judging.feedback.damaged)
    asked = {each.owner for each in judging.feedback.questions}
    everyone = {
        author: found[: arguments.count]
        for author, found in assignments(project, arguments.since, asked).items()
    }
    if arguments.drafts and everyone:
        return _write_drafts(judging, everyone, Path(arguments.drafts))
    rater = judging.rater
    own = [
        each
        for author, found in everyone.items()
        if rater.casefold() == author.name.casefold()
        for each in found
    ]
    if own:
        return _ask(judging, own, rater)
    others = [f"  {author.name}: {counted(len(found), 'class')}" for author, found in everyone.items()]
    hint = ["There are questions for these; use --rater NAME or --drafts FOLDER:", *others] if others else []
    return terminal_text([f"No questions for {rater if others else 'anyone'}.", *hint])


def _question(judging: Judging, finding: Finding, rater: str) -> Question:
    return Question(**stamp(rater), finding=judging.snapshot(finding), owner=finding.owner or "")


def _ask(judging: Judging, findings: Sequence[Finding], rater: str) -> str:
    source, count = cache(judging.project.source_lines), 0
    with suppress(Quit):
        for finding in findings:
            tell(["", f"You changed {finding.owner}.", *excerpt(finding, source)])
            aware = ask(f"{SURVEY_QUESTIONS[0]} y, n, s(kip), q(uit):", one_of(_YES_OR_NO))
            comment = ask(SURVEY_QUESTIONS[1], without_addresses) if aware else None
            value = ask(SURVEY_QUESTIONS[2], parse_rating) if aware else None
            if aware is False or value is not None:
                question = _question(judging, finding, rater)
                judging.record(
                    [
                        question,
                        Rating(**stamp(rater), finding=question.finding, rating=value, comment=comment or ""),
                    ]
                )
                count += 1
    return f"Stored {counted(count, 'answer')}.\n"


def _write_drafts(judging: Judging, everyone: Mapping[Author, Sequence[Finding]], folder: Path) -> str:
    if FOLDER in folder.resolve().parts:
        raise PaydownError(f"Drafts hold e-mail addresses, and {FOLDER} is committed. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    sheet = folder / "answers.csv"
    if sheet.exists() or any(folder.glob("*.eml")):
        raise PaydownError(f"{folder} holds an earlier survey, perhaps with answers. Choose another folder.")
    questions = [
        _question(judging, finding, author.name) for author, found in everyone.items() for finding in found
    ]
    for number, (author, found) in enumerate(everyone.items(), 1):
        name = re.sub(r"\W+", "-", author.name).strip("-")[:40]
        (folder / f"{number}-{name}.eml").write_bytes(
            survey_draft(author, found, judging.project.tree.root.name)
        )
    rows = [(each.rater, each.owner, each.finding.path, each.finding.id, "", "", "") for each in questions]
    sheet.write_text(csv_text(SHEET_COLUMNS, rows), encoding="utf-8-sig", newline="")
    judging.record(questions)
    return terminal_text(
        [
            f"Wrote {counted(len(everyone), 'draft')} on {counted(len(questions), 'class')} to {folder}.",
            "Nothing was sent.",
            f"Enter the answers in {sheet}, then run: paydown rate --import {sheet}",
        ]
    )
