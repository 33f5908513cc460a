"""Extract Class: fields and methods that mostly use each other, and little of the rest of their class."""

from collections import defaultdict
from dataclasses import dataclass

from paydown.core.facts import ClassFacts

_FEWEST_METHODS = 2
_LARGEST_SHARE = 0.6
_LEAST_OVERLAP = 0.5
_LEAST_COHESION = 0.7


@dataclass(frozen=True)
class MemberGroup:
    fields: list[str]
    methods: list[str]
    lines: int


def find_member_groups(facts: ClassFacts) -> list[MemberGroup]:
    """Groups with no method in common, the largest first. Each grows from the users of one field."""
    uses: dict[str, set[str]] = defaultdict(set)
    lines: dict[str, int] = defaultdict(int)
    working = [method for method in facts.methods if method.role == "method"]
    names = {method.name for method in working}
    for method in working:  # overloads move together
        uses[method.name] |= method.fields | ((method.own_calls & names) - {method.name})
        lines[method.name] += method.loc
    users: dict[str, set[str]] = defaultdict(set)
    for name, members in uses.items():
        for member in members:
            users[member].add(name)
    state = [name for name in facts.fields if users[name] and name not in names]
    candidates = []
    for seed in dict.fromkeys(frozenset(users[name]) for name in state):
        near = {member for name in seed for member in uses[name]} - names
        methods = set(seed).union(
            *(users[name] for name in near if _overlap(users[name], seed) >= _LEAST_OVERLAP)
        )
        methods |= {helper for name in methods for helper in uses[name] & names if users[helper] <= methods}
        used = [member for name in methods for member in uses[name]]
        fields = {member for member in used if member not in names and users[member] <= methods}
        inside = sum(member in fields or member in methods for member in used)
        if _FEWEST_METHODS <= len(methods) <= _LARGEST_SHARE * len(names) and inside >= _LEAST_COHESION * len(
            used
        ):
            candidates.append(
                MemberGroup(sorted(fields), sorted(methods), sum(lines[name] for name in methods))
            )
    groups: list[MemberGroup] = []
    taken: set[str] = set()
    for group in sorted(candidates, key=lambda group: -group.lines):
        if taken.isdisjoint(group.methods):
            groups.append(group)
            taken.update(group.methods)
    return groups


def _overlap(first: set[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second)
