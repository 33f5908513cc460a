"""The first screen: totals, and the places to look at first."""

import textwrap
from collections.abc import Mapping, Sequence

from paydown.core.result import Analysis, Finding, Hotspot, Summary, Tangle
from paydown.core.words import counted, language_title, some_of
from paydown.reports.entries import Entry, entries
from paydown.reports.escaping import terminal_text
from paydown.reports.smells import GUIDES

WIDTH = 110
_DIAGNOSTICS_SHOWN = 3
_REASONS_SHOWN = 2
_LISTED = 15


def render_text(analysis: Analysis, top: int) -> str:
    lines = [line for label, text in totals(analysis) for line in wrapped(text, f"{label:<10}")]
    places, hotspots = entries(analysis), {hotspot.path: hotspot for hotspot in analysis.hotspots}
    for number, entry in enumerate(places[:top], 1):
        lines += ["", f"{number:>2}. {entry.title}", *_details(entry, hotspots)]
    if places:
        rest = f"{counted(len(places) - top, 'more place')}: --top N. " if len(places) > top else ""
        lines += ["", f"{rest}For the lines and what to do: paydown explain {places[0].lead.id}"]
    return terminal_text(lines)


def render_list(items: Sequence[Finding | Tangle]) -> str:
    lines = []
    for item in items[:_LISTED]:
        title = (
            f"tangle of {counted(len(item.elements), item.level)}"
            if isinstance(item, Tangle)
            else GUIDES[item.smell].title
        )
        grade = getattr(item, "criticality", None) or f"severity {item.team_severity or item.severity:.1f}"
        lines.append(
            f"{item.id}  {title} ({grade}) at {item.location.path}:{item.location.line}. {item.message}"
        )
    return terminal_text(
        lines + [f"and {len(items) - _LISTED} more"] * (len(items) > _LISTED)
        or ["All of its debt is accepted."]
    )


def totals(analysis: Analysis) -> list[tuple[str, str]]:
    summary = analysis.summary
    languages = ", ".join(f"{count:,} {language_title(name)}" for name, count in summary.languages.items())
    smells = [
        counted(count, guide.title)
        + f" in {counted(len(analysis.tangles), 'tangle')}" * (smell == "cyclic-dependency")
        for smell, guide in GUIDES.items()
        if (count := summary.smells.get(smell))
    ]
    left_out = [f"{count:,} {rule}" for rule, count in summary.left_out.items()]
    left_out += [f"{count:,} {language} (unsupported)" for language, count in summary.unsupported.items()]
    problems = [f"{found.path}: {found.message}" for found in analysis.diagnostics[:_DIAGNOSTICS_SHOWN]]
    if (hidden := len(analysis.diagnostics) - _DIAGNOSTICS_SHOWN) > 0:
        problems.append(f"{counted(hidden, 'more file')} with problems: see --format json.")
    commits = "" if summary.commits is None else f", {counted(summary.commits, 'commit')}"
    rows = {
        "Analysed": [
            f"{counted(summary.files, 'file')} ({languages}), {counted(summary.loc, 'code line')}{commits}"
        ],
        "Left out": [", ".join(left_out)] if left_out else [],
        "Debt": [
            f"ATDI {summary.atdi:,.0f}, or {summary.atdi_density:,.1f} per 1,000 lines{_compared(summary)}"
        ],
        "Found": [", ".join(smells) or "no smells"],
        "Accepted": _accepted(analysis),
        "Note": [*summary.notes, *problems],
    }
    return [(label, text) for label, texts in rows.items() for text in texts]


def _compared(summary: Summary) -> str:
    if not (others := summary.comparison) or not summary.atdi:
        return ""
    rank = others.percentile
    share = f"more than in {rank}%" if rank >= 50 else f"less than in {100 - rank}%"
    projects = f"{others.projects} public {language_title(others.language)} projects"
    return f": {share} of {projects} (median {others.median:,.0f})"


def _accepted(analysis: Analysis) -> list[str]:
    if not analysis.accepted:
        return []
    stale = [f"{each.id} ({each.stale})" for each in analysis.accepted if each.stale]
    share = sum(each.atdi_share for each in analysis.accepted)
    text = f"{counted(analysis.summary.accepted, 'finding')} with ATDI {share:,.0f}, counted above but not listed."
    return [text + f" Stale: {some_of(stale)}; see paydown accept." * bool(stale)]


def wrapped(text: str, prefix: str = "") -> list[str]:
    indent = " " * len(prefix)
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=prefix,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def reasons_for(entry: Entry) -> list[str]:
    lead = entry.lead
    first_of_kind = {getattr(item, "smell", ""): item for item in reversed(entry.items)}
    reasons = [item.message for item in entry.items if item in first_of_kind.values()][:_REASONS_SHOWN]
    if isinstance(lead, Tangle):
        weakest = lead.weak_points[0]
        reasons.append(f"Start with {weakest.source} → {weakest.target} ({counted(weakest.weight, 'line')}).")
    return reasons


def _details(entry: Entry, hotspots: Mapping[str, Hotspot]) -> list[str]:
    lead, reasons = entry.lead, reasons_for(entry)
    if isinstance(lead, Finding) and lead.criticality:
        scores = [f"{lead.criticality} criticality" + " by the team's model" * (lead.origin == "team")]
    else:
        scores = [
            f"team severity {lead.team_severity:.1f}"
            if lead.team_severity
            else f"severity {lead.severity:.1f}",
            f"ATDI {sum(item.atdi_share or 0 for item in entry.items):,.0f}",
        ]
    file = hotspots[lead.location.path]
    if file.changes is not None and lead.level != "component" and isinstance(lead, Finding):
        scores.append(f"{counted(file.changes, 'change')} in the last year")
    elif lead.interest is not None:
        scores.append(f"{lead.interest:.2g}% of expected fixes")
    return [
        *(line for reason in reasons for line in wrapped(reason, "    ")),
        f"    {lead.location.path}:{lead.location.line}",
        f"    priority {lead.priority:.1f}, {', '.join(scores)}  [{lead.id}]",
    ]
