"""What the code smell detectors share: the system's thresholds, and the making of a finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from paydown.core.facts import ClassFacts, LinkedClass
from paydown.core.identity import finding_id
from paydown.core.result import CodeSmell, Criticality, Finding, Location
from paydown.core.statistics import upper_fence
from paydown.metrics.structure import concrete_methods, lcom5, wmc

_MEDIUM_INTENSITY, _HIGH_INTENSITY = 0.5, 2.0


@dataclass(frozen=True)
class Norms:
    """What is "very high" in this system: DECOR's box plot, with floors."""

    members: float
    lcom5: float
    wmc: float
    method_lines: float
    data_classes: frozenset[str]


def system_norms(classes: Sequence[LinkedClass]) -> Norms:
    facts = [declared.facts for declared in classes]
    return Norms(
        members=upper_fence(map(members, facts), 40),
        lcom5=upper_fence((value for value in map(lcom5, facts) if value is not None), 0.9),
        wmc=upper_fence(map(wmc, facts), 50),
        method_lines=upper_fence((method.loc for each in facts for method in concrete_methods(each)), 60),
        data_classes=frozenset(declared.name for declared in classes if _is_data_class(declared.facts)),
    )


def members(facts: ClassFacts) -> int:
    return len(concrete_methods(facts)) + len(facts.fields)


def is_loose_module(facts: ClassFacts) -> bool:
    """Functions that share a file but hardly any state can each be read alone: they are not one object."""
    sharing = sum(bool(method.fields) for method in facts.methods)
    return facts.kind == "module" and sharing < max(2, len(facts.methods) / 4)


def _is_data_class(facts: ClassFacts) -> bool:
    """Fields, and next to nothing but access to them."""
    working = sum(
        method.role == "method" and not method.overrides and method.name[:2] != "__"
        for method in facts.methods
    )
    return facts.kind in ("class", "record") and bool(facts.fields) and 10 * working <= len(facts.methods)


def intensity(*measured: tuple[float, float]) -> float:
    """Marinescu's: the mean distance of (value, threshold) pairs, relative to the thresholds."""
    return round(fmean(max(0.0, value / threshold - 1) for value, threshold in measured), 4)


def criticality_by_rule(strength: float) -> Criticality:
    """For the smells that have no trustworthy labels."""
    return "high" if strength >= _HIGH_INTENSITY else "medium" if strength >= _MEDIUM_INTENSITY else "low"


def class_finding(
    smell: CodeSmell, declared: LinkedClass, message: str, strength: float, measures: dict[str, float]
) -> Finding:
    """Graded by rule and not yet ranked."""
    return Finding(
        id=finding_id(smell, declared.name),
        smell=smell,
        level="class",
        elements=(declared.name,),
        location=Location(declared.path, declared.facts.line),
        priority=0.0,
        interest=None,
        origin="rule",
        message=message,
        criticality=criticality_by_rule(strength),
        intensity=strength,
        owner=declared.name,
        end_line=declared.facts.end_line,
        lines=declared.facts.loc,
        measures={name: float(value) for name, value in measures.items()},  # as they come from the cache
        detectors=("rule",),
    )


def method_name(declared: LinkedClass, method: str) -> str:
    if declared.member_prefix:
        return declared.member_prefix + method
    name, at, module = declared.name.partition("@")
    return f"{name}.{method}{at}{module}"
