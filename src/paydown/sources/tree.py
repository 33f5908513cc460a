"""The one interface to a project's files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from paydown.core.errors import UnreadableFileError

MAX_FILE_BYTES = 16 << 20


class Contents(Protocol):
    def digest(self, path: str) -> str:
        """The file's git blob id, so that a revision and the working tree share cache entries."""

    def read(self, paths: Sequence[str]) -> Iterator[bytes | UnreadableFileError]:
        """Each file's content, cut after MAX_FILE_BYTES + 1."""


class SourceTree(Contents, Protocol):
    root: Path
    paths: Sequence[str]
    """Every regular file, sorted, relative to the root, with forward slashes."""
