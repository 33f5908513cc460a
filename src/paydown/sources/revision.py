"""The files of a git revision, read without a checkout."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from paydown.core.errors import GitError, PaydownError, UnreadableFileError
from paydown.core.git import Git, decode
from paydown.sources.blobs import read_blobs


class Revision:
    def __init__(self, root: Path, revision: str) -> None:
        self.root = root
        self._git = Git(root)
        try:
            self.commit = self._git.commit(revision)
        except GitError as error:
            raise PaydownError(
                f"Cannot read revision '{revision}' in {root} ({error}). "
                "Check the name, or fetch it: git fetch --tags origin (add --unshallow in a shallow clone)."
            ) from None
        self._blobs: dict[str, str] = {}
        for entry in self._git.run("ls-tree", "-r", "-z", self.commit).split(b"\0"):
            if entry.startswith(b"100"):  # neither a link nor a submodule
                about, _, path = entry.partition(b"\t")
                self._blobs[decode(path)] = about.split()[2].decode()
        self.paths: Sequence[str] = sorted(self._blobs)

    def digest(self, path: str) -> str:
        return self._blobs[path]

    def read(self, paths: Sequence[str]) -> Iterator[bytes | UnreadableFileError]:
        try:
            yield from read_blobs(self._git, [self._blobs[path] for path in paths])
        except GitError as error:
            raise PaydownError(
                f"This clone lacks files of revision {self.commit[:10]} ({error}). "
                "Check that revision out once, or clone without --filter."
            ) from None
