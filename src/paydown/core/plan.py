"""A refactoring plan. Its JSON form is what `paydown plan --format json` writes."""

from typing import Literal

from paydown.core.result import Level, Location, Value

Cost = Literal["effort", "lines"]
Technique = Literal["invert", "move", "merge", "remove", "split"]


class Cut(Value, frozen=True):
    source: str
    target: str
    weight: int
    cost: int
    technique: Technique
    advice: str
    locations: tuple[Location, ...]


class TanglePlan(Value, frozen=True):
    id: str
    level: Level
    elements: tuple[str, ...]
    optimal: bool
    cost: int
    lower_bound: int
    """No set of cuts that leaves no cycle costs less."""
    cuts: tuple[Cut, ...]


class Split(Value, frozen=True):
    component: str
    groups: tuple[tuple[str, ...], ...]
    """The units to move out, each group into a component of its own."""


class ClassExtraction(Value, frozen=True):
    name: str
    location: Location
    fields: tuple[str, ...]
    methods: tuple[str, ...]
    lines: int


class Step(Value, frozen=True):
    """One cut, or some moves."""

    level: Level
    technique: Technique
    advice: str
    cost: int
    locations: tuple[Location, ...]
    gain: float
    """The fall in ATDI that `simulate` gives it, after the steps before it."""
    cut: tuple[str, str] | None = None
    moves: tuple[tuple[str, str], ...] = ()


class Plan(Value, frozen=True):
    schema: int
    cost: Cost
    atdi: float
    steps: tuple[Step, ...]
    tangles: tuple[TanglePlan, ...]
    moves: tuple[Step, ...]
    """Each removes package cycles. Their gains are estimates, for each alone."""
    splits: tuple[Split, ...]
    extractions: tuple[ClassExtraction, ...]
