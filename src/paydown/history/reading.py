"""The history of the analysed files."""

import zlib
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from paydown.core.cache import Cache, cache_key
from paydown.core.errors import GitError
from paydown.history.model import History, Lineage
from paydown.history.origin import MissingHistory, Origin
from paydown.history.replay import replay
from paydown.sources.tree import MAX_FILE_BYTES

_LAYOUT = b" \t\r\n\f\\'\","  # what formatters add, drop or swap


def read_history(
    origin: Origin, digests: Mapping[str, str], suffixes: Sequence[str], cache: Cache, jobs: int
) -> History | MissingHistory:
    """`digests` has the blob id of each wanted file, by its path in the analysed folder."""
    try:
        whole = cache.remember(
            cache_key("history", origin, suffixes), History, lambda: replay(origin, suffixes, cache, jobs)
        )
    except GitError as error:
        return MissingHistory(f"this clone lacks parts of it ({error})")
    # A file that was renamed but not yet committed is known by its content.
    moved = {
        lineage.last_blob: lineage
        for path, lineage in whole.files.items()
        if path.startswith(origin.prefix) and path.removeprefix(origin.prefix) not in digests
    }
    files = {
        path: whole.files.get(origin.prefix + path) or moved.get(digest) for path, digest in digests.items()
    }
    if not any(files.values()):
        return MissingHistory("no commit has these files")
    history = replace(whole, files={path: lineage or Lineage([]) for path, lineage in files.items()})
    try:
        return replace(history, has_contents=history.has_contents and _mark_reformats(history, origin, cache))
    except GitError:
        return replace(history, has_contents=False)


def _mark_reformats(history: History, origin: Origin, cache: Cache) -> bool:
    """Marks recent changes that altered only a file's layout. False if the clone lacks some contents."""
    touches = [
        touch
        for lineage in history.files.values()
        for touch in lineage.touches
        if touch.old_blob and touch.blob and not touch.cosmetic and not history.commits[touch.commit].bulk
    ]
    key = cache_key("checksums", origin.git_dir)
    checksums = cache.load(key, dict[str, int]) or {}
    blobs = dict.fromkeys(blob for touch in touches for blob in (touch.old_blob, touch.blob))
    if unseen := [blob for blob in blobs if blob not in checksums]:
        for blob, content in zip(unseen, origin.git().blobs(unseen, MAX_FILE_BYTES), strict=True):
            if content is None:
                return False
            checksums[blob] = zlib.crc32(content.translate(None, _LAYOUT))
        cache.store(key, checksums)
    for touch in touches:
        touch.cosmetic = checksums[touch.old_blob] == checksums[touch.blob]
    return True
