"""A project's past, file by file."""

from msgspec import Struct, field

DAY = 86_400
YEAR = 365 * DAY
RECENT = 3 * YEAR
"""How far back the contents of changes are examined."""
BULK_FILES = 30


class Commit(Struct, frozen=True, array_like=True, gc=False):
    """A person's commit that changed source files."""

    id: str
    age: int
    """Seconds before the analysed commit."""
    author: int
    files: int
    fix: bool
    refactoring: bool
    reformat: bool

    @property
    def bulk(self) -> bool:
        return self.files > BULK_FILES


class Touch(Struct, array_like=True, gc=False):
    """One commit's change to one file."""

    commit: int
    """An index in `History.commits`."""
    cosmetic: bool
    """It only moved or reformatted the file."""
    old_blob: str = ""
    blob: str = ""
    """The blobs are kept for recent commits only."""


class Lineage(Struct, array_like=True, gc=False):
    """One file under all its names."""

    paths: list[str]
    """From the repository's top, oldest first."""
    touches: list[Touch] = field(default_factory=list)
    last_blob: str = ""


class Author(Struct, frozen=True, array_like=True, gc=False):
    commits: int
    folders: int
    name: str
    address: str
    """As in their latest commit."""


class History(Struct, frozen=True):
    now: int
    commits: list[Commit]
    """Oldest first."""
    authors: list[Author]
    files: dict[str, Lineage]
    has_contents: bool
    """False in a partial clone."""
