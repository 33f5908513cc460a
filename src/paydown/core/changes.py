"""What a change did to the debt. These are the JSON forms of `check` and `trend`."""

from typing import Literal

from paydown.core.result import Level, Location, Smell, Value

Rule = Literal[Smell, "atdi-budget"]


class Brief(Value, frozen=True):
    """A finding or a tangle, in a few words."""

    id: str
    smell: Smell
    level: Level
    name: str


class Difference(Value, frozen=True):
    born: tuple[Brief, ...]
    removed: tuple[Brief, ...]
    cyclic_edges_added: int
    cyclic_edges_removed: int


class Violation(Value, frozen=True):
    id: str
    rule: Rule
    message: str
    locations: tuple[Location, ...]
    """The changed lines that did it."""


class Verdict(Value, frozen=True):
    schema: int
    passed: bool
    base: str
    atdi_before: float
    atdi_after: float
    violations: tuple[Violation, ...]
    paid: tuple[Brief, ...]
    cyclic_edges_removed: int


class Point(Value, frozen=True):
    label: str
    commit: str
    date: str
    loc: int
    atdi: float
    atdi_density: float
    tangles: int
    smells: dict[Smell, int]
    change: Difference | None
    """Since the point before."""
