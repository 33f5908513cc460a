"""The result of an analysis. Its JSON form is the published schema."""

from typing import Literal

from msgspec import Struct

from paydown.core.facts import EdgeKind, Exclusion, Link, Unit
from paydown.core.settings import IndexFormula

SCHEMA_VERSION = 1

ArchitecturalSmell = Literal[
    "cyclic-dependency", "hub-like-dependency", "unstable-dependency", "god-component"
]
CodeSmell = Literal["blob", "complex-class", "spaghetti-code", "shotgun-surgery", "long-method"]
Smell = Literal[ArchitecturalSmell, CodeSmell]
GraphLevel = Literal["unit", "component", "file"]
Level = Literal["unit", "component", "class", "method"]
Criticality = Literal["low", "medium", "high"]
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
    value: float
    effect: float


class Partner(Value, frozen=True):
    """A method that changes whenever the smelly one does."""

    method: str
    location: Location
    changes: int
    confidence: float


class Finding(Value, frozen=True):
    """One smell. Fields that do not apply to its kind are absent."""

    id: str
    smell: Smell
    level: Level
    elements: tuple[str, ...]
    location: Location
    priority: float
    interest: float | None
    """The percentage of the project's expected fixes that fall on its lines; null without history."""
    origin: Origin
    message: str
    severity: float | None = None
    team_severity: float | None = None
    extent: float | None = None
    shared_extent: float | None = None
    atdi: float | None = None
    atdi_share: float | None = None
    characteristics: Characteristics | None = None
    dependencies: tuple[Dependency, ...] = ()
    tangle: str | None = None
    lazy: bool = False
    criticality: Criticality | None = None
    probabilities: dict[Criticality, float] | None = None
    team_rating: float | None = None
    """What the team's model expects it to be rated, from 1 to 5."""
    intensity: float | None = None
    """How far, on average, the detecting metrics exceed their thresholds: 1 is twice the threshold."""
    owner: str | None = None
    """The class, or module, that has the code smell."""
    end_line: int | None = None
    lines: int | None = None
    """The code lines that have the smell."""
    measures: dict[str, float] | None = None
    """What the detector or the model read."""
    detectors: tuple[Literal["rule", "model"], ...] = ()
    partners: tuple[Partner, ...] = ()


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
    team_severity: float | None = None


class Accepted(Value, frozen=True):
    """Debt that is there by design, and so has left `findings` and `tangles`."""

    id: str
    smell: Smell
    name: str
    reason: str
    rater: str
    stale: Literal["gone", "grown"] | None
    atdi_share: float


class Hotspot(Value, frozen=True):
    path: str
    priority: float
    interest: float | None
    changes: int | None
    """Commits in the last year, without bulk and cosmetic ones."""
    fixes: int | None


class Comparison(Value, frozen=True):
    """The density beside that of public projects in the language with the most code lines here."""

    language: str
    projects: int
    percentile: int
    """The percentage of those projects that have less debt per line."""
    median: float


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
    """Counts, with the accepted findings. The index includes those too."""
    accepted: int
    left_out: dict[Exclusion, int]
    unsupported: dict[str, int]
    """Files by language that Paydown cannot read."""
    commits: int | None
    """People's commits that changed source files; null without history."""
    notes: tuple[str, ...]
    comparison: Comparison | None = None
    """Absent for a very small project, and with the paper's index."""


class Report(Value, frozen=True):
    """What `paydown analyze --format json` writes. Lists are ordered by priority, highest first."""

    schema: int
    summary: Summary
    findings: tuple[Finding, ...]
    tangles: tuple[Tangle, ...]
    accepted: tuple[Accepted, ...]
    hotspots: tuple[Hotspot, ...]
    diagnostics: tuple[Diagnostic, ...]


class Analysis(Report, frozen=True):
    """A report, with the dependency graph that it came from."""

    units: tuple[Unit, ...]
    links: tuple[Link, ...]


class ClassMetrics(Struct, frozen=True, gc=False):
    """The 20 metrics of one class; docs/metrics.md defines them. None means that it cannot be known."""

    name: str
    path: str
    line: int
    LOC: int
    LCOM5: float | None
    C3: float | None
    CBO: int
    MPC: int
    RFC: int
    WMC: int
    READ: float
    AVG_CS: float | None
    NC: int | None
    NF: int | None
    NCOM: int | None
    EXP: float | None
    DSC: float | None
    CE: float | None
    OWN: float | None
    PERS: int | None
    SEV: float
    REF: int
    NR: int | None


def by_id(report: Report) -> dict[str, Finding | Tangle]:
    """Ordered by priority."""
    everything: list[Finding | Tangle] = [*report.tangles, *report.findings]
    return {item.id: item for item in sorted(everything, key=lambda item: -item.priority)}


def smell_of(item: Finding | Tangle) -> Smell:
    return "cyclic-dependency" if isinstance(item, Tangle) else item.smell
