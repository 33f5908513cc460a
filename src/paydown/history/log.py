"""Reads commits, and the source files that each changed, from git's plumbing."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from msgspec import Struct

from paydown.core.cache import Cache, cache_key
from paydown.core.errors import GitError
from paydown.core.git import decode
from paydown.history.origin import Origin

_RENAME_CANDIDATES = 5000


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
    origin: Origin, commits: Sequence[str], suffixes: Sequence[str], cache: Cache
) -> tuple[dict[str, list[Change]], bool]:
    """Each commit's changes, and whether files' old contents could be read. Only unseen commits are diffed."""
    try:
        return _cached_changes(origin, commits, suffixes, cache, "50%"), True
    except GitError:  # a partial clone lacks the contents to compare, but can still see exact renames
        return _cached_changes(origin, commits, suffixes, cache, "100%"), False


def _cached_changes(
    origin: Origin, commits: Sequence[str], suffixes: Sequence[str], cache: Cache, similarity: str
) -> dict[str, list[Change]]:
    key = cache_key("changes", origin.git_dir, suffixes, similarity)
    known = cache.load(key, dict[str, list[Change]]) or {}
    if unseen := [commit for commit in commits if commit not in known]:
        options = (
            "--stdin",
            "--always",
            "--root",
            "-r",
            "-z",
            "--raw",
            f"-M{similarity}",
            f"-l{_RENAME_CANDIDATES}",
        )
        request = "".join(f"{commit}\n" for commit in unseen).encode()
        # A pathspec for each suffix would double git's time, so the other files are dropped here.
        with origin.git().stream("diff-tree", *options, stdin=request) as output:
            known.update(_parse_changes(_fields(output), tuple(suffixes)))
        cache.store(key, known)
    return known


def _parse_changes(fields: Iterator[str], suffixes: tuple[str, ...]) -> dict[str, list[Change]]:
    found: dict[str, list[Change]] = {}
    changes: list[Change] = []
    for field in fields:
        if not field.startswith(":"):
            changes = found[field] = []
            continue
        old_mode, mode, old_blob, blob, status = field.split()
        old_path = next(fields, "")
        path = next(fields, "") if status[0] == "R" else old_path
        was_file = old_mode.startswith(":100") and old_path.endswith(suffixes)  # not a link or a submodule
        is_file = mode.startswith("100") and path.endswith(suffixes)
        if was_file != is_file:
            old_path = path = path if is_file else old_path
        if was_file or is_file:
            changes.append(Change(old_path, path, old_blob * was_file, blob * is_file))
    return found


def _fields(output: IO[bytes]) -> Iterator[str]:
    """NUL-terminated fields, as they come."""
    rest = b""
    while chunk := output.read(1 << 16):
        whole, separator, rest = (rest + chunk).rpartition(b"\0")
        if separator:
            yield from decode(whole).split("\0")
