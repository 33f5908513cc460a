"""Reads commits, and the source files that each changed, from git's plumbing."""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from pathlib import Path
from typing import IO

from msgspec import Struct

from paydown.core.cache import Cache, cache_key
from paydown.core.errors import GitError
from paydown.core.git import decode
from paydown.history.origin import Origin

_DIFF = ("diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw")
_RENAME_CANDIDATES = 5000
_COMMITS_PER_PROCESS, _MOST_PROCESSES = 2000, 4
_DELTA_CACHE = "32m"  # as fast as git's 96 MB for commits in this order


class Header(Struct, frozen=True, gc=False):
    id: str
    time: int
    name: str
    address: str
    subject: str


class Change(Struct, frozen=True, array_like=True, gc=False):
    """A blob id is empty where the file does not exist."""

    old_path: str
    path: str
    old_blob: str
    blob: str


def read_headers(origin: Origin) -> list[Header]:
    """Oldest first. Merges are left out: their changes are those of the commits that they merge."""
    with tempfile.TemporaryDirectory() as folder:
        mailmap = Path(folder, "mailmap")
        mailmap.write_bytes(origin.mailmap)
        git = origin.git("-c", f"mailmap.file={mailmap}", "-c", "mailmap.blob=")
        options = (
            "--date-order",
            "--reverse",
            "--no-merges",
            "--encoding=UTF-8",
            "--format=%at%x00%aN%x00%aE%x00%s%x00",
        )
        with git.stream("rev-list", *options, origin.commit, "--") as output:
            fields = _fields(output)
            return [
                Header(start.split()[1], int("".join(start.split()[2:]) or 0), name, address, subject)
                for start, name, address, subject in zip(fields, fields, fields, fields, strict=False)
            ]


def read_changes(
    origin: Origin, commits: Sequence[str], suffixes: Sequence[str], cache: Cache, jobs: int
) -> tuple[dict[str, list[Change]], bool]:
    """Each commit's changes, and whether files' old contents could be read. Only unseen commits are diffed."""

    def diff(wanted: Sequence[str], *options: str) -> dict[str, list[Change]]:
        key = cache_key("changes", origin.git_dir, suffixes, options)
        known = cache.load(key, dict[str, list[Change]]) or {}
        # Packs store older trees as differences from newer ones, so the newest go first.
        if unseen := [commit for commit in reversed(wanted) if commit not in known]:
            known |= _diff(origin, unseen, suffixes, jobs, *options)
            cache.store(key, known)
        return known

    # A pathspec for each suffix would double git's time, so only the few commits that may rename get them.
    # There they keep git from comparing the contents of other files.
    changes = diff(commits, "--no-renames")
    renaming = [commit for commit in commits if _may_rename(changes[commit])]
    limits = (f"-l{_RENAME_CANDIDATES}", "--", *(f"*{suffix}" for suffix in suffixes))
    try:
        return changes | diff(renaming, "-M50%", *limits), True
    except GitError:  # a partial clone lacks the contents to compare, but can still see exact renames
        return changes | diff(renaming, "-M100%", *limits), False


def _may_rename(changes: Sequence[Change]) -> bool:
    return (
        len(changes) > 1
        and not all(change.blob for change in changes)
        and not all(change.old_blob for change in changes)
    )


def _diff(
    origin: Origin, commits: Sequence[str], suffixes: Sequence[str], jobs: int, *options: str
) -> dict[str, list[Change]]:
    """A long history is split among several git processes."""

    def read(start: int) -> dict[str, list[Change]]:
        request = "".join(f"{commit}\n" for commit in commits[start : start + size]).encode()
        git = origin.git("-c", f"core.deltaBaseCacheLimit={_DELTA_CACHE}")
        with git.stream(*_DIFF, *options, stdin=request) as output:
            return _parse_changes(_fields(output), tuple(suffixes))

    size = max(_COMMITS_PER_PROCESS, ceil(len(commits) / min(jobs, _MOST_PROCESSES)))
    starts = range(0, len(commits), size)
    if len(starts) < 2:
        return read(0)
    from concurrent.futures import ThreadPoolExecutor  # a cached analysis is spared this import

    with ThreadPoolExecutor(len(starts)) as threads:
        return {commit: found for part in threads.map(read, starts) for commit, found in part.items()}


def _parse_changes(fields: Iterator[str], suffixes: tuple[str, ...]) -> dict[str, list[Change]]:
    found: dict[str, list[Change]] = {}
    changes: list[Change] = []
    for field in fields:
        if field[0] != ":":
            changes = found[field] = []
            continue
        old_path = next(fields, "")
        path = next(fields, "") if field[-4] == "R" else old_path  # a rename's status ends in three digits
        if path.endswith(suffixes):
            old_mode, mode, old_blob, blob, _ = field.split()
            was_file, is_file = (
                old_mode.startswith(":100"),
                mode.startswith("100"),
            )  # not a link or a submodule
            if was_file or is_file:
                changes.append(Change(old_path, path, old_blob * was_file, blob * is_file))
    return found


def _fields(output: IO[bytes]) -> Iterator[str]:
    """NUL-terminated fields, as they come."""

    def batches() -> Iterator[list[str]]:
        rest = b""
        while chunk := output.read(1 << 16):
            whole, separator, rest = (rest + chunk).rpartition(b"\0")
            if separator:
                yield decode(whole).split("\0")

    return chain.from_iterable(batches())
