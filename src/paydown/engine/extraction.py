"""Gets each file's facts, from the cache or by parsing it."""

from collections.abc import Callable, Iterator, Sequence
from posixpath import splitext

import msgspec

from paydown.core.cache import Cache, cache_key
from paydown.core.errors import UnreadableFileError
from paydown.core.facts import FileFacts
from paydown.engine.workers import in_parallel
from paydown.languages import SUFFIXES, load_language
from paydown.parsing.syntax import MAX_NESTING, decode_source, deep_recursion
from paydown.sources.tree import MAX_FILE_BYTES, SourceTree

Progress = Callable[[int, int], None]
"""Called with the number of files parsed so far, and the number to parse."""

_BATCH_BYTES = 128 << 10
_BINARY_PROBE = 8000  # as far as git looks

Batch = list[tuple[str, bytes]]


def extract_all(
    tree: SourceTree, paths: Sequence[str], cache: Cache, jobs: int, progress: Progress | None = None
) -> dict[str, FileFacts]:
    keys = {path: cache_key("facts", splitext(path)[1], tree.digest(path)) for path in paths}
    encoded = cache.get(set(keys.values()))
    unseen = list({key: path for path, key in keys.items() if key not in encoded}.values())
    readable = []
    for path, content in zip(unseen, tree.read(unseen) if unseen else (), strict=True):
        if isinstance(content, UnreadableFileError):
            encoded[keys[path]] = msgspec.msgpack.encode(FileFacts(problem=f"not analysed: {content}"))
        else:
            readable.append((path, content))
    batches = list(_batches(readable))
    fresh: dict[bytes, bytes] = {}
    with in_parallel(_extract_batch, batches, jobs) as results:
        for batch, result in zip(batches, results, strict=True):
            fresh |= {keys[path]: facts for (path, _), facts in zip(batch, result, strict=True)}
            if progress:
                progress(len(fresh), len(readable))
    cache.put(fresh)
    encoded |= fresh
    decode = msgspec.msgpack.Decoder(FileFacts).decode
    return {path: decode(encoded[key]) for path, key in keys.items()}


def extract_file(path: str, content: bytes) -> FileFacts:
    if len(content) > MAX_FILE_BYTES:
        return FileFacts(problem=f"not analysed: larger than {MAX_FILE_BYTES >> 20} MB")
    if b"\0" in content[:_BINARY_PROBE]:
        return FileFacts(problem="not analysed: it is binary or UTF-16; save it as UTF-8")
    suffix = splitext(path)[1]
    try:
        with deep_recursion():
            return load_language(SUFFIXES[suffix]).extract(decode_source(content), suffix)
    except RecursionError:
        return FileFacts(problem=f"not analysed: nested more than {MAX_NESTING:,} deep")


def _extract_batch(batch: Batch) -> list[bytes]:
    return [msgspec.msgpack.encode(extract_file(path, content)) for path, content in batch]


def _batches(files: Batch) -> Iterator[Batch]:
    """The largest files go first, so that no worker is left with one at the end."""
    batch: Batch = []
    size = 0
    for path, content in sorted(files, key=lambda file: -len(file[1])):
        batch.append((path, content))
        size += len(content)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
