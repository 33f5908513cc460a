"""Where a history comes from, and everything besides its commits that shapes it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from paydown.core.errors import GitError
from paydown.core.git import Git, decode

_LIMIT = 1 << 20
_COMMIT_ID = re.compile(rb"^\s*([0-9a-f]{7,64})\b", re.MULTILINE | re.IGNORECASE)


class MissingHistory(Struct, frozen=True):
    reason: str


class Origin(Struct, frozen=True):
    git_dir: bytes
    prefix: str
    """The analysed folder's path in the repository, with a closing slash."""
    commit: str
    mailmap: bytes
    reformats: tuple[str, ...]
    """The commits that .git-blame-ignore-revs lists."""

    def git(self, *settings: str) -> Git:
        """Away from the working tree, whose files may be newer than the commit."""
        return Git(Path(os.fsdecode(self.git_dir)), ("--git-dir=.", *settings))


def locate(root: Path, revision: str | None) -> Origin | MissingHistory:
    git = Git(root)
    try:
        questions = ("--is-shallow-repository", "--absolute-git-dir", "--show-prefix")
        shallow, git_dir, prefix = git.run("rev-parse", *questions).split(b"\n")[:3]
    except GitError as error:
        return MissingHistory("this is not a git repository" if "not a git" in str(error) else str(error))
    try:
        commit = git.commit(revision or "HEAD")
    except GitError:
        return MissingHistory("there are no commits yet")
    if shallow == b"true":
        return MissingHistory("this is a shallow clone (git fetch --unshallow)")
    names = (".mailmap", ".git-blame-ignore-revs")
    mailmap = ignored = b""
    if revision is None:
        top = root / ("../" * prefix.count(b"/"))
        mailmap, ignored = (_read(top / name) for name in names)
    else:
        with suppress(GitError):
            mailmap, ignored = (
                content or b"" for content in git.blobs((f"{commit}:{name}" for name in names), _LIMIT)
            )
    reformats = tuple(found.decode().lower() for found in _COMMIT_ID.findall(ignored))
    return Origin(git_dir, decode(prefix), commit, mailmap, reformats)


def _read(file: Path) -> bytes:
    if file.is_symlink() or not file.is_file():
        return b""
    with file.open("rb") as opened:
        return opened.read(_LIMIT)
