"""Takes debt that is there by design off the list, and notices when that decision has gone stale."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum
from typing import Literal

from msgspec.structs import replace

from paydown.core.result import Accepted, Analysis, Finding, Tangle
from paydown.feedback.records import NOT_A_PROBLEM, Acceptance, Rating
from paydown.feedback.store import Feedback

GROWTH = 1.5

Edges = set[tuple[str, str]]


def size_of(item: Finding | Tangle) -> float:
    return item.extent or 0.0 if isinstance(item, Tangle) or item.lines is None else item.lines


def cyclic_edges(item: Finding | Tangle, findings: Sequence[Finding]) -> Edges:
    """Empty for what is no cycle. Every edge of a tangle lies on one of its cycles."""
    cycles = (
        [each for each in findings if each.tangle == item.id]
        if isinstance(item, Tangle)
        else [item] * bool(item.tangle)
    )
    return {(edge.source, edge.target) for cycle in cycles for edge in cycle.dependencies}


def apply_acceptances(analysis: Analysis, feedback: Feedback) -> Analysis:
    by_id = {each.id: each for each in analysis.findings}
    gone: dict[str, Finding] = {}
    accepted = []
    allowed: dict[str, Edges] = defaultdict(set)
    for each in feedback.acceptances:
        allowed[each.finding.level].update(each.edges)
    cycles = (
        [(finding, cyclic_edges(finding, ())) for finding in analysis.findings if finding.tangle]
        if allowed
        else []
    )
    for each in feedback.acceptances:
        stale: Literal["gone", "grown"] | None
        if each.edges:
            own = set(each.edges)
            touching = [
                (cycle, edges) for cycle, edges in cycles if cycle.level == each.finding.level and edges & own
            ]
            covered = [cycle for cycle, edges in touching if edges <= allowed[cycle.level]]
            is_tangle = each.finding.features.get("is_tangle")
            stale = (
                "gone" if not touching else "grown" if is_tangle and len(covered) < len(touching) else None
            )
        else:
            covered = [by_id[each.finding.id]] if each.finding.id in by_id else []
            stale = "gone" if not covered else "grown" if size_of(covered[0]) > GROWTH * each.size else None
        accepted.append(
            _accepted(each, each.reason, stale, [found for found in covered if found.id not in gone])
        )
        gone |= {found.id: found for found in covered}
    for rating in _dismissals(feedback.ratings):
        if rating.finding.id not in gone:
            covered = [each for each in analysis.findings if rating.finding.id in (each.id, each.tangle)]
            accepted += [_accepted(rating, "not a problem", None, covered)] * bool(covered)
            gone |= {found.id: found for found in covered}
    findings = tuple(each for each in analysis.findings if each.id not in gone)
    open_tangles = {each.tangle for each in findings}
    return replace(
        analysis,
        summary=replace(analysis.summary, accepted=len(gone)),
        findings=findings,
        tangles=tuple(tangle for tangle in analysis.tangles if tangle.id in open_tangles),
        accepted=tuple(accepted),
    )


def _dismissals(ratings: Sequence[Rating]) -> list[Rating]:
    """One for each finding that all of its raters call no problem."""
    disputed = {each.finding.id for each in ratings if each.rating}
    agreed = {each.finding.id: each for each in ratings if each.rating == NOT_A_PROBLEM}
    return [rating for name, rating in agreed.items() if name not in disputed]


def _accepted(
    record: Acceptance | Rating,
    reason: str,
    stale: Literal["gone", "grown"] | None,
    covered: Sequence[Finding],
) -> Accepted:
    share = round(fsum(each.atdi_share or 0 for each in covered), 4)
    return Accepted(
        record.finding.id, record.finding.smell, record.finding.name, reason, record.rater, stale, share
    )
