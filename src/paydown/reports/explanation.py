"""One finding in full: its lines, why it scores as it does, and what to do."""

from collections.abc import Mapping, Sequence

from paydown.core.result import Analysis, Finding, Tangle, smell_of
from paydown.reports.entries import tangle_title
from paydown.reports.escaping import terminal_text
from paydown.reports.evidence import Evidence, contribution_lines
from paydown.reports.explain_architecture import architecture_sections, ring
from paydown.reports.explain_code import code_sections, refactoring_steps
from paydown.reports.plan import step_lines
from paydown.reports.smells import GUIDES, smell_title, unit_nouns
from paydown.reports.text import wrapped


def render_explanation(analysis: Analysis, items: Sequence[Finding | Tangle], evidence: Evidence) -> str:
    """Explains the first item, and lists the others."""
    item, others = items[0], items[1:]
    smell, nouns = smell_of(item), unit_nouns(analysis)
    lines = [f"{_title(analysis, item, nouns)}  [{item.id}]", *wrapped(item.message)]
    if isinstance(item, Finding) and item.owner:
        lines += code_sections(item, evidence)
        steps = refactoring_steps(item, evidence)
    else:
        lines += [
            f"{item.location.path}:{item.location.line}",
            *architecture_sections(analysis, item, smell, evidence),
        ]
        steps = ["", "Best steps", *step_lines(evidence.steps, evidence.source)] if evidence.steps else []
    if evidence.team:
        method, parts = evidence.team
        score = (
            f"a rating of {item.team_rating:.1f}"
            if isinstance(item, Finding) and item.team_rating
            else f"severity {item.team_severity:.1f}"
        )
        lines += [
            "",
            f"Why the team's model, {method}, expects {score} (in rating points, 1 to 5)",
            *contribution_lines(parts),
        ]
    lines += ["", f"Why priority is {item.priority:.1f}", *wrapped(_priority(item), "  ")]
    lines += ["", "What to do", *wrapped(GUIDES[smell].remedy, "  "), *steps]
    if others:
        lines += [
            "",
            "Also here",
            *evidence.limited([f"  {other.id}  {_title(analysis, other, nouns)}" for other in others]),
        ]
    return terminal_text(lines)


def _title(analysis: Analysis, item: Finding | Tangle, nouns: Mapping[str, str]) -> str:
    if isinstance(item, Tangle):
        return tangle_title(
            item, next(unit.language for unit in analysis.units if item.location.path in unit.paths)
        )
    return f"{smell_title(item, nouns).capitalize()}: {ring(item) if item.tangle else item.elements[0]}"


def _priority(item: Finding | Tangle) -> str:
    if item.interest is None:
        return (
            "It is harm × √interest. Without history, the interest is guessed from size and branching alone."
        )
    return (
        f"It is harm × √interest. By their files' size, branching and recent changes, its lines can be expected to "
        f"draw {item.interest:.2g}% of the project's fixes."
    )
