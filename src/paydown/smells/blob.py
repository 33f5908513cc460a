"""Blob: a class that has taken on much of the system's work, and is changed for every reason.

By DECOR's rule card it has very many members, very low cohesion or a controller's name, and uses data
classes. By the default model, developers would rate it one; the model reads the class alone.
"""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from paydown.core.facts import ClassFacts, LinkedClass
from paydown.core.result import Finding
from paydown.core.words import counted
from paydown.metrics.structure import called_names, concrete_methods, lcom5, wmc
from paydown.models.criticality import grade
from paydown.models.linear import shipped_linear
from paydown.smells.detection import Norms, class_finding, intensity, is_loose_module, members

_CONTROLLER = re.compile(r"(?:Process|Control|Command|Manage|Drive|System)[a-z]*$")
_FEWEST_MEMBERS = 20
_FEWEST_DATA_CLASSES = 2
_FEWEST_LINES = 100


def blob_measures(facts: ClassFacts) -> dict[str, float]:
    # Outside its functions a module has imports and tables, which are not what the raters saw in classes.
    lines = sum(method.loc for method in facts.methods) if facts.kind == "module" else facts.whole_loc
    return {
        "lines": lines,
        "complexity": wmc(facts),
        "fields": len(facts.fields),
        "calls": called_names(facts),
    }


def may_be_blob(facts: ClassFacts) -> bool:
    """Whether the model is asked at all."""
    return blob_measures(facts)["lines"] >= _FEWEST_LINES and bool(concrete_methods(facts))


def find_blob(declared: LinkedClass, norms: Norms) -> Iterator[Finding]:
    facts = declared.facts
    reason = _rule_card(declared, norms)
    if is_loose_module(facts) or not (reason or may_be_blob(facts)):
        return
    measures = blob_measures(facts)
    criticality, probabilities = grade(shipped_linear("blob"), measures)
    detectors: list[Literal["rule", "model"]] = []
    method, field = ("function", "global") if facts.kind == "module" else ("method", "field")
    message = (
        f"{counted(measures['lines'], 'code line')}, {counted(len(facts.methods), method)} and "
        f"{counted(len(facts.fields), field)}."
    )
    if criticality != "low":
        detectors.append("model")
        message += f" The default model rates it a Blob ({min(0.99, 1 - probabilities['low']):.0%})."
    if reason:
        detectors.append("rule")
        message += f" DECOR's rule holds: {reason}."
    if detectors:
        strength = intensity((members(facts), norms.members), (measures["lines"], _FEWEST_LINES))
        yield replace(
            class_finding("blob", declared, message, strength, measures),
            origin="default",
            criticality=criticality,
            probabilities=probabilities,
            detectors=tuple(detectors),
        )


def _rule_card(declared: LinkedClass, norms: Norms) -> str | None:
    count, data = members(declared.facts), len(declared.uses & norms.data_classes)
    if count < _FEWEST_MEMBERS or data < _FEWEST_DATA_CLASSES or declared.name in norms.data_classes:
        return None
    if count > norms.members:
        sign = f"{count} members (limit {norms.members:.0f})"
    elif (cohesion := lcom5(declared.facts) or 0) > norms.lcom5:
        sign = f"LCOM5 {cohesion:.2f} (limit {norms.lcom5:.2f})"
    elif _CONTROLLER.search(declared.facts.name):
        sign = "a controller's name"
    else:
        return None
    return f"{sign}, and it uses {data} data classes"
