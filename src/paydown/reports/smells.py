"""What each smell is called, and what to do about it."""

from collections.abc import Mapping
from typing import NamedTuple

from paydown.core.result import Analysis, Finding, Smell
from paydown.core.words import node_noun


class Guide(NamedTuple):
    title: str
    meaning: str
    remedy: str


GUIDES: dict[Smell, Guide] = {
    "cyclic-dependency": Guide(
        "cycle",
        "These elements depend on each other, so none can be understood, tested or released alone.",
        "Decide which direction is the intended one, then remove the lightest dependency against it: move the "
        "code on those lines to the side that it uses, pass in what it needs, or have it call an interface that "
        "the other side implements. If the elements only ever change together, merge them.",
    ),
    "hub-like-dependency": Guide(
        "hub",
        "Many elements use it and it uses about as many, so changes spread through it.",
        "Separate what others need from it (types and interfaces that depend on little) from the code that "
        "coordinates its dependencies. Then split it by the groups of callers that use different parts.",
    ),
    "unstable-dependency": Guide(
        "unstable dependency",
        "It depends on components that are more likely to change than itself.",
        "Declare what it needs as interfaces inside it, and let the less stable components implement them; or "
        "move the code on those lines out to them.",
    ),
    "god-component": Guide(
        "god component",
        "The component is so large that it must hold several concerns.",
        "Move groups of units that mostly use each other into components of their own, starting with the "
        "groups that the rest uses least.",
    ),
    "blob": Guide(
        "blob",
        "The class has taken on much of the system's work, and is changed for every reason.",
        "Move each group of fields, with the methods that use them, into a class of its own, and leave delegating "
        "methods behind until the callers have moved. Put new behaviour next to its data, not here.",
    ),
    "complex-class": Guide(
        "complex class",
        "There are more paths through its methods than anyone can keep in mind or test.",
        "Start with the most complex method: return early, name its conditions, and replace branches on a type "
        "or a mode with a table or with polymorphism.",
    ),
    "spaghetti-code": Guide(
        "spaghetti class",
        "It is one long procedure whose steps talk through shared state.",
        "Split the long method into named steps that take parameters and return results, instead of talking "
        "through shared state. Then move the steps to the data that they work on.",
    ),
    "shotgun-surgery": Guide(
        "shotgun surgery",
        "Changing this method has meant changing methods in many other classes.",
        "Find the decision that these methods all encode, and give it one home that the others call or read.",
    ),
    "long-method": Guide(
        "long method",
        "The method is long and intricate enough that developers would want it split.",
        "Extract each block that does one thing into a method whose name says what that is.",
    ),
}

_OUTSIDE_CLASSES: dict[Smell, str] = {
    "complex-class": "complex {}",
    "spaghetti-code": "spaghetti {}",
    "long-method": "long function",
}


def unit_nouns(analysis: Analysis) -> dict[str, str]:
    return {unit.name: node_noun(unit.language, "unit") for unit in analysis.units}


def smell_title(finding: Finding, nouns: Mapping[str, str]) -> str:
    """The functions of a module or a file are measured as a class, but nobody would call them one."""
    noun = nouns.get(finding.owner or "", "class")
    if noun != "class" and finding.smell in _OUTSIDE_CLASSES:
        return _OUTSIDE_CLASSES[finding.smell].format(noun)
    return GUIDES[finding.smell].title
