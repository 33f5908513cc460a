"""Reports for a pull request or a wiki."""

from collections.abc import Iterable, Sequence

from paydown.core.changes import Verdict
from paydown.core.result import Analysis
from paydown.reports.changes import credit_line, headline
from paydown.reports.entries import entries
from paydown.reports.escaping import markdown_text
from paydown.reports.text import reasons_for, totals


def render_markdown(analysis: Analysis, top: int) -> str:
    facts = [f"- **{label}:** {markdown_text(text)}" for label, text in totals(analysis)]
    rows = [
        (
            f"{each.lead.priority:.1f}",
            each.title,
            " ".join(reasons_for(each)),
            f"{each.lead.location.path}:{each.lead.location.line}",
            each.lead.id,
        )
        for each in entries(analysis)[:top]
    ]
    return (
        "\n".join(
            ["## Technical debt", "", *facts, *_table(("Priority", "What", "Why", "Where", "Id"), rows)]
        )
        + "\n"
    )


def render_verdict_markdown(verdict: Verdict) -> str:
    rows = [
        (each.message, ", ".join(f"{place.path}:{place.line}" for place in each.locations[:3]))
        for each in verdict.violations
    ]
    return (
        "\n".join(
            [
                f"## {headline(verdict)}",
                "",
                markdown_text(credit_line(verdict)),
                *_table(("New debt", "Where"), rows),
            ]
        )
        + "\n"
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    body = [f"| {' | '.join(map(markdown_text, row))} |" for row in rows]
    return ["", f"| {' | '.join(header)} |", "|---" * len(header) + "|", *body] if body else []
