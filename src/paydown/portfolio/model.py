"""What a portfolio run is asked, and what it gives."""

import re

from msgspec import Struct

from paydown.core.result import Smell

_URL = re.compile(r"[a-z][a-z0-9+]*://|[\w.-]+@[\w.-]+:", re.IGNORECASE)
_CREDENTIALS = re.compile(r"(https?://)[^/\s]*@|(?<=://)[^/\s@]*:[^/\s]*@", re.IGNORECASE)


class Job(Struct, frozen=True):
    """Revisions of one repository. None is a folder's working tree, or a URL's default branch."""

    name: str
    """As the user wrote it, less any password."""
    location: str
    revisions: tuple[str | None, ...] = (None,)


class Spread(Struct, frozen=True):
    """A box plot. The whiskers end at the last values within 1.5 IQR of the box."""

    low: float
    first_quartile: float
    median: float
    third_quartile: float
    high: float


class Row(Struct, frozen=True):
    """Either `error` is set, or the figures are."""

    repository: str
    revision: str | None
    commit: str | None = None
    language: str | None = None
    """The one with the most code lines."""
    files: int | None = None
    loc: int | None = None
    atdi: float | None = None
    atdi_density: float | None = None
    density_percentile: int | None = None
    smells: dict[Smell, int] = {}
    smell_atdi: Spread | None = None
    """Over its architectural smells."""
    fix_first: str | None = None
    error: str | None = None


class Outcome(Struct, frozen=True):
    rows: list[Row]
    stamp: bytes = b""
    """Changes whenever the rows may. Empty if they are not to be used again."""


def is_url(location: str) -> bool:
    return _URL.match(location) is not None


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub(r"\1", text)


def failed(job: Job, cause: str) -> Outcome:
    return Outcome([Row(job.name, revision, error=without_credentials(cause)) for revision in job.revisions])
