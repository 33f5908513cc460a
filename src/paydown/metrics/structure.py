"""Size, cohesion, coupling and complexity, from a class's facts."""

from collections import defaultdict
from collections.abc import Sequence

from paydown.core.facts import ClassFacts, LinkedClass, MethodFacts


def concrete_methods(facts: ClassFacts) -> list[MethodFacts]:
    return [method for method in facts.methods if method.role != "abstract"]


def wmc(facts: ClassFacts) -> int:
    """Weighted methods per class (Chidamber and Kemerer): the sum of the methods' cyclomatic complexity."""
    return sum(method.complexity for method in facts.methods)


def lcom5(facts: ClassFacts) -> float | None:
    """Henderson-Sellers: (methods − mean number of methods that use each field) / (methods − 1).

    0 where every method uses every field, 1 where each field has one user. Methods without a body and
    constants take no part, and it is undefined without a field or a second method.
    """
    methods = concrete_methods(facts)
    if len(methods) < 2 or not facts.fields:
        return None
    return (len(methods) - sum(len(method.fields) for method in methods) / len(facts.fields)) / (
        len(methods) - 1
    )


def called_names(facts: ClassFacts) -> int:
    """The distinct names that its methods call, other than its own methods on itself."""
    inherited = {name for method in facts.methods for name in method.own_calls} - {
        method.name for method in facts.methods
    }
    return len(inherited.union(*(method.other_calls for method in facts.methods)))


def rfc(facts: ClassFacts) -> int:
    """Response for a class: its methods, plus the other methods that they call, told apart by name."""
    return len(facts.methods) + called_names(facts)


def mpc(declared: LinkedClass) -> int:
    """Message passing coupling: calls to methods of the project's other classes. Constructors are no messages."""
    return sum(
        is_call and member not in ("<init>", "__init__") for _, _, member, is_call in declared.accesses()
    )


def cbo(classes: Sequence[LinkedClass]) -> dict[str, int]:
    """Coupling between objects: the project's classes that each class uses or is used by."""
    names = {declared.name for declared in classes}
    coupled: dict[str, set[str]] = defaultdict(set)
    for declared in classes:
        for used in declared.uses & names:
            coupled[declared.name].add(used)
            coupled[used].add(declared.name)
    return {name: len(coupled[name]) for name in names}
