"""Old versions of files, each named by its blob id and its suffix."""

from collections.abc import Iterator, Sequence
from posixpath import splitext

from paydown.core.errors import UnreadableFileError
from paydown.core.git import Git
from paydown.sources.tree import MAX_FILE_BYTES


class Blobs:
    def __init__(self, git: Git) -> None:
        self._git = git

    @staticmethod
    def name(blob: str, path: str) -> str:
        return blob + splitext(path)[1]

    def digest(self, path: str) -> str:
        return splitext(path)[0]

    def read(self, paths: Sequence[str]) -> Iterator[bytes | UnreadableFileError]:
        return read_blobs(self._git, [self.digest(path) for path in paths])


def read_blobs(git: Git, ids: Sequence[str]) -> Iterator[bytes | UnreadableFileError]:
    for content in git.blobs(ids, MAX_FILE_BYTES):
        yield UnreadableFileError("this clone lacks its content") if content is None else content
