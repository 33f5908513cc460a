"""The result of an analysis. Its JSON form is the published schema."""

from typing import Literal

from msgspec import Struct

from paydown.core.facts import EdgeKind, Exclusion, Link, Unit
from paydown.core.settings import IndexFormula

SCHEMA_VERSION = 1

ArchitecturalSmell = Literal[
    "cyclic-dependency", "hub-like-dependency", "unstable-dependency", "god-component"
]
Smell = ArchitecturalSmell
GraphLevel = Literal["unit", "component", "file"]
Level = Literal["unit", "component"]
Origin = Literal["team", "default", "rule"]
Shape = Literal["tiny", "circle", "chain", "star", "clique", "other"]


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Location(Value, frozen=True):
    """Relative to the analysed folder; lines count from 1."""

    path: str
    line: int


class Diagnostic(Value, frozen=True):
    """A file that could not be read in full."""

    path: str
    message: str


class Dependency(Value, frozen=True):
    source: str
    target: str
    weight: int
    kind: EdgeKind


class Characteristics(Value, frozen=True):
    """What the severity model sees of an architectural smell."""

    size: int
    edges: int
    pagerank: float
    depth_mean: float
    depth_deviation: float
    distance_mean: float
    distance_deviation: float
    shape: Shape | None = None
    instability_gap: float | None = None


class Contribution(Value, frozen=True):
    """How far one feature moved a score."""

    feature: str
    value: float | None
    effect: float


class Finding(Value, frozen=True):
    """One smell. Fields that do not apply to its kind are absent."""

    id: str
    smell: Smell
    level: Level
    elements: tuple[str, ...]
    location: Location
    priority: float
    interest: float | None
    origin: Origin
    message: str
    severity: float | None = None
    extent: float | None = None
    shared_extent: float | None = None
    atdi: float | None = None
    atdi_share: float | None = None
    characteristics: Characteristics | None = None
    dependencies: tuple[Dependency, ...] = ()
    tangle: str | None = None
    lazy: bool = False


class Tangle(Value, frozen=True):
    """Elements that all reach each other. Its cycles are the findings whose `tangle` is its id."""

    id: str
    level: Level
    elements: tuple[str, ...]
    location: Location
    priority: float
    interest: float | None
    message: str
    cycles: int
    severity: float
    extent: float
    atdi_share: float
    characteristics: Characteristics
    weak_points: tuple[Dependency, ...]
    """The dependencies that close the most cycles for their weight."""
    lazy: bool = False


class Hotspot(Value, frozen=True):
    path: str
    priority: float


class Summary(Value, frozen=True):
    files: int
    loc: int
    atdi: float
    atdi_density: float
    index: IndexFormula
    units: int
    components: int
    languages: dict[str, int]
    """Analysed files by language."""
    smells: dict[Smell, int]
    left_out: dict[Exclusion, int]
    unsupported: dict[str, int]
    """Files by language that Paydown cannot read."""
    notes: tuple[str, ...]


class Report(Value, frozen=True):
    """What `paydown analyze --format json` writes. Lists are ordered by priority, highest first."""

    schema: int
    summary: Summary
    findings: tuple[Finding, ...]
    tangles: tuple[Tangle, ...]
    hotspots: tuple[Hotspot, ...]
    diagnostics: tuple[Diagnostic, ...]


class Analysis(Report, frozen=True):
    """A report, with the dependency graph that it came from."""

    units: tuple[Unit, ...]
    links: tuple[Link, ...]
