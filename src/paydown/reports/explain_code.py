"""The code, criticality and metrics of a code smell, and the refactorings that were found for it."""

from msgspec.structs import asdict

from paydown.core.result import Finding
from paydown.core.words import counted, some_of
from paydown.models.criticality import explain_grade
from paydown.models.linear import shipped_linear
from paydown.reports.evidence import Evidence, contribution_lines
from paydown.reports.text import wrapped

_STEPS_SHOWN = 3


def code_sections(finding: Finding, evidence: Evidence) -> list[str]:
    lines = ["", "The code", f"  {evidence.quote(finding.location.path, finding.location.line)}"]
    if finding.partners:
        rows = [
            f"  {partner.method} ({partner.changes} times, {partner.confidence:.0%})  "
            f"{partner.location.path}:{partner.location.line}"
            for partner in finding.partners
        ]
        lines += ["", "It changes together with", *evidence.limited(rows)]
    lines += [
        "",
        f"Why criticality is {finding.criticality} (origin: {finding.origin})",
        *_criticality(finding),
    ]
    if evidence.metrics:
        values = list(asdict(evidence.metrics).items())[3:]
        listed = ", ".join(
            f"{name}={'unknown' if value is None else round(value, 2)}" for name, value in values
        )
        lines += ["", f"Metrics of {finding.owner}", *wrapped(listed, "  ")]
    return lines


def refactoring_steps(finding: Finding, evidence: Evidence) -> list[str]:
    found = evidence.opportunities
    if found is None or finding.partners:
        return []
    extractions = [
        f"Extract lines {part.line}-{part.end_line} of {method.name} as a method that takes "
        f"{some_of(part.inputs, 4) or 'nothing'} and returns {some_of(part.outputs) or 'nothing'}."
        for method, part in found.extractions
        if finding.level == "class" or method.line == finding.location.line
    ]
    groups = [
        f"Extract a class of {counted(group.lines, 'line')}: {some_of([*group.fields[:3], *group.methods], 7)}."
        for group in found.groups
    ]
    moves = [
        f"Move {move.method.name} to {move.target}: it uses {move.members} members there and {move.own_members} here."
        for move in found.moves
    ]
    kinds = (groups, moves, extractions) if finding.smell == "blob" else (extractions,)
    return [
        line
        for steps in kinds
        for step in steps[: evidence.shown(len(steps), _STEPS_SHOWN)]
        for line in wrapped(step, "  - ")
    ]


def _criticality(finding: Finding) -> list[str]:
    chances = ", ".join(f"{grade} {chance:.0%}" for grade, chance in (finding.probabilities or {}).items())
    if finding.origin == "team":
        return [f"  {chances}"]
    if finding.probabilities is None or finding.measures is None:
        reason = (
            f"Intensity {finding.intensity:.2f}: how far it exceeds its thresholds, where 1 is twice the threshold. "
            "From 0.5 that is medium, and from 2 high."
        )
        if finding.smell == "complex-class":
            reason += (
                " The grade counts only methods that branch, and half for a module without shared state."
            )
        if finding.smell == "shotgun-surgery":
            reason += " With only three co-changes it stays low."
        return wrapped(reason, "  ")
    model = shipped_linear(finding.smell)
    return [
        f"  {chances}. In log odds, medium starts at 0 and high at {model.high_margin:.2f}:",
        f"  {model.base:5.2f}  an average {finding.level}",
        *contribution_lines(explain_grade(model, finding.measures)),
    ]
