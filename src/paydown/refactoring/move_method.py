"""Move Method: a method that uses more of another class than of its own."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from paydown.core.facts import LinkedClass, MethodFacts

_FEWEST_MEMBERS = 3
_PREFERENCE = 2
_MAKERS = ("<init>", "__init__")


@dataclass(frozen=True)
class Move:
    method: MethodFacts
    target: str
    members: int
    own_members: int


def find_moves(declared: LinkedClass, classes: Mapping[str, LinkedClass]) -> list[Move]:
    """The target must be a class with state. A method that overrides another, or builds the target, stays."""
    accesses = sorted(declared.accesses())
    lines = [access[0] for access in accesses]
    moves = []
    for method in declared.facts.methods:
        if method.role != "method" or method.overrides or method.path:
            continue
        used: dict[str, set[str]] = defaultdict(set)
        for _, target, member, _ in accesses[
            bisect_left(lines, method.line) : bisect_right(lines, method.end_line)
        ]:
            if target in classes and classes[target].facts.kind in ("class", "abstract", "record"):
                used[target].add(member)
        envied = [
            name for name in sorted(used) if classes[name].facts.fields and used[name].isdisjoint(_MAKERS)
        ]
        if best := max(envied, key=lambda name: len(used[name]), default=None):
            own = len(method.fields | method.own_calls)
            if len(used[best]) >= max(_FEWEST_MEMBERS, _PREFERENCE * own):
                moves.append(Move(method, best, len(used[best]), own))
    return moves
