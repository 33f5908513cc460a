"""Complex Class: more paths through its methods than anyone can keep in mind or test. WMC is very high."""

from collections.abc import Iterator

from msgspec.structs import replace

from paydown.core.facts import LinkedClass
from paydown.core.result import Finding
from paydown.smells.detection import Norms, class_finding, criticality_by_rule, intensity, is_loose_module


def find_complex_class(declared: LinkedClass, norms: Norms) -> Iterator[Finding]:
    # Empty methods and accessors add to WMC, but any number of them is not complex.
    working = [method for method in declared.facts.methods if method.role in ("method", "constructor")]
    total = sum(method.complexity for method in working)
    if total > norms.wmc:
        worst = max(working, key=lambda method: method.complexity)
        message = (
            f"Cyclomatic complexity adds up to {total:,} (limit {norms.wmc:.0f}); "
            f"{worst.name} has the most, {worst.complexity}."
        )
        measures = {"complexity": total, "limit": norms.wmc}
        # A visitor's hundred one-liners, or a module's unrelated functions, are easier than their sum says.
        branching = sum(method.complexity for method in working if method.complexity > 1)
        criticality = criticality_by_rule(
            intensity((branching, norms.wmc * (1 + is_loose_module(declared.facts))))
        )
        finding = class_finding("complex-class", declared, message, intensity((total, norms.wmc)), measures)
        yield replace(finding, criticality=criticality)
