"""Every refactoring that the searches find for one class."""

from collections.abc import Mapping
from dataclasses import dataclass

from paydown.core.facts import LinkedClass, MethodFacts
from paydown.refactoring.extract_class import MemberGroup, find_member_groups
from paydown.refactoring.extract_method import Extraction
from paydown.refactoring.move_method import Move, find_moves


@dataclass(frozen=True)
class Opportunities:
    groups: list[MemberGroup]
    extractions: list[tuple[MethodFacts, Extraction]]
    moves: list[Move]

    def __bool__(self) -> bool:
        return bool(self.groups or self.extractions or self.moves)


def find_opportunities(
    declared: LinkedClass, classes: Mapping[str, LinkedClass], extractions: Mapping[int, Extraction]
) -> Opportunities:
    longest_first = sorted(declared.facts.methods, key=lambda method: -method.loc)
    return Opportunities(
        find_member_groups(declared.facts),
        [
            (method, extractions[method.line])
            for method in longest_first
            if method.line in extractions and not method.path
        ],
        find_moves(declared, classes),
    )
