"""The gate's verdict, a trend and a simulation, as text."""

from collections.abc import Sequence

from paydown.core.changes import Brief, Difference, Point, Verdict
from paydown.core.result import Analysis
from paydown.core.words import counted, some_of
from paydown.reports.escaping import csv_text, terminal_text
from paydown.reports.smells import GUIDES
from paydown.reports.text import wrapped

_BAR = 30
_LOCATIONS_SHOWN = 3
_FINDINGS_SHOWN = 10


def headline(verdict: Verdict) -> str:
    return (
        "Passed: no new debt"
        if verdict.passed
        else f"Failed: {counted(len(verdict.violations), 'new problem')}"
    )


def credit_line(verdict: Verdict) -> str:
    paid = [_named(each) for each in verdict.paid]
    paid += [counted(verdict.cyclic_edges_removed, "cyclic dependency")] * bool(verdict.cyclic_edges_removed)
    return (
        f"{_atdi(verdict.atdi_before, verdict.atdi_after)} since {verdict.base[:10]}."
        + f" Paid: {some_of(paid, 5)}." * bool(paid)
    )


def render_verdict(verdict: Verdict) -> str:
    lines = [headline(verdict), *wrapped(credit_line(verdict))]
    for each in verdict.violations:
        lines += [
            "",
            *wrapped(each.message),
            *(f"  {place.path}:{place.line}" for place in each.locations[:_LOCATIONS_SHOWN]),
        ]
    if not verdict.passed:
        lines += ["", "If this is by design: paydown accept NAME --reason TEXT"]
    return terminal_text(lines)


def render_simulation(before: Analysis, after: Analysis, change: Difference) -> str:
    counts = [
        (f"{guide.title}", before.summary.smells.get(smell, 0), after.summary.smells.get(smell, 0))
        for smell, guide in GUIDES.items()
    ]
    counts += [
        ("tangle", len(before.tangles), len(after.tangles)),
        ("element in a tangle", _entangled(before), _entangled(after)),
    ]
    lines = [_atdi(before.summary.atdi, after.summary.atdi)]
    lines += [f"  {title}: {old:,} → {new:,}" for title, old, new in counts if old != new]
    for label, items in (("Removed", change.removed), ("New", change.born)):
        lines += wrapped(some_of([_named(each) for each in items], _FINDINGS_SHOWN), f"{label}: ")
    return terminal_text([*lines, "No file was changed."])


def render_trend(points: Sequence[Point]) -> str:
    width, highest = max(len(point.label) for point in points), max(point.atdi for point in points) or 1
    lines = [
        f"{'':<{width}}  {'Date':<10}  {'':<{_BAR}}  {'ATDI':>9}  {'Density':>7}  {'Tangles':>7}  {'Born':>5}  Removed"
    ]
    for point in points:
        born, removed = (len(point.change.born), len(point.change.removed)) if point.change else ("", "")
        bar = "█" * round(_BAR * point.atdi / highest)
        lines.append(
            f"{point.label:<{width}}  {point.date}  {bar:<{_BAR}}  {point.atdi:>9,.0f}  "
            f"{point.atdi_density:>7.1f}  {point.tangles:>7}  {born:>5}  {removed:>7}"
        )
    if change := points[-1].change:
        for label, items in (("Born", change.born), ("Removed", change.removed)):
            lines += wrapped(
                some_of([_named(each) for each in items], 5), f"{label} since {points[-2].label}: "
            )
    return terminal_text(lines)


def render_trend_csv(points: Sequence[Point]) -> str:
    plain = ("label", "commit", "date", "loc", "atdi", "atdi_density", "tangles")
    rows = (
        [getattr(point, name) for name in plain]
        + [point.smells.get(smell, 0) for smell in GUIDES]
        + ([len(point.change.born), len(point.change.removed)] if point.change else [None, None])
        for point in points
    )
    return csv_text((*plain, *GUIDES, "born", "removed"), rows)


def _named(item: Brief) -> str:
    return f"{GUIDES[item.smell].title} ({item.name})"


def _atdi(before: float, after: float) -> str:
    return f"ATDI {before:,.1f} → {after:,.1f} ({after - before:+,.1f})"


def _entangled(analysis: Analysis) -> int:
    return sum(len(tangle.elements) for tangle in analysis.tangles)
