"""Long Method: one that developers would want split, by the default model."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from paydown.core.facts import LinkedClass
from paydown.core.identity import finding_id
from paydown.core.result import Finding, Location
from paydown.core.words import counted
from paydown.models.criticality import grade
from paydown.models.linear import shipped_linear
from paydown.smells.detection import Norms, class_finding, intensity, method_name

FEWEST_LINES = 30
_FEWEST_LINES_FOR_HIGH = 50  # what fits on a screen should not fail the gate


def find_long_methods(declared: LinkedClass, norms: Norms) -> Iterator[Finding]:
    overloads: Counter[tuple[str, int]] = Counter()
    for method in declared.facts.methods:
        overloads[method.name, method.parameters] += 1
        lines = method.loc - method.header_lines + 1  # a parameter on each line does not make it long
        if lines < FEWEST_LINES:
            continue
        measures: dict[str, float] = {
            "lines": lines,
            "complexity": method.complexity,
            "variables": method.variables,
            "nesting": method.nesting,
            "parameters": method.parameters,
        }
        criticality, probabilities = grade(shipped_linear("long-method"), measures)
        if criticality == "low":
            continue
        if lines < _FEWEST_LINES_FOR_HIGH:
            criticality, low = "medium", probabilities["low"]
            probabilities = {"low": low, "medium": round(1 - low, 4), "high": 0.0}
        name = method_name(declared, method.name)
        message = (
            f"{method.name} has {method.loc:,} code lines, complexity {method.complexity} and "
            f"{counted(method.variables, 'local variable')}."
        )
        yield replace(
            class_finding("long-method", declared, message, intensity((lines, FEWEST_LINES)), measures),
            id=finding_id(
                "long-method", name, f"{method.parameters}/{overloads[method.name, method.parameters]}"
            ),
            level="method",
            elements=(name,),
            location=Location(method.path or declared.path, method.line),
            origin="default",
            criticality=criticality,
            probabilities=probabilities,
            end_line=method.end_line,
            lines=method.loc,
            detectors=("model",),
        )
