"""A plan as text."""

from collections.abc import Callable, Sequence

from paydown.core.plan import Plan, Step
from paydown.core.words import counted, some_of
from paydown.reports.escaping import terminal_text
from paydown.reports.text import WIDTH, wrapped

_LINES_SHOWN = 3
_ROWS_SHOWN = 5

Source = Callable[[str], Sequence[str]]


def render_plan(plan: Plan, source: Source) -> str:
    gain = sum(step.gain for step in plan.steps)
    opening = f"These {counted(len(plan.steps), 'step')} lower ATDI from {plan.atdi:,.0f} to {plan.atdi - gain:,.0f}."
    lines = [
        opening if plan.steps else "There is no step that lowers the architectural debt.",
        *step_lines(plan.steps, source),
    ]
    tangles = [
        f"{counted(len(each.elements), each.level)} around {each.elements[0]}: "
        f"cut {counted(len(each.cuts), 'dependency')} on "
        f"{counted(sum(cut.weight for cut in each.cuts), 'line')}; "
        + (
            "no cut is cheaper."
            if each.optimal
            else f"that costs {each.cost:,}, and no cut costs less than {each.lower_bound:,}."
        )
        for each in plan.tangles
    ]
    splits = [
        f"{each.component}: move out "
        + "; ".join(
            some_of([name.removeprefix(each.component + ".") for name in group]) for group in each.groups[:3]
        )
        + "."
        for each in plan.splits
        if each.groups
    ]
    extractions = [
        f"{each.name}: {some_of([*each.fields[:2], *each.methods], 6)} ({counted(each.lines, 'line')})."
        for each in plan.extractions
    ]
    sections = {
        "To remove every cycle": tangles,
        "Moves that remove package cycles": [each.advice for each in plan.moves],
        "To split the god components": splits,
        "Classes to extract from Blobs": extractions,
    }
    for title, rows in sections.items():
        if rows:
            lines += ["", title, *(line for row in rows[:_ROWS_SHOWN] for line in wrapped(row, "  - "))]
            lines += [f"  and {len(rows) - _ROWS_SHOWN} more: --format json"] * (len(rows) > _ROWS_SHOWN)
    return terminal_text(lines)


def step_lines(steps: Sequence[Step], source: Source) -> list[str]:
    lines = []
    for number, step in enumerate(steps, 1):
        lines += [
            "",
            *wrapped(f"{step.advice} [ATDI −{step.gain:,.0f}, cost {step.cost:,}]", f"{number:>2}. "),
        ]
        lines += [f"    {quoted(source, place.path, place.line)}" for place in step.locations[:_LINES_SHOWN]]
        lines += [f"    and {len(step.locations) - _LINES_SHOWN:,} more"] * (
            len(step.locations) > _LINES_SHOWN
        )
    return lines


def quoted(source: Source, path: str, line: int) -> str:
    lines = source(path)
    return f"{path}:{line}  {' '.join(lines[line - 1].split())[:WIDTH] if line <= len(lines) else ''}"
