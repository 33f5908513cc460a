"""Asking and telling. Questions go to standard error, so that standard output holds only results."""

import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from paydown.core.errors import PaydownError
from paydown.core.result import Diagnostic
from paydown.reports.escaping import terminal_text

T = TypeVar("T")


class Quit(Exception):
    """The user is done. Every answer so far is already stored."""


def tell(lines: Iterable[str]) -> None:
    sys.stderr.write(terminal_text(lines))


def warn(messages: Iterable[str]) -> None:
    tell(f"paydown: {message}" for message in messages)


def report_problems(problems: Iterable[Diagnostic]) -> None:
    warn(f"{found.path}: {found.message}" for found in problems)


def ask(prompt: str, parse: Callable[[str], T]) -> T | None:
    """Asks until the answer parses. None if the user skips."""
    while True:
        sys.stderr.write(f"{prompt} ")
        sys.stderr.flush()
        line = sys.stdin.readline()
        answer = line.strip()
        if not line or answer.lower() in ("q", "quit"):
            raise Quit
        if answer.lower() in ("", "s", "skip"):
            return None
        try:
            return parse(answer)
        except PaydownError as error:
            tell([str(error)])


def one_of(options: dict[str, T]) -> Callable[[str], T]:
    def parse(answer: str) -> T:
        if answer.lower() not in options:
            raise PaydownError(f"Answer with one of: {', '.join(options)}.")
        return options[answer.lower()]

    return parse
