"""What an explanation shows beyond the analysis itself, and the pieces that all explanations share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from paydown.core.plan import Step
from paydown.core.result import ClassMetrics, Contribution
from paydown.refactoring.opportunities import Opportunities
from paydown.reports.plan import quoted

_ROWS_SHOWN = 8
_NEGLIGIBLE = 0.005


@dataclass(frozen=True)
class Evidence:
    source: Callable[[str], Sequence[str]]
    """A file's lines."""
    complete: bool
    metrics: ClassMetrics | None = None
    opportunities: Opportunities | None = None
    steps: Sequence[Step] = ()
    team: tuple[str, Sequence[Contribution]] | None = None
    """The kind of the team's model, and what moved its score."""

    def shown(self, count: int, usual: int = _ROWS_SHOWN) -> int:
        return count if self.complete else min(count, usual)

    def limited(self, rows: Sequence[str], usual: int = _ROWS_SHOWN) -> list[str]:
        shown = self.shown(len(rows), usual)
        return [*rows[:shown], *more(len(rows) - shown)]

    def quote(self, path: str, line: int) -> str:
        return quoted(self.source, path, line)


def more(hidden: int, indent: str = "  ") -> list[str]:
    return [f"{indent}and {hidden:,} more: --all"] if hidden else []


def contribution_lines(parts: Sequence[Contribution]) -> list[str]:
    lines = []
    for part in sorted(parts, key=lambda part: -abs(part.effect)):
        value = ("yes" if part.value else "no") if isinstance(part.value, bool) else f"{part.value:,.5g}"
        verdict = (
            "no effect" if abs(part.effect) < _NEGLIGIBLE else "raises it" if part.effect > 0 else "lowers it"
        )
        lines.append(f"  {part.effect:+5.2f}  {part.feature}: {value} ({verdict})")
    return lines
