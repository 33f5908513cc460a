"""What a developer is shown when asked for a judgement. No score is shown, as it would steer the answer."""

import re
from collections.abc import Callable, Sequence
from email.headerregistry import Address
from email.message import EmailMessage

from paydown.core.result import Finding, Tangle
from paydown.core.words import counted
from paydown.history.model import Author
from paydown.reports.escaping import printable
from paydown.reports.smells import GUIDES
from paydown.reports.text import WIDTH, wrapped

SURVEY_QUESTIONS = (
    "Were you aware of a design flaw in it?",
    "If so, what kind of flaw, in a few words?",
    "If so, how critical is it, from 1 (very low) to 5 (very high)?",
)
SHEET_COLUMNS = ("developer", "class", "path", "id", "aware", "description", "criticality")

_CODE_LINES = 14
_DEPENDENCIES = 5
_MODEL_OPINION = re.compile(r" The default model rates it a Blob \(\d+%\)\.")
_PLAIN_ADDRESS = re.compile(r"([\w.+\[\]-]+)@([\w.-]+)", re.ASCII)

Source = Callable[[str], Sequence[str]]


def describe(item: Finding | Tangle, source: Source, code_lines: int = _CODE_LINES) -> list[str]:
    is_cycle = isinstance(item, Tangle) or bool(item.tangle)
    title = "tangle" if isinstance(item, Tangle) else GUIDES[item.smell].title
    names = ", ".join(item.elements[:_DEPENDENCIES]) + ", …" * (len(item.elements) > _DEPENDENCIES)
    lines = wrapped(f"{title.capitalize()} ({item.level}): {names if is_cycle else item.elements[0]}")
    lines += wrapped(_MODEL_OPINION.sub("", item.message), "  ")
    edges = (
        item.weak_points
        if isinstance(item, Tangle)
        else sorted(item.dependencies, key=lambda edge: -edge.weight)
    )
    lines += [
        f"  {edge.source} → {edge.target} ({counted(edge.weight, 'line')})" for edge in edges[:_DEPENDENCIES]
    ]
    return lines + excerpt(item, source, min(code_lines, 3) if edges else code_lines)


def excerpt(item: Finding | Tangle, source: Source, count: int = _CODE_LINES) -> list[str]:
    path, first = item.location.path, item.location.line
    code = enumerate(source(path)[first - 1 : first - 1 + count], first)
    return [f"  {path}:{first}", *(f"  {number:>5} | {line.expandtabs(4)[:WIDTH]}" for number, line in code)]


def survey_draft(developer: Author, findings: Sequence[Finding], project: str) -> bytes:
    """It names the classes but not their smells, to avoid confirmation bias."""
    message, name = EmailMessage(), printable(developer.name)
    if address := _PLAIN_ADDRESS.fullmatch(developer.address):
        message["To"] = Address(name, address[1], address[2])
    message["Subject"] = f"Three questions on code that you changed in {printable(project)}"
    message["X-Unsent"] = "1"  # mail programs open it as a draft
    classes = [printable(f"- {each.owner} ({each.location.path}), id {each.id}") for each in findings]
    questions = [f"{number}. {question}" for number, question in enumerate(SURVEY_QUESTIONS, 1)]
    opening = f"Hello {name},\n\nOur analysis suggests that code that you recently changed may have a design flaw:\n"
    message.set_content("\n".join([opening, *classes, "\nFor each of these:\n", *questions, "\nThank you."]))
    return bytes(message)
