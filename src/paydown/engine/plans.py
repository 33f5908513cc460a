"""Plans and simulations for a project."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from paydown.core.cache import cache_key
from paydown.core.plan import ClassExtraction, Cost, Plan
from paydown.core.result import Analysis, Finding, Tangle, by_id
from paydown.engine.project import Project
from paydown.engine.team import team_analysis
from paydown.planning.simulation import Structure, apply_changes
from paydown.refactoring.extract_class import find_member_groups

_GROUPS_PER_BLOB = 3


def project_plan(project: Project, cost: Cost, seconds: float, steps: int) -> Plan:
    """Accepted debt gets no steps."""
    items = [
        item for item in by_id(team_analysis(project)).values() if isinstance(item, Tangle) or not item.tangle
    ]
    return _cached_plan(project, items, cost, seconds, steps)


def plan_for(project: Project, item: Finding | Tangle) -> Plan:
    """A few steps, quickly. A cycle gets those of its tangle, and a hub those of its tangle that touch it."""
    tangles = [
        each
        for each in project.analysis.tangles
        if each.level == item.level and item.elements[0] in each.elements
    ]
    is_cyclic = isinstance(item, Tangle) or bool(item.tangle)
    if is_cyclic or (isinstance(item, Finding) and item.smell == "hub-like-dependency"):
        focus = (
            ()
            if isinstance(item, Tangle)
            else tuple((edge.source, edge.target) for edge in item.dependencies)
        )
        return _cached_plan(project, tangles, "effort", 2, 3, focus)
    return _cached_plan(project, [item], "effort", 2, 3)


def simulate(
    project: Project, cuts: Sequence[Sequence[str]], moves: Sequence[Sequence[str]], level: str | None
) -> Analysis:
    code = project.code
    after = apply_changes(Structure(code.units, code.links), cuts, moves, level)
    return project.analysis_of(lambda code: replace(code, units=after.units, links=after.links))


def _cached_plan(
    project: Project,
    items: Sequence[Finding | Tangle],
    cost: Cost,
    seconds: float,
    steps: int,
    focus: tuple[tuple[str, str], ...] = (),
) -> Plan:
    def compute() -> Plan:
        from paydown.planning.planner import Request, make_plan  # the solver is slow to import

        with project.workers.running():
            plan = make_plan(project.analysis, items, Request(cost, seconds, steps, focus))
            return msgspec.structs.replace(plan, extractions=_extractions(project, items))

    key = cache_key("plan", project.fingerprint, [item.id for item in items], cost, seconds, steps, focus)
    return project.cache.remember(key, Plan, compute)


def _extractions(project: Project, items: Sequence[Finding | Tangle]) -> tuple[ClassExtraction, ...]:
    blobs = [item for item in items if isinstance(item, Finding) and item.smell == "blob"]
    classes = {declared.name: declared.facts for declared in project.code.classes} if blobs else {}
    return tuple(
        ClassExtraction(
            blob.elements[0], blob.location, tuple(group.fields), tuple(group.methods), group.lines
        )
        for blob in blobs
        for group in find_member_groups(classes[blob.elements[0]])[:_GROUPS_PER_BLOB]
    )
