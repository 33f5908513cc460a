"""The files on disk, less what git ignores. Links are never followed."""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from paydown.core.errors import GitError, UnreadableFileError
from paydown.core.git import Git, decode
from paydown.sources.globs import compile_globs
from paydown.sources.tree import MAX_FILE_BYTES

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class WorkingTree:
    """Reads each file once, so that an edit during the run cannot put facts under the wrong digest."""

    def __init__(self, root: Path) -> None:
        self.root = root
        names = _listed_by_git(root) or _walk(root)
        self._prefix = os.path.join(root, "")
        self._names = {name if name.isascii() else decode(os.fsencode(name)): name for name in names}
        self._contents: dict[str, bytes | UnreadableFileError] = {}
        self._digests: dict[str, str] = {}
        self.paths: Sequence[str] = sorted(self._names)

    def digest(self, path: str) -> str:
        if path not in self._digests:
            content = self._content(path)
            self._digests[path] = (
                str(content) if isinstance(content, UnreadableFileError) else _blob_id(content)
            )
        return self._digests[path]

    def read(self, paths: Sequence[str]) -> Iterator[bytes | UnreadableFileError]:
        return map(self._content, paths)

    def _content(self, path: str) -> bytes | UnreadableFileError:
        if path not in self._contents:
            try:
                with open(self._prefix + self._names[path], "rb") as file:
                    self._contents[path] = file.read(min(os.fstat(file.fileno()).st_size, MAX_FILE_BYTES + 1))
            except OSError as error:
                self._contents[path] = UnreadableFileError(error.strerror)
        return self._contents[path]


def _blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def _listed_by_git(root: Path) -> list[str]:
    """Empty outside a repository, and in a folder that its repository ignores."""
    try:
        listing = Git(root).run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    except GitError:
        return []

    @cache
    def is_real_folder(folder: str) -> bool:
        return not folder or (
            is_real_folder(folder.rpartition("/")[0]) and not os.path.islink(f"{root}/{folder}")
        )

    @cache
    def regular_files(folder: str) -> set[str]:
        """Listing a folder is cheaper than a `stat` of each file."""
        return {entry.name for entry in _scan(f"{root}/{folder}") if entry.is_file(follow_symlinks=False)}

    def is_file(path: str) -> bool:
        folder, _, name = path.rpartition("/")
        # Some file systems spell a name in another case or Unicode form than git's index does.
        return is_real_folder(folder) and (name in regular_files(folder) or _is_regular(root / path))

    return list(filter(is_file, os.fsdecode(listing).split("\0")))


def _scan(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _is_regular(file: Path) -> bool:
    try:
        return stat.S_ISREG(os.lstat(file).st_mode)
    except OSError:  # deleted, or outside a sparse checkout
        return False


def _walk(root: Path) -> Iterator[str]:
    pending: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [("", [])]
    while pending:
        folder, rules = pending.pop()
        entries = _scan(f"{root}/{folder}")
        if any(entry.name == ".gitignore" and entry.is_file(follow_symlinks=False) for entry in entries):
            with suppress(OSError):
                lines = (root / folder / ".gitignore").read_text("utf-8-sig", "replace").splitlines()
                rules = [(folder, compile_globs(lines, skip_invalid=True)), *rules]
        for entry in entries:
            name = folder + entry.name
            if entry.is_dir(follow_symlinks=False):
                if entry.name not in (".git", "node_modules") and not _ignored(name + "/", rules):
                    pending.append((name + "/", rules))
            elif entry.is_file(follow_symlinks=False) and not (rules and _ignored(name, rules)):
                yield name


def _ignored(name: str, rules: "list[tuple[str, GitIgnoreSpec]]") -> bool:
    """The nearest .gitignore with a matching pattern decides."""
    verdicts = (spec.check_file(name.removeprefix(folder)).include for folder, spec in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)
