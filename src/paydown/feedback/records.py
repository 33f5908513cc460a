"""One line of stored feedback. A change here needs a new FORMAT and a migration: old lines must keep opening."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from paydown.core.result import Level, Smell

FORMAT = 1
NOT_A_PROBLEM = 0

Features = dict[str, float | None]
Outcome = Literal["first", "second", "equal"]


class Snapshot(Struct, frozen=True, omit_defaults=True):
    """A finding as it was when it was judged, so that the judgement outlives it."""

    id: str
    smell: Smell
    level: Level
    name: str
    path: str
    features: Features


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    format: int
    time: str
    """ISO 8601, in UTC. Of one rater's judgements on one thing, the latest counts."""
    rater: str
    finding: Snapshot


class Rating(Record, frozen=True, tag="rating"):
    rating: Annotated[int, Meta(ge=NOT_A_PROBLEM, le=5)] | None
    """None from a developer who, in a survey, saw no flaw."""
    comment: str = ""


class Comparison(Record, frozen=True, tag="comparison"):
    other: Snapshot
    worse: Outcome


class Acceptance(Record, frozen=True, tag="acceptance"):
    reason: str
    size: float
    edges: list[tuple[str, str]] = field(default_factory=list)
    """A cycle or a tangle is followed by these, since its id changes with its members."""


class Withdrawal(Record, frozen=True, tag="withdrawal"):
    """Ends an acceptance."""


class Question(Record, frozen=True, tag="question"):
    """A survey asked `rater` about this class."""

    owner: str


Judgement = Rating | Comparison | Acceptance | Withdrawal | Question
