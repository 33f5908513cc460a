"""Spaghetti Code: a procedure dressed as a class, whose steps talk through shared state.

The rule: a very long method with few parameters that works on fields or globals, in a class that inherits
nothing. A procedural name adds to the intensity.
"""

import re
from collections.abc import Iterator

from paydown.core.facts import LinkedClass
from paydown.core.result import Finding
from paydown.core.words import counted
from paydown.smells.detection import Norms, class_finding, intensity

_MOST_PARAMETERS = 1
_PROCEDURAL = re.compile(r"(?:^|[._])(?i:make|create|exec(?:ute)?)(?![a-z])|(?:Make|Creat|Exec)[a-z]*$")
_NAME_BONUS = 0.25


def find_spaghetti_code(declared: LinkedClass, norms: Norms) -> Iterator[Finding]:
    facts = declared.facts
    procedures = [
        method
        for method in facts.methods
        if method.loc > norms.method_lines
        and method.parameters <= _MOST_PARAMETERS
        and method.fields
        and method.role == "method"
    ]
    if facts.inherits or not procedures:
        return
    longest = max(procedures, key=lambda method: method.loc)
    procedural = any(_PROCEDURAL.search(name) for name in (facts.name or declared.name, longest.name))
    message = (
        f"{longest.name} has {longest.loc} code lines (limit {norms.method_lines:.0f}) and "
        f"{counted(longest.parameters, 'parameter')}, and works on "
        f"{counted(len(longest.fields), 'global' if facts.kind == 'module' else 'field')}."
    ) + " Its name is procedural too." * procedural
    strength = intensity((longest.loc, norms.method_lines)) + _NAME_BONUS * procedural
    yield class_finding(
        "spaghetti-code", declared, message, strength, {"lines": longest.loc, "limit": norms.method_lines}
    )
